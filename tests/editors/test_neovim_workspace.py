"""What Neovim shows as files change under it, and what it writes."""

import shutil

import pytest

from editors.drivers.samples import (
    DUMP,
    FAULTY_PLAN,
    PLAN,
    PROGRAM,
    SINK,
    counter_program,
    dump_again,
    source,
)
from editors.drivers.waiting import until, until_equal, until_holds
from support.corpus import REPOSITORY
from support.product import findings, walklens, write
from support.recorded_runs import write_runs

pytestmark = pytest.mark.editors


def quickfix(nvim):
    entries = nvim.lua("""
        return vim.tbl_map(function(item)
          local name = vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.')
          return { name, item.lnum, item.col, item.text:match('%[([^[]*)%]$') }
        end, vim.fn.getqflist())
    """)
    return sorted(map(tuple, entries))


def by_check(project):
    return sorted((f["path"], f["line"], f["column"], f["rule"]) for f in findings(project))


def test_check_fills_the_quickfix_list_with_no_file_open(nvim, project):
    assert len(by_check(project)) >= 3
    nvim.command("Walklens check")
    until_equal(lambda: quickfix(nvim), by_check(project))
    write(project, {DUMP: PLAN, "new.folio": FAULTY_PLAN})
    nvim.command("Walklens check")
    until_equal(lambda: quickfix(nvim), by_check(project))


def test_check_reads_unsaved_text(nvim, project):
    (project / ".git").mkdir()
    nvim.open(DUMP)
    nvim.command("%s/walks=7/walks=2/ | Walklens check")
    until_equal(lambda: quickfix(nvim), [each for each in by_check(project) if each[0] != DUMP])


@pytest.mark.parametrize("event", ["doautocmd FocusGained", "silent !true"])
def test_coming_back_from_another_program_catches_up(nvim, project, event):
    nvim.open("programs/left/program.toml")
    until(nvim.lenses)
    write(project, {"programs/sink/program.toml": SINK.replace("sample", "frame")})
    nvim.command(event)
    until_equal(nvim.rules, ["feed-type-mismatch"])


def test_writing_a_header_reaches_its_manifest(nvim, project):
    counter_program(project)
    nvim.open("tree/counter/program.toml")
    until(nvim.lenses)
    assert nvim.findings() == []
    nvim.command("split tree/counter/src/layout.h | %s/0x4/0x8/ | wq")
    until_equal(nvim.findings, [("field-source-mismatch", "0x4")])


def test_a_view_follows_a_new_dump_after_its_file_is_closed(nvim, project):
    folder = shutil.copytree(REPOSITORY / "examples/dump", project / "run")
    nvim.open("run/002-l2.plan.dump")
    nvim.run_lens(*until(nvim.lenses)[0])
    until_holds(nvim.view, "1.0 ms")
    assert "run/002-l2.plan.dump" in nvim.value("vim.wo.winbar")
    nvim.command("bwipeout run/002-l2.plan.dump")
    dump_again(folder)
    nvim.command("doautocmd FocusGained")
    until_holds(nvim.view, "1.0 s")
    nvim.command("Walklens restart")
    shutil.copy(REPOSITORY / "examples/dump/product-stage-feed.json", folder)
    nvim.command("doautocmd FocusGained")
    until_holds(nvim.view, "1.0 ms")
    nvim.keys("G?v-model<CR><CR>")
    assert "pass=v-model" in nvim.line()


def test_write_names_a_new_page_and_its_view_goes_along(nvim, project):
    nvim.command("Walklens kernel")
    nvim.keys("<Esc>")
    nvim.lua("vim.snippet.stop()")
    nvim.run_lens(*until(nvim.lenses)[0])
    until_holds(nvim.view, "g1024")
    nvim.command("wincmd p | write missing/first.folio")
    assert "its folder is missing" in nvim.value("notices[#notices]")
    nvim.command("write first\\ page.folio")
    assert nvim.value("{ vim.fn.bufname(), vim.bo.modified }") == ["first page.folio", False]
    nvim.lua("vim.fn.setline(11, 'UPCAST(0, 4)')")
    until_holds(nvim.view, "g256")
    nvim.command("write | write copy.folio")
    assert "UPCAST" in (project / "first page.folio").read_text()
    assert nvim.value("vim.fn.bufname()") == "first page.folio"
    assert "untitled" not in nvim.value("vim.fn.execute('buffers!')")


