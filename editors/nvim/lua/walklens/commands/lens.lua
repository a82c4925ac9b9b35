--- :Walklens lens runs the lens on the cursor's line.
return {
  run = function()
    vim.lsp.codelens.run()
  end,
}
