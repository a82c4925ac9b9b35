import pytest

from support.fixture import Fixture
from walklens_core.kernel.rules import CUDA, GRID, HALF, MATMUL, RESHAPE, ROWS, page

TC = "TC(tc_sel=-1, opt=2, use=1)"
CPU = "target=cpu cores=8"
SAFE = CUDA + " pad_safe=true"
ODD = ("global size=30", "reduce size=30")


def kernel(opts, head=CUDA, axes=ROWS):
    return Fixture(page(*filter(None, opts.split("; ")), head=head, axes=axes), "kernel")


def matmul(m, n, k):
    return f"global size={m} role=m", f"global size={n} role=n", f"reduce size={k}"


def shapes(fixture):
    return [hint.label.removeprefix("→ ") for hint in fixture.editor.hints(fixture.all_lines)]


def test_row_sums_with_a_mistake():
    metal, opts = CUDA.replace("cuda", "metal"), "GROUPTOP(0, 16); LOCAL(0, 8); UNROLL(1, 4); "
    wrong = kernel(opts + "UPCAST(0, 8)", metal)
    assert shapes(wrong) == ["g1024 R512", "g1024 G16 R32", "g128 G16 l8 R32", "g128 G16 l8 R8 r4"]
    assert wrong.marked() == [("upcast-too-wide", "8")]
    assert wrong.editor.summary()["failing_opt"] == 3

    summary = kernel(opts + "UPCAST(0, 4)", metal).editor.summary()
    assert summary["name"] == summary["function_name"] == "r_g32G16l8u4R8r4"
    assert summary["launch"] == {
        "grid": [32, 1, 1],
        "block": [16, 8, 1],
        "workgroups": 32,
        "workgroup_threads": 128,
        "total_threads": 4096,
        "shared_bytes": 2048,
        "unrolled_work": 16,
    }


def test_half_precision_matmul():
    head = "name=r_4_4_32_4_2_2_4_4_8_2 target=cuda-sm80 dtype=float32 dtype_in=float16"
    fixture = kernel(f"{TC}; UPCAST(0, 4); UPCAST(1, 4); LOCAL(1, 4)", head, matmul(256, 512, 128))
    assert shapes(fixture)[1:] == [
        "g16 g64 w32 u2 u2 R8 r2",
        "g4 g64 w32 u2 u2 u4 R8 r2",
        "g4 g16 w32 u2 u2 u4 u4 R8 r2",
        "g4 g4 w32 l4 u2 u2 u4 u4 R8 r2",
    ]
    assert fixture.rules() == ["tc-drops-reduce"]
    summary = fixture.editor.summary()
    assert summary["name"] == "E_g4g4w32l4u2u2u4u4R8r2"
    assert list(summary["launch"].values())[:6] == [[4, 4, 1], [32, 4, 1], 16, 128, 2048, 0]


