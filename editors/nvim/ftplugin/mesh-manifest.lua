vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
-- A value that is wrapped onto a second line no longer loads.
vim.opt_local.formatoptions:remove('t')
vim.b.undo_ftplugin = 'setlocal commentstring< comments< formatoptions<'