def test_one_format_gives_what_fmt_gives(nvim, project):
    texts = {
        "short.folio": PLAN[:-1],
        "unended.folio": PLAN[:-2],
        "long.folio": PLAN + "\n\n",
        "dense.folio": PLAN.replace("\n\n", "\n"),
        "a/program.toml": 'name="a"\nabi=6',
        "b/program.toml": 'name="b"\r\nabi=6\r\n\r\n\r\n',
    }
    write(project, texts)
    for name, text in texts.items():
        nvim.open(name)
        nvim.lua("vim.lsp.buf.format({ timeout_ms = 30000 }) vim.cmd('write')")
        expected = walklens(project, "fmt", "--stdin-filename", name, stdin=text.encode()).stdout
        assert (project / name).read_bytes().decode() == expected != text, name


def test_fix_mends_crlf_and_the_byte_order_mark_of_a_manifest(nvim, project):
    clean = b'name = "tick"\nabi = 6\nwarps = 2\n'
    saved = b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n").replace(b"= 2", b"= 02")
    write(project, {"tree/tick/program.toml": saved})
    write(project, {"tree/tick/sexc.json": '{"name": "tick", "kind": "ptx"}'})
    nvim.open("tree/tick/program.toml")
    until(nvim.findings)
    nvim.command("Walklens fix")
    until_equal(lambda: nvim.value("{ vim.bo.fileformat, vim.bo.bomb }"), ["unix", False])
    nvim.command("write")
    assert (project / "tree/tick/program.toml").read_bytes() == clean
    until_equal(nvim.findings, [])


def test_only_a_snapshot_of_a_page_reaches_the_server(nvim, project):
    front_matter = "---\nsource: tests/plan.rs\n---\n"
    write(project, {"other.snap": front_matter + "[1, 2]\n"})
    write(project, {"plan.snap.new": front_matter + FAULTY_PLAN.rstrip() + "\n"})
    nvim.command("edit other.snap")
    assert nvim.value("#vim.lsp.get_clients({ _uninitialized = true })") == 0
    nvim.open("plan.snap.new")
    until_equal(nvim.findings, [("walks-count", "7")])
    assert nvim.value("vim.bo.filetype") != "folio"


def test_the_summary_of_a_folder_of_runs_leads_to_the_source(nvim, project):
    write_runs(project, "runs", {"Card.vue": "bound", "Note.vue": "plain"})
    assert nvim.value("vim.fn.getcompletion('Walklens summary ru', 'cmdline')") == ["runs/"]
    nvim.command("Walklens summary runs")
    plain = until_holds(nvim.view, "4 passes in 2 walks")
    nvim.command("Walklens summary runs barrier hoist-static")
    until(nvim.view, lambda view: view != plain and "6 walks" in view)
    nvim.keys("gg/Card.vue:9:8<CR><CR>")
    assert nvim.value("{ vim.fn.expand('%:t'), vim.fn.line('.') }") == ["Card.vue", 9]


def test_a_wrong_command_says_what_is_right(nvim):
    for words in ("chekc", f"summary {PROGRAM}"):
        nvim.command(f"Walklens {words}")
    unknown, not_a_folder = nvim.value("_G.notices")
    assert "takes one of check, " in unknown and "is not a folder" in not_a_folder


def test_a_rename_moves_the_folder(nvim, project):
    package = '{"name": "x", "kind": "ptx"}'
    write(project, {"tree/sink/program.toml": SINK, "tree/left/program.toml": source("left")})
    write(project, {"tree/sink/sexc.json": package, "tree/left/sexc.json": package})
    nvim.open("tree/sink/program.toml")
    until(nvim.lenses)
    nvim.move_to("sink")
    nvim.lua("vim.lsp.buf.rename('drain')")
    until_equal(lambda: nvim.value("vim.fn.expand('%:.')"), "tree/drain/program.toml")
    nvim.command("wall | Walklens check")
    assert (project / "tree/drain/program.toml").read_text() == SINK.replace("sink", "drain")
    assert "drain:sample" in (project / "tree/left/program.toml").read_text()
    until_holds(lambda: str(nvim.value("_G.notices")), "found nothing wrong")
    assert nvim.value("vim.diagnostic.get()") == []
