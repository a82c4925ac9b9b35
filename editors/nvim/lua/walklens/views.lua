--- The window that a lens opens. It shows one view as text, and follows its files.
local M = {}

local GONE = 'There is nothing to show for this file or folder now.'

--- Names a view of a file or folder. Any further members reach the server as they are.
---@alias walklens.Subject { uri: string, view: string }

---@class walklens.Shown
---@field buf integer
---@field origin integer The window that the view was opened from.
---@field client vim.lsp.Client
---@field subject walklens.Subject
---@field targets table Where each line leads.
---@field earlier walklens.Subject[] The views whose rows led here.

---@type walklens.Shown?
local shown

local function ask(client, subject, on_answer)
  client:request('walklens/view', vim.tbl_extend('force', subject, { follow = true }), on_answer)
end

--- The file and its folder, since many files share one name.
local function short_name(uri)
  local path = vim.uri_decode(uri):gsub('^%a+:/*', '')
  return path:match('[^/]+/[^/]+$') or path
end

local function set_title(title)
  local text = vim.fn.strtrans(short_name(shown.subject.uri) .. '  ' .. title):gsub('%%', '%%%%')
  local keys = #shown.earlier > 0 and '<CR> opens, <BS> goes back, q closes' or '<CR> opens, q closes'
  for _, window in ipairs(vim.fn.win_findbuf(shown.buf)) do
    vim.wo[window][0].winbar = text .. '%=%< ' .. keys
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

local function leave_for_origin()
  if vim.api.nvim_win_is_valid(shown.origin) then
    vim.api.nvim_set_current_win(shown.origin)
  else
    vim.cmd('aboveleft split')
    shown.origin = vim.api.nvim_get_current_win()
  end
end

local function follow_line()
  local target, from = shown.targets[vim.fn.line('.')], shown.subject
  if type(target) ~= 'table' then
    return
  elseif target.view then
    local subject = target.uri == from.uri and vim.tbl_extend('force', from, target) or target
    M.show(shown.client, subject, vim.list_extend({ from }, shown.earlier))
  else
    leave_for_origin()
    require('walklens.navigation').jump(shown.client, target)
  end
end

local function go_back()
  if shown.earlier[1] then
    M.show(shown.client, shown.earlier[1], vim.list_slice(shown.earlier, 2))
  end
end

--- Keeps the view on its file when that is saved for the first time, or under a new name.
local function follow_new_names(group)
  local old_uris = {}
  vim.api.nvim_create_autocmd('BufFilePre', {
    group = group,
    callback = function(event)
      -- `:saveas` also renames an unloaded buffer, to keep the old name in.
      local is_loaded = vim.api.nvim_buf_is_loaded(event.buf)
      old_uris[event.buf] = is_loaded and vim.uri_from_bufnr(event.buf)
    end,
  })
  vim.api.nvim_create_autocmd('BufFilePost', {
    group = group,
    callback = function(event)
      if shown and shown.subject.uri == old_uris[event.buf] then
        shown.subject.uri = vim.uri_from_bufnr(event.buf)
        vim.schedule(M.refresh)
      end
    end,
  })
end

local function new_buffer()
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buf, 'walklens://view')
  vim.bo[buf].bufhidden = 'wipe'
  vim.bo[buf].filetype = 'walklens-view'
  vim.keymap.set('n', '<CR>', follow_line, { buffer = buf, desc = 'Open what this line shows' })
  vim.keymap.set('n', '<BS>', go_back, { buffer = buf, desc = 'Go back to the view before' })
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = buf, nowait = true, desc = 'Close' })
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = function()
      shown = nil
    end,
  })
  follow_new_names(vim.api.nvim_create_augroup('walklens.view', {}))
  return buf
end

local function open(client, subject, view, earlier)
  local buf = shown and shown.buf or new_buffer()
  local is_inside = vim.api.nvim_get_current_buf() == buf
  local origin = is_inside and shown.origin or vim.api.nvim_get_current_win()
  shown = { buf = buf, origin = origin, client = client, subject = subject, earlier = earlier }
  local window = vim.fn.bufwinid(buf)
  if window == -1 then
    window = vim.api.nvim_open_win(buf, false, { split = 'below', win = origin })
  end
  vim.api.nvim_set_current_win(window)
  vim.cmd('setlocal nonumber norelativenumber nospell nolist nofoldenable signcolumn=no')
  vim.cmd('setlocal cursorline wrap linebreak breakindent breakindentopt=shift:4')
  draw(view)
  local needed = vim.api.nvim_win_text_height(window, {}).all + 1
  vim.api.nvim_win_set_height(window, math.min(needed, math.floor(vim.o.lines / 2)))
  vim.api.nvim_win_set_cursor(window, { 1, 0 })
end

--- Opens a view in the view window or, if it is a page to edit, in a new buffer.
---@param client vim.lsp.Client
---@param subject walklens.Subject
---@param earlier walklens.Subject[]?
function M.show(client, subject, earlier)
  ask(client, subject, function(err, view)
    if not view then
      vim.notify(err and err.message or GONE, vim.log.levels.WARN)
    elseif view.syntax == 'folio' then
      if shown and vim.api.nvim_get_current_buf() == shown.buf then
        leave_for_origin()
      end
      require('walklens.untitled').open_page(view.text)
    else
      open(client, vim.deepcopy(subject), view, earlier or {})
    end
  end)
end

--- Draws the open view again, unless `changed` names another one.
---@param changed walklens.Subject?
function M.refresh(changed)
  local asked = shown
  if not asked or (changed and (changed.uri ~= asked.subject.uri or changed.view ~= asked.subject.view)) then
    return
  end
  if asked.client:is_stopped() then
    asked.client = vim.iter(require('walklens.client').all()):find(function(client)
      return client.root_dir == asked.client.root_dir
    end) or asked.client
  end
  ask(asked.client, asked.subject, function(_, view)
    if shown == asked then
      draw(view)
    end
  end)
end

return M
