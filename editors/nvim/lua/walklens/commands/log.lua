--- :[range]Walklens log [FILE] opens the table of a tinygrad log's kernels.
local M = {}

local VIEW = 'kernel-log'

--- A saved file is left for the server to read, so that the table follows it as it grows.
local function of_buffer(call)
  local path = vim.api.nvim_buf_get_name(0)
  local is_file = vim.bo.buftype == '' and vim.fn.filereadable(path) == 1
  local subject = { uri = is_file and vim.uri_from_fname(path) or 'untitled:log', view = VIEW }
  if call.range > 0 then
    subject.text = table.concat(vim.fn.getline(call.line1, call.line2), '\n')
  elseif vim.bo.modified or not is_file then
    subject.text = table.concat(vim.fn.getline(1, '$'), '\n')
  end
  return subject, is_file and path or vim.fn.getcwd()
end

local function of_file(name)
  local path = vim.fs.normalize(vim.fs.abspath(vim.fs.normalize(name)))
  if vim.fn.filereadable(path) == 0 then
    error(('%s is not a file. Write :[range]Walklens log [FILE]'):format(name), 0)
  end
  return { uri = vim.uri_from_fname(path), view = VIEW }, path
end

function M.run(words, call)
  local subject, path
  if words[1] then
    subject, path = of_file(table.concat(words, ' '))
  else
    subject, path = of_buffer(call)
  end
  require('walklens.views').show(require('walklens.client').of(path), subject)
end

function M.complete(lead, words)
  return #words == 0 and vim.fn.getcompletion(lead, 'file') or {}
end

return M
