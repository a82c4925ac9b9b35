"""A manifest and the C beside it, in VS Code."""

import pytest

from editors.drivers.waiting import until, until_equal, until_holds
from support.source_tree import DEFINES, HEADER, MANIFEST, cam_files

pytestmark = pytest.mark.editors

FIELDS_LINE, DROPS_LINE = 4, 2


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    for name, text in cam_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_manifest_follows_its_header_whether_open_or_closed(code, project):
    code.start()
    code.open(MANIFEST)
    until(code.lenses)  # A hover that is asked for before the server runs is never shown.
    until_holds(code.hover(FIELDS_LINE, 13), "CAM_V_FRAMES", "frames taken")
    code.press("Escape", "F12")
    until(lambda: "cam.h" in code.tabs())
    code.replace_line(DROPS_LINE, "#define CAM_V_DROPS 0x44u")
    code.save()
    until_equal(code.problems, 1)

    code.open(MANIFEST)
    until_equal(code.squiggles, ["0x4"])
    code.select_line(FIELDS_LINE)
    code.quick_fix("Use 0x44")
    until_equal(code.problems, 0)
    code.save()

    code.command("View: Close All Editors")
    (project / HEADER).write_text(DEFINES)
    until_equal(code.problems, 1)
    code.open(HEADER)
    code.replace_line(DROPS_LINE, "#define CAM_V_DROPS (0x40u + 4)")
    code.save()
    until_equal(code.problems, 0)
