"""Fields, regions and counters against the constants that they are bound to."""

import pytest

from support.fixture import path_of
from support.source_tree import DEFINES, FIELDS, HEADER, WRITES, cam, manifest, package

WRONG = FIELDS.replace("0x4", "0xc")
INBOX = 'inbox = "0x100:8:16"\ninbox_type = "shot"\n'
PLACED = (
    'policy = "continuous"\nplace = "pin"\nplace_state = ["0x0:0x10"]\nplace_frame = 0x4\n'
    'place_out = ["0x8:0x4"]\nplace_show = 0x200\n'
).replace("0x0:0x10", "0x0:0x8")


def with_fields(*more):
    return FIELDS.replace("]", "".join(f', "{each}"' for each in more) + "]")


def test_a_mismatch_leads_to_the_definition_and_is_mended_only_on_request():
    fixture = cam(WRONG)
    (finding,) = fixture.findings()
    assert fixture.marked() == [("field-source-mismatch", "0xc")]
    assert finding.message == "the offset of field `drops` is 0xc here, but `CAM_V_DROPS` is 0x4"
    assert finding.related[0].location == (path_of(HEADER), (1, 8, 1, 19))
    assert fixture.fixed("field-source-mismatch") == manifest("cam", FIELDS)
    assert not fixture.fixes("field-source-mismatch")[0].safe


@pytest.mark.parametrize("prefix", ["", "V_", "MY_OWN_VIEW_AT_"])
def test_names_find_the_layout_even_if_every_value_is_wrong(prefix):
    defines = DEFINES.replace("0x0", "0x10").replace("CAM_V_", prefix)
    fixture = cam(FIELDS, defines, WRITES.replace("CAM_V_", prefix))
    assert fixture.rules() == ["field-source-mismatch"] * 3


@pytest.mark.parametrize(
    "call",
    [
        "mesh_view_add32(mesh_ctx_view(ctx), CAM_V_DROPS, f(1, 2));",
        "mesh_view_set_u32 (\n  v, // where, (\n  (uint32_t)(CAM_V_DROPS), 0);",
        "if (mesh_view_sub(v, CAM_V_DROPS + 4 * i, 4, &w)) {}",
        "mesh_view_write_u32s(v, CAM_V_DROPS, words, 1);",
        "#define DROP() \\\n  mesh_ctx_set_u32(ctx, CAM_V_DROPS, 1)",
    ],
)
def test_one_write_in_any_style_is_enough(call):
    assert cam(WRONG, calls=call + "\n").rules() == ["field-source-mismatch"]


@pytest.mark.parametrize(
    "call",
    [
        "",
        "/* mesh_ctx_set_u32(ctx, CAM_V_DROPS, 0); */",
        'log("mesh_ctx_set_u32(ctx, CAM_V_DROPS, 0)");',
        "my_mesh_ctx_set_u32(ctx, CAM_V_DROPS, 0);",
        "mesh_ctx_set_u32(ctx, at, CAM_V_DROPS);",
    ],
)
def test_without_a_write_nothing_is_bound(call):
    assert cam(WRONG, calls=call + "\n").rules() == []


def test_another_programs_constants_are_not_taken():
    other = DEFINES.replace("CAM_V_", "MIC_V_").replace("0x0", "0x1")
    assert cam(defines=other + DEFINES).rules() == []


def test_two_prefixes_that_tie_bind_nothing():
    defines, calls = (text + text.replace("CAM_V_", "CAM_W_") for text in (DEFINES, WRITES))
    assert cam(WRONG, defines, calls).rules() == []


def test_a_field_that_only_ends_another_name_is_not_bound_to_it():
    defines = "#define CAM_V_COUNT 0x0u\n#define CAM_V_LOST_FRAMES 0x4u\n"
    calls = WRITES.replace("DROPS", "COUNT").replace("FRAMES", "LOST_FRAMES")
    assert cam('fields = ["frames:u32:0x0"]\n', defines, calls).rules() == []


