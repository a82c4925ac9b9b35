local M = {}

function M.jump(client, location)
  vim.lsp.util.show_document(location, client.offset_encoding, { reuse_win = true, focus = true })
end

function M.go_to(client, argument)
  if #argument.locations == 1 then
    return M.jump(client, argument.locations[1])
  end
  local items = vim.lsp.util.locations_to_items(argument.locations, client.offset_encoding)
  vim.fn.setqflist({}, ' ', { title = 'walklens', items = items })
  vim.cmd('botright copen')
end

return M
