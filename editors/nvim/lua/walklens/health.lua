local M = {}

local function check_server()
  local install = require('walklens.install')
  local program = install.program()
  if not program then
    return vim.health.info('`cmd` is a function of your own')
  end
  if vim.fn.executable(program) == 0 then
    return vim.health.error(('`%s` was not found'):format(program), install.advice())
  end
  local refusal = install.refusal(vim.fs.root(vim.fn.getcwd(), '.git'))
  if refusal then
    return vim.health.error(refusal)
  end
  local command = vim.tbl_map(function(word)
    return word == 'server' and '--version' or word
  end, vim.lsp.config.walklens.cmd)
  local result = vim.system(command, { text = true }):wait(20000)
  if result.code == 0 then
    vim.health.ok(('%s, from %s'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('`%s` does not run: %s'):format(program, result.stderr), install.advice())
  end
end

function M.check()
  vim.health.start('walklens')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_server()
  local filetype = vim.filetype.match({ filename = 'program.toml' })
  if filetype == 'mesh-manifest' then
    vim.health.ok('program.toml has the file type mesh-manifest')
  else
    vim.health.warn(
      ('program.toml has the file type %s, so a TOML formatter may break it'):format(filetype),
      'Load the plugin at start-up, and remove any rule of your own for this name.'
    )
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'walklens' })) do
    vim.health.info('A server is running for ' .. (client.root_dir or 'lone files'))
  end
  vim.health.info('The log is ' .. vim.lsp.log.get_filename())
end

return M
