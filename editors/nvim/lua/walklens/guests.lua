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

--- Neovim asks each server that offers one of these, so our "no" would follow the owner's answer.
local NOT_FOR_GUESTS = {
  ['textDocument/completion'] = true,
  ['textDocument/formatting'] = true,
  ['textDocument/rangeFormatting'] = true,
  ['textDocument/prepareRename'] = true,
  ['textDocument/rename'] = true,
}

local function is_guest(buf)
  local filetype = vim.api.nvim_buf_is_valid(buf) and vim.bo[buf].filetype
  return not vim.list_contains(vim.lsp.config.walklens.filetypes, filetype)
end

--- Makes a client deny, in a guest's buffer, what only the file's own server should do.
---@param client vim.lsp.Client
function M.stand_back(client)
  local supports_method = getmetatable(client).supports_method
  function client.supports_method(self, method, buf)
    if NOT_FOR_GUESTS[method] and type(buf) == 'number' and is_guest(buf) then
      return false
    end
    return supports_method(self, method, buf)
  end
end

function M.watch(group)
  for pattern, is_wanted in pairs(M.wanted) do
    -- A new file is never read. It reaches the server when it is first written.
    vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufWritePost' }, {
      group = group,
      pattern = pattern,
      callback = function(event)
        local is_attached = vim.lsp.get_clients({ name = 'walklens', bufnr = event.buf })[1]
        if not is_attached and is_wanted(event.buf) and require('walklens.install').is_present() then
          M.attach(event.buf)
        end
      end,
    })
  end
end

return M
