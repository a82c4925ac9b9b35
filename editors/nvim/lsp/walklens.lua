--- Runs a command of the server's here in the editor, loading its module when first needed.
local function handled_by(module, name)
  return function(command, context)
    local client = assert(vim.lsp.get_client_by_id(context.client_id))
    require(module)[name](client, command.arguments[1])
    -- Neovim 0.11 hides a lens that is run until the server answers, which here it never does.
    require('walklens.lenses').refresh(client, context.bufnr)
  end
end

---@type vim.lsp.Config
return {
  cmd = { 'walklens', 'server' },
  filetypes = { 'mesh-manifest', 'folio' },
  root_dir = function(buf, on_dir)
    if vim.api.nvim_buf_get_name(buf) == '' then
      require('walklens.untitled').name(buf)
    end
    local root = require('walklens.root').of(vim.api.nvim_buf_get_name(buf))
    local refusal = require('walklens.install').refusal(root)
    if refusal then
      return vim.notify_once(refusal, vim.log.levels.WARN)
    end
    on_dir(root)
  end,
  capabilities = {
    workspace = { codeLens = { refreshSupport = true } },
    experimental = { walklensCommands = { 'walklens.useLf', 'walklens.dropBom' } },
  },
  commands = {
    ['walklens.show'] = handled_by('walklens.views', 'show'),
    ['walklens.goTo'] = handled_by('walklens.navigation', 'go_to'),
    ['walklens.useLf'] = handled_by('walklens.encoding', 'use_lf'),
    ['walklens.dropBom'] = handled_by('walklens.encoding', 'drop_bom'),
  },
  handlers = vim.tbl_extend('error', require('walklens.lenses').handlers, {
    ['walklens/compiled'] = function(_, component, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      require('walklens.components').compiled(client, component.uri)
    end,
    ['textDocument/inlayHint'] = function(...)
      require('walklens.components').on_hints(...)
    end,
    ['walklens/viewChanged'] = function(_, subject)
      require('walklens.views').refresh(subject)
    end,
  }),
}
