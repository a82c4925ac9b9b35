"""Each fact that sets the three schedulers apart."""

import pytest

from support.fixture import Fixture
from walklens_core.kernel.rules import CUDA, GRID, HALF, MATMUL, ROWS, page

CPU = "target=cpu cores=8"
LOOPS = "loop size=64", "reduce size=8"
TC = "TC(tc_sel=-1, opt=2, use=1)"
CONVOLUTION = "global size=32 role=m", "global size=8 role=n", "global size=64 role=m"


def matmul(m, n, k):
    return f"global size={m} role=m", f"global size={n} role=n", f"reduce size={k}"


def kernel(opts, head=CUDA, axes=ROWS):
    return Fixture(page(*opts.split("; "), head=head, axes=axes), "kernel")


def outcome(scheduler, opts, head, axes):
    """The broken rule, or the final name, or `?` where the replay cannot tell."""
    summary = kernel(opts, f"scheduler={scheduler} {head}", axes).editor.summary()
    return summary["rule"] or summary["name"] or "?"


@pytest.mark.parametrize(
    ("opts", "head", "axes", "morok_svod_tinygrad"),
    [
        ("LOCAL(1, 0)", CUDA, GRID, "amount-zero r_64_32 r_64_32"),
        ("UPCAST(1, 0)", CUDA, GRID, "amount-zero upcast-too-wide upcast-too-wide"),
        ("GROUP(0, 0)", CUDA, ROWS, "amount-zero r_1024_512 r_1024_512"),
        ("THREAD(0, 0)", CPU, LOOPS, "amount-zero thread-too-many thread-too-many"),
        ("UPCAST(0, 16)", CUDA, GRID, "upcast-too-wide upcast-too-wide r_4_32_16"),
        ("UPCAST(0, 2)", CPU, ("outer size=4",), "E_O2u2 E_2_2 upcast-axis-type"),
        ("THREAD(0, 2)", CPU, ("outer size=4",), "E_O2t2 E_2_2 thread-axis-type"),
        ("THREAD(0, 2); THREAD(0, 2)", CPU, LOOPS, "r_L32t2R8 r_32_2_8 thread-twice"),
        ("UPCAST(0, 4)", CUDA, ("global size=?",), "? r_?_4 r_?_4"),
        ("UPCAST(0, 0)", CUDA, ("global size=?",), "amount-zero ? ?"),
        ("SWAP(0, swap=0)", CUDA, GRID, "swap-same-axis r_64_32 r_64_32"),
        ("UPCAST(0, 2); SWAP(0, swap=1)", CUDA, GRID, "swap-equal-size r_32_32_2 r_32_32_2"),
        ("PADTO(1, 3)", "target=cpu reduce=max", LOOPS, "pad-reduce-op r_64_9 r_64_9"),
        (
            "UNROLL(0, 4); GROUP(0, 4)",
            CUDA,
            ROWS,
            "group-axis-split group-axis-split r_1024_4_32_4",
        ),
        (
            "NOLOCALS(0); GROUP(0, 4)",
            CUDA,
            ROWS,
            "r_g1024G4R128 r_1024_4_128 local-after-nolocals",
        ),
        (
            "GROUP(0, 512); LOCAL(0, 32)",
            CUDA,
            ROWS,
            "r_g32G512l32 r_32_512_32 group-shared-limit",
        ),
        (TC, HALF, matmul(30, 32, 64), "E_L4L4g2g4w32u2u2R4r2 r_2_4_32_2_2_4_2 r_2_4_32_2_2_4_2"),
        (TC, HALF, matmul(13, 8, 16), "E_L4w32u2u2r2 r_32_2_2_2 r_32_2_2_2"),
        (TC, HALF, matmul(12, 8, 16), "E_L4w32u2u2r2 tc-pad-failed r_32_2_2_2"),
        ("TC(tc_sel=-1, opt=3, use=1)", HALF, matmul(5, 8, 16), "tc-bad-arg r_32_2_2_2 tc-bad-arg"),
        (
            "TC(tc_sel=-1, opt=0, use=1)",
            HALF,
            matmul(16, 8, 24),
            "tc-not-divisible r_32_2_2_3 r_32_2_2_3",
        ),
        (
            "TC(1, tc_sel=-1, opt=0, use=1)",
            HALF,
            (*CONVOLUTION, "reduce size=16"),
            "E_g32g4w32u2u2r2 r_2_64_32_2_2_2 r_2_64_32_2_2_2",
        ),
        (
            "TC(2, tc_sel=-1, opt=0, use=1)",
            HALF,
            (*CONVOLUTION, "reduce size=16"),
            "E_g32g4w32u2u2r2 axis-out-of-range axis-out-of-range",
        ),
        (
            TC,
            HALF.replace("=add", "=several"),
            (*matmul(16, 8, 32), "reduce size=48"),
            "? ? r_32_2_2_2_48_2",
        ),
        (
            "TC(1, tc_sel=-1, opt=2, use=1)",
            HALF.replace("=add", "=several"),
            (*matmul(2, 8, 32), "reduce size=196"),
            "? ? r_2_32_2_2_2_13_2",
        ),
        (
            "TC(tc_sel=6, opt=0, use=1)",
            "target=cuda-sm89 dtype=float32 dtype_in=fp8e4m3",
            matmul(16, 8, 32),
            "tc-no-core tc-no-core r_32_2_2_2_2",
        ),
        (
            TC,
            "target=amd-cdna4 dtype=float32 dtype_in=fp8e4m3",
            matmul(16, 16, 256),
            "E_w64u2u2R8r2 r_64_2_2_8_2 r_64_2_2_2_2_2_2",
        ),
        (TC, CUDA, MATMUL, "tc-no-core tc-no-core tc-no-core"),
    ],
)
def test_where_the_schedulers_differ(opts, head, axes, morok_svod_tinygrad):
    found = [outcome(each, opts, head, axes) for each in ("morok", "svod", "tinygrad")]
    assert found == morok_svod_tinygrad.split()


