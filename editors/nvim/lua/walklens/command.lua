--- :Walklens. Each subcommand is a file in commands/, so adding one changes nothing here.
local M = {}

---@class walklens.Command
---@field run fun(words: string[], call: table) `words` follow the name; `call` has the range.
---@field complete? fun(lead: string, words: string[]): string[] `words` come before `lead`.

local function names()
  local files = vim.api.nvim_get_runtime_file('lua/walklens/commands/*.lua', true)
  local found = vim.tbl_map(function(file)
    return vim.fn.fnamemodify(file, ':t:r')
  end, files)
  table.sort(found)
  return found
end

---@return walklens.Command?
local function find(name)
  return vim.list_contains(names(), name) and require('walklens.commands.' .. name) or nil
end

--- Those of `choices` that start with `lead`.
function M.matching(lead, choices)
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices)
end

--- `line` is the command line up to the cursor.
function M.complete(lead, line)
  local words = vim.split(line:sub(1, #line - #lead), '%s+', { trimempty = true })
  if #words <= 1 then
    return M.matching(lead, names())
  end
  local command = find(words[2])
  return command and command.complete and command.complete(lead, vim.list_slice(words, 3)) or {}
end

--- An error that a subcommand raises becomes a message.
function M.run(call)
  local command = find(call.fargs[1])
  local went_well, problem = false, ':Walklens takes one of ' .. table.concat(names(), ', ')
  if command then
    went_well, problem = pcall(command.run, vim.list_slice(call.fargs, 2), call)
  end
  if not went_well then
    vim.notify(tostring(problem), vim.log.levels.ERROR)
  end
end

return M
