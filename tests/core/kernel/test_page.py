import json

import pytest

from support.corpus import REPOSITORY
from support.fixture import Fixture
from walklens_core.kernel import limits
from walklens_core.kernel.rules import page
from walklens_core.kernel.syntax.layout import LAYOUT
from walklens_core.language.answers import RefusedError

# People keep these pages in their repositories. Add to this text, but never change what is in it.
STORED = """\
[kernel-folio]
name=my kernel #2
target=apple-amx
cores=4
dtype=float32
dtype_in=float16
reduce=add
pad_safe=true
dont_use_locals=true

[kernel-folio.axes]
type=outer size=2
type=loop size=?
type=global size=96 role=m
type=global size=64 role=n
type=reduce size=6
type=thread size=1
type=warp size=1
type=local size=1
type=group-reduce size=1
type=upcast size=1
type=unroll size=1

[kernel-folio.opts]
SWAP(2, swap=3)
PADTO(4, 4)
UPCAST(2, 2)
UNROLL(0, 2)
THREAD(0, 2)
NOLOCALS(0)
TC(tc_sel=-1, opt=2, use=1)
TC(1, tc_sel=0, opt=0, use=2)
LOCAL(0, 2)
GROUP(0, 2)
GROUPTOP(0, 2)
UPCAST(4)

"""
SOUND = page("UPCAST(0, 4)")


def kernel(text):
    return Fixture(text, "kernel", exact=True)


def test_a_stored_page_with_every_form_still_opens():
    fixture = kernel(STORED)
    assert list(fixture.analysis.scan.scalars) == [
        key for key in LAYOUT.scalars if key not in ("scheduler", "axes_guessed")
    ]
    assert fixture.marked() == [("tc-not-first", "TC")]
    assert fixture.editor.summary()["name"] == "r_L?g32g96t2u2R4r2"
    assert fixture.editor.formatted() == STORED


def test_the_examples():
    sound = list(REPOSITORY.glob("examples/kernels/*.folio"))
    assert sound
    for path in sound:
        fixture = kernel(path.read_text())
        assert (fixture.rules(), fixture.editor.formatted()) == ([], path.read_text())
    faulty = (REPOSITORY / "examples/faulty/kernel.folio").read_text()
    assert kernel(faulty).marked() == [("not-divisible", "16")]


def test_typed_pages_are_forgiven_and_tidied():
    text = (
        "\ufeff [kernel-folio] \r\nreduce=add\r\n\tdtype=float32\r\ntarget=cuda \r\n"
        "[kernel-folio.opts]\r\n  UPCAST( 0 ,04 )\r\n SWAP(0,swap = 1)\r\n"
        "[kernel-folio.axes]\r\n type=global   size=1024\r\ntype=reduce size=512"
    )
    fixture = kernel(text)
    assert fixture.marked() == [("swap-not-global", "1")]
    assert fixture.editor.formatted() == page("UPCAST(0, 4)", "SWAP(0, swap=1)") + "\n"


@pytest.mark.parametrize(
    ("old", "new", "rule", "marked", "is_mended"),
    [
        ("target=cuda\n", "", "missing-target", "[kernel-folio]", False),
        ("=cuda", "=cdua", "unknown-target", "cdua", True),
        ("=cuda", "=", "unknown-target", "target=", False),
        ("target=", "traget=", "bad-scalar", "traget", True),
        ("target=", "target = ", "bad-scalar", "target ", True),
        ("float32", "float", "bad-scalar", "float", True),
        ("=add", "=sum", "bad-scalar", "sum", False),
        ("=add", "=add\ncores=0", "bad-scalar", "0", False),
        ("=add", "=add\npad_safe=yes", "bad-scalar", "yes", False),
        ("=add", "=add\nreduce=max", "bad-scalar", "reduce", False),
        ("=add", "=add\n# note", "bad-scalar", "# note", False),
        ("[kernel-folio.axes]\n", "", "bad-scalar", "type=global size=1024", True),
        ("[kernel-folio.opts]\n", "", "bad-axis", "UPCAST(0, 4)", True),
        (".opts]", ".opt]", "unknown-section", "[kernel-folio.opt]", True),
        (".opts]", ".opts", "bad-axis", "[kernel-folio.opts", True),
        ("=global", "=globl", "bad-axis", "globl", True),
        ("=global", "=placeholder", "bad-axis", "placeholder", False),
        ("=1024", "=0", "bad-axis", "0", False),
        (" size=1024", "", "bad-axis", "type=global", False),
        ("=512", "=512 role=m", "bad-axis", "role=m", False),
        ("=1024", "=1024 role=k", "bad-axis", "k", False),
        ("UPCAST", "upcast", "bad-opt", "upcast", True),
        ("UPCAST", "UPCASTMID", "bad-opt", "UPCASTMID", False),
        ("UPCAST", "UPCAST ", "bad-opt", " ", True),
        ("(0, 4)", "(0, 4", "bad-opt", "UPCAST(0, 4", True),
        ("(0, 4)", "(0, 4) # wide", "bad-opt", "# wide", False),
        ("(0, 4)", "(-1, 4)", "bad-opt", "-1", False),
        ("(0, 4)", "(0, x)", "bad-opt", "x", False),
        ("(0, 4)", "(0, ٤)", "bad-opt", "٤", False),
        ("(0, 4)", "(0, 4, 4)", "bad-opt", "(0, 4, 4)", False),
        ("(0, 4)", "(0, =4)", "bad-opt", "(0, =4)", False),
        ("(0, 4)", "()", "bad-opt", "()", False),
        ("(0, 4)", "(0, 4)\ncores=2", "bad-opt", "cores=2", False),
        ("(0, 4)", "(0, 4)\n[stuff]", "bad-opt", "[stuff]", False),
    ],
)
def test_one_slip_gives_one_error_and_no_replay(old, new, rule, marked, is_mended):
    fixture = kernel(SOUND.replace(old, new))
    assert fixture.marked() == [(rule, marked)]
    assert fixture.findings()[0].severity == "error"
    assert fixture.editor.summary()["axes"] is None
    with pytest.raises(RefusedError):
        fixture.editor.formatted()
    if is_mended:
        assert kernel(fixture.fixed(rule)).editor.formatted() == SOUND + "\n"