def test_svod_pads_a_compute_bound_matmul_further():
    axes = "global size=512 role=m", *matmul(12, 512, 512)
    assert outcome("svod", TC, HALF, axes) == "r_512_64_32_2_2_32_2"


def test_a_core_that_tinygrad_has_dropped_replays_with_a_hint():
    fixture = kernel(
        TC, "scheduler=tinygrad target=intel-xe dtype=float32 dtype_in=float16", MATMUL
    )
    assert (fixture.rules(), fixture.editor.summary()["ok"]) == (["not-checked"], True)


def test_the_beam_limit_does_not_count_what_the_core_does():
    opts = f"{TC}; UPCAST(0, 4); UPCAST(0, 4); UNROLL(0, 4)"
    assert "beam-limit" in kernel(opts, HALF, MATMUL).rules()
    assert kernel(opts, f"scheduler=tinygrad {HALF}", MATMUL).rules() == []


def test_a_list_that_another_scheduler_takes_says_so_and_offers_it():
    fixture = kernel("UPCAST(0, 16); LOCAL(0, 0)")
    [finding] = fixture.findings()
    assert finding.message.endswith("the whole list is legal with `scheduler=tinygrad`")
    fix = fixture.fixes("upcast-too-wide")[-1]
    assert (fix.title, fix.safe) == ("Set scheduler=tinygrad", False)
    assert fixture.fixed("upcast-too-wide", -1) == page(
        "UPCAST(0, 16)", "LOCAL(0, 0)", head=f"scheduler=tinygrad {CUDA}"
    )


def test_no_scheduler_is_offered_if_a_later_opt_fails_under_it():
    fixture = kernel("UPCAST(0, 16); LOCAL(0, 3)")
    assert "scheduler" not in fixture.findings()[0].message
    assert [fix.title for fix in fixture.fixes("upcast-too-wide")] == ["Change to UPCAST(0, 8)"]


def test_a_paste_keeps_the_scheduler_that_the_page_names():
    head = f"scheduler=svod {CUDA}"
    assert kernel("[Opt(OptOps.UPCAST, 0, 4)]", head).fixed("bad-opt") == page(
        "UPCAST(0, 4)", head=head
    )


def test_an_unknown_scheduler_prevents_the_replay():
    fixture = kernel("UPCAST(0, 3)", f"scheduler=tiny {CUDA}")
    assert fixture.marked() == [("bad-scalar", "tiny")]
