"""Compiling a component in real editors, with the real vize."""

import json
import re

import pytest

from benchmarks import tools as peers
from editors.drivers.neovim import INSTALL
from editors.drivers.samples import PROGRAM
from editors.drivers.waiting import until, until_equal
from support.mock_vize import calls_of, mock_vize

pytestmark = pytest.mark.editors

BOUND, MENDED = '<img src="a.png" :title="TITLE">', '<img src="a.png" title="Hello">'
CARD = f"""<template>
  <article>
    <header>
      {BOUND}
    </header>
  </article>
</template>

<script setup>
const TITLE = "Hello"
</script>
"""
HINT = "not a constant, blocks 3"


@pytest.fixture
def card(project):
    (project / "Card.vue").write_text(CARD)
    (project / "package.json").write_text("{}")
    return project / "Card.vue"


def files_in(project):
    return sorted(project.rglob("*"))


def neovim_with(start_nvim, **settings):
    section = json.dumps({"walklens": {"vize": peers.vize(), **settings}})
    config = f"vim.lsp.config('walklens', {{ settings = vim.json.decode([[{section}]]) }})"
    return start_nvim(init=f"{INSTALL}\n{config}")


def test_neovim_compile_read_mend_and_save(start_nvim, project, card):
    nvim, before = neovim_with(start_nvim), files_in(project)
    nvim.open("Card.vue")
    nvim.command("Walklens page")
    until_equal(lambda: nvim.value("_G.notices"), ["Run :Walklens compile first."])
    assert not nvim.value("vim.lsp.inlay_hint.is_enabled({ bufnr = 0 })")
    nvim.command("Walklens compile")
    until(nvim.screen, lambda screen: HINT in screen and 'ui.bind name="title"' in screen)
    until(nvim.lenses, lambda lenses: lenses and lenses[0][1].endswith("1 culprit"))
    assert "is not a constant. It keeps" in nvim.hover(":title")
    print(nvim.screen())

    nvim.keys("ggO<!-- unsaved --><Esc><C-w>l")
    nvim.move_to('ui.bind name="title"')
    nvim.keys("$")
    until(lambda: nvim.value("#vim.lsp.get_clients({ bufnr = 0 })"))
    assert nvim.value("#vim.lsp.get_clients({ name = 'walklens' })") == 1
    assert "`Card.vue` line 5, column 24" in nvim.hover(re.search("@[0-9:]+$", nvim.line())[0])

    nvim.keys("<C-w>h")
    nvim.command(f"%s/{BOUND}/{MENDED}/ | write")
    until(nvim.screen, lambda screen: HINT not in screen and 'attr title="Hello"' in screen)
    until(nvim.lenses, lambda lenses: lenses and lenses[0][1].endswith("0 culprits"))
    nvim.command("Walklens page l4.emit")
    until(nvim.screen, lambda screen: "_createElement" in screen and "ui.element" not in screen)
    assert files_in(project) == before


def test_neovim_compile_on_save_shows_a_template_error(start_nvim, card):
    nvim = neovim_with(start_nvim, compileOnSave=True)
    nvim.open("Card.vue")
    until(nvim.screen, lambda screen: HINT in screen)
    nvim.run_lens(1, "culprit")
    until(nvim.view, lambda view: "rated 3 elements as not static" in view)
    nvim.command("wincmd t | %s/<header>/<header v-else>/ | write")
    until_equal(nvim.findings, [("template-error", "v-else")])


# It answers at once, and so before walklens does.
VUE_SERVER = """
vim.lsp.start({ name = 'vue', cmd = function()
  local answers = { initialize = { capabilities = { inlayHintProvider = true } } }
  return {
    request = function(method, _, answer)
      vim.schedule(function() answer(nil, answers[method] or {}); vim.cmd.redraw() end)
      return true, 1
    end,
    notify = function() return true end,
    is_closing = function() return false end,
    terminate = function() end,
  }
end })
"""


def test_neovim_beside_another_server_stays_fresh_and_leaves_it_the_edits(start_nvim, card):
    nvim = neovim_with(start_nvim, compileOnSave=True)
    nvim.open("Card.vue")
    nvim.lua(VUE_SERVER)
    until(nvim.screen, lambda screen: HINT in screen)
    nvim.command('%s/"TITLE"/"NAME"/')
    until(nvim.screen, lambda screen: HINT not in screen)
    until(nvim.lenses, lambda lenses: lenses and "edited since" in lenses[0][1])
    nvim.command("write")
    until(nvim.screen, lambda screen: f'"NAME" {HINT}' in screen)
    until(nvim.screen, lambda screen: "1 culprit" in screen and "edited since" not in screen)
    renamers = "#vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/rename' })"
    assert nvim.value(renamers) == 0
    nvim.open(PROGRAM)
    assert nvim.value(renamers) == 1


def test_neovim_compiles_a_new_component_when_it_is_first_written(start_nvim, card):
    nvim = neovim_with(start_nvim, compileOnSave=True)
    nvim.command("edit New.vue | call setline(1, readfile('Card.vue')) | write")
    until(nvim.screen, lambda screen: HINT in screen)


@pytest.mark.parametrize("is_trusted", [False, True])
def test_neovim_starts_the_workspaces_own_server_only_if_trusted(start_nvim, card, is_trusted):
    own, folders = card.parent / ".venv/bin/walklens", [str(card.parent) if is_trusted else "."]
    own.parent.mkdir(parents=True)
    own.symlink_to(peers.WALKLENS)
    nvim = neovim_with(start_nvim, trustedFolders=folders)
    nvim.lua("vim.env.PATH = '.venv/bin:' .. vim.env.PATH")
    nvim.command(f"edit {PROGRAM} | edit Card.vue | Walklens compile")
    if is_trusted:
        until(nvim.screen, lambda screen: HINT in screen)
    else:
        assert "belongs to the workspace" in nvim.value("_G.notices")[-1]
        assert not nvim.value("#vim.lsp.get_clients({ _uninitialized = true })")


def test_vscode_compile_read_mend_and_save(code, project, card):
    planted = mock_vize(project / "tools")
    own = {"walklens.vize": str(planted), "walklens.compileOnSave": True}
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text(json.dumps(own))
    (code.home / "bin/vize").symlink_to(peers.vize())
    before = files_in(project)
    code.start()
    code.open("Card.vue")
    until(code.log, lambda log: "Starting from" in log)
    assert code.lenses() == [] and HINT not in code.text()

    code.command("Compile This Component")
    code.page.locator(".quick-input-list .monaco-list-row", has_text="dom").first.click()
    beside = code.page.locator(".editor-group-container").nth(1)

    def page_text():
        return beside.inner_text().replace("\xa0", " ")

    until(code.text, lambda text: HINT in text)
    until(page_text, lambda text: 'ui.bind name="title"' in text)
    until(code.lenses, lambda lenses: lenses and lenses[0].endswith("1 culprit"))
    until(code.hover(4, 25), lambda hover: "is not a constant. It keeps" in hover)
    code.page.screenshot(path=project.parent / "culprit.png")

    code.press("Escape")
    code.replace_line(4, f"      {MENDED}")
    code.press("Control+s")
    until(code.lenses, lambda lenses: lenses and lenses[0].endswith("0 culprits"))
    until(code.text, lambda text: HINT not in text)
    until(page_text, lambda text: 'attr title="Hello"' in text)
    code.run_lens("0 culprits")
    code.picture.get_by_text("l2.lower").wait_for()
    assert not calls_of(planted) and files_in(project) == before
