"""Line ends and the byte order mark, which VS Code keeps out of the text."""

import json

import pytest

from editors.drivers.manual import documented
from editors.drivers.waiting import until, until_equal

pytestmark = pytest.mark.editors

FIX_ON_SAVE = json.loads("{" + documented("json", "codeActionsOnSave") + "}")
HEAD = (
    "[repro]\npipeline=template(transform,codegen)\n"
    "failed-stage=template\nfailed-pass=transform\nreason=it broke\nartifact-stage=source\n\n"
    "[repro.artifact]\n"
)


def repro(component_lines):
    """What vize writes for a CRLF component: LF for its own lines, CRLF for the rest."""
    component = ["<template>", *["  <p>é</p>"] * component_lines, "</template>"]
    return (HEAD + "".join(f"{line}\r\n" for line in component)).encode()


def plain_save(code, path):
    before = path.stat().st_mtime_ns
    code.press("Control+s")
    until(lambda: path.stat().st_mtime_ns != before)


def test_a_page_with_mixed_line_ends_has_no_error_and_keeps_its_bytes(code, project):
    code.start()
    # VS Code takes the commoner kind for the whole file, so try both.
    for name, data in [("long.folio", repro(20)), ("short.folio", repro(1))]:
        path = project / name
        path.write_bytes(data)
        code.open(name)
        until(code.lenses)
        plain_save(code, path)
        until_equal(path.read_bytes, data)
        for reason in ("it failed", "it failed again"):
            code.replace_line(5, f"reason={reason}")
            code.save()
            until_equal(path.read_bytes, data.replace(b"it broke", reason.encode()))
        code.replace_line(9, "<template>\n<hr>")
        code.command("File: Save without Formatting")
        edited = data.replace(b"it broke", b"it failed again")
        until_equal(path.read_bytes, edited.replace(b"<template>", b"<template>\r\n<hr>"))
        assert code.squiggles() == []
    assert code.notices() == ""


def test_line_ends_come_back_with_text_that_was_deleted_and_saved(code, project):
    path, data = project / "long.folio", repro(20)
    path.write_bytes(data)
    code.start()
    code.open("long.folio")
    until(code.lenses)
    code.press("Control+a", "Delete")
    code.save()
    until_equal(path.read_bytes, b"")
    code.press("Control+z")
    code.save()
    until_equal(path.read_bytes, data)

    code.press("Control+Home", *["ArrowDown"] * HEAD.count("\n"), "Control+Shift+End", "Delete")
    code.save()
    # VS Code reloads the file, which now has LF alone. That is one more step to undo.
    until_equal(lambda: code.status("status.editor.eol"), "LF")
    code.press("x")
    code.save()
    code.press(*["Control+z"] * 3)
    code.save()
    until_equal(path.read_bytes, data)


def test_our_fixes_keep_the_line_ends_of_an_artifact(code, project):
    data = repro(20)
    (project / "header.folio").write_bytes(data.replace(b"[repro]", b"[Repro]"))
    (project / "ends.folio").write_bytes(data.replace(b"[repro]\n", b"[repro]\r\n"))
    code.start(FIX_ON_SAVE)
    code.open("header.folio")
    until_equal(code.squiggles, ["[Repro]"])
    code.quick_fix("Change to [repro]")
    code.save()
    until_equal((project / "header.folio").read_bytes, data)
    until_equal(code.squiggles, [])

    code.open("ends.folio")
    until(code.squiggles)
    code.quick_fix("Use LF")
    until_equal((project / "ends.folio").read_bytes, data)
    until_equal(code.squiggles, [])


@pytest.mark.parametrize("on_save", [False, True], ids=["command", "on-save"])
def test_fix_all_mends_crlf_and_the_byte_order_mark_of_a_manifest(code, project, on_save):
    path, clean = project / "tree/tick/program.toml", b'name  = "tick"\nabi   = 6\nwarps = 2\n'
    path.parent.mkdir(parents=True)
    path.with_name("sexc.json").write_text('{"name": "tick", "kind": "ptx"}')
    path.write_bytes(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n").replace(b"= 2", b"= 02"))
    code.start(FIX_ON_SAVE if on_save else {})
    code.open("tree/tick/program.toml")
    until(code.lenses)  # Squiggles may come from the scan, before the server has the open file.
    if on_save:
        # A window that has only just started saves without running any action.
        until(lambda: plain_save(code, path) or path.read_bytes() == clean)
    else:
        code.command("walklens: Apply All Safe Fixes")
    until_equal(path.read_bytes, clean)
    until_equal(code.squiggles, [])
    code.replace_line(3, "warps = 4")
    code.save()
    assert path.read_bytes() == clean.replace(b"2", b"4")