@pytest.mark.parametrize(
    ("define", "call"),
    [
        ("#define CAM_WIDTH 640", ""),
        ("enum { CAM_HEIGHT, CAM_WIDTH };", ""),
        ("#define CAM_WIDTH 0x280u", "mesh_ctx_set_u32(ctx, CAM_AT_W, CAM_WIDTH);"),
    ],
)
def test_a_quantity_that_shares_the_prefix_is_no_offset(define, call):
    defines = f"{DEFINES}#define CAM_AT_W 0xcu\n{define}\n".replace("CAM_V_", "CAM_")
    calls = WRITES.replace("CAM_V_", "CAM_") + call + "\n"
    assert cam(with_fields("width:u32:0xc"), defines, calls).rules() == []


def test_a_decimal_namesake_is_the_offset_when_nothing_else_is():
    defines, calls = (each.replace("CAM_V_", "AT_") for each in (DEFINES, WRITES))
    keys = with_fields("width:u32:0xc")
    assert cam(keys, defines + "#define AT_WIDTH 12\n", calls).rules() == []
    assert cam(keys, defines + "#define AT_WIDTH 16\n", calls).rules() == ["field-source-mismatch"]


def test_a_constant_without_a_value_silences_its_field_alone():
    defines = DEFINES.replace("0x08u", "offsetof(struct view, gain)")
    assert cam(WRONG, defines).marked() == [("field-source-mismatch", "0xc")]


def test_a_plural_takes_a_written_singular_but_not_a_buffer():
    defines, keys = DEFINES + "#define CAM_V_MISS 0x10u\n", with_fields("misses:u32:0x14")
    write = "mesh_ctx_set_u32(ctx, CAM_V_MISS, 0);\n"
    assert cam(keys, defines, WRITES + write).rules() == ["field-source-mismatch"]
    assert cam(keys, defines, WRITES + write.replace("MISS", "MISS + i")).rules() == []


@pytest.mark.parametrize("comment", ["w, h", "u32 x 2: W, H", "u32 w h", "[u32; 2] w, h"])
def test_a_comment_may_list_the_elements_of_an_array(comment):
    defines = f"{DEFINES}#define CAM_V_SIZE 0x10u /* {comment} */\n"
    assert cam(with_fields("w:u32:0x10", "h:u32:0x14"), defines).rules() == []
    fixture = cam(with_fields("w:u32:0x10", "h:u32:0x18"), defines)
    assert fixture.marked() == [("field-source-mismatch", "0x18")]
    assert "`CAM_V_SIZE` + 4 is 0x14" in fixture.findings()[0].message


def test_prose_that_mentions_fields_is_no_list():
    defines = DEFINES + "#define CAM_V_AREA 0x20u /* product: w, h */\n"
    defines += "#define CAM_V_SIZE 0x10u /* u32 x 2 */\n"
    assert cam(with_fields("w:u32:0x10", "h:u32:0x14"), defines).rules() == []


@pytest.mark.parametrize(
    ("offset", "is_known"),
    [(0x100, True), (0x10C, True), (0x110, False), (0x200, True), (0x204, False), (0x3FC, True)],
)
def test_a_field_with_no_name_in_the_source_must_be_at_something(offset, is_known):
    defines = DEFINES + "#define CAM_V_BINS 0x100u /* u32 x 4 */\n#define CAM_V_LOG 0x300u\n"
    calls = WRITES + "mesh_ctx_set_u32(ctx, 0x200, 0); mesh_ctx_set_u32(ctx, CAM_V_LOG + i, 0);\n"
    fixture = cam(with_fields(f"other:u32:{offset}"), defines, calls)
    assert fixture.rules() == ([] if is_known else ["offset-not-in-source"])


