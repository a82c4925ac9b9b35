vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
-- A value that is wrapped onto a second line no longer loads.
vim.opt_local.formatoptions:remove('t')
vim.b.undo_ftplugin = 'setlocal commentstring< comments< formatoptions<'

-- A write will add the last line end. If the formatter added one too, there would be two.
if vim.bo.fixendofline and vim.bo.modifiable then
  vim.bo.endofline = true
end
