"""The built extension in VS Code, with a Python but no walklens installed."""

import json
import sys
from pathlib import Path

import pytest

from editors.drivers import samples
from editors.drivers.manual import documented
from editors.drivers.samples import DUMP, HZ_LINE, MANIFEST, PLAN, PROGRAM, PRUNE_LINE, VARIANT
from editors.drivers.waiting import until, until_equal, until_holds

pytestmark = pytest.mark.editors

STATUS = "walklens.walklens.status"


def run_every_lens(code):
    """Each one must open a second tab: a picture, a document or the file that it leads to."""
    opened = code.page.locator(".tab").nth(1)
    for title in until(code.lenses):
        code.run_lens(title)
        opened.wait_for()
        if not opened.get_attribute("data-resource-name").endswith((".toml", ".diff")):
            code.picture.locator("svg.walklens").wait_for()
        opened.click(button="middle")
        opened.wait_for(state="detached")


def test_a_manifest_from_squiggle_to_mended(code, project):
    (project / "pygls.py").write_text("raise SystemExit('the workspace shadowed the bundle')")
    code.env["PYTHONPATH"] = str(project)
    code.start({"workbench.colorTheme": "Default Dark Modern", "editor.hover.above": False})
    code.open(PROGRAM)
    until_equal(code.squiggles, ["6000"])
    until_holds(lambda: code.status(STATUS), "running", "the bundle")
    assert list(code.extensions.glob("walklens.*/bundled/pygls/__pycache__"))
    until_holds(code.hover(samples.INPUT_LINE, 12), "0x810")
    code.press("Escape")
    run_every_lens(code)

    code.run_lens("view:")
    until_holds(code.drawing, "input")
    code.press("Control+b")
    until_holds(code.hover(HZ_LINE, 6), "hz-range", "1000")
    code.editor.locator(".monaco-hover:visible .code-link").click()
    until_holds(code.tabs, "hz-range.md")
    until_holds(code.text, "hz-range", "periodic")
    code.open(PROGRAM)

    code.replace_line(HZ_LINE, "hz = 60")
    until_equal(code.squiggles, [])
    code.save()
    assert (project / PROGRAM).read_text() == MANIFEST

    code.replace_line(samples.INPUT_LINE, 'request = "0x400:64,0x800:64"')
    until_holds(code.drawing, "request")
    code.select_line(1)
    code.click_in_picture("request")
    until_equal(code.cursor_line, samples.INPUT_LINE)


def test_a_plan_from_squiggle_to_mended(code, project):
    code.start()
    code.open(DUMP)
    until_equal(code.squiggles, ["7"])
    until_holds(code.hover(PRUNE_LINE, 14), "prune", "fold")
    code.press("Escape")
    run_every_lens(code)
    code.select_line(samples.WALKS_LINE)
    code.quick_fix("Explain walks-count")
    explanation = code.page.locator('.monaco-editor[data-uri^="walklens-view:"] .view-lines')
    until_holds(explanation.inner_text, "walks-count")
    code.select_line(1)
    code.command("walklens: Apply All Safe Fixes")
    until_equal(code.squiggles, [])
    code.save()
    assert (project / DUMP).read_text() == PLAN


def test_the_timeline_follows_edits_and_runs_nothing(code):
    code.start()
    code.open(DUMP)
    code.run_lens("3 passes")
    until_holds(code.drawing, "prune")
    markup = "<img/src=x>"
    code.replace_line(PRUNE_LINE, f"walk=1 pass={markup} kind=optional fusability=fusable")
    until_holds(code.drawing, markup)
    assert code.picture.locator("img").count() == 0

    code.click_in_picture("resolve")
    until_equal(code.cursor_line, PRUNE_LINE - 2)
    code.picture.locator("[data-target]", has_text=markup).last.press("Enter")
    until_equal(code.cursor_line, PRUNE_LINE)

    policy = code.picture.locator("meta[http-equiv]").get_attribute("content")
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    # The picture's own style sheet must have passed that policy.
    assert code.picture.locator("svg.walklens style").evaluate("style => style.sheet !== null")

    code.replace_line(1, "[something-else]")
    code.picture.locator("#notice").wait_for()


def test_save_only_mode_and_settings(code, project):
    (project / "walklens.toml").write_text('validateOn = "save"\n')
    (project / DUMP).write_text(PLAN)
    code.start()
    code.open(DUMP)
    until(code.lenses)
    code.replace_line(samples.WALKS_LINE, "walks=7")
    code.replace_line(PRUNE_LINE, "walk=1 pass=sweep kind=optional fusability=fusable")
    # The new name in a lens proves that the server has read the edits.
    until_holds(lambda: str(code.lenses()), "sweep")
    assert code.squiggles() == []
    code.save()
    until_equal(code.squiggles, ["7"])

    (project / ".vscode").mkdir()
    chosen = {"walklens.validateOn": "type", "walklens.codeLens": False}
    (project / ".vscode" / "settings.json").write_text(json.dumps(chosen))
    until_equal(code.lenses, [])
    code.replace_line(samples.WALKS_LINE, "walks=2")
    until_equal(code.squiggles, [])
    assert code.log().count("Starting from") == 1


