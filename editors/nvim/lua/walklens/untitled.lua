--- Buffers with no file yet. Neovim cannot show findings in one with no name, so it gets one.
local M = {}

local PREFIX = 'untitled://'

--- Makes `path` the buffer's own file, as `:write NAME` does for a buffer with no name.
local function write_as(buf, path)
  local old_name = vim.api.nvim_buf_get_name(buf)
  if not vim.startswith(old_name, PREFIX) then -- `:saveas` or `:file` has named it already.
    return vim.cmd.write({ path, bang = true, magic = { file = false } })
  end
  vim.cmd.saveas({ vim.fn.fnamemodify(path, ':.'), bang = true, magic = { file = false } })
  vim.api.nvim_buf_delete(vim.fn.bufadd(old_name), { force = true })
end

--- Asked first, since `:saveas` gives the buffer the new name even if it then fails.
local function why_not_writable(path)
  if vim.startswith(path, PREFIX) then
    return 'This page has no file yet. Give it one with :write NAME'
  end
  if vim.fn.filewritable(vim.uv.fs_stat(path) and path or vim.fs.dirname(path)) == 0 then
    return ('Cannot write %s: its folder is missing, or writing is not allowed'):format(path)
  end
end

function M.name(buf)
  vim.api.nvim_buf_set_name(buf, PREFIX .. buf)
  vim.api.nvim_create_autocmd('BufWriteCmd', {
    buffer = buf,
    nested = true,
    callback = function(event)
      local problem = why_not_writable(event.match)
      if problem then
        return vim.notify(problem, vim.log.levels.ERROR)
      end
      vim.api.nvim_del_autocmd(event.id)
      write_as(buf, event.match)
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