def test_a_program_that_writes_at_numbers_is_checked_only_if_all_are():
    calls = "mesh_ctx_set_u32(ctx, 0, 1); mesh_ctx_set_u32(ctx, 0x4u, 1);\n"
    assert cam(FIELDS, "", calls).marked() == [("offset-not-in-source", "0x8")]
    assert cam(FIELDS, "", calls + "mesh_ctx_set_u32(ctx, at, 1);\n").rules() == []


def test_no_offset_is_missed_while_a_written_constant_is_unknown():
    calls = WRITES + "mesh_ctx_set_u32(ctx, FROM_A_MISSING_HEADER, 1);\n"
    assert cam(with_fields("other:u32:0x40"), calls=calls).rules() == []


def test_a_float_and_an_integer_are_told_apart_by_setters_and_then_by_the_comment():
    assert cam(FIELDS.replace("drops:u32", "drops:i32")).rules() == []
    for right, wrong in ("drops:u32", "drops:f32"), ("gain:f32", "gain:u32"):
        fixture = cam(FIELDS.replace(right, wrong))
        assert fixture.marked() == [("field-source-type", wrong[-3:])]
        assert fixture.fixed("field-source-type") == manifest("cam", FIELDS)
    both = "mesh_ctx_set_u32(ctx, CAM_V_GAIN, 0); mesh_ctx_set_f32(ctx, CAM_V_GAIN, g);\n"
    assert cam(calls=WRITES + both).rules() == []
    assert cam(calls="mesh_ctx_set_u32(ctx, CAM_V_GAIN, mesh_f32_bits(g));\n").rules() == []


@pytest.mark.parametrize(
    ("keys", "name", "number"),
    [
        ('policy = "job"\njob_base = 0x100\n', "V_JOB_BASE", "0x100"),
        ('policy = "job"\njob_out = "0x100:16"\n', "V_JOB_OUT", "0x100"),
        ('policy = "job"\njob_out = "0x100:16"\n', "JOB_REC", "16"),
        ('policy = "job"\njob_payload = "0x100:16"\n', "V_PAYLOAD", "0x100"),
        ('policy = "job"\njob_payload = "0x100:16"\n', "PAYLOAD", "16"),
        (INBOX, "V_INBOX", "0x100"),
        (INBOX, "V_CAP", "8"),
        (INBOX, "SHOT_BYTES", "16"),
        *(
            ('request = "0x100:0x10,0x400:0x20"\n', name, number)
            for names, number in [
                (("V_REQ", "REQ_OFF"), "0x100"),
                (("REQ_MAX",), "0x10"),
                (("V_RESP", "RESP_OFF"), "0x400"),
                (("RESP_MAX",), "0x20"),
            ]
            for name in names
        ),
        ("input = 64\n", "INPUT_BYTES", "64"),
        ('input = "0x100:64"\n', "INPUT_BYTES", "64"),
        (PLACED, "V_FRAME", "0x4"),
        (PLACED, "V_SHOW", "0x200"),
    ],
)
def test_each_number_of_a_region_is_held_to_its_constant(keys, name, number):
    assert cam(FIELDS + keys, f"{DEFINES}#define CAM_{name} {number}\n").rules() == []
    fixture = cam(FIELDS + keys, f"{DEFINES}#define CAM_{name} (2 * {number})\n")
    assert fixture.marked() == [("region-source-mismatch", number)]
    doubled = 2 * int(number, 0)
    (edit,) = fixture.fixes("region-source-mismatch")[0].edits
    assert edit.text == (hex(doubled) if "x" in number else str(doubled))


def test_runtime_words_lie_in_either_half_and_follow_their_region():
    keys = with_fields("in_head:u32:0x100", "in_tail:u32:0x240") + INBOX
    assert cam(keys).rules() == []
    assert cam(keys.replace("0x240", "0x244")).fixed("field-source-mismatch") == manifest(
        "cam", keys
    )
    fixture = cam(keys, DEFINES + "#define CAM_V_INBOX 0x800u\n")
    assert fixture.rules() == ["region-source-mismatch"]
    moved = keys.replace("0x100", "0x800").replace("0x240", "0x940")
    assert fixture.fixed("region-source-mismatch") == manifest("cam", moved)


