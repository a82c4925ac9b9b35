import json

import pytest

from support.fixture import Fixture
from walklens_core.kernel.replay.opts import Int, Opt
from walklens_core.kernel.rules import CUDA, page

OPTS = Opt("UPCAST", 0, Int(4)), Opt("UNROLL", 0, Int(2))
DEBUG = ", ".join(opt.debug() for opt in OPTS)
REPR = ", ".join(opt.tinygrad() for opt in OPTS)
JSON = f"[{','.join(opt.json() for opt in OPTS)}]"
PRETTY = """\
[
    Opt {
        op: UPCAST,
        axis: Some(
            0,
        ),
        arg: Int(
            4,
        ),
    },

    Opt { op: UNROLL, axis: Some(0), arg: Int(2) },
]"""


def logged(prefix, paste):
    """`prefix` on every line, with `%d` counting them."""
    lines = enumerate(paste.split("\n"), 8)
    return "\n".join(prefix.replace("%d", str(number)) + line for number, line in lines)


def kernel(*opts, **declared):
    return Fixture(page(*opts, **declared), "kernel", exact=True)


def converted(fixture, *, safe=True):
    assert fixture.rules() == ["bad-opt"]
    [fix] = fixture.fixes("bad-opt")
    assert fix.safe == safe
    return without_scheduler(fixture.fixed("bad-opt"), fixture)


def without_scheduler(text, fixture):
    """Exactly the pastes in tinygrad's spelling set it."""
    assert ("scheduler=tinygrad" in text) == ("Opt(" in fixture.source.text)
    return text.replace("scheduler=tinygrad\n", "")


@pytest.mark.parametrize(
    "paste",
    [
        f"[{DEBUG}]",
        DEBUG,
        PRETTY,
        JSON,
        json.dumps(json.loads(JSON), indent=2),
        "\n".join(opt.json() for opt in OPTS),
        f"({REPR})",
        f"[{REPR}]",
        REPR.replace("), ", "),\n "),
        f"({REPR})".replace("arg=", "amt="),
        f"({REPR})".replace("UNR", "UNR\n"),
        "[Opt(OptOps.UPCAST, 0, 4), Opt(op=<OptOps.UNROLL: 3>, axis=0, amt=2)]",
        "UPCAST(0, 4), UNROLL(0, 2)",
        json.dumps({"level": "DEBUG", "fields": {"time": 1.5e-7, "opts": f"[{DEBUG}]"}}),
        json.dumps({"timestamp": "2026-03-01T12:00:00Z", "opts": PRETTY, "spans": [{"n": 1}]}),
        "\x1b[33mUPCAST\x1b[0m(0, 4)\n\x1b[35mUNROLL(0, 2)\x1b[0m",
        "[\nUPCAST(0, 4),\nUNROLL(0, 2)\n]",
        f"BEAM_SEARCH: final tm=12.50us, applied_opts=[{REPR}]",
        f"[12:00:01 DEBUG morok] search{{width=4}}: done (3 rounds) opts=[{DEBUG}] time=1.5ms",
        f"\x1b[34mDEBUG\x1b[0m \x1b[3mopts\x1b[0m\x1b[2m=\x1b[0m[{DEBUG}]\x1b[0m",
        f"\x1b[32m({REPR})\x1b[0m".replace("UPCAST", "\x1b[1;33mUPCAST\x1b[0m"),
        f"^[[32m({REPR})^[[0m",
        logged("2026-03-01T12:00:%d.25Z DEBUG morok::beam: ", f"3 rounds opts={PRETTY}"),
        logged("\x1b[2m[12:00:%d]\x1b[0m ", json.dumps(json.loads(JSON), indent=2)),
        logged("[rank0]:", f"({REPR})".replace("), ", "),\n")),
        logged("INFO:root:", PRETTY),
        logged("worker-1  | ", "\n".join(opt.tinygrad() for opt in OPTS)),
        logged("%d ", PRETTY),
        logged("> ", PRETTY),
        f"12:00 opts=[{DEBUG}]".replace("Int(4", "Int(\n4"),
    ],
)
def test_a_paste_is_one_error_with_one_fix(paste):
    is_prefix_unknown = paste.startswith(("worker-1", "8 ", "> "))
    assert converted(kernel(paste), safe=not is_prefix_unknown) == page(*map(str, OPTS))
    fixture = kernel("LOCAL(0, 2)", paste, "", "LOCAL(0, 8)")
    assert fixture.rules() == ["bad-opt"]
    assert [fix.safe for fix in fixture.fixes("bad-opt")] == [False, False]
    in_place, alone = (without_scheduler(fixture.fixed("bad-opt", n), fixture) for n in (0, 1))
    assert in_place == page("LOCAL(0, 2)", *map(str, OPTS), "", "LOCAL(0, 8)")
    assert alone == page(*map(str, OPTS))


