--- Buffers with no file yet. Neovim cannot show findings in one with no name, so it gets one.
local M = {}

local function is_untitled(buf)
  return vim.startswith(vim.api.nvim_buf_get_name(buf), 'untitled://')
end

--- Makes the file that `:write NAME` wrote the buffer's own, as it would be for one with no name.
local function adopt(buf, path)
  local old_name = vim.api.nvim_buf_get_name(buf)
  local is_taken = vim.fn.bufloaded(path) == 1
  if not is_untitled(buf) or is_taken then
    return
  end
  vim.api.nvim_buf_call(buf, function()
    local name = vim.fn.fnamemodify(path, ':.')
    vim.cmd.saveas({ name, bang = true, mods = { silent = true }, magic = { file = false } })
  end)
  if vim.fn.bufexists(old_name) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(old_name), { force = true })
  end
end

function M.name(buf)
  vim.api.nvim_buf_set_name(buf, 'untitled://' .. buf)
  vim.api.nvim_create_autocmd('BufWritePost', {
    buffer = buf,
    nested = true,
    callback = function(event)
      adopt(buf, event.match)
    end,
  })
end

--- Opens `text` as a new page, in a window of its own.
function M.open_page(text)
  vim.cmd('new')
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text:gsub('\n$', ''), '\n'))
  vim.bo.filetype = 'folio'
end

return M
