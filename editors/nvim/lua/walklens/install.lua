--- Whether the server is there, and what to say when it is not.
local M = {}

local this_file = vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))

--- The configured command, or nil when it is a function and cannot be inspected.
---@return string?
function M.program()
  local cmd = vim.lsp.config.walklens.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

--- The plugin lies in a clone of the repository, from which the server can be installed too.
function M.advice()
  local real = vim.uv.fs_realpath(this_file)
  local clone = real:match('^(.*)[/\\]editors[/\\]nvim[/\\]') or 'PATH-OF-THE-WALKLENS-CLONE'
  return 'Install it with: pipx install ' .. vim.fn.shellescape(clone)
end

function M.is_present()
  local program = M.program()
  return not program or vim.fn.executable(program) == 1
end

local function is_within(inner, outer)
  local function real(path)
    return vim.uv.fs_realpath(path) or path
  end
  return vim.fs.relpath(real(outer), real(inner)) ~= nil
end

--- Why no server may start for `root`: PATH leads to its own program, as an activated `.venv` does.
---@param root string?
---@return string?
function M.refusal(root)
  local program = M.program()
  -- A path is the user's own choice.
  local found = program and not program:find('[/\\]') and vim.fn.exepath(program) or ''
  local place = vim.fs.dirname(vim.fs.abspath(found))
  local function supplies_it(folder)
    -- A home folder is no repository, and holds the user's own programs.
    return is_within(place, folder) and not is_within(vim.uv.os_homedir(), folder)
  end
  if found == '' or not vim.iter({ vim.fn.getcwd(), root }):any(supplies_it) then
    return nil
  end
  local trusted = vim.tbl_get(vim.lsp.config.walklens, 'settings', 'walklens', 'trustedFolders')
  for _, written in ipairs(type(trusted) == 'table' and trusted or {}) do
    local each = vim.fs.normalize(written)
    if each == vim.fs.abspath(each) and is_within(place, each) then
      return nil
    end
  end
  local advice = 'List the folder in the setting trustedFolders, or install walklens elsewhere.'
  return ('%s belongs to the workspace, so it was not started. %s'):format(found, advice)
end

local has_warned = false

function M.warn_if_missing()
  if not has_warned and not M.is_present() then
    has_warned = true
    vim.schedule(function()
      vim.notify(('`%s` was not found. %s'):format(M.program(), M.advice()), vim.log.levels.WARN)
    end)
  end
end

return M
