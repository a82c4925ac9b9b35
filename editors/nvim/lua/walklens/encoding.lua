--- The two fixes that no text edit can make, since the editor hides what they change.
local M = {}

function M.use_lf(client, file)
  local buf = vim.uri_to_bufnr(file.uri)
  -- Where line ends are mixed, Neovim leaves each CR in its line.
  for number, line in ipairs(vim.api.nvim_buf_get_lines(buf, 0, -1, true)) do
    local bare = line:gsub('\r+$', '')
    if bare ~= line then
      vim.api.nvim_buf_set_text(buf, number - 1, #bare, number - 1, #line, {})
    end
    -- What follows such a line is kept byte for byte, CRs included.
    if vim.list_contains(require('walklens.pages').verbatim, bare) then
      break
    end
  end
  vim.bo[buf].fileformat = 'unix'
  if file.dropBom then
    M.drop_bom(client, file)
  end
end

function M.drop_bom(_, file)
  local options = vim.bo[vim.uri_to_bufnr(file.uri)]
  options.fileencoding = 'utf-8'
  options.bomb = false
  vim.notify('The byte order mark will go when you write the file')
end

return M
