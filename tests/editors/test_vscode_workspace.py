"""What VS Code shows as files change under it."""

import json

import pytest

from editors.drivers import tools
from editors.drivers.samples import FAULTY_PLAN, PLAN, SINK, counter_program, source
from editors.drivers.waiting import until, until_equal, until_holds
from support.product import findings, write

pytestmark = pytest.mark.editors

PACKAGE = '{"name": "x", "kind": "ptx"}'


@pytest.fixture
def project(tmp_path):
    """A sound source tree, in which one program feeds another."""
    files = {"sink/program.toml": SINK, "left/program.toml": source("left")}
    write(tmp_path / "project", files | {"sink/sexc.json": PACKAGE, "left/sexc.json": PACKAGE})
    return tmp_path / "project"


def problems_by_check(project):
    return sum(each["severity"] in ("error", "warning") for each in findings(project))


def test_problems_has_the_whole_workspace_with_no_file_open(code, project):
    write(project, {"deep/down/plan.folio": FAULTY_PLAN, "bad/program.toml": "abi = 99\n"})
    code.start()
    assert problems_by_check(project) > 1
    until_equal(code.problems, problems_by_check(project))
    write(project, {".vscode/settings.json": json.dumps({"walklens.diagnosticMode": "openFiles"})})
    until_equal(code.problems, 0)
    code.open("deep/down/plan.folio")
    until_equal(code.problems, 1)


def test_a_checkout_under_open_files(code, project):
    def git(*words):
        tools.run(
            "git", "-c", "user.name=test", "-c", "user.email=t@example.invalid", *words, cwd=project
        )

    git("init", "-b", "sound")
    git("add", ".")
    git("commit", "-m", "Sound")
    git("switch", "-c", "faulty")
    write(project, {"sink/program.toml": SINK.replace("sample", "frame"), "a.folio": FAULTY_PLAN})
    git("add", ".")
    git("commit", "-m", "Faulty")
    faulty = problems_by_check(project)
    git("switch", "sound")
    code.start()
    code.open("sink/program.toml")
    code.open("left/program.toml")
    until(code.lenses)
    for _ in range(2):
        git("switch", "faulty")
        until_equal(code.squiggles, ["sample"])
        until_equal(code.problems, faulty)
        git("switch", "sound")
        until_equal(code.squiggles, [])
        until_equal(code.problems, 0)


def test_regaining_focus_catches_up_where_nothing_is_watched(code, project):
    code.start({"files.watcherExclude": {"**": True}, "walklens.trace.server": "messages"})
    code.open("left/program.toml")
    until(code.lenses)
    write(project, {"sink/program.toml": SINK.replace("sample", "frame")})
    code.leave_and_return()
    until_holds(code.log, "walklens/catchUp")
    until_equal(code.squiggles, ["sample"])


def test_a_changed_header_reaches_its_manifest(code, project):
    moved = counter_program(project)
    code.start()
    code.open("tree/counter/program.toml")
    until(code.lenses)
    assert code.squiggles() == []
    write(project, {"tree/counter/src/layout.h": moved})
    until_equal(code.squiggles, ["0x4"])


def manifests(project):
    return {path.parent.name: path.read_text() for path in project.glob("*/program.toml")}


@pytest.mark.parametrize("start", ["sink", "left"])
def test_a_rename_moves_the_folder_and_can_be_undone(code, project, start):
    before = manifests(project)
    after = {
        name.replace("sink", "drain"): text.replace("sink", "drain")
        for name, text in before.items()
    }
    code.start()
    code.open(f"{start}/program.toml")
    until(code.lenses)

    def until_saved(files, name):
        until_equal(lambda: manifests(project), files)
        until_holds(code.text, name)
        until_equal(code.unsaved_tabs, 0)
        until_equal(code.problems, 0)

    for _ in range(2):
        code.select_line(1 if start == "sink" else 3)
        code.press("ArrowLeft", *["ArrowRight"] * 11, "F2")
        code.page.locator(".rename-box input:visible").fill("drain")
        code.press("Enter")
        until_saved(after, "drain")
        code.press("Control+z")
        until_saved(before, "sink")
    if start == "left":  # VS Code forgets what could be redone in a file that has moved.
        code.press("Control+y")
        until_saved(after, "drain")


def test_renaming_a_folder_in_the_explorer_renames_its_program(code, project):
    code.start({"explorer.confirmUndo": "light"})
    code.open("left/program.toml")
    until(code.lenses)
    code.page.locator('.explorer-folders-view .monaco-list-row[aria-label="sink"]').click()
    code.press("F2")
    code.page.locator(".explorer-folders-view input").fill("drain")
    code.press("Enter")
    code.page.locator(".monaco-dialog-box .monaco-button", has_text="OK").click()
    renamed = {
        "drain": SINK.replace("sink", "drain"),
        "left": source("left").replace("sink", "drain"),
    }
    until_equal(lambda: manifests(project), renamed)
    until_equal(code.problems, 0)

    code.page.locator('.explorer-folders-view .monaco-list-row[aria-label="drain"]').click()
    code.press("Control+z")
    until_equal(lambda: manifests(project), {"sink": SINK, "left": source("left")})
    until_equal(code.problems, 0)


def test_a_snapshot_is_checked_and_keeps_its_language(code, project):
    front_matter = "---\nsource: tests/plan.rs\nexpression: page\n---\n"
    write(project, {"plan.snap.new": front_matter + FAULTY_PLAN.rstrip() + "\n"})
    write(project, {"plan.snap": front_matter + PLAN.rstrip() + "\n"})
    code.start()
    code.open("plan.snap.new")
    until_equal(code.squiggles, ["7"])
    assert code.language() == "Plain Text"
    code.press("Control+Shift+i")
    until_holds(lambda: code.page.locator("body").inner_text(), "no formatter")


def test_snippets_are_offered_only_where_they_fit(code, project):
    write(project, {"new/program.toml": ""})
    code.start()
    code.open("left/program.toml")
    until(code.lenses)
    code.replace_line(3, 'policy = "p')
    code.press("Control+Space")
    assert [
        word for word in until(code.suggestions) if "periodic" in word or "program" in word
    ] == ["periodic"]
    code.press("Escape")

    code.open("new/program.toml")
    code.page.keyboard.type("progr")
    until_holds(code.suggestions, "program")
    code.press("Escape")

    code.command("walklens: New Kernel Page")
    until_holds(code.text, "target=cuda-sm80")
    code.press("Control+Space")
    until_holds(code.suggestions, "cuda-sm80", "amd-rdna3")
    code.page.locator(".suggest-widget .monaco-list-row", has_text="amd-rdna3").click()
    until(code.text, lambda text: "target=amd-rdna3" in text.split("\n"))
