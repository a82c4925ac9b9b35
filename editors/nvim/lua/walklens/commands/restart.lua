--- :Walklens restart starts each server afresh, with the buffers that it had.
local clients = require('walklens.client')

local M = {}

function M.run()
  local stopped = {}
  for _, client in ipairs(clients.all()) do
    table.insert(stopped, { root = client.root_dir, buffers = vim.tbl_keys(client.attached_buffers) })
    client:stop(true)
  end
  vim.wait(2000, function()
    return #clients.all() == 0
  end)
  for _, server in ipairs(stopped) do
    for _, buf in ipairs(server.buffers) do
      clients.start(server.root, buf)
    end
    clients.ready(server.root)
  end
  -- This takes up the buffers of a server that had already died.
  vim.lsp.enable('walklens')
  require('walklens.views').refresh()
end

return M
