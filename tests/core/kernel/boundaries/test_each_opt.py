"""Each opt's checks, from both sides and in their order."""

import pytest

from support.kernels import AXIS_TYPES, kernel_page, outcome

CPU = {"target": "cpu", "cores": 8}
SAFE = {"reduce": "add", "pad_safe": "true"}

# The axes, the opts, other scalars, and the outcome.
# fmt: off
CASES = [
    ("", "", {}, "E_"),
    ("g1 R1", "", {}, "r_"),
    ("g2", "", {"reduce": "max"}, "r_g2"),
    ("r2", "", {}, "r_r2"),
    ("r2 R3 u4 G5 l6 w7 t8 g9 L10 O11", "", {}, "r_O11L10t8g9w7G5l6u4R3r2"),

    ("g8", "UPCAST(4)", {}, "axis-missing"),
    ("g8", "UPCAST(swap=1)", {}, "axis-missing"),
    ("g8 g4", "UPCAST(1, 2)", {}, "E_g8g2u2"),
    ("g8 g4", "UPCAST(2, 2)", {}, "axis-out-of-range"),
    ("g8", "UPCAST(1, swap=0)", {}, "axis-out-of-range"),
    ("g8", "UPCAST(0, swap=0)", {}, "arg-kind"),
    ("g8 g4", "SWAP(0, 1)", {}, "arg-kind"),
    ("g8", "TC(4)", {}, "arg-kind"),
    ("g8", "NOLOCALS(9, swap=1)", {}, "E_g8"),

    ("g12", "UPCAST(0, 0)", {}, "amount-zero"),
    ("g12", "UPCAST(0, 1)", {}, "not-checked"),
    ("g12", "UPCAST(0, 2)", {}, "E_g6u2"),
    ("g12", "UPCAST(0, 5)", {}, "not-divisible"),
    ("g?", "UPCAST(0, 2)", {}, "not-checked"),
    ("g?", "UPCAST(0, 0)", {}, "amount-zero"),
    ("g4 g6", "UPCAST(0, 4); UPCAST(0, 3)", {}, "E_g2u4u3"),
    ("g64", "UPCAST(0, 8); UPCAST(0, 8)", {}, "E_u8u8"),
    ("R64", "UPCAST(0, 64)", {}, "upcast-axis-type"),
    ("g8", "UPCAST(0, 9)", {}, "upcast-too-wide"),

    ("R1056", "UNROLL(0, 32)", {}, "r_R33r32"),
    ("R1056", "UNROLL(0, 33)", {}, "unroll-too-wide"),
    ("R32", "UNROLL(0, 0)", {}, "r_r32"),
    ("R33", "UNROLL(0, 0)", {}, "unroll-too-wide"),
    ("g8 R6 G4", "UNROLL(0, 2)", {}, "r_g8G2R6r2"),
    ("g8 R6 G4", "UNROLL(1, 2)", {}, "r_g8G4R3r2"),
    ("g8 R6 G4", "UNROLL(2, 2)", {}, "axis-out-of-range"),
    ("R? R6", "UNROLL(0, 2)", {}, "r_R?R3r2"),
    ("g8", "UNROLL(0, 2)", {}, "axis-out-of-range"),

    ("L8", "NOLOCALS(0); LOCAL(0, 2)", CPU, "target-no-local"),
    ("R8", "NOLOCALS(0); LOCAL(0, 2)", {}, "local-after-nolocals"),
    ("g8", "LOCAL(0, 2); NOLOCALS(0)", {}, "nolocals-after-locals"),

    ("g8 G2 R8 R6", "GROUP(1, 3)", {}, "r_g8G2G3R8R2"),
    ("g8 G2 R8 R6", "GROUPTOP(0, 4)", {}, "r_g8G2G4R2R6"),
    ("g8 G2 R8 R6", "GROUPTOP(2, 2)", {}, "axis-out-of-range"),
    ("R8", "GROUP(0, 2)", CPU, "target-no-local"),
    ("R8", "GROUP(0, 0)", {}, "amount-zero"),
    ("R64", "UNROLL(0, 4); GROUP(0, 4)", {}, "group-axis-split"),
    ("R64", "GROUP(0, 4); GROUPTOP(0, 4)", {}, "group-axis-split"),
    ("R64", "GROUP(0, 4); UNROLL(1, 4)", {}, "r_G4R4r4"),
    ("R8 R8", "UNROLL(0, 4); GROUP(1, 4)", {}, "r_G4R2R2r4"),
    ("R64", "NOLOCALS(0); GROUP(0, 4)", {}, "r_G4R16 group-after-nolocals"),
    ("R64", "GROUP(0, 4)", {"dtype": None}, "r_G4R16 not-checked"),
    ("R64", "GROUP(0, 4)", {"reduce": "several"}, "r_G4R16 not-checked"),
    # 2 × 3 × 4 × 8 accumulators of 4 bytes, 64 times over, are the target's 49152 bytes.
    ("g5 w2 l3 G4 u8 R4160 r7", "GROUP(0, 64)", {},
     "r_g5w2l3G4G64u8R65r7 workgroup-too-large beam-limit not-checked"),
    ("g5 w2 l3 G4 u8 R4160 r7", "GROUP(0, 65)", {}, "group-shared-limit"),

    ("L72", "THREAD(0, 8)", CPU, "E_L9t8"),
    ("L72", "THREAD(0, 9)", CPU, "thread-too-many"),
    ("R72", "THREAD(0, 9)", CPU, "thread-too-many"),
    ("L72", "THREAD(0, 9)", {"target": "cpu"}, "E_L8t9 not-checked"),
    ("L256", "THREAD(0, 256)", {"target": "apple-amx", "cores": 2}, "E_t256"),
    ("L257", "THREAD(0, 257)", {"target": "apple-amx", "cores": 999}, "thread-too-many"),
    ("L72", "THREAD(0, 2); THREAD(0, 99)", CPU, "E_L36t2 no-effect"),
    ("g72", "THREAD(0, 2)", {}, "target-no-threads"),

    ("g2 g3 g4", "SWAP(0, swap=2)", {}, "E_g4g3g2"),
    ("g2 g3 g4", "SWAP(1, swap=0)", {}, "E_g3g2g4"),
    ("g2 g3 g4", "SWAP(0, swap=3)", {}, "axis-out-of-range"),
    ("g2 R3", "SWAP(1, swap=1)", {}, "swap-same-axis"),
    ("g2 R2", "SWAP(0, swap=1)", {}, "swap-not-global"),
    ("g2 R2", "SWAP(1, swap=0)", {}, "swap-not-global"),
    ("g2 g2", "SWAP(0, swap=1)", {}, "swap-equal-size"),
    ("g? g2", "SWAP(0, swap=1)", {}, "E_g2g?"),
    ("g? g?", "SWAP(0, swap=1)", {}, "E_g?g? not-checked"),

    ("u?", "PADTO(0, 0)", {}, "pad-symbolic"),
    ("u4", "PADTO(0, 0)", {}, "pad-axis-type"),
    ("g4", "PADTO(0, 0)", {}, "amount-zero"),
    ("g4", "PADTO(0, 1)", {}, "E_g4 no-effect"),
    ("g31", "PADTO(0, 16)", {}, "E_g32"),
    ("g32", "PADTO(0, 16)", {}, "E_g32 no-effect"),
    ("g33", "PADTO(0, 16)", {}, "E_g48"),
    ("g4", "PADTO(0, 15)", {}, "E_g15"),
    ("g4", "PADTO(0, 16)", {}, "pad-too-much"),
    ("R4", "PADTO(0, 16)", {"reduce": "max"}, "pad-too-much"),
    ("R4", "PADTO(0, 4)", {"reduce": "max"}, "r_R4 no-effect"),
    ("g3 R4", "PADTO(0, 4)", {"reduce": "max", "pad_safe": "false"}, "r_g4R4"),
    ("R3", "PADTO(0, 4)", SAFE | {"reduce": "mul"}, "pad-reduce-op"),
    ("G3", "PADTO(0, 4)", SAFE | {"reduce": "max"}, "pad-reduce-op"),
    ("R3", "PADTO(0, 4)", {"reduce": "min", "pad_safe": "false"}, "pad-reduce-op"),
    ("R3", "PADTO(0, 4)", SAFE | {"pad_safe": "false"}, "pad-unsafe"),
    ("R3", "PADTO(0, 4)", {"reduce": "add"}, "r_R4 not-checked"),
    ("R3", "PADTO(0, 4)", {"pad_safe": "true"}, "r_R4 not-checked"),
    ("R3", "PADTO(0, 4)", SAFE | {"reduce": "several"}, "r_R4 not-checked"),
    ("g2m R3", "PADTO(1, 4)", {"pad_safe": "true"}, "r_g2R4"),
    ("R3 R3", "PADTO(0, 4); PADTO(1, 4)", SAFE, "pad-after-pad"),
    ("g3m R3", "PADTO(0, 4); PADTO(1, 4)", SAFE, "pad-after-pad"),
    ("g3m g3 R3", "PADTO(0, 4); PADTO(1, 4); PADTO(2, 4)", SAFE, "pad-after-pad"),
    ("g3 g3 R3", "PADTO(0, 4); PADTO(1, 4); PADTO(2, 4)", SAFE, "r_g4g4R4 not-checked"),
    ("g4m R3", "PADTO(0, 4); PADTO(1, 4)", SAFE, "r_g4R4 no-effect"),
    ("g3m R3", "PADTO(1, 4); PADTO(0, 4)", SAFE, "r_g4R4"),
]
# fmt: on