@pytest.mark.parametrize(
    ("paste", "lines"),
    [
        ("()", ""),
        ("applied_opts=[]", ""),
        ("(Opt(op=OptOps.NOLOCALS, axis=None, arg=None),)", "NOLOCALS(0)"),
        ("Opt(OptOps.NOLOCALS)", "NOLOCALS(0)"),
        ("Opt(op=OptOps.SWAP, axis=0, arg=1)", "SWAP(0, swap=1)"),
        ("Opt(op=OptOps.TC, axis=0, arg=(1, 0, 2))", "TC(tc_sel=1, opt=0, use=2)"),
        ("Opt(op=OptOps.TC, axis=2, arg=(-1, 2))", "TC(2, tc_sel=-1, opt=2, use=1)"),
        ("Opt(op=OptOps.TC, axis=0, amt=2)", "TC(tc_sel=-1, opt=2, use=1)"),
        ("Opt(op=OptOps.UNROLL, axis=0, arg=0)", "UNROLL(0, 0)"),
        ("Opt { op: LOCAL, axis: Some(0), arg: Int(0) }", "LOCAL(0, 0)"),
        ("Opt(op=OptOps.LOCAL, axis=9, arg=0)", "LOCAL(9, 0)"),
        (
            "[Opt(OptOps.UPCAST, 0, 8), Opt(OptOps.GROUP, 0, 0), Opt(OptOps.LOCAL, 0, 0)]",
            "UPCAST(0, 8)\nGROUP(0, 512)\nLOCAL(0, 128)",
        ),
    ],
)
def test_conversions(paste, lines):
    assert converted(kernel(paste)) == page(lines)


def test_a_wrapped_number_is_not_taken_for_a_log_prefix():
    assert converted(kernel("12:00 [Opt(OptOps.LOCAL, 0, 1\n6 )]")) == page("LOCAL(0, 16)")


def test_a_log_line_after_a_paste_is_not_part_of_it():
    fixture = kernel(logged("INFO %d: ", f"{PRETTY}\ndone"))
    assert [text[-4:] for _, text in fixture.marked()] == ["0: ]", "done"]


def test_a_whole_axis_is_sized_after_the_lines_above():
    fixture = kernel("UPCAST(0, 8)", "[Opt(OptOps.LOCAL, 0, 0)]")
    texts = [fix.edits[-1].text for fix in fixture.fixes("bad-opt")]
    assert texts == ["LOCAL(0, 128)", "LOCAL(0, 1024)"]


@pytest.mark.parametrize(
    "paste",
    [
        f'KernelInfo {{ name: "r\\u{{1b}}[34m_x", applied_opts: [{DEBUG}], '
        "dont_use_locals: true }",
        f'KernelInfo {{\n name: "r\x1b[0m_x",\n applied_opts: {PRETTY},\n'
        " dont_use_locals: true,\n}",
        f'{{"name": "r\\u001b[0m_x", "applied_opts": {JSON}, "dont_use_locals": true}}',
        "arg=KernelInfo(name='r\\x1b[90m_\\x1b[0mx', axis_types=(AxisType.GLOBAL,), "
        f"dont_use_locals=True, applied_opts=(), opts_to_apply=({REPR}))",
    ],
)
def test_kernel_info_fills_in_the_scalars(paste):
    expected = page(*map(str, OPTS), head=f"name=r_x {CUDA} dont_use_locals=true")
    assert converted(kernel(paste)) == expected
    assert converted(kernel(paste, head=f"name=mine {CUDA}"), safe=False) == expected


def test_a_pasted_name_stays_on_its_line():
    fixture = kernel('KernelInfo { name: "a\\ntarget=cpu\\u{d800}", applied_opts: [] }')
    assert "\nname=a\\ntarget=cpu\\u{d800}\n" in converted(fixture)