def test_a_label_is_moved_to_the_counter_that_the_source_uses():
    fixture = cam(FIELDS + 'counters = ["Late", "a"]\n', DEFINES + "enum { CAM_C_LATE = 2 };\n")
    assert fixture.marked() == [("counter-source-mismatch", "Late")]
    assert fixture.fixed("counter-source-mismatch").endswith('counters = ["", "a", "Late"]\n')


@pytest.mark.parametrize(
    ("size", "is_short"), [(0x800, True), (0x1000, False), (0x1800, True), (0x3000, False)]
)
def test_a_view_must_equal_one_of_its_sizes_or_pass_them_all(size, is_short):
    sizes = "#define CAM_VIEW_MIN 0x1000\n#define CAM_BIG_VIEW_BYTES 0x2000\n"
    defines = DEFINES + sizes + "#define CAM_PREVIEW_BYTES 0x9000\n"
    fixture = cam(f"view_bytes = {size}\n{FIELDS}", defines)
    assert fixture.rules() == (["size-below-source"] if is_short else [])


@pytest.mark.parametrize(
    ("define", "call", "is_covered"),
    [
        ("LOG 0x100", "mesh_ctx_set_u32(ctx, CAM_V_LOG, 0);", True),
        ("LOG 0xf0 /* u32 x 8 */", "mesh_ctx_set_u32(ctx, CAM_V_LOG + i, 0);", True),
        ("LOG 0xf0", "mesh_ctx_set_u32(ctx, CAM_V_LOG + i, 0);", False),
        ("LOG 0xfc", "mesh_ctx_set_u32(ctx, CAM_V_LOG, 0);", False),
        ("LOG 0x110", "mesh_ctx_set_u32(ctx, CAM_V_LOG, 0);", False),
        ("LOG 0x100", "", False),
        ("REPLY 0x400", "mesh_ctx_set_u32(ctx, CAM_V_REPLY, 0);", False),
        ("LOG 0x100", "mesh_view_sub(v, at, n, &row); mesh_view_set_u8(row, CAM_V_LOG, 0);", False),
    ],
)
def test_a_host_region_may_not_cover_what_the_program_writes(define, call, is_covered):
    keys = FIELDS + 'request = "0x100:0x10,0x400:0x20"\n'
    fixture = cam(keys, f"{DEFINES}#define CAM_V_{define}\n", f"{WRITES}{call}\n")
    assert fixture.marked() == ([("region-covers-source", "0x100:0x10")] if is_covered else [])


def test_the_twin_is_bound_on_its_own_and_an_equal_finding_is_given_once():
    code = (DEFINES + WRITES).replace("CAM_V_", "")
    twin = package("cam-wasm", "wasm") | {"programs/cam-wasm/src/cam.c": code}
    (finding,) = cam(WRONG, more=twin).findings()
    assert len(finding.related) == 2
    twin["programs/cam-wasm/src/cam.c"] = code.replace("0x04u", "0x0cu")
    (finding,) = cam(more=twin).findings()
    assert "`DROPS` is 0xc" in finding.message


@pytest.mark.parametrize(
    ("comment", "rules"),
    [
        ("layout[CAM_V_]", ["field-source-mismatch"]),
        ("layout[CAM_V_, src/cam.h]", ["field-source-mismatch"]),
        ("layout[none]", []),
        ("layout[none]\n# walklens: layout[CAM_V_]", ["layout-comment-invalid"]),
        *(
            (comment, ["layout-comment-invalid"])
            for comment in (
                *("layout", "layout[]", "layout[CAM_V]", "layout[CAM_V_,]", "layout[CAM_V_"),
                *("layout[MIC_]", "layout[CAM_V_, src/cam.c]"),
            )
        ),
    ],
)
def test_a_comment_names_the_layout(comment, rules):
    calls = WRITES if "none" in comment else ""
    assert cam(f"# walklens: {comment}\n{WRONG}", calls=calls).rules() == rules


