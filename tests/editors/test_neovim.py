"""Using the server from Neovim."""

import pytest

from editors.drivers.neovim import INSTALL
from editors.drivers.samples import DUMP, INPUT_LINE, MANIFEST, PLAN, PROGRAM, PRUNE_LINE, source
from editors.drivers.waiting import until, until_equal, until_holds

pytestmark = pytest.mark.editors


def run_every_lens(nvim, name):
    """Each one must open the view window, fill the quickfix list or go somewhere else."""
    place = "{ vim.fn.bufname(), vim.fn.line('.') }"
    for line, title in until(nvim.lenses):
        until_holds(nvim.screen, title[:30])
        nvim.run_lens(line, title)
        until(lambda: nvim.value(place), lambda now, line=line: now != [name, line])
        assert nvim.value("vim.fn.join(vim.fn.getline(1, '$'))").strip()
        nvim.command(f"new | only | edit {name}")


def test_a_manifest_from_squiggle_to_mended(nvim, project):
    nvim.open(PROGRAM)
    until_equal(nvim.findings, [("hz-range", "6000")])
    assert "65536" in nvim.hover("0x10000").replace(",", "")
    nvim.command("%s/hz = 6000/hz = 60/")
    until_equal(nvim.findings, [])
    nvim.command("write")
    assert (project / PROGRAM).read_text() == MANIFEST
    nvim.command("bwipeout")
    nvim.open(PROGRAM)
    run_every_lens(nvim, PROGRAM)


def test_a_plan_from_squiggle_to_mended(nvim, project):
    nvim.open(DUMP)
    until_equal(nvim.findings, [("walks-count", "7")])
    assert "fold" in nvim.hover("prune")
    run_every_lens(nvim, DUMP)
    nvim.command("Walklens fix")
    until_equal(nvim.findings, [])
    nvim.command("write")
    assert (project / DUMP).read_text() == PLAN


def test_lenses_follow_edits(nvim):
    nvim.open(DUMP)
    until_holds(nvim.screen, "3 passes in 2 walks")
    nvim.command(f"{PRUNE_LINE}s/=fusable/=barrier/")
    until_holds(nvim.screen, "3 passes in 3 walks")


def test_the_view_window_follows_edits_and_jumps(nvim):
    nvim.open(DUMP)
    nvim.run_lens(*until(nvim.lenses)[0])
    until_holds(nvim.view, "prune")
    nvim.command(f"wincmd p | {PRUNE_LINE}s/prune/sweep/ | 1 | wincmd p")
    until_holds(nvim.view, "sweep")
    nvim.keys("G?sweep<CR><CR>")
    assert "pass=sweep" in nvim.line()
    nvim.keys("<C-w>pq")
    assert nvim.value("#vim.api.nvim_list_wins()") == 1


def test_a_lens_stays_after_it_is_run(nvim):
    nvim.open(DUMP)
    line, title = until(nvim.lenses)[0]
    nvim.run_lens(line, title)
    until(nvim.view)
    nvim.keys("q")
    until_holds(nvim.screen, title)


def test_a_rule_is_explained_from_its_finding(nvim):
    nvim.open(DUMP)
    until(nvim.findings)
    nvim.move_to("7")
    nvim.code_action("Explain walks-count")
    until_holds(nvim.view, "walks-count", "```")


def test_the_view_map_leads_to_a_key(nvim, project):
    (project / PROGRAM).write_text(MANIFEST)
    nvim.open(PROGRAM)
    nvim.run_lens(*next(lens for lens in until(nvim.lenses) if "view:" in lens[1]))
    until_holds(nvim.view, "input")
    nvim.keys("G?input<CR><CR>")
    assert nvim.value("vim.fn.line('.')") == INPUT_LINE


def test_a_lens_jumps_to_one_place_and_lists_several(nvim, project):
    def feeders(names):
        lens = (4, f"fed by {names}")
        until(nvim.lenses, lambda lenses: lens in lenses)
        return lens

    nvim.open("programs/sink/program.toml")
    nvim.run_lens(*feeders("left"))
    until_equal(lambda: nvim.value("vim.fn.expand('%:.')"), "programs/left/program.toml")
    (project / "programs/right").mkdir()
    nvim.open("programs/right/program.toml")
    nvim.lua("vim.fn.setline(1, vim.split(..., '\\n'))", source("right").strip())
    nvim.command("write | buffer programs/sink/program.toml")
    nvim.run_lens(*feeders("left and right"))
    until_equal(lambda: nvim.value("#vim.fn.getqflist()"), 2)


def test_save_only_mode(start_nvim, project):
    (project / DUMP).write_text(PLAN)
    setting = "vim.lsp.config('walklens', { settings = { walklens = { validateOn = 'save' } } })"
    nvim = start_nvim(init=f"{INSTALL}\n{setting}")
    nvim.open(DUMP)
    nvim.command("%s/walks=2/walks=7/ | %s/prune/sweep/")
    # The new name in a lens proves that the server has read the edit.
    until_holds(lambda: str(nvim.lenses()), "sweep")
    assert nvim.findings() == []
    nvim.command("write")
    until_equal(nvim.findings, [("walks-count", "7")])
    nvim.command("Walklens validate-on-type")
    nvim.command("%s/walks=7/walks=2/")
    until_equal(nvim.findings, [])


def test_writing_the_settings_file_takes_effect(nvim, project):
    (project / ".git").mkdir()
    nvim.open(PROGRAM)
    until_equal(nvim.rules, ["hz-range"])
    nvim.command("split walklens.toml")
    nvim.keys('i[rules]<CR>hz-range = "off"<Esc>:wq<CR>')
    until_equal(nvim.rules, [])


@pytest.mark.parametrize(
    ("text", "rule", "fix"),
    [
        (PLAN.replace("\n", "\r\n"), "crlf-line-ends", "Use LF"),
        (PLAN.replace("\n", "\r\n", 2), "crlf-line-ends", "Use LF"),
        ("\ufeff" + PLAN, "byte-order-mark", "Remove the byte order mark"),
    ],
    ids=["crlf", "mixed", "bom"],
)
def test_fixes_for_what_the_editor_hides(nvim, project, text, rule, fix):
    (project / DUMP).write_bytes(text.encode())
    nvim.open(DUMP)
    until_equal(nvim.rules, [rule])
    nvim.code_action(fix)
    until(lambda: nvim.value("vim.bo.modified"))
    nvim.command("write")
    until_equal(nvim.rules, [])
    assert (project / DUMP).read_bytes() == PLAN.encode()
    nvim.command("%s/walks=2/walks=7/")
    until_equal(nvim.rules, ["walks-count"])


def test_a_new_kernel_page_is_replayed(nvim):
    nvim.command("Walklens kernel")
    nvim.keys("<Esc>")
    nvim.lua("vim.snippet.stop() vim.fn.setline(11, { 'UPCAST(0, 4)', 'UPCAST(0, 3)' })")
    until_equal(nvim.rules, ["not-divisible"])
    until_holds(nvim.screen, "g256")
    nvim.command("saveas kernel.folio | 12s/3/2/")
    until_equal(nvim.rules, [])
    until_holds(nvim.screen, "g128")


def test_restart(nvim):
    nvim.open(PROGRAM)
    ids = "vim.tbl_map(function(c) return c.id end, vim.lsp.get_clients({ bufnr = 0 }))"
    nvim.command("Walklens restart")
    until_equal(lambda: nvim.value(ids), [2])
    until_equal(nvim.rules, ["hz-range"])
    until(nvim.lenses)