@pytest.mark.parametrize(("axes", "opts", "scalars", "expected"), CASES, ids=str)
def test_the_outcome(axes, opts, scalars, expected):
    assert outcome(axes, opts, **scalars) == expected


@pytest.mark.parametrize(
    ("opt", "scalars", "letters_taken", "rule"),
    [
        ("UPCAST(0, 2)", {}, "OLgl", "upcast-axis-type"),
        ("LOCAL(0, 2)", {}, "Lg", "local-axis-type"),
        ("THREAD(0, 2)", CPU, "OLgt", "thread-axis-type"),
        ("PADTO(0, 8)", SAFE, "OLgwlGR", "pad-axis-type"),
        ("NOLOCALS(0)", {}, "OLgtuRr", "nolocals-after-locals"),
        ("UNROLL(0, 2)", {}, "GR", "axis-out-of-range"),
        ("GROUP(0, 2)", {}, "R", "axis-out-of-range"),
        ("GROUPTOP(0, 2)", {}, "R", "axis-out-of-range"),
    ],
)
def test_the_axis_types_that_an_opt_takes(opt, scalars, letters_taken, rule):
    for letter in AXIS_TYPES:
        summary = kernel_page(f"{letter}4", opt, **scalars).editor.summary()
        expected = (True, None) if letter in letters_taken else (False, rule)
        assert (summary["ok"], summary["rule"]) == expected, letter