def test_which_files_are_taken(code, project):
    (project / "saved.dump").write_text(samples.FAULTY_PLAN)
    code.start({"walklens.trace.server": "verbose"})
    for name, language in zip(samples.STRANGERS, ["TOML", "Plain Text", "TOML"], strict=True):
        code.open(name)
        until_equal(code.language, language)
        assert code.status(STATUS) == ""
    for name, marked in [(VARIANT, "0"), ("saved.dump", "7")]:
        code.open(name)
        until_equal(code.squiggles, [marked])
    log = until_holds(code.log, "slow.toml", "saved.dump")
    assert not [name for name in samples.STRANGERS if name in log]


def test_general_preferences_do_not_rewrite_our_files(code, project):
    (project / "Cargo.toml").write_text("members = []\n")
    (project / PROGRAM).write_text(MANIFEST)
    code.start(
        {
            "editor.formatOnSave": True,
            "editor.defaultFormatter": "test.toml-formatter",
            "files.eol": "\r\n",
            "files.trimFinalNewlines": True,
            "files.trimTrailingWhitespace": True,
        }
    )
    for name in (PROGRAM, VARIANT):
        code.open(name)
        until(code.lenses)
        code.replace_line(HZ_LINE, "hz=30")
        code.save()
        saved = (project / name).read_text()
        assert " = 30\n" in saved and "[\n" not in saved
    code.open("Cargo.toml")
    code.replace_line(1, "exclude = []")
    code.save()
    assert "[\n" in (project / "Cargo.toml").read_text()

    # The formatter leaves a refused page alone, so nothing would put back what a save trimmed.
    code.open(DUMP)
    code.replace_line(samples.WALKS_LINE, "walks=x ")
    code.save()
    assert (project / DUMP).read_bytes() == PLAN.replace("walks=2", "walks=x ").encode()

    code.command("walklens: New Kernel Page")
    until_holds(code.text, "[kernel-folio.opts]")
    until_equal(lambda: code.status("status.editor.eol"), "LF")
    code.replace_line(11, "UPCAST(0, 4)")
    until_holds(code.text, "g256")


def test_fixes_for_what_the_editor_hides(code, project):
    (project / "crlf.folio").write_bytes(PLAN.replace("\n", "\r\n").encode())
    (project / "bom.folio").write_bytes(("\ufeff" + PLAN).encode())
    code.start()
    for name, fix in [("crlf.folio", "Use LF"), ("bom.folio", "Remove the byte order mark")]:
        code.open(name)
        until(code.squiggles)
        code.quick_fix(fix)
        until_equal(code.squiggles, [])
        code.replace_line(2, "stage=s3")
        code.save()
        assert (project / name).read_bytes() == PLAN.replace("s2", "s3").encode()


def test_a_lens_jumps_to_one_place_and_peeks_at_several(code, project):
    code.start()
    code.open("programs/sink/program.toml")
    code.run_lens("fed by")
    until_holds(code.text, 'name = "left"')
    (project / "programs" / "right").mkdir()
    (project / "programs" / "right" / "program.toml").write_text(samples.source("right"))
    code.open("programs/sink/program.toml")
    until_holds(lambda: str(code.lenses()), "right")
    code.run_lens("fed by")
    until_holds(code.page.locator(".peekview-widget").inner_text, "left", "right")


def test_the_documented_settings_fix_on_save(code, project):
    code.start(json.loads("{" + documented("json", "codeActionsOnSave") + "}"))
    code.open(DUMP)
    until(code.squiggles)
    code.replace_line(2, "stage=s3")
    code.save()
    assert (project / DUMP).read_text() == PLAN.replace("s2", "s3")


def script(path, body):
    path.unlink(missing_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def test_an_old_python_is_explained_and_a_restart_finds_a_new_server(code, home):
    python = script(home / "old python", "echo Python 3.9.18")
    code.start({"walklens.pythonPath": python})
    code.open(PROGRAM)
    until_holds(code.notices, "needs Python 3.11 or later", "is Python 3.9", "Install one")
    assert "stopped" in code.status(STATUS)
    (home / "bin" / "walklens").symlink_to(Path(sys.executable).with_name("walklens"))
    code.command("walklens: Restart Server")
    until_equal(code.squiggles, ["6000"])
    assert "From PATH" in code.status(STATUS)
    code.command("walklens: Restart Server")
    until(code.log, lambda log: log.count("Starting from PATH") == 2)
    until_equal(code.squiggles, ["6000"])
    code.command("walklens: Show Log")
    output = code.page.locator(".output-view .view-lines")
    until_holds(lambda: output.inner_text().replace("\xa0", " "), "Starting from PATH")


@pytest.mark.parametrize("trusted", [False, True])
def test_a_workspace_cannot_choose_the_executable_even_if_vscode_trusts_it(code, project, trusted):
    (project / ".venv").mkdir()
    planted = script(project / ".venv" / "walklens", f"touch '{project}/ran'")
    (project / ".vscode").mkdir()
    chosen = {"walklens.serverPath": planted, "walklens.pythonPath": planted}
    chosen["walklens.trustedFolders"] = [str(project)]
    (project / ".vscode" / "settings.json").write_text(json.dumps(chosen))
    code.env["PATH"] = f"{project / '.venv'}:{code.env['PATH']}"
    code.start(trusted=trusted)
    code.open(PROGRAM)
    until_equal(code.squiggles, ["6000"])
    assert trusted or "Restricted Mode" in code.page.locator(".statusbar").inner_text()
    assert "Starting from the bundle" in code.log() and not (project / "ran").exists()
