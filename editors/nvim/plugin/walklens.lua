if vim.g.loaded_walklens then
  return
end
vim.g.loaded_walklens = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('walklens needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

local group = vim.api.nvim_create_augroup('walklens', {})

-- Neovim reads ftdetect/ only of the plugins that it knew when `syntax on` ran.
require('walklens.filetypes')
require('walklens.guests').watch(group)

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = { 'mesh-manifest', 'folio' },
  once = true,
  callback = function()
    require('walklens.install').warn_if_missing()
  end,
})

-- Not `on_attach`, which a user's own configuration would replace.
vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'walklens' then
      require('walklens.attach')(client, event.buf)
    end
  end,
})

vim.api.nvim_create_user_command('Walklens', function(call)
  require('walklens.command').run(call)
end, {
  nargs = '+',
  range = true,
  desc = 'See :help :Walklens',
  complete = function(lead, line, cursor)
    return require('walklens.command').complete(lead, line:sub(1, cursor))
  end,
})

vim.lsp.enable('walklens')
