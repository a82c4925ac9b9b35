--- The window that a lens opens. It shows one view as text, and follows edits.
local M = {}

local GONE = 'The file no longer has this view.'

---@class walklens.Shown
---@field buf integer
---@field origin integer The window that the view was opened from.
---@field source integer The buffer that the view is of.
---@field subject { uri: string, view: string }
---@field targets table Where each line leads.

---@type walklens.Shown?
local shown

--- Looked up each time, since the server may have been restarted.
local function client_of(buf)
  return vim.lsp.get_clients({ name = 'walklens', bufnr = buf })[1]
end

local function set_title(title)
  for _, window in ipairs(vim.fn.win_findbuf(shown.buf)) do
    vim.wo[window][0].winbar = title:gsub('%%', '%%%%') .. '%=<CR> jumps, q closes'
  end
end

--- With no view to show, the last one stays: a file is often broken in mid-edit.
local function draw(view)
  shown.targets = view and view.lineTargets or {}
  if not view then
    return set_title('Out of date')
  end
  set_title(vim.startswith(view.text, view.title) and '' or view.title)
  local options = vim.bo[shown.buf]
  options.modifiable = true
  vim.api.nvim_buf_set_lines(shown.buf, 0, -1, true, vim.split(view.text:gsub('\n$', ''), '\n'))
  options.modifiable = false
  options.syntax = view.syntax == 'text' and 'walklens-view' or view.syntax
end

local function jump()
  local target, client = shown.targets[vim.fn.line('.')], client_of(shown.source)
  if type(target) ~= 'table' or not client then
    return
  end
  if vim.api.nvim_win_is_valid(shown.origin) then
    vim.api.nvim_set_current_win(shown.origin)
  else
    vim.cmd('aboveleft split')
  end
  require('walklens.navigation').jump(client, target)
end

local function new_buffer()
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buf, 'walklens://view')
  vim.bo[buf].bufhidden = 'wipe'
  vim.bo[buf].filetype = 'walklens-view'
  vim.keymap.set('n', '<CR>', jump, { buffer = buf, desc = 'Jump to the line that this shows' })
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = buf, nowait = true, desc = 'Close' })
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = function()
      shown = nil
    end,
  })
  return buf
end

local function open(subject, view)
  local buf = shown and shown.buf or new_buffer()
  local origin = vim.api.nvim_get_current_win()
  shown = { buf = buf, origin = origin, source = vim.uri_to_bufnr(subject.uri), subject = subject }
  local window = vim.fn.bufwinid(buf)
  if window == -1 then
    window = vim.api.nvim_open_win(buf, false, { split = 'below', win = origin })
  end
  vim.api.nvim_set_current_win(window)
  vim.cmd('setlocal nonumber norelativenumber nospell nolist nofoldenable signcolumn=no')
  vim.cmd('setlocal cursorline linebreak ' .. (view.syntax == 'markdown' and 'wrap' or 'nowrap'))
  draw(view)
  local needed = vim.api.nvim_win_text_height(window, {}).all + 1
  vim.api.nvim_win_set_height(window, math.min(needed, math.floor(vim.o.lines / 2)))
  vim.api.nvim_win_set_cursor(window, { 1, 0 })
end

function M.show(client, subject)
  client:request('walklens/view', subject, function(err, view)
    if view then
      open(subject, view)
    else
      vim.notify(err and err.message or GONE, vim.log.levels.WARN)
    end
  end)
end

--- A view may draw on any file, as the catalog does, so every change is a reason to ask again.
function M.refresh()
  local asked = shown
  local client = asked and client_of(asked.source)
  if client then
    client:request('walklens/view', asked.subject, function(_, view)
      if shown == asked then
        draw(view)
      end
    end, asked.source)
  end
end

return M
