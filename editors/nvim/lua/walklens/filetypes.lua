--- Which files are ours. Loading this module registers their file types.
local M = {}

--- Whether a text starts like a page: with a known header, or one that vize may add later.
function M.starts_with_header(text)
  local name = text:gsub('^\239\187\191', ''):match('^%s*%[([%l%d-]+)%]') or ''
  return vim.list_contains(require('walklens.pages').headers, name)
    or (name:match('%-folio$') or name:match('%-dump$') or name:match('%-dump%-v%d+$')) ~= nil
end

function M.start_of(buf)
  return table.concat(vim.api.nvim_buf_get_lines(buf, 0, 100, false), '\n')
end

local function variant(path)
  local program = vim.fs.dirname(vim.fs.dirname(path))
  return vim.uv.fs_stat(program .. '/program.toml') and 'mesh-manifest' or nil
end

local function dump(path, buf)
  local is_page = vim.fs.basename(path):match('^%d%d%d%-[ls]%d%..+%.dump$')
    or (buf and buf >= 0 and M.starts_with_header(M.start_of(buf)))
  return is_page and 'folio' or nil
end

-- A manifest is not given the `toml` file type, so no TOML formatter or server gets to rewrite it.
vim.filetype.add({
  extension = { folio = 'folio' },
  filename = { ['program.toml'] = 'mesh-manifest' },
  -- A pattern that declines leaves the file to the usual detection.
  pattern = { ['.*/variants/[^/]+%.toml'] = variant, ['.*%.dump'] = dump },
})

return M
