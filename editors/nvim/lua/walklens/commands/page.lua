--- :Walklens page [STEP] opens a page of this component's run beside it.
local M = {}

local USUAL_STEPS = { 'l1.parse', 'l2.lower', 'l2.plan', 'l2.provenance', 'l2.facts', 'l4.emit' }

local function choose(run, on_page)
  local options = {
    prompt = 'Page to open',
    format_item = function(page)
      return ('%s: %s'):format(page.step, page.meaning)
    end,
  }
  vim.ui.select(run.pages, options, on_page)
end

function M.run(words)
  local components = require('walklens.components')
  local client, buf = components.client(), vim.api.nvim_get_current_buf()
  components.request(client, buf, 'walklens/pages', nil, function(run)
    local function open(page)
      if page then
        components.open_beside(run, page)
      elseif words[1] then
        vim.notify(('The run has no page %s.'):format(words[1]))
      end
    end
    if not run then
      vim.notify('Run :Walklens compile first.')
    elseif #run.pages == 0 then
      vim.notify(('The run has no pages: %s.'):format(run.outcome))
    elseif words[1] then
      open(components.page_of(run, words[1]))
    else
      choose(run, open)
    end
  end)
end

function M.complete(lead, words)
  return #words == 0 and require('walklens.command').matching(lead, USUAL_STEPS) or {}
end

return M