def test_a_fix_that_drops_a_comment_is_not_safe():
    assert converted(kernel(f"({REPR})  # best so far"), safe=False) == page(*map(str, OPTS))


@pytest.mark.parametrize("field", ["name=r_16_4", "dont_use_locals=True"])
def test_a_fix_that_drops_a_claim_is_not_safe(field):
    paste = f"applied_opts=({REPR}), {field}"
    assert converted(kernel(paste), safe=False) == page(*map(str, OPTS))


def test_crlf_is_kept():
    fixture = Fixture(page(PRETTY).replace("\n", "\r\n"), "kernel", exact=True)
    assert converted(fixture) == page(*map(str, OPTS)).replace("\n", "\r\n")


def test_a_paste_of_more_lines_than_a_file_may_have_errors():
    paste = json.dumps(json.loads(JSON) * 100, indent=1)
    assert converted(kernel(paste)) == page(*map(str, OPTS * 100))


@pytest.mark.parametrize(
    ("paste", "marked"),
    [
        ("[Opt(op=OptOps.UPCASTMID, axis=1, amt=4)]", "OptOps.UPCASTMID"),
        (f"[{REPR},\n  Opt(op=OptOps.UPCAST, axis=-1, arg=4)]", "-1"),
        ("[Opt(op=OptOps.UPCAST, axis=0, arg=2*2)]", "*"),
        ("[Opt(op=OptOps.UPCAST, axis=0, arg=exit(3))]", "exit(3)"),
        ("Opt(op=OptOps.TC, axis=0, arg=(1, 2, 3, 4))", "(1, 2, 3, 4)"),
        ("[Opt { op: LOCAL, axis: None }]", "Opt { op: LOCAL, axis: None }"),
        ('{"op": "LOCAL", "axis": 0, "arg": 4}', "4"),
        (f"[{DEBUG}, 7]", "7"),
        (f"[{DEBUG})", ")"),
        (PRETTY[:-1], "["),
        ('{"fields": {"opts": "[Opt { op: SPLIT }]"}}', '"[Opt { op: SPLIT }]"'),
        ('{"fields": {"opts": "[] []"}}', '"[] []"'),
    ],
)
def test_what_cannot_be_converted_is_named(paste, marked):
    fixture = kernel(paste, "LOCAL(0, 2)")
    assert fixture.marked() == [("bad-opt", marked)]
    assert list(fixture.fixes("bad-opt")) == []


MATMUL = "global size=256 role=m", "global size=512 role=n", "reduce size=128"
ROWS = "global size=1024", "reduce size=512"


# Printed by tinygrad 0.12.0, with the name and launch sizes that it gave each kernel.
@pytest.mark.parametrize(
    ("head", "axes", "printed", "name", "sizes"),
    [
        (
            "target=amd-rdna3 dtype=float32 dtype_in=float16",
            MATMUL,
            "(Opt(op=OptOps.TC, axis=0, arg=(-1, 0, 1)), Opt(op=OptOps.UPCAST, axis=0, arg=4), "
            "Opt(op=OptOps.UPCAST, axis=1, arg=4), Opt(op=OptOps.LOCAL, axis=1, arg=4))",
            "r_4_2_32_4_2_2_2_4_4_8_2",
            [[2, 4, 1], [32, 4, 1]],
        ),
        (
            CUDA,
            MATMUL,
            "(Opt(op=OptOps.UPCAST, axis=1, arg=4), Opt(op=OptOps.UPCAST, axis=0, arg=4), "
            "Opt(op=OptOps.UNROLL, axis=0, arg=4), Opt(op=OptOps.LOCAL, axis=0, arg=8), "
            "Opt(op=OptOps.LOCAL, axis=1, arg=16))",
            "r_8_8_8_16_4_4_32_4",
            [[8, 8, 1], [8, 16, 1]],
        ),
        (
            CUDA,
            ROWS,
            "(Opt(op=OptOps.GROUPTOP, axis=0, arg=16),)",
            "r_1024_16_32",
            [[1024, 1, 1], [16, 1, 1]],
        ),
    ],
)
def test_what_tinygrad_really_prints(head, axes, printed, name, sizes):
    editor = Fixture(converted(kernel(printed, head=head, axes=axes)), "kernel").editor
    assert dict(editor.view("replay").facts)["in tinygrad's style"] == name
    assert list(editor.summary()["launch"].values())[:2] == sizes
