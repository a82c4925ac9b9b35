--- :Walklens summary [FOLDER] [barrier|fusable PASS] opens the summary of a folder of vize runs.
local M = {}

local FUSABILITIES = { 'barrier', 'fusable' }
local USAGE = 'Write :Walklens summary [FOLDER] [barrier|fusable PASS]'

function M.run(words)
  local view = 'summary'
  if vim.list_contains(FUSABILITIES, words[#words - 1]) then
    local follows = table.remove(words)
    view = ('summary:%s:%s'):format(table.remove(words), follows)
  end
  if #words > 1 then
    error(USAGE, 0)
  end
  local folder = vim.fs.normalize(vim.fs.abspath(vim.fs.normalize(words[1] or '.')))
  if vim.fn.isdirectory(folder) == 0 then
    error(('%s is not a folder. %s'):format(words[1], USAGE), 0)
  end
  local subject = { uri = vim.uri_from_fname(folder), view = view }
  require('walklens.views').show(require('walklens.client').of(folder), subject)
end

function M.complete(lead, words)
  if #words == 0 then
    return vim.fn.getcompletion(lead, 'dir')
  end
  return #words == 1 and require('walklens.command').matching(lead, FUSABILITIES) or {}
end

return M
