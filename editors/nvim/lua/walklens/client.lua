--- Reaching a server from code that has no attached buffer to go by.
local M = {}

local START_MILLISECONDS = 30000

function M.all()
  return vim.lsp.get_clients({ name = 'walklens' })
end

function M.notify_all(method, parameters)
  for _, client in ipairs(M.all()) do
    client:notify(method, parameters or vim.empty_dict())
  end
end

--- Starts a server for `root`, or takes the one that is running. It attaches to `buf` if given.
---@param root string? Nil is the server for lone files.
---@param buf integer?
---@return vim.lsp.Client?
function M.start(root, buf)
  if require('walklens.install').refusal(root) then
    return nil
  end
  require('walklens.disk')
  local config = vim.deepcopy(vim.lsp.config.walklens)
  config.root_dir = root
  local id = vim.lsp.start(config, { bufnr = buf, attach = buf ~= nil })
  return id and vim.lsp.get_client_by_id(id)
end

--- A server for `root` that is ready for requests. It raises an error if none can be started.
---@param root string?
---@return vim.lsp.Client
function M.ready(root)
  local client = M.start(root)
  vim.wait(START_MILLISECONDS, function()
    return not client or client.initialized or client:is_stopped()
  end)
  if not (client and client.initialized) then
    local refusal = require('walklens.install').refusal(root)
    error(refusal or 'The server did not start. Run :checkhealth walklens', 0)
  end
  return client
end

--- The server that looks after a file or folder, ready for requests.
---@param path string An absolute path, or the name of an unsaved page.
function M.of(path)
  for _, client in ipairs(M.all()) do
    for buf in pairs(client.attached_buffers) do
      if vim.api.nvim_buf_get_name(buf) == path then
        return client
      end
    end
  end
  return M.ready(require('walklens.root').of(path))
end

return M