@pytest.mark.parametrize(
    ("opts", "head", "axes", "rule", "marked", "words"),
    [
        ("UPCAST(4)", CUDA, ROWS, "axis-missing", "4", "needs an axis"),
        ("UNROLL(1, 4)", CUDA, ROWS, "axis-out-of-range", "1", "R512, so the last is 0"),
        ("UNROLL(0, 4)", CUDA, ("reduce size=?",), "axis-out-of-range", "0", "known size"),
        ("SWAP(0, swap=7)", CUDA, GRID, "axis-out-of-range", "7", "g64 g32"),
        ("UPCAST(0, swap=1)", CUDA, GRID, "arg-kind", "swap=1", "plain amount"),
        ("TC(4)", HALF, MATMUL, "arg-kind", "4", "tc_sel="),
        ("UPCAST(0, 0)", CUDA, ("global size=4",), "amount-zero", "0", "tinygrad"),
        ("GROUP(0, 0)", CUDA, ROWS, "amount-zero", "0", "R512"),
        ("PADTO(0, 0)", CUDA, ROWS, "amount-zero", "0", "no multiple of 0"),
        ("LOCAL(0, 0)", CUDA, ("global size=?",), "amount-zero", "0", "g?"),
        ("UPCAST(0, 16)", CUDA, ROWS, "upcast-too-wide", "16", "allows 8 (tinygrad allows 16)"),
        ("UPCAST(0, 7)", CUDA, ROWS, "not-divisible", "7", "7 does not divide 1024"),
        ("UNROLL(0, 4); GROUP(0, 4)", CUDA, ROWS, "group-axis-split", "0", "tinygrad"),
        ("GROUP(0, 4); GROUPTOP(0, 4)", CUDA, ROWS, "group-axis-split", "0", "R128"),
        ("LOCAL(0, 64); GROUP(0, 256)", CUDA, ROWS, "group-shared-limit", "256", "65536 bytes"),
        ("SWAP(1, swap=1)", CUDA, GRID, "swap-same-axis", "1", "tinygrad"),
        ("UPCAST(0, 2); SWAP(0, swap=1)", CUDA, GRID, "swap-equal-size", "1", "size 32"),
        ("SWAP(0, swap=1)", CUDA, ROWS, "swap-not-global", "1", "R512"),
        ("PADTO(0, 4)", CUDA, ("global size=?",), "pad-symbolic", "0", "run time"),
        ("PADTO(0, 120)", CUDA, ODD, "pad-too-much", "120", "below 120"),
        ("PADTO(1, 32); PADTO(1, 5)", SAFE, ODD, "pad-after-pad", "1", "tinygrad"),
        ("PADTO(0, 32); PADTO(2, 32)", SAFE, matmul(30, 8, 30), "pad-after-pad", "2", "R30"),
        ("PADTO(1, 32)", "target=cuda pad_safe=false", ODD, "pad-unsafe", "1", "pad_safe"),
        (TC, HALF, matmul(17, 17, 17), "tc-pad-failed", "2", "K is 17"),
        (TC, HALF, matmul(4, 16, 16), "tc-pad-failed", "2", "M is 4"),
        (TC, HALF, matmul(1, 16, 16), "tc-no-matmul", "TC", "role=m"),
        ("TC(tc_sel=-2, opt=0, use=1)", HALF, MATMUL, "tc-bad-arg", "-2", "-1"),
        ("TC(tc_sel=9, opt=0, use=1)", HALF, MATMUL, "tc-no-core", "9", "last is 4"),
        (f"PADTO(0, 2); {TC}", HALF, MATMUL, "tc-not-first", "TC", "first"),
    ],
)
def test_the_first_illegal_opt(opts, head, axes, rule, marked, words):
    fixture = kernel(opts + "; UPCAST(99, 99)", head, axes)
    [error] = [finding for finding in fixture.findings() if finding.severity == "error"]
    assert (error.rule.id, fixture.source.text_at(error.span)) == (rule, marked)
    assert words in error.message
    assert fixture.editor.summary()["failing_opt"] == opts.count(";")


