"""Moves, "Make room" and turning `place` on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.fixture import Fixture
from walklens_core.manifest.rules.cases import HEAD, VIEW
from walklens_core.text.edits import apply_edits

WIDENED = """view_bytes = 0x4000
snap_bytes = 0x3100
policy = "continuous"
fanout = 4
input = 64
fields = ["frame:u32:0x20", "keys:u32:0x28", "shown:u32:0x2000", "lat_us:u32:0x200c"]
place = "split"
place_state = ["0x0:0x24"]
place_frame = 0x20
place_out = ["0x1000:0xa00", "0x1400:0xa00", "0x1800:0xa00", "0x1c00:0xa00"]
place_show = 0x2000
"""
PACKAGE = '--- tick/sexc.json\n{"name": "tick", "kind": "ptx"}\n'


def in_tree(lines, defines):
    """With C that writes at each constant."""
    source = "".join(f"#define T_{name} {value}\n" for name, value in defines.items())
    writes = "".join(f"mesh_view_set_u32(v, T_{name}, 1);\n" for name in defines)
    source += f"void step(mesh_view v) {{\n{writes}}}\n"
    return f"--- tick/program.toml\n{HEAD}{lines}{PACKAGE}--- tick/src/tick.c\n{source}"


def offered(text):
    """The text after each fix, by its title and the step that it leaves."""
    fixture = Fixture(text, exact=True)
    fixes = [fix for each in fixture.findings() for fix in fixture.editor.fixes(each)]
    return {
        "; then ".join(filter(None, (fix.title, fix.next_step))): apply_edits(
            fixture.source, fix.edits
        )
        for fix in fixes
    }


def only(texts, start):
    (found,) = [(title, text) for title, text in texts.items() if title.startswith(start)]
    return found


def analysed(text):
    return Fixture(text, exact=True).analysis


def test_room_is_made_in_one_step():
    title, text = only(offered(HEAD + WIDENED), "Make room")
    assert title == (
        "Make room: shift 4 regions and grow the view to 0x9000; "
        "then change the offsets in the source too"
    )
    assert text == HEAD + (
        WIDENED.replace("0x4000", "0x9000")
        .replace("0x3100", "0x8900")
        .replace("0x200", "0x380")
        .replace("0x1400", "0x1a00")
        .replace("0x1800", "0x2400")
        .replace("0x1c00", "0x2e00")
    )
    assert analysed(text).findings == []


def test_the_title_says_which_constants_to_change():
    defines = {"FRAME": 0x20, "KEYS": 0x28, "A": 0x1000, "B": 0x1400, "SHOW": 0x2000}
    title, _ = only(offered(in_tree(WIDENED, defines)), "Make room")
    assert title.endswith("in the source set `T_B` to 0x1a00 and `T_SHOW` to 0x3800")


def test_no_region_is_shifted_onto_a_constant():
    defines = {"FRAME": 0x20, "KEYS": 0x28, "SECRET": 0x2500}
    _, text = only(offered(in_tree(WIDENED, defines)), "Make room")
    assert '"0x1a00:0xa00", "0x2510:0xa00", "0x2f10:0xa00"' in text


def test_a_move_goes_past_the_view_and_takes_its_fields_along():
    lines = VIEW + 'inbox = "0x100:8:16"\ninbox_type = "t"\ninput = "0x80:256"\n'
    texts = offered(HEAD + lines + 'fields = ["in_head:u32:0x100", "runs:u32:0x0"]\n')
    _, text = only(texts, "Make room: move the inbox to 0x1000 and grow the view to 0x2000")
    assert 'inbox = "0x1000:8:16"' in text
    assert 'fields = ["in_head:u32:0x1000", "runs:u32:0x0"]' in text
    assert analysed(text).findings == []


def test_a_move_avoids_what_the_source_writes_past_the_view():
    lines = VIEW + 'fields = ["runs:u32:0x0"]\nrequest = "0x100:0x40,0x120:0x40"\n'
    texts = offered(in_tree(lines, {"RUNS": 0, "LATE": 0x1010}))
    assert "0x1020:0x40" in only(texts, "Move the request window")[1]


@pytest.mark.parametrize(
    "lines",
    [
        'input = "0x108:16"',
        'request = "0x102:16,0x200:16"',
        'inbox = "0x104:8:16"\ninbox_type = "t"',
        'policy = "job"\njob_base = 0x104',
        'policy = "job"\njob_out = "0x102:4"',
    ],
)
def test_a_misaligned_region_is_not_nudged_onto_undeclared_bytes(lines):
    ((title, text),) = offered(f"{HEAD}{VIEW}{lines}\n").items()
    assert title.startswith("Move") and "to 0x1000 and grow the view to 0x2000" in title
    assert analysed(text).findings == []


def test_a_region_is_aligned_to_its_own_constant_and_to_no_other():
    lines = VIEW + 'inbox = "0x104:8:16"\ninbox_type = "t"\nfields = ["runs:u32:0x0"]\n'
    assert list(offered(in_tree(lines, {"RUNS": 0, "INBOX": 0x100}))) == ["Align to 0x100"]
    (title,) = offered(in_tree(lines, {"RUNS": 0, "LATE": 0x100}))
    assert title.startswith("Move the inbox to 0x1000")


def test_room_is_made_where_the_source_has_made_it_already():
    defines = {"FRAME": 0x20, "KEYS": 0x28, "A": 0x1000, "B": 0x1A00, "C": 0x2400, "D": 0x2E00}
    title, text = only(offered(in_tree(WIDENED, defines | {"SHOW": 0x3800})), "Make room")
    assert title == "Make room: shift 4 regions and grow the view to 0x9000"
    assert text == only(offered(HEAD + WIDENED), "Make room")[1]
    title, _ = only(offered(in_tree(WIDENED, defines | {"SHOW": 0x3000})), "Make room")
    assert title.endswith("in the source set `T_SHOW` to 0x3800")


def test_nothing_moves_in_a_view_that_cannot_grow():
    assert offered(HEAD + 'view_bytes = 0x700000\nrequest = "0:8,4:8"\n') == {}


def test_the_frame_number_and_the_argument_follow_their_region():
    lines = (
        f'{VIEW}policy = "continuous"\nplace = "pin"\nplace_out = ["0x0:0x80"]\n'
        'place_show = 0x800\nplace_state = ["0x70:0x20"]\nplace_frame = 0x74\n'
        'arg = "view_u32:0x78"\n'
    )
    _, text = only(offered(HEAD + lines), "Move state region 1")
    assert '["0x1000:0x20"]\nplace_frame = 0x1004\narg = "view_u32:0x1008"' in text


def test_a_grown_view_has_room_for_the_queue_at_its_end():
    _, text = only(offered(HEAD + VIEW + 'input = 64\nrequest = "0:8,0x1000:8"\n'), "Grow")
    assert "view_bytes = 0x1060" in text
    assert analysed(text).findings == []


@pytest.mark.parametrize(
    "lines",
    [
        'place = "pin"',
        'place = "split"',
        VIEW + 'input = 64\nnodes = 3\nfanout = 3\npolicy = "periodic"\nhz = 5\nplace = "split"',
        VIEW + 'policy = "on_demand"\nfanout = 1\nplace = "split"\nplace_frame = 0x20',
        VIEW + 'place = "pin"\nplace_state = ["0x10:0x10"]\nplace_out = ["0x100:0x40"]',
    ],
)
def test_turning_place_on_gives_a_layout_that_works(lines):
    _, text = only(offered(f"{HEAD}{lines}\n"), "Set `")
    assert analysed(text).findings == []


def test_the_blanks_to_fill_in_include_the_fanout():
    _, text = only(offered(HEAD + 'place = "split"\n'), "Add")
    assert text.endswith(
        "policy = \nfanout = \nplace_state = \nplace_frame = \nplace_out = \nplace_show = \n"
    )


STARTS, SIZES = st.integers(0, 40).map(lambda n: n * 128), st.integers(1, 64).map(lambda n: n * 16)


@settings(max_examples=100)
@given(st.lists(st.tuples(STARTS, SIZES), min_size=5, max_size=5), STARTS, STARTS, st.booleans())
def test_making_room_keeps_the_order_and_avoids_undeclared_bytes(regions, show, inbox, has_queue):
    state, first, second, request, response = (f"{start}:{size}" for start, size in regions)
    before = (
        f'{HEAD}view_bytes = 0x2800\npolicy = "continuous"\nplace = "pin"\nplace_show = {show}\n'
        f'place_state = ["{state}"]\nplace_frame = {regions[0][0]}\n'
        f'place_out = ["{first}", "{second}"]\nrequest = "{request},{response}"\n'
        f'inbox = "{inbox}:4:4"\ninbox_type = "t"\ninput = {64 if has_queue else 0}\n'
    )
    old = analysed(before)
    if not old.findings:
        return
    new = analysed(only(offered(before), "Make room")[1])
    assert new.findings == []
    declared = {byte for each in old.manifest.regions for byte in range(each.start, each.end, 16)}
    pairs = list(zip(old.manifest.regions, new.manifest.regions, strict=True))
    for was, now in pairs:
        assert all(byte in declared or byte >= 0x2800 for byte in range(now.start, now.end, 16))
        assert all(now.start < later.start for other, later in pairs if was.start < other.start)
