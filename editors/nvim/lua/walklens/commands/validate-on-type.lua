--- :Walklens validate-on-type checks the text as it changes.
return {
  run = function()
    require('walklens.settings').set('validateOn', 'type')
  end,
}