@pytest.mark.parametrize(
    ("opts", "head", "axes", "name", "rules"),
    [
        ("GROUP(0, 4); UNROLL(1, 4)", CUDA, ("reduce size=64",), "r_G4R4r4", []),
        ("UNROLL(0, 0)", "target=cpu", ("reduce size=8",), "r_r8", []),
        ("", "target=cpu", ("reduce size=1",), "r_", []),
        ("", "target=cpu", ("upcast size=2", "loop size=?", "outer size=3"), "E_O3L?u2", []),
        ("NOLOCALS(3, swap=1)", CUDA, ROWS, "r_g1024R512", []),
        ("THREAD(0, 2); THREAD(1, 99)", CPU, ("loop size=8",), "E_L4t2", ["no-effect"]),
        ("PADTO(1, 2)", "target=cuda reduce=max", ODD, "r_g30R30", ["no-effect"]),
        ("NOLOCALS(0); GROUP(0, 4)", CUDA, ROWS, "r_g1024G4R128", ["group-after-nolocals"]),
        ("LOCAL(0, 512)", "target=webgpu", ROWS, "r_g2l512R512", ["workgroup-too-large"]),
        (
            "GROUP(0, 512); UPCAST(0, 8); UPCAST(0, 4)",
            CUDA,
            ROWS,
            "r_g32G512u8u4",
            ["shared-too-large"],
        ),
        (
            "LOCAL(0, 1024); GROUP(0, 2)",
            CUDA,
            ROWS,
            "r_l1024G2R256",
            ["workgroup-too-large", "beam-limit"],
        ),
        ("UNROLL(0, 32); UNROLL(0, 16)", CUDA, ROWS, "r_g1024r32r16", ["beam-limit"]),
        (
            "TC(1, tc_sel=-1, opt=2, use=2)",
            HALF,
            MATMUL,
            "r_g4g4w32u2u2R4r2r2r2r2",
            ["tc-axis-ignored"],
        ),
        ("TC(0, tc_sel=3, opt=2, use=2)", HALF, MATMUL, "r_g4g4w32u2u2R8r2r2r2", []),
        (TC, HALF, matmul(60, 32, 64), "E_L4L4g4g4w32u2u2R4r2", ["tc-drops-reduce"]),
        (TC, HALF + " pad_safe=true", matmul(16, 8, 9), "E_L4w32u2u2r2", ["tc-drops-reduce"]),
        (TC, HALF, ("reduce size=3", *MATMUL), "r_g4g4w32u2u2R3R4r2", []),
    ],
)
def test_legal_schedules(opts, head, axes, name, rules):
    fixture = kernel(opts, head, axes)
    summary = fixture.editor.summary()
    assert (summary["ok"], summary["name"], fixture.rules()) == (True, name, rules)
    assert all(finding.severity != "error" for finding in fixture.findings())


def test_a_final_warning_is_on_the_opt_that_crossed_the_limit():
    fixture = kernel("LOCAL(0, 32); LOCAL(0, 16); UNROLL(0, 2)", "target=webgpu")
    assert fixture.marked() == [("workgroup-too-large", "LOCAL(0, 16)")]
    declared = kernel("", "target=webgpu", ("local size=512",))
    assert declared.marked() == [("workgroup-too-large", "[kernel-folio.axes]")]


@pytest.mark.parametrize(
    ("opts", "head", "axes", "words"),
    [
        ("GROUP(0, 4)", "target=cuda", ROWS, "`dtype=`"),
        ("", "target=cuda", ("group-reduce size=4",), "`dtype=`"),
        ("THREAD(0, 64)", "target=cpu", ("loop size=64",), "`cores=`"),
        ("PADTO(1, 32)", "target=cuda pad_safe=true", ODD, "`reduce=`"),
        ("PADTO(1, 32)", CUDA, ODD, "`pad_safe=`"),
        ("PADTO(0, 32); PADTO(1, 32)", SAFE, ODD, "padded before"),
        (f"{RESHAPE}; PADTO(5, 3)", HALF + " pad_safe=false", MATMUL, "TC has rebuilt"),
        (RESHAPE, HALF, matmul(16, 8, 30), "`pad_safe=`"),
        ("GROUP(0, 4)", "target=cuda dtype=int8 reduce=several", ROWS, "several"),
        ("PADTO(1, 32)", "target=cuda reduce=several", ODD, "several"),
        ("SWAP(0, swap=1)", CUDA, ("global size=?",) * 2, "run time"),
        ("", CUDA, ("global size=2",) * 4, "4 global axes"),
        ("", CUDA, ("local size=2",) * 4, "block"),
        ("", CUDA, ("global size=65536", "global size=2"), "y would be 65536"),
    ],
)
def test_an_undecided_check_is_skipped(opts, head, axes, words):
    fixture = kernel(opts, head, axes)
    [finding] = fixture.findings()
    assert (finding.rule.id, finding.severity) == ("not-checked", "hint")
    assert words in finding.message
    assert fixture.editor.summary()["ok"] is True


