"""Which files the Neovim plugin takes, how it treats them, and how it is installed."""

import json
import shutil

import pytest

from editors.drivers import tools
from editors.drivers.manual import documented
from editors.drivers.neovim import INSTALL, PLUGIN
from editors.drivers.samples import DUMP, PLAN, PROGRAM, STRANGERS, VARIANT
from editors.drivers.waiting import until, until_equal
from support.corpus import REPOSITORY
from walklens_core.claims import known_pages

pytestmark = pytest.mark.editors


def filetype(nvim, name):
    nvim.command(f"edit {name}")
    return nvim.value("vim.bo.filetype")


def test_file_types(start_nvim, project):
    nvim = start_nvim(has_server=False)
    assert filetype(nvim, PROGRAM) == filetype(nvim, VARIANT) == "mesh-manifest"
    assert filetype(nvim, DUMP) == filetype(nvim, "new.folio") == "folio"
    assert [filetype(nvim, name) for name in STRANGERS] == ["toml", "", "toml"]
    for header in known_pages():
        (project / f"{header}.dump").write_text(f"\n[{header}]\n")
        assert filetype(nvim, f"{header}.dump") == "folio", header


def test_highlighting(start_nvim, project):
    nvim = start_nvim(has_server=False)

    def group(text):
        nvim.move_to(text)
        return nvim.value(
            "vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name')"
        )

    nvim.command(f"edit {PROGRAM}")
    groups = [group(text) for text in ("Draws", "abi", "periodic", "x10000")]
    assert groups == ["meshComment", "meshKey", "meshString", "meshNumber"]
    (project / "a.folio").write_text(
        '[repro]\nwalk=7 pass=fold on=true h=js("text" @1:2)\n  ui.if\n[repro.artifact]\nraw=1\n'
    )
    nvim.command("edit a.folio")
    groups = [group(text) for text in ("repro", "walk", "7", "fold", "true", "js", "text", "@1")]
    kinds = ["Section", "Key", "Number", "Value", "Constant", "Call", "String", "Span"]
    assert groups == [f"folio{kind}" for kind in kinds]
    assert [group("ui.if"), group("raw")] == ["folioOp", "folioVerbatim"]


def test_other_files_get_nothing(nvim):
    for name in STRANGERS:
        nvim.command(f"edit {name}")
    nvim.open("dumps/007-l4.emit.dump")
    nvim.open(DUMP)
    until(nvim.findings)
    for name in [*STRANGERS, "dumps/007-l4.emit.dump"]:
        nvim.command(f"edit {name}")
        assert nvim.value("#vim.diagnostic.get(0)") == 0
        assert nvim.value("#vim.lsp.get_clients({ bufnr = 0 })") == (name not in STRANGERS)


@pytest.mark.parametrize("is_repository", [False, True])
def test_one_server_looks_after_a_catalog(nvim, project, is_repository):
    if is_repository:
        (project / ".git").mkdir()
    for name in (PROGRAM, VARIANT, "programs/sink/program.toml", "programs/new/program.toml"):
        nvim.open(name)
    roots = nvim.value("vim.tbl_map(function(c) return c.root_dir end, vim.lsp.get_clients())")
    assert roots == [str(project if is_repository else project / "programs")]


def test_general_preferences_do_not_rewrite_our_files(start_nvim, project):
    formatter = """
        vim.o.fileformats = 'dos,unix'
        vim.api.nvim_create_autocmd('BufWritePre', { callback = function()
          if vim.bo.filetype == 'toml' then vim.cmd([[%s/= /=\\r/]]) end
        end })
    """
    preferences = "[*.folio]\nend_of_line = crlf\ntrim_trailing_whitespace = true\n"
    (project / ".editorconfig").write_text(preferences)
    (project / "kept.folio").write_text(PLAN.replace("s2", "s2 "))
    nvim = start_nvim(init=INSTALL + formatter, has_server=False)
    for name in (PROGRAM, VARIANT, "kept.folio", "Cargo.toml"):
        before = (project / name).read_bytes()
        nvim.command(f"edit {name} | write")
        assert ((project / name).read_bytes() == before) == (name != "Cargo.toml"), name
    nvim.command("edit new.folio")
    nvim.keys("i[remarks]<CR><Esc>:write<CR>")
    assert (project / "new.folio").read_bytes() == b"[remarks]\n\n"


def health(nvim):
    nvim.command("checkhealth walklens")
    return until(lambda: nvim.value("vim.fn.join(vim.fn.getline(1, '$'))"), lambda t: "log" in t)


def test_a_missing_server_is_reported_once_with_the_install_command(start_nvim):
    nvim = start_nvim(has_server=False)
    for name in (PROGRAM, DUMP, VARIANT):
        nvim.command(f"edit {name}")
    advice = f"pipx install '{REPOSITORY}'"
    notice = f"`walklens` was not found. Install it with: {advice}"
    until_equal(lambda: nvim.value("_G.notices"), [notice])
    assert advice in health(nvim)


def test_health(nvim):
    nvim.open(PROGRAM)
    report = health(nvim)
    assert "OK walklens " in report and "A server is running" in report
    assert "ERROR" not in report and "WARNING" not in report


@pytest.mark.parametrize("nvim_program", ["0.12"], indirect=True)
def test_the_documented_lines_install_it_with_vim_pack(start_nvim, tmp_path):
    clone = tmp_path / "clone"
    shutil.copytree(PLUGIN, clone / "editors" / "nvim")
    git = ("git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "-m", "The plugin"]):
        tools.run(*git, *step)
    lines = documented("lua", "vim.pack.add")
    agree = "vim.fn.confirm = function() return 1 end"
    nvim = start_nvim(init=agree + lines.replace("'~/src/walklens'", json.dumps(str(clone))))
    nvim.open(PROGRAM)
    until_equal(nvim.rules, ["hz-range"])
    nvim.command("help :Walklens")
    assert "*:Walklens*" in nvim.line()


@pytest.mark.parametrize("first", ["", "vim.cmd('syntax on | filetype plugin on')"])
def test_the_documented_line_installs_it_with_no_plugin_manager(start_nvim, first):
    line = documented("lua", "runtimepath:append(vim.fs")
    nvim = start_nvim(init=first + line.replace("~/src/walklens", str(REPOSITORY)))
    nvim.open(PROGRAM)
    until_equal(nvim.rules, ["hz-range"])
    nvim.command("help walklens")
    assert "*walklens*" in nvim.line()