def test_a_faulty_item_hides_no_other_and_gets_no_second_finding():
    fixture = cam(WRONG.replace("gain:f32:0x8", "gain:f32:0x9"))
    assert fixture.rules() == ["field-source-mismatch", "field-align"]


BASED = FIELDS.replace("0x", "0x10")
STATS = DEFINES + "#define CAM_V_STATS 0x100u\n"
PART = "mesh_view_sub(v, {}, 12, &part);\n" + WRITES.replace("ctx_set_u32(ctx", "view_set_u32(part")


@pytest.mark.parametrize(
    "calls",
    [
        WRITES.replace("S, ", "S + CAM_V_STATS, "),
        WRITES.replace("DROPS", "STATS + CAM_V_DROPS").replace("FRAMES", "FRAMES + CAM_V_STATS"),
        PART.format("CAM_V_STATS"),
        PART.format("0x100"),
    ],
)
def test_a_constant_may_count_from_a_base(calls):
    assert cam(BASED, STATS, calls).rules() == []
    (finding,) = cam(BASED.replace("0x104", "0x144"), STATS, calls).findings()
    assert finding.message.endswith("is 0x144 here, but `CAM_V_DROPS` + 256 is 0x104")


def test_a_base_that_is_computed_silences_its_fields():
    assert cam(BASED, STATS, PART.format("CAM_V_STATS + node * 12")).rules() == []


def test_an_index_is_no_base():
    calls = WRITES.replace("S, ", "S + i, ")
    assert cam(WRONG, calls=calls).rules() == ["field-source-mismatch"]


@pytest.mark.parametrize(
    ("keys", "define"), [(INBOX, "CAP 1000"), (PLACED, "FRAME 1500"), (PLACED, "SHOW 1")]
)
def test_an_everyday_name_is_not_taken_for_a_region(keys, define):
    defines = f"{DEFINES}#define CAM_V_{define}\n".replace("CAM_V_", "CAM_")
    assert cam(FIELDS + keys, defines, WRITES.replace("CAM_V_", "CAM_")).rules() == []


def test_listed_elements_are_as_far_apart_as_their_stated_type():
    defines = DEFINES + "#define CAM_V_RANGE 0x10u /* u64 x 2: low, high */\n"
    assert cam(with_fields("low:u32:0x10", "high:u32:0x18"), defines).rules() == []


def test_a_written_constant_counts_in_whichever_file_it_is():
    calls = WRITES + "#define CAM_V_LATE 0x20u\nmesh_ctx_set_u32(ctx, CAM_V_LATE, 0);\n"
    assert cam(with_fields("late:u32:0x20"), calls=calls).rules() == []
    assert cam(with_fields("late:u32:0x60"), calls=calls).rules() == ["field-source-mismatch"]
    assert cam(with_fields("late:u32:0x20"), calls=calls.replace("CAM_V_L", "L")).rules() == []


def test_a_const_integer_is_a_constant():
    defines = "static const uint32_t CAM_V_FRAMES = 0;\nconst unsigned CAM_V_DROPS = 2 + 2;\n"
    assert cam(WRONG, defines).marked()[0] == ("field-source-mismatch", "0xc")


def test_a_variable_that_also_holds_the_whole_view_has_no_base():
    calls = PART.format("at") + "mesh_view_sub(part, CAM_V_GAIN, 4, &part);\n"
    assert cam(WRONG, calls=calls).rules() == ["field-source-mismatch"]


def test_a_half_typed_call_hides_nothing():
    assert cam(WRONG, calls=WRITES + "mesh_view_sub(v);\n").rules() == ["field-source-mismatch"]
