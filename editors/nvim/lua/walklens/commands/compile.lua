--- :Walklens compile [dom|ssr|vapor] runs vize on this component, now and on each write.
local M = {}

local PIPELINES = { 'dom', 'ssr', 'vapor' }
local FIRST_PAGE = 'l2.lower'

function M.run(words)
  if #words > 1 or (words[1] and not vim.list_contains(PIPELINES, words[1])) then
    error('Write :Walklens compile [dom|ssr|vapor]', 0)
  end
  local components = require('walklens.components')
  local client, buf = components.client(), vim.api.nvim_get_current_buf()
  -- vize reads the file from the disk.
  vim.cmd('silent update')
  components.request(client, buf, 'walklens/compile', words[1], function(run)
    local first = run and components.page_of(run, FIRST_PAGE)
    if run and run.problem ~= vim.NIL and run.problem then
      vim.notify('Not compiled: ' .. run.problem, vim.log.levels.ERROR)
    elseif run and not first then
      vim.notify(('The run has no pages: %s.'):format(run.outcome))
    elseif run and buf == vim.api.nvim_get_current_buf() and not components.page_window(run) then
      components.open_beside(run, first)
    end
  end)
end

function M.complete(lead, words)
  return #words == 0 and require('walklens.command').matching(lead, PIPELINES) or {}
end

return M
