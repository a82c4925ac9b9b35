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

--- Nil for a lone page, so that all such files share one server with no workspace.
---@param path string
---@return string?
function M.of(path)
  if path:match('^%a+://') then
    return nil
  end
  local project = vim.fs.root(path, '.git') or vim.fs.root(path, 'walklens.toml')
  -- A new manifest is not on disk yet.
  local program = vim.fs.basename(path) == 'program.toml' and vim.fs.dirname(path)
    or vim.fs.root(path, 'program.toml')
  if project or not program then
    return project
  end
  -- The parent of a lone program may be a home folder, which is not ours to search.
  return has_siblings(program) and vim.fs.dirname(program) or program
end

return M
