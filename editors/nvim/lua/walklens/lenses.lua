--- Lenses with no set-up. Neovim 0.12 keeps them fresh once asked; in 0.11 that is our job.
local M = {}

local is_automatic = vim.lsp.codelens.enable ~= nil

--- `vim.lsp.codelens.refresh` drops a call made while another is pending, which leaves old lenses.
local function request(client, buf)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  client:request('textDocument/codeLens', params, vim.lsp.codelens.on_codelens, buf)
end

function M.enable(client, buf)
  if is_automatic then
    vim.lsp.codelens.enable(true, { bufnr = buf })
  else
    request(client, buf)
  end
end

function M.refresh(client, buf)
  if not is_automatic then
    request(client, buf)
  end
end

--- Neovim 0.12.2 ignores a refresh while it holds a timer, and after an edit it keeps the spent one.
local function drop_spent_timer(buf)
  local provider = vim.tbl_get(vim.lsp._capability, 'all', 'codelens', 'active', buf)
  if provider and provider.timer and provider.timer:is_closing() then
    provider.timer = nil
  end
end

M.handlers = {
  ['workspace/codeLens/refresh'] = function(failure, result, context)
    local client = assert(vim.lsp.get_client_by_id(context.client_id))
    for buf in pairs(client.attached_buffers) do
      if is_automatic then
        drop_spent_timer(buf)
      else
        request(client, buf)
      end
    end
    if is_automatic then
      vim.lsp.handlers['workspace/codeLens/refresh'](failure, result, context)
    end
    return vim.NIL
  end,
}

return M