def test_every_page_error_is_reported():
    text = page("UPCAST(0,", "LOCAL(0, 3)", "NOLOCALS", head="target=x a=b", axes=("loop",))
    assert kernel(text).rules() == ["unknown-target", "bad-scalar", "bad-axis", *["bad-opt"] * 2]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (page(axes=("loop size=" + "9" * 50_000,)), "bad-axis"),
        (page(f"UPCAST(0, {'9' * 50_000})"), "bad-opt"),
        (page("UPCAST(" + "0, " * 50_000 + ")"), "bad-opt"),
        (page("[" * 50_000), "bad-opt"),
        (page("[Opt(" * 10_000 + ")]" * 10_000), "bad-opt"),
        (page(*["NOLOCALS(0)"] * 5_000), "kernel-too-large"),
        (page(axes=("loop size=2",) * 5_000), "kernel-too-large"),
        (page(f"PADTO(0, {2**63})", axes=(f"loop size={2**62}",)), "kernel-too-large"),
        (page(*["["] * limits.LINES), "kernel-too-large"),
    ],
    ids=range(9),
)
def test_absurd_input_gets_one_short_error(text, rule):
    [finding] = kernel(text).findings()
    assert (finding.rule.id, finding.severity) == (rule, "error")
    assert len(finding.message) < 200


def test_a_page_at_the_limits_prints_no_huge_number():
    axes = (f"local size={limits.SIZE}",) * limits.AXES
    fixture = kernel(page(*["PADTO(0, 7)"] * limits.OPTS, axes=axes))
    assert set(fixture.rules()) == {"no-effect", "workgroup-too-large", "beam-limit", "not-checked"}
    assert max(len(finding.message) for finding in fixture.findings()) < 200
    assert len(json.dumps(fixture.editor.summary()["launch"])) < 300
    assert len(next(fixture.editor.lenses(fixture.all_lines)).title) < 300


@pytest.mark.parametrize(
    ("typed", "display"),
    [
        ("TC(-1, 2, 1)", "TC(tc_sel=-1, opt=2, use=1)"),
        ("TC(use=1, opt=2, tc_sel=0)", "TC(tc_sel=0, opt=2, use=1)"),
        ("UPCAST(axis=0, arg=4)", "UPCAST(0, 4)"),
        ("SWAP(0, arg=1)", "SWAP(0, swap=1)"),
        ("UPCAST(0, 4);", "UPCAST(0, 4)"),
    ],
)
def test_an_opt_typed_from_memory_is_respelled(typed, display):
    assert kernel(page(typed)).fixed("bad-opt") == page(display)


@pytest.mark.parametrize("typed", ["TC()", "TC(-1, 2, 1, 0)", "TC(tc_sel=-1, opt=2)"])
def test_arguments_that_are_missing_or_extra_are_not_guessed(typed):
    fixture = kernel(page(typed))
    assert "write it like `TC(" in fixture.findings()[0].message
    assert list(fixture.fixes("bad-opt")) == []


def test_a_scalar_among_the_axes_is_not_turned_into_one():
    fixture = kernel(SOUND.replace("size=512\n", "size=512\ndtype=float16\n"))
    assert fixture.marked() == [("bad-axis", "dtype")]
    assert list(fixture.fixes("bad-axis")) == []


def test_tinygrads_name_for_a_dtype_is_mended():
    assert kernel(SOUND.replace("=float32", "=dtypes.float32")).fixed("bad-scalar") == SOUND
