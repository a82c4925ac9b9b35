"""Definitions, hovers, completion and the view map, with C beside the manifest."""

import pytest

from support.fixture import path_of
from support.source_tree import DEFINES, FIELDS, HEADER, WRITES, cam
from walklens_core.text.edits import Edit, apply_edits


@pytest.mark.parametrize("field", ["dr$0ops:u32:0x4", "drops:u$032:0x4", "drops:u32:0x$0c"])
def test_any_part_of_a_field_leads_to_its_define(field):
    fixture = cam(FIELDS.replace("drops:u32:0x4", field))
    assert fixture.editor.definitions(fixture.cursor) == [(path_of(HEADER), (1, 8, 1, 19))]


@pytest.mark.parametrize(
    ("keys", "target"),
    [
        (FIELDS + 'counters = ["la$0te"]\n', "CAM_C_LATE"),
        (FIELDS + "view_bytes = 0x40$000\n", "CAM_VIEW_BYTES"),
        (FIELDS.replace("]", ', "b$0in:u32:0x104"]'), "CAM_V_BINS"),
        (FIELDS.replace("]", ', "ma$0gic:u32:0x20"]'), "0x20"),
    ],
)
def test_other_numbers_lead_to_what_they_are_bound_to(keys, target):
    defines = "#define CAM_C_LATE 0\n#define CAM_VIEW_BYTES 0x4000\n"
    defines += "#define CAM_V_BINS 0x100 /* u32 x 4 */\n"
    fixture = cam(keys, DEFINES + defines, WRITES + "mesh_ctx_set_u32(ctx, 0x20, 7);\n")
    (place,) = fixture.editor.definitions(fixture.cursor)
    assert fixture.project.source(place.path).text_at(place.span) == target


def test_a_hover_shows_the_comment_as_plain_text():
    keys = FIELDS.replace("frames", "fra$0mes")
    assert cam(keys).hover().endswith("`CAM_V_FRAMES` = `0x0` in `cam.h`: `u32 frames taken`")
    marked_up = DEFINES.replace("frames taken", "`[a](b)` <b>")
    assert cam(keys, marked_up).hover().endswith(": `` u32 `[a](b)` <b> ``")


def completed(keys, defines=DEFINES):
    fixture = cam(keys, defines)
    return [
        apply_edits(fixture.source, [Edit(each.span, each.text)]).split("fields = ")[1].strip()
        for each in fixture.editor.completions(fixture.cursor)
    ]


@pytest.mark.parametrize("typed", ["$0", '"$0"', '"ga$0"', '"gain$0"', '"g$0:u8:0x40"'])
def test_completion_offers_whole_fields_that_are_not_yet_listed(typed):
    found = completed(f'fields = ["frames:u32:0x0", "lost:u32:0x4", {typed}]\n')
    assert found == ['["frames:u32:0x0", "lost:u32:0x4", "gain:f32:0x8"]']


def test_the_first_field_is_offered_from_the_writes_alone_and_sizes_are_not():
    defines = "#define CAM_V_BINS 0x2u /* u8 x 2 */\n#define CAM_V_CAP 64\n" + DEFINES
    assert completed("fields = $0\n", defines) == [
        '["frames:u32:0x0"]',
        '["drops:u32:0x4"]',
        '["gain:f32:0x8"]',
        '["bins:u8:0x2"]',
    ]


def test_a_known_name_is_offered_its_offset():
    assert completed('fields = ["frames:u32:0x0", "gain:f32:$0"]\n') == [
        '["frames:u32:0x0", "gain:f32:0x8"]'
    ]


def test_the_view_map_names_what_is_in_a_gap():
    defines = DEFINES + "#define CAM_V_BINS 0x100 /* u32 x 4 */\n#define CAM_V_CAP 64\n"
    defines += "#define CAM_V_LOG 0x200 /* u8 x LINES */\n"
    editor = cam('fields = ["frames:u32:0x0"]\n', defines).editor
    rows = editor.view(editor.view_names()[0]).rows
    assert [(row.label, row.note) for row in rows if row.depth] == [
        ("CAM_V_DROPS", "0x4..0x8, 4 bytes"),
        ("CAM_V_GAIN", "0x8..0xc, 4 bytes"),
        ("CAM_V_BINS", "0x100..0x110, 16 bytes"),
        ("CAM_V_LOG", "an array from 0x200"),
    ]
    assert rows[-1].target.path == path_of(HEADER)
