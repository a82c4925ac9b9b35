"""A variant against the parent whose images it runs."""

import pytest

from support.source_tree import FIELDS, MANIFEST, WRITES, cam_files, fixture_of, manifest

VARIANT = "programs/cam/variants/cam-b.toml"
INBOX = 'inbox = "0x100:8:16"\ninbox_type = "shot"\n'
JOB = 'policy = "job"\njob_base = 0x80\njob_out = "0x100:16"\njob_payload = "0x1000:32"\n'
PLACED = (
    'policy = "continuous"\nplace = "pin"\nplace_state = ["0x0:0x10"]\nplace_frame = 0x4\n'
    'place_out = ["0x100:0x40"]\nplace_show = 0x800\n'
)


def pair(parent, variant, calls=""):
    return fixture_of({VARIANT: manifest("cam-b", variant)} | cam_files(parent, calls=calls))


@pytest.mark.parametrize(
    ("keys", "old", "new"),
    [
        (FIELDS, "0x4", "0xc"),
        (FIELDS, "f32", "u32"),
        ('policy = "continuous"\narg = "view_u32:0x4"\n', "0x4", "0x8"),
        (JOB, "0x80", "0x88"),
        (JOB, "0x100:", "0x200:"),
        (JOB, ":16", ":8"),
        (JOB, "0x1000", "0x2000"),
        (JOB, ":32", ":64"),
        (PLACED, "0x0:0x10", "0x0:0x20"),
        (PLACED, "= 0x4", "= 0x8"),
        (PLACED, "0x100:", "0x200:"),
        (INBOX, ":16", ":32"),
        (INBOX, "shot", "clip"),
    ],
)
def test_a_compiled_value_that_differs_is_copied_from_the_parent(keys, old, new):
    fixture = pair(keys, keys.replace(old, new))
    assert fixture.rules() == ["variant-layout-drift"]
    assert fixture.fixed("variant-layout-drift") == manifest("cam-b", keys)
    assert fixture.rules(MANIFEST) == []


def test_a_label_keeps_its_position():
    fixture = pair('counters = ["a", "b"]\n', 'counters = ["b"]\n')
    assert fixture.fixed("variant-layout-drift").endswith('counters = ["", "b"]\n')


def test_what_the_program_learns_at_run_time_may_differ():
    parent = FIELDS.replace("]", ', "in_head:u32:0x100"]') + INBOX + "input = 64\n"
    variant = 'view_bytes = 0x8000\nfields = ["gain:f32:8", "in_head:u32:0x200"]\ninput = 128\n'
    assert pair(parent, variant + INBOX.replace("0x100:8", "0x200:16")).rules() == []


def test_where_the_source_says_who_is_wrong_only_that_file_is_told():
    wrong = FIELDS.replace("0x4", "0xc")
    assert pair(FIELDS, wrong, WRITES).rules() == ["field-source-mismatch"]
    assert pair(wrong, FIELDS, WRITES).rules() == []


def test_a_variant_inherits_the_layout_comment_unless_it_has_its_own():
    wrong = FIELDS.replace("0x4", "0xc")
    parent = "# walklens: layout[none]\n" + wrong
    assert pair(parent, wrong, WRITES).rules() == []
    assert pair(parent, "# walklens: layout[CAM_V_]\n" + wrong).rules() == ["field-source-mismatch"]


def test_view_abi_is_compared_with_its_default():
    assert pair("view_abi = 1\n", "").rules() == []
    assert pair("", "view_abi = 2\n").marked() == [("variant-view-abi", "2")]
    fixture = pair("view_abi = 2\n", "")
    assert "view_abi = 2\n" in fixture.fixed("variant-view-abi")
