"""A manifest and its C, side by side in a real Neovim."""

import shutil

import pytest

from editors.drivers.waiting import until, until_equal
from support.corpus import REPOSITORY

pytestmark = pytest.mark.editors

MANIFEST = "mesh/programs/lantern/program.toml"


def test_a_header_is_reached_from_a_field_and_editing_it_flags_the_manifest(start_nvim, project):
    shutil.copytree(REPOSITORY / "examples/sources", project / "mesh")
    nvim = start_nvim()
    nvim.open(MANIFEST)
    assert "brightness, from 0 to 1" in nvim.hover("level:f32")
    nvim.move_to("level:f32")
    nvim.lua("vim.lsp.buf.definition()")
    until(lambda: nvim.line().startswith("#define LANTERN_V_LEVEL"))
    nvim.command("s/0x04u/0x14u/ | write")
    nvim.command(f"buffer {MANIFEST}")
    until_equal(nvim.rules, ["field-source-mismatch"])
    nvim.move_to("0x4")
    nvim.code_action("Use 0x14, as the source does")
    until(lambda: "level:f32:0x14" in nvim.line())
    nvim.command("write")
    until_equal(nvim.rules, [])
