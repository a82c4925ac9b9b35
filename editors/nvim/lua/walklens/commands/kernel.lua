--- :Walklens kernel starts a kernel page.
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

--- Fills the current buffer if it is empty and free to be a page, or else a new one.
function M.run()
  local is_empty = vim.fn.line('$') == 1 and vim.fn.getline(1) == '' and vim.bo.buftype == ''
  if not (is_empty and (vim.bo.filetype == 'folio' or vim.fn.bufname() == '')) then
    vim.cmd.new()
  end
  vim.bo.filetype = 'folio'
  vim.snippet.expand(KERNEL_PAGE)
end

return M