def test_the_replay_stops_before_the_first_illegal_opt():
    page = kernel_page("g12", "UPCAST(0, 2); LOCAL(0, 4); UPCAST(7, 0)")
    summary = page.editor.summary()
    assert page.marked() == [("not-divisible", "4")]
    assert (summary["failing_opt"], summary["axes"]) == (1, [["global", 6], ["upcast", 2]])


def test_an_opt_that_cannot_be_decided_neither_passes_nor_fails():
    summary = kernel_page("g?", "UPCAST(0, 2); UPCAST(7, 0)").editor.summary()
    assert (summary["ok"], summary["failing_opt"], summary["name"]) == (None, None, None)


@pytest.mark.parametrize("opt", ["SWAP(0, swap=1)", "SWAP(1, swap=0)"])
def test_a_swap_is_marked_at_the_axis_that_is_not_global(opt):
    assert kernel_page("g2 R3", opt).marked() == [("swap-not-global", "1")]


def test_tinygrad_checks_shared_memory_in_a_split_only_once_there_is_a_group():
    scalars = {"scheduler": "tinygrad", "dtype": "float64"}
    assert outcome("g64 l64 u64", "UPCAST(0, 2)", **scalars) == "E_32_64_64_2"
    assert outcome("g64 G64 u64", "UPCAST(0, 2)", **scalars) == "group-shared-limit"
    assert outcome("g64 G64 u48", "UPCAST(0, 2)", **scalars) == "r_32_64_48_2"
