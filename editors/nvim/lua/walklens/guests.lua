--- Files that keep their file type and their own plugins. The server only comments on them.
local M = {}

--- An insta snapshot is ours if a page follows its front matter.
local function holds_page(buf)
  local filetypes = require('walklens.filetypes')
  local body = filetypes.start_of(buf):match('^%-%-%-\r?\n.-\n%-%-%-\r?\n(.*)')
  return body ~= nil and filetypes.starts_with_header(body)
end

--- By the pattern of an autocommand: whether such a buffer should reach the server.
---@type table<string, fun(buf: integer): boolean>
M.wanted = {
  -- Only the server can tell whether some dump names the file.
  ['*.vue'] = function()
    return true
  end,
  ['*.snap'] = holds_page,
  ['*.snap.new'] = holds_page,
}

function M.attach(buf)
  local root = require('walklens.root').of(vim.api.nvim_buf_get_name(buf))
  return require('walklens.client').start(root, buf)
end

function M.watch(group)
  for pattern, is_wanted in pairs(M.wanted) do
    vim.api.nvim_create_autocmd('BufReadPost', {
      group = group,
      pattern = pattern,
      callback = function(event)
        if is_wanted(event.buf) and require('walklens.install').is_present() then
          M.attach(event.buf)
        end
      end,
    })
  end
end

return M
