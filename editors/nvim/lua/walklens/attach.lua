--- What happens once the server has taken a buffer. Nothing here loads before the first one.
local lenses = require('walklens.lenses')
require('walklens.disk')

local group = vim.api.nvim_create_augroup('walklens.attached', {})

vim.api.nvim_create_autocmd('LspNotify', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if not client or client.name ~= 'walklens' then
      return
    end
    if event.data.method == 'textDocument/didChange' then
      for buf in pairs(client.attached_buffers) do
        if vim.uri_from_bufnr(buf) == event.data.params.textDocument.uri then
          lenses.refresh(client, buf)
        end
      end
    end
  end,
})

-- New line ends change the text, but no edit tells the server so. Opening the file again does.
vim.api.nvim_create_autocmd('OptionSet', {
  group = group,
  pattern = 'fileformat',
  nested = true,
  callback = function()
    local buf = vim.api.nvim_get_current_buf()
    for _, client in ipairs(vim.lsp.get_clients({ name = 'walklens', bufnr = buf })) do
      vim.lsp.buf_detach_client(buf, client.id)
      vim.lsp.buf_attach_client(buf, client.id)
    end
  end,
})

---@param client vim.lsp.Client
---@param buf integer
return function(client, buf)
  require('walklens.guests').stand_back(client)
  local components = require('walklens.components')
  if components.is_component(buf) then
    components.attached(client, buf)
  else
    lenses.enable(client, buf)
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
  -- A server that was restarted knows nothing of the view that is open.
  require('walklens.views').refresh()
end
