--- :Walklens validate-on-save holds findings back until the file is written.
return {
  run = function()
    require('walklens.settings').set('validateOn', 'save')
  end,
}
