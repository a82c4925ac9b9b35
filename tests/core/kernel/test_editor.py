import pytest

from support.fixture import Fixture, whole_outline
from walklens_core.kernel.replay.targets import TARGETS
from walklens_core.kernel.rules import CUDA, GRID, HALF, MATMUL, ROWS, page
from walklens_core.language.answers import Show
from walklens_core.pictures.model import Chip
from walklens_core.text.edits import Edit, apply_edits


def kernel(*opts, **declared):
    return Fixture(page(*opts, **declared), "kernel")


def offered(fixture):
    return {item.label: item for item in fixture.editor.completions(fixture.cursor)}


def completed(fixture, label):
    item = offered(fixture)[label]
    return apply_edits(fixture.source, [Edit(item.span, item.text)])


def lens(fixture):
    [only] = fixture.editor.lenses(fixture.all_lines)
    assert (only.span.line, only.action) == (0, Show("replay"))
    return only.title


def test_hover_shows_the_axis_that_an_index_hits():
    hover = kernel("GROUPTOP(0, 16)", "UNROLL($01, 4)").hover()
    assert hover.startswith("`UNROLL(1, 4)` splits R32 into R8 and r4\n")
    assert "before  g1024 G16 [R32]\nafter   g1024 G16 [R8] [r4]" in hover
    assert "0 is `G16`, 1 is `R32`" in hover


@pytest.mark.parametrize(
    ("fixture", "words"),
    [
        (kernel("UP$0CAST(0, 4)"), "Opt(op=OptOps.UPCAST, axis=0, arg=4)"),
        (kernel("UPCAST(0, $03)"), "is illegal: 3 does not divide 1024"),
        (kernel("UPCAST(0, 3)", "LOCAL(0, $02)"), "does not reach"),
        (kernel("LOCAL(0, $01024)"), "turns all of g1024 into l1024"),
        (kernel("PADTO(0, $03)"), "pads g1024 to g1026"),
        (kernel("SWAP(0, $0swap=1)", axes=GRID), "after   [g32] [g64]"),
        (
            kernel("TC(tc_sel=-1, opt=$02, use=1)", head=HALF, axes=MATMUL),
            "N=g32, M=g64 and K=R64 onto core 0, 8×16×16 float16→float32",
        ),
        (kernel(head="target=me$0tal"), "`tc_sel=4`: 8×8×8 bfloat16→bfloat16"),
        (kernel(head="name=test-$0kernel+v2 target=cpu"), "`test2Dkernel2Bv2`"),
        (kernel(axes=("group-$0reduce size=4",)), "`G` in a name"),
        (Fixture(page().replace("kernel", "ker$0nel", 1), "kernel"), "total threads: `1024`"),
    ],
)
def test_hovers(fixture, words):
    assert words in fixture.hover()


def test_the_lens_is_short_and_the_picture_sets_the_launch_against_the_limits():
    fixture = kernel("GROUP(0, 16)", "LOCAL(0, 8)")
    assert lens(fixture) == "r_g128G16l8R32 · grid (128, 1, 1) · block (16, 8, 1)"
    facts = dict(fixture.editor.view("replay").facts)
    assert facts["threads per workgroup"] == "128 of 1024"
    assert facts["shared memory"] == "512 of 49152 bytes"
    on_cpu = kernel("THREAD(0, 4)", head="target=cpu cores=8")
    assert dict(on_cpu.editor.view("replay").facts)["CPU threads"] == "4 of 8"
    assert len(lens(kernel(*["UNROLL(0, 2)"] * 8, *["UPCAST(0, 2)"] * 9))) < 70
    assert lens(kernel("UPCAST(0, 3)")).startswith("UPCAST(0, 3) on line 11 is illegal")
    assert lens(kernel("UPCAST(")).startswith("not replayed")


def test_hints_stay_while_the_next_opt_is_typed():
    fixture = kernel("  UPCAST(0, 4) ", "LOCAL(0,", "LOCAL(0, 2)")
    assert list(fixture.editor.hints(range(10, 13))) == [((10, 14), "→ g256 u4 R512", False)]


def test_only_legal_opts_are_offered():
    labels = offered(kernel("NOLOCALS(0)", "UNROLL(0, 2)", "$0", "UPCAST(0, 8)"))
    assert {label.partition("(")[0] for label in labels} == {"UPCAST", "UNROLL"}
    assert labels["UPCAST(0, 8)"].detail == "→ g128 u8 R256 r2"
    assert next(iter(offered(kernel("$0", head=HALF, axes=MATMUL)))).startswith("TC(")


