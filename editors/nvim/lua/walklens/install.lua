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
