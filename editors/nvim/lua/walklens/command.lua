--- :Walklens and its subcommands.
local M = {}

local KERNEL_PAGE = [=[
[kernel-folio]
target=${1:cuda-sm80}
dtype=${2:float32}
reduce=${3:add}

[kernel-folio.axes]
type=global size=${4:1024}
type=reduce size=${5:512}

[kernel-folio.opts]
$0
]=]

local function clients()
  return vim.lsp.get_clients({ name = 'walklens' })
end

local function validate_on(moment)
  local settings = { walklens = { validateOn = moment } }
  vim.lsp.config('walklens', { settings = settings })
  for _, client in ipairs(clients()) do
    client.settings = vim.tbl_deep_extend('force', client.settings, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

local actions = {}

function actions.lens()
  vim.lsp.codelens.run()
end

function actions.fix()
  vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.walklens' } }, apply = true })
end

--- Fills the current buffer if it is empty and free to be a page, or else a new one.
function actions.kernel()
  local is_empty = vim.fn.line('$') == 1 and vim.fn.getline(1) == '' and vim.bo.buftype == ''
  if not (is_empty and (vim.bo.filetype == 'folio' or vim.fn.bufname() == '')) then
    vim.cmd.new()
  end
  vim.bo.filetype = 'folio'
  vim.snippet.expand(KERNEL_PAGE)
end

function actions.restart()
  for _, client in ipairs(clients()) do
    client:stop(true)
  end
  vim.wait(2000, function()
    return #clients() == 0
  end)
  vim.lsp.enable('walklens')
end

actions['validate-on-save'] = function()
  validate_on('save')
end

actions['validate-on-type'] = function()
  validate_on('type')
end

function M.complete(lead)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, vim.tbl_keys(actions))
  table.sort(names)
  return names
end

function M.run(name)
  local action = actions[vim.trim(name)]
  if action then
    return action()
  end
  vim.notify(':Walklens takes one of ' .. table.concat(M.complete(''), ', '), vim.log.levels.ERROR)
end

return M