@pytest.mark.parametrize(
    ("typed", "labels", "line"),
    [
        ("UPCAST(0, $0", ["2", "4", "3", "6"], "UPCAST(0, 2)"),
        ("UPCAST(0, $0)", ["2", "4", "3", "6"], "UPCAST(0, 2)"),
        (" UPCAST(1,$07)", ["5"], " UPCAST(1,5)"),
        ("UNROLL($0)", ["0, 7"], "UNROLL(0, 7)"),
        ("SWAP(1, $0", ["swap=0"], "SWAP(1, swap=0)"),
        ("SWAP(1, swap=$0)", ["swap=0"], "SWAP(1, swap=0)"),
        ("UPCAST(1, $07) # why", ["5"], "UPCAST(1, 5) # why"),
        ("UPCAST(1,$0 7)", ["5"], "UPCAST(1,5)"),
        ("UPCAST(0, 3$0)", ["3", "2", "4", "6"], "UPCAST(0, 3)"),
        ("UPCAST($0, 5)", ["0", "1"], "UPCAST(0, 5)"),
        ("UPCAST(1$0, 5)", ["1", "0"], "UPCAST(1, 5)"),
    ],
)
def test_arguments_are_completed(typed, labels, line):
    axes = "global size=12", "global size=5", "reduce size=7"
    fixture = kernel(typed, axes=axes)
    assert list(offered(fixture)) == labels
    assert completed(fixture, labels[0]) == page(line, axes=axes)


@pytest.mark.parametrize(
    ("typed", "label", "line"),
    [
        ("UP$0(0, 4)", "UPCAST", "UPCAST(0, 4)"),
        ("$0UPCAST(0, 4)", "LOCAL", "LOCAL(0, 4)"),
        ("  LO$0 -- later", "LOCAL(0, 2)", "  LOCAL(0, 2) -- later"),
        ("TC(tc_sel=-1, opt=$0, use=2)", "opt=0", "TC(tc_sel=-1, opt=0, use=2)"),
        ("TC(tc_sel=-1, $0", "opt=2, use=1", "TC(tc_sel=-1, opt=2, use=1)"),
    ],
)
def test_only_the_word_at_the_cursor_is_replaced(typed, label, line):
    declared = {"head": HALF, "axes": MATMUL}
    assert completed(kernel(typed, **declared), label) == page(line, **declared)


@pytest.mark.parametrize(
    "opts",
    [
        ("UPCAST(0, $0 UNROLL(0, 2)",),
        ("UPCAST(0, 3)", "$0"),
        ("UPCAST(0, 1)", "$0"),
        ("what", "$0"),
        ("UPCAST(0, 2)$0",),
        ("UPCAST(1, $0",),
        ("THREAD($0",),
    ],
)
def test_nothing_is_offered_where_nothing_is_known_to_be_legal(opts):
    assert offered(kernel(*opts)) == {}


def test_scalars_and_sections_are_completed():
    assert list(offered(kernel(head="target=$0"))) == list(TARGETS)
    assert completed(kernel(head="target=cpu dtype=fl$0o"), "int8") == page(
        head="target=cpu dtype=int8"
    )
    assert list(offered(kernel(head="name=$0 " + CUDA))) == ["r_g1024R512"]
    labels = list(offered(Fixture("[kernel-folio]\ndtype=int8\n$0", "kernel")))
    assert labels[0] == "target"
    assert "dtype" not in labels
    assert labels[-2:] == ["[kernel-folio.axes]", "[kernel-folio.opts]"]
    bracket = Fixture("[kernel-folio]\n[kernel-folio.axes]\n[$0]", "kernel")
    assert completed(bracket, "[kernel-folio.opts]").endswith("axes]\n[kernel-folio.opts]")


@pytest.mark.parametrize(
    ("typed", "label", "line"),
    [
        ("$0", "type=reduce size=", "type=reduce size="),
        ("type=g$0l size=4", "global", "type=global size=4"),
        ("type=loop $0", "size", "type=loop size="),
        ("type=loop size=$0", "?", "type=loop size=?"),
        ("type=loop size=4 r$0", "role", "type=loop size=4 role="),
    ],
)
def test_axis_records_are_completed(typed, label, line):
    head = "[kernel-folio]\ntarget=cpu\n[kernel-folio.axes]\n"
    assert completed(Fixture(head + typed, "kernel"), label) == head + line


