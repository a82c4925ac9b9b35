--- :Walklens check fills the quickfix list with the findings of the whole workspace.
local clients = require('walklens.client')

local M = {}

local TYPES = { 'E', 'W', 'I', 'N' }

--- The current buffer's workspace, or else the one around the current folder.
local function workspace_client()
  local attached = vim.lsp.get_clients({ name = 'walklens', bufnr = 0 })[1]
  if attached and attached.root_dir then
    return attached
  end
  local here = vim.fn.getcwd()
  return clients.ready(require('walklens.root').of(vim.fs.joinpath(here, '.')) or here)
end

local function items_of(files, encoding)
  local locations = {}
  for _, file in ipairs(files) do
    for _, diagnostic in ipairs(file.diagnostics) do
      table.insert(locations, { uri = file.uri, range = diagnostic.range, finding = diagnostic })
    end
  end
  local items = vim.lsp.util.locations_to_items(locations, encoding)
  for _, item in ipairs(items) do
    local finding = item.user_data.finding
    item.text = ('%s [%s]'):format(finding.message, finding.code)
    item.type = TYPES[finding.severity]
    item.user_data = nil
  end
  return items
end

function M.run()
  local client = workspace_client()
  client:request('walklens/check', vim.empty_dict(), function(err, files)
    if err then
      return vim.notify(err.message, vim.log.levels.ERROR)
    end
    local items = items_of(files, client.offset_encoding)
    vim.fn.setqflist({}, ' ', { title = 'walklens check ' .. client.root_dir, items = items })
    vim.cmd('botright cwindow')
    if #items == 0 then
      vim.notify('walklens found nothing wrong in ' .. client.root_dir)
    end
  end)
end

return M
