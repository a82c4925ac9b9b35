--- Vue components, in which we are a guest: nothing changes there until a run of the file is known.
local M = {}

-- The server looks at the disk on the same events.
local CATCH_UP_MILLISECONDS = 300

local group = vim.api.nvim_create_augroup('walklens.components', {})

function M.is_component(buf)
  return vim.api.nvim_buf_get_name(buf):lower():match('%.vue$') ~= nil
end

--- The client of the current buffer, ready for requests. It raises an error in any other file.
function M.client()
  if not M.is_component(0) then
    error('Open a .vue file first', 0)
  end
  local client = require('walklens.client').of(vim.api.nvim_buf_get_name(0))
  vim.lsp.buf_attach_client(0, client.id)
  return client
end

--- Asks about the run of a component. `on_run` gets nil if none is known.
---@param method 'walklens/compile'|'walklens/pages'
function M.request(client, buf, method, pipeline, on_run)
  local parameters = { uri = vim.uri_from_bufnr(buf), pipeline = pipeline }
  client:request(method, parameters, function(failure, run)
    if failure then
      return vim.notify(failure.message, vim.log.levels.ERROR)
    end
    -- A page must reach the server that has the component, to know of its unsaved edits.
    for _, page in ipairs(run and run.pages or {}) do
      require('walklens.root').adopt(vim.fs.dirname(vim.uri_to_fname(page.uri)), client.root_dir)
    end
    on_run(run)
  end, buf)
end

--- Turns on lenses and hints. That shows those of Vue's own server too, so it waits for a run.
local function show(client, buf)
  if vim.api.nvim_buf_is_loaded(buf) and vim.b[buf].walklens_client ~= client.id then
    vim.b[buf].walklens_client = client.id
    vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
    require('walklens.lenses').enable(client, buf)
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
end

--- Looks for a run now, and whenever another program may have made a dump.
function M.attached(client, buf)
  local function look()
    if vim.lsp.buf_is_attached(buf, client.id) then
      M.request(client, buf, 'walklens/pages', nil, function(run)
        if run then
          show(client, buf)
        end
      end)
    end
  end
  vim.b[buf].walklens_client = nil
  vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'BufWritePost', 'FocusGained', 'ShellCmdPost' }, {
    group = group,
    buffer = buf,
    callback = function()
      vim.defer_fn(look, CATCH_UP_MILLISECONDS)
    end,
  })
  look()
end

--- The server has run vize on a component. The pages of it that are open are read again.
function M.compiled(client, uri)
  local buf = vim.uri_to_bufnr(uri)
  if not vim.lsp.buf_is_attached(buf, client.id) then
    return
  end
  show(client, buf)
  M.request(client, buf, 'walklens/pages', nil, function(run)
    for _, page in ipairs(run and run.pages or {}) do
      local page_buf = M.loaded(page)
      if page_buf then
        vim.cmd.checktime(page_buf)
      end
    end
  end)
end

--- Neovim draws a line's hints once for each version of the text. If another server answers first,
--- or a run ends later, our old hints would stay. So we have them drawn again when they change.
function M.on_hints(failure, hints, context)
  local function kept()
    return M.is_component(context.bufnr) and vim.lsp.inlay_hint.get({ bufnr = context.bufnr })
  end
  if not vim.api.nvim_buf_is_loaded(context.bufnr) then
    return
  end
  local before = kept()
  vim.lsp.handlers['textDocument/inlayHint'](failure, hints, context)
  if not vim.deep_equal(before, kept()) then
    vim.lsp.handlers['workspace/inlayHint/refresh'](nil, nil, context)
  end
end

--- The buffer of a page, if it is loaded.
function M.loaded(page)
  return vim.iter(vim.api.nvim_list_bufs()):find(function(buf)
    return vim.api.nvim_buf_is_loaded(buf) and vim.uri_from_bufnr(buf) == page.uri
  end)
end

--- The window that shows one of a run's pages, if any does.
function M.page_window(run)
  for _, page in ipairs(run.pages) do
    local window = vim.fn.bufwinid(M.loaded(page) or -1)
    if window ~= -1 then
      return window
    end
  end
end

function M.page_of(run, step)
  return vim.iter(run.pages):find(function(page)
    return page.step == step
  end)
end

--- Opens a page beside the source, in the window of another page if there is one.
function M.open_beside(run, page)
  local window = M.page_window(run) or vim.api.nvim_open_win(0, false, { split = 'right' })
  vim.api.nvim_win_call(window, function()
    vim.cmd.edit({ vim.fn.fnameescape(vim.uri_to_fname(page.uri)) })
    vim.bo.autoread = true
  end)
end

return M
