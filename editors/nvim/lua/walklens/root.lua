--- The folder that one server looks after. It must hold a whole catalog, not just one program.
local M = {}

local function has_siblings(program)
  local catalog = vim.fs.dirname(program)
  for name in vim.fs.dir(catalog) do
    local folder = vim.fs.joinpath(catalog, name)
    if folder ~= program and vim.uv.fs_stat(folder .. '/program.toml') then
      return true
    end
  end
  return false
end

---@type table<string, { root: string? }>
local adopted = {}

--- Lets the server of `root` look after the files of a folder that lies elsewhere.
function M.adopt(folder, root)
  adopted[folder] = { root = root }
end

--- Nil for a lone page, so that all such files share one server with no workspace.
---@param path string
---@return string?
function M.of(path)
  if path:match('^%a+://') then
    return nil
  end
  if adopted[vim.fs.dirname(path)] then
    return adopted[vim.fs.dirname(path)].root
  end
  local project = vim.fs.root(path, '.git') or vim.fs.root(path, 'walklens.toml')
  -- A new manifest is not on disk yet.
  local program = vim.fs.basename(path) == 'program.toml' and vim.fs.dirname(path)
    or vim.fs.root(path, 'program.toml')
  if project or not program then
    return project or vim.fs.root(path, 'package.json')
  end
  -- In a source tree, the headers that programs share lie beside `programs`.
  local catalog = vim.fs.dirname(program)
  local tree = vim.fs.dirname(catalog)
  if vim.fs.basename(catalog) == 'programs' and vim.uv.fs_stat(tree .. '/packages') then
    return tree
  end
  -- The parent of a lone program may be a home folder, which is not ours to search.
  return has_siblings(program) and vim.fs.dirname(program) or program
end

return M
