-- Every byte of a page counts, so general preferences must not trim, wrap or convert it.
vim.b.editorconfig = false
vim.bo.fixendofline = false
vim.bo.textwidth = 0
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.b.undo_ftplugin =
  'setlocal fixendofline< textwidth< expandtab< shiftwidth< | unlet! b:editorconfig'

-- A file that exists keeps the line ends it was read with, so that CRLF can be reported.
if vim.bo.modifiable and vim.fn.getfsize(vim.api.nvim_buf_get_name(0)) <= 0 then
  local was_modified = vim.bo.modified
  vim.bo.fileformat = 'unix'
  vim.bo.bomb = false
  vim.bo.modified = was_modified
end
