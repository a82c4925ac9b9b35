--- Changing a setting for the rest of the session.
local M = {}

function M.set(name, value)
  local settings = { walklens = { [name] = value } }
  vim.lsp.config('walklens', { settings = settings })
  for _, client in ipairs(require('walklens.client').all()) do
    client.settings = vim.tbl_deep_extend('force', client.settings, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

return M