@pytest.mark.parametrize(
    ("opt", "head", "axes", "results"),
    [
        (
            "LOCAL(0, 16)",
            CUDA,
            ("global size=250",),
            ["LOCAL(0, 10)", "PADTO(0, 16)\nLOCAL(0, 16)"],
        ),
        ("UPCAST(0, 4)", CUDA, ("global size=17",), ["PADTO(0, 4)\nUPCAST(0, 4)"]),
        ("UNROLL(0, 5)", CUDA, ROWS, ["UNROLL(0, 4)", "PADTO(1, 5)\nUNROLL(0, 5)"]),
        ("UNROLL(0, 5)", "target=cuda reduce=max", ROWS, ["UNROLL(0, 4)"]),
        ("UPCAST(0, 64)", CUDA, ROWS, ["UPCAST(0, 8)"]),
        ("UNROLL(0, 0)", CUDA, ROWS, ["UNROLL(0, 32)"]),
        ("LOCAL(1, 0)", CUDA, GRID, ["LOCAL(1, 32)"]),
        ("THREAD(0, 16)", "target=cpu cores=6", ROWS, ["THREAD(0, 4)"]),
        ("SWAP(0, 1)", CUDA, GRID, ["SWAP(0, swap=1)"]),
        ("LOCAL(8)", CUDA, ROWS, ["LOCAL(0, 8)"]),
        ("GROUP(1, 8)", CUDA, ROWS, ["GROUP(0, 8)"]),
        ("UPCAST(1, 8)", CUDA, ROWS, ["UNROLL(0, 8)"]),
        ("TC(tc_sel=1, opt=0, use=2)", HALF, MATMUL, ["TC(tc_sel=-1, opt=0, use=2)"]),
        ("TC(2, tc_sel=0, opt=0, use=2)", HALF, MATMUL, ["TC(tc_sel=0, opt=0, use=2)"]),
        ("PADTO(0, 2)\nLOCAL(0, 2)", CUDA, ROWS, ["LOCAL(0, 2)"]),
        ("UPCAST(0, 2)", CUDA, (f"global size={2**63 - 1}",), ["UPCAST(0, 7)"]),
    ],
)
def test_fixes_that_change_the_schedule_are_offered_but_not_safe(opt, head, axes, results):
    fixture = kernel(opt, head=head, axes=axes)
    [finding] = fixture.findings()
    fixes = fixture.editor.fixes(finding.at_severity("info"))
    fixes = [fix for fix in fixes if not fix.title.startswith("Set scheduler")]
    texts = [apply_edits(fixture.source, fix.edits) for fix in fixes]
    assert texts == [page(result, head=head, axes=axes) for result in results]
    assert not any(fix.safe for fix in fixes)


def test_outline_and_tokens():
    fixture = kernel(" SWAP(0, swap=1)", axes=MATMUL)
    _, axes, opts = whole_outline(fixture.editor.symbols())
    assert [(each.name, each.detail) for each in (axes.children[0], *opts.children)] == [
        ("g64", "global, role m"),
        ("SWAP(0, swap=1)", "g32 g64 R64"),
    ]
    tokens = fixture.editor.tokens(range(11, 12))
    assert [(fixture.source.lines[n][start:end], kind) for n, start, end, kind in tokens] == [
        ("SWAP", "function"),
        ("0", "number"),
        ("swap", "parameter"),
        ("1", "number"),
    ]


def test_the_picture():
    editor = kernel("UPCAST(0, 4)", "NOLOCALS(0)", "UNROLL(0, 3)", "LOCAL(0, 2)").editor
    assert editor.view_names() == ["replay"]
    start, upcast, nolocals, unroll, local = editor.view("replay").rows
    assert start.chips == (Chip("g1024", 34), Chip("R512", 31))
    assert upcast.chips == (Chip("g256", 34, True), Chip("u4", 33, True), Chip("R512", 31))
    assert nolocals.chips[0] == Chip("g256", 94)
    assert [chip.text for chip in unroll.chips if chip.marked] == ["R512"]
    assert unroll.fault.startswith("not-divisible: 3 does not divide 512")
    assert (local.chips, local.note, local.target.span.line) == ((), "not reached", 13)


def test_the_picture_of_a_page_with_errors_lists_them():
    [row] = kernel(head="target=nope").editor.view("replay").rows
    assert (row.label, row.fault.partition(":")[0]) == ("line 2", "unknown-target")
