--- The folder that one server looks after. It must hold a whole catalog, not just one program.
local M = {}

local function holds_several_programs(folder)
  local count = 0
  for name in vim.fs.dir(folder) do
    if vim.uv.fs_stat(vim.fs.joinpath(folder, name, 'program.toml')) then
      count = count + 1
    end
  end
  return count > 1
end

--- Nil for a lone page, so that all such files share one server with no workspace.
---@param path string
---@return string?
function M.of(path)
  if path:match('^%a+://') then
    return nil
  end
  local project = vim.fs.root(path, '.git') or vim.fs.root(path, 'walklens.toml')
  local program = not project and vim.fs.root(path, 'program.toml')
  if not program then
    return project
  end
  -- The parent of a lone program may be a home folder, which is not ours to search.
  local catalog = vim.fs.dirname(program)
  return holds_several_programs(catalog) and catalog or program
end

return M
