--- :Walklens fix applies all safe fixes.
return {
  run = function()
    vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.walklens' } }, apply = true })
  end,
}
