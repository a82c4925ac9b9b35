--- Tells the servers of changes on disk, since Neovim does not watch files on Linux.
local clients = require('walklens.client')

local group = vim.api.nvim_create_augroup('walklens.disk', {})

local AFTER_OTHER_PROGRAMS = { 'FocusGained', 'VimResume', 'ShellCmdPost', 'TermLeave', 'TermClose' }

vim.api.nvim_create_autocmd(AFTER_OTHER_PROGRAMS, {
  group = group,
  callback = function()
    clients.notify_all('walklens/catchUp')
  end,
})

-- A server reads files that it is not attached to, such as settings and C headers.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  callback = function(event)
    local changed = vim.lsp.protocol.FileChangeType.Changed
    local change = { uri = vim.uri_from_fname(event.match), type = changed }
    for _, client in ipairs(clients.all()) do
      if not client.attached_buffers[event.buf] then
        client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
      end
    end
  end,
})
