"""Changing a manifest's layout in VS Code."""

import pytest

from editors.drivers.waiting import until, until_equal, until_holds

pytestmark = pytest.mark.editors

NAME = "programs/wall/program.toml"
NARROW = """name = "wall"
abi = 6
view_bytes = 0x1000
policy = "continuous"
fields = ["frame:u32:0x0", "shown:u32:0x300"]
place = "pin"
place_state = ["0x0:0x10"]
place_frame = 0x0
place_out = ["0x100:0x100", "0x200:0x100"]
place_show = 0x300
"""


def test_room_is_made_for_wider_output_in_one_step(code, project):
    (project / NAME).parent.mkdir()
    (project / NAME).write_text(NARROW)
    code.start()
    code.open(NAME)
    code.replace_line(9, 'place_out = ["0x100:0x400", "0x200:0x400"]')
    until(code.squiggles)
    code.select_line(9)
    code.quick_fix("Make room")
    until_equal(code.squiggles, [])
    until_holds(code.text, '"0x500:0x400"', "shown:u32:0x900", "view_bytes = 0x2000")
    until_holds(code.notices, "Now change the offsets in the source too.", "Done")
    code.press("Control+z")
    until_holds(code.text, '"0x200:0x400"', "shown:u32:0x300", "view_bytes = 0x1000")
