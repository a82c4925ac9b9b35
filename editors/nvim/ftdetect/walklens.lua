-- A manifest is not given the `toml` file type, so no TOML formatter or server gets to rewrite it.

local function variant(path)
  local program = vim.fs.dirname(vim.fs.dirname(path))
  return vim.uv.fs_stat(program .. '/program.toml') and 'mesh-manifest' or nil
end

-- stylua: ignore
local HEADERS = {
  'budget-observer', 'disegno', 'emit-document', 'expression-facts-alpha', 'fact-alpha',
  'projection', 'remarks', 'remarks-corpus', 'repro', 's1', 'sfc-summary', 'vir',
}

local function dump(path, buf)
  if vim.fs.basename(path):match('^%d%d%d%-[ls]%d%..+%.dump$') then
    return 'folio'
  end
  local start = buf and buf >= 0 and vim.api.nvim_buf_get_lines(buf, 0, 20, false) or {}
  local name = table.concat(start, '\n'):match('^%s*%[([%l%d-]+)%]') or ''
  local is_page = vim.list_contains(HEADERS, name)
    or name:match('%-folio$')
    or name:match('%-dump$')
    or name:match('%-dump%-v%d+$')
  return is_page and 'folio' or nil
end

vim.filetype.add({
  extension = { folio = 'folio' },
  filename = { ['program.toml'] = 'mesh-manifest' },
  -- A pattern that declines leaves the file to the usual detection.
  pattern = { ['.*/variants/[^/]+%.toml'] = variant, ['.*%.dump'] = dump },
})
