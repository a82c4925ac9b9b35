"""A headless Neovim, driven by keys and read through its screen."""

import json
import os
import subprocess
import sys
from pathlib import Path

from editors.drivers.waiting import PATIENCE, until
from support.corpus import REPOSITORY

PLUGIN = REPOSITORY / "editors" / "nvim"
INSTALL = f"vim.opt.runtimepath:append({json.dumps(str(PLUGIN))})"

# Menus and messages would wait for a key, so the tests answer and collect them here.
_PRELUDE = """
vim.o.columns, vim.o.lines, vim.o.swapfile = 160, 60, false
_G.notices = {}
vim.notify = function(message) table.insert(_G.notices, message) end
vim.ui.select = function(items, options, choose)
  local titles = vim.tbl_map(options.format_item, items)
  for index, title in ipairs(titles) do
    if title:find(_G.choice, 1, true) then return choose(items[index], index) end
  end
  error(_G.choice .. ' is not among ' .. vim.inspect(titles))
end
"""


class Neovim:
    def __init__(self, program, home, project, init=INSTALL, has_server=True):
        self.program, self.home = program, home
        (home / "init.lua").write_text(_PRELUDE + init)
        path = [str(Path(sys.executable).parent)] * has_server + ["/usr/bin", "/bin"]
        self.env = {"HOME": str(home), "PATH": os.pathsep.join(path), "LANG": "C.UTF-8"}
        self.process = subprocess.Popen(
            [program, "--headless", "--listen", home / "socket", "-u", home / "init.lua"],
            cwd=project,
            env=self.env,
            stdin=subprocess.DEVNULL,
        )
        until((home / "socket").exists)
        until(lambda: self.value("vim.v.vim_did_enter"))

    def close(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def lua(self, code, *arguments):
        """Runs statements, in which `...` stands for the arguments."""
        script = self.home / "call.lua"
        values = f"unpack(vim.json.decode([==[{json.dumps(arguments)}]==]))"
        script.write_text(f"return vim.json.encode({{ (function(...) {code} end)({values}) }})")
        call = f"v:lua.dofile('{script}')"
        done = subprocess.run(
            [self.program, "--server", self.home / "socket", "--remote-expr", call],
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return next(iter(json.loads(done.stdout)), None)

    def value(self, expression, *arguments):
        return self.lua(f"return {expression}", *arguments)

    def command(self, line):
        self.lua("vim.cmd((...))", line)

    def keys(self, keys):
        self.lua("vim.api.nvim_feedkeys(vim.keycode((...)), 'mtx', false)", keys)

    def open(self, name):
        self.command(f"edit {name}")
        until(lambda: self.value("#vim.lsp.get_clients({ bufnr = 0 })"))

    def move_to(self, text):
        self.keys("gg0")
        assert self.value("vim.fn.search([[\\V]] .. ..., 'c')", text)

    def line(self):
        return self.value("vim.api.nvim_get_current_line()")

    def screen(self):
        return self.lua("""
            vim.cmd('redraw!')
            local rows = {}
            for row = 1, vim.o.lines do
              local cells = {}
              for column = 1, vim.o.columns do cells[column] = vim.fn.screenstring(row, column) end
              rows[row] = table.concat(cells):gsub(' +$', '')
            end
            return table.concat(rows, '\\n')
        """)

    def findings(self):
        """The rule and the underlined text of each error and warning in the current buffer."""
        found = self.lua("""
            return vim.tbl_map(function(d)
              local text = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})
              return { d.code, table.concat(text, '\\n') }
            end, vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } }))
        """)
        return sorted(map(tuple, found))

    def rules(self):
        return [rule for rule, _ in self.findings()]

    def hover(self, text):
        self.move_to(text)
        self.keys("K")
        shown = """
            local window = vim.b.lsp_floating_preview
            if not (window and vim.api.nvim_win_is_valid(window)) then return end
            local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
            vim.api.nvim_win_close(window, true)
            return table.concat(lines, '\\n')
        """
        return until(lambda: self.lua(shown))

    def lenses(self):
        """The line, counted from 1, and the title of each lens."""
        found = self.lua("""
            local entries = vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)
            return vim.tbl_map(function(entry)
              local lens = entry.lens or entry
              return { lens.range.start.line + 1, lens.command.title }
            end, entries)
        """)
        return sorted(map(tuple, found))

    def run_lens(self, line, title):
        self.lua("_G.choice = ...", title)
        self.command(f"{line} | Walklens lens")

    def code_action(self, title):
        self.lua("_G.choice = ...", title)
        self.keys("gra")

    def view(self):
        return self.lua("""
            local buf = vim.fn.bufnr('walklens://view')
            return table.concat(vim.fn.getbufline(buf, 1, '$'), '\\n')
        """)