@pytest.mark.parametrize(
    ("opt", "head", "axes", "words"),
    [
        ("UPCAST(0, 1)", CUDA, ROWS, "split by 1"),
        ("UPCAST(0, 4)", CUDA, ("global size=?",), "run time"),
        (TC, HALF, ROWS, "role=m"),
        (TC, "target=cuda", MATMUL, "dtype="),
        (TC, "target=cuda dtype=float16 reduce=several", MATMUL, "several"),
        (TC, HALF, matmul(16, "?", 16), "sizes"),
        (TC, HALF, (*MATMUL, "upcast size=2"), "u2"),
    ],
)
def test_an_undecided_effect_stops_the_replay(opt, head, axes, words):
    fixture = kernel(opt + "; UPCAST(99, 99)", "name=E_g1 " + head, axes)
    [finding] = fixture.findings()
    assert finding.rule.id == "not-checked"
    assert words in finding.message
    assert set(fixture.editor.summary().values()) == {None}


@pytest.mark.parametrize(
    ("head", "axes", "figures"),
    [
        (CUDA, ("global size=2", "global size=3", "global size=5"), [[5, 3, 2], [1, 1, 1], 30, 1]),
        (CUDA, ("global size=2",) * 4, [None, [1, 1, 1], 16, 1]),
        (CUDA, ("global size=?", "local size=8"), [[None, 1, 1], [8, 1, 1], None, 8]),
        (CPU, ("loop size=9", "thread size=4"), [[4, 1, 1], [1, 1, 1], 4, 1]),
        (CPU, ("loop size=9",), [[1, 1, 1], [1, 1, 1], 1, 1]),
    ],
)
def test_launch(head, axes, figures):
    assert list(kernel("", head, axes).editor.summary()["launch"].values())[:4] == figures


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("r_g256u4R512", None),
        ("r_g256u4R512n12", None),
        ("r\x1b[90m_\x1b[0m\x1b[34m256\x1b[0m_4_512\x1b[90mn1\x1b[0m", None),
        ("my-kernel", None),
        ("r_g256_u4", None),
        ("E_g256u4R512", "r_g256u4R512"),
        ("r_g256R512u4", "r_g256u4R512"),
        ("r_1024_512", "r_256_4_512"),
        ("E", "r_256_4_512"),
    ],
)
def test_the_name_is_a_claim(name, right):
    fixture = kernel("UPCAST(0, 4)", f"name={name} {CUDA}")
    assert fixture.marked() == ([("name-mismatch", name)] if right else [])
    if right:
        assert f"\nname={right}\n" in fixture.fixed("name-mismatch")


@pytest.mark.parametrize("prefix", "Er")
def test_either_prefix_passes_when_tc_drops_the_reduction(prefix):
    fixture = kernel(TC, f"name={prefix}_g4g4w32u2u2R4r2 {HALF}", MATMUL)
    assert fixture.rules() == ["tc-drops-reduce"]


def test_the_flag_is_a_claim():
    fixture = kernel("NOLOCALS(0)", CUDA + " dont_use_locals=false")
    assert fixture.marked() == [("flag-mismatch", "false")]
    assert "dont_use_locals=true" in fixture.fixed("flag-mismatch")
    assert kernel("LOCAL(0, 2)", CUDA + " dont_use_locals=true").rules() == ["flag-mismatch"]


def test_the_function_name_follows_a_given_name():
    summary = kernel("", "name=test-kernel+v2 " + CUDA).editor.summary()
    assert (summary["name"], summary["function_name"]) == ("r_g1024R512", "test2Dkernel2Bv2")
