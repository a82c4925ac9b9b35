"""What a page claims about its result, and how large a page may be."""

import pytest

from support.kernels import kernel_page, outcome

LARGEST_SIZE = 2**63 - 1


@pytest.mark.parametrize(
    ("name", "is_wrong"),
    [
        ("r_g8R4", False),
        ("r_g8R4n12", False),
        ("r_8_4", False),
        ("r_\x1b[34m8\x1b[0m_4n1", False),
        ("row_sums", False),
        ("E_g8R4", True),
        ("r_g8R5", True),
        ("r_l8R4", True),
        ("r_", True),
        ("E_8_4", True),
        ("r_4_8", True),
    ],
)
def test_a_generated_name_is_held_against_the_replay(name, is_wrong):
    assert kernel_page("g8 R4", name=name).rules() == (["name-mismatch"] if is_wrong else [])


@pytest.mark.parametrize("prefix", "Er")
def test_either_prefix_is_right_once_tc_has_dropped_the_reduction(prefix):
    scalars = {"name": f"{prefix}_w32u2u2r2", "dtype_in": "float16"}
    page = kernel_page("g16m g8n R16", "TC(tc_sel=0, opt=0, use=1)", **scalars)
    assert page.rules() == ["tc-drops-reduce"]


@pytest.mark.parametrize(
    ("opts", "claim", "expected"),
    [
        ("", "false", "E_g8"),
        ("", "true", "E_g8 flag-mismatch"),
        ("NOLOCALS(0)", "true", "E_g8"),
        ("NOLOCALS(0)", "false", "E_g8 flag-mismatch"),
        ("LOCAL(0, 2)", "true", "E_g4l2 flag-mismatch"),
        ("LOCAL(0, 3)", "true", "not-divisible"),
    ],
)
def test_the_flag_is_held_against_a_replay_that_gets_to_the_end(opts, claim, expected):
    assert outcome("g8", opts, dont_use_locals=claim) == expected


def test_a_page_has_up_to_100_axes():
    assert outcome("L2 " * 100) == "E_" + "L2" * 100
    assert outcome("L2 " * 101) == "kernel-too-large"


def test_a_page_has_up_to_1000_opts():
    assert outcome("g2", "NOLOCALS(0); " * 1000) == "E_g2"
    assert outcome("g2", "NOLOCALS(0); " * 1001) == "kernel-too-large"


def test_a_page_has_up_to_50000_lines_that_are_not_empty():
    # A header, two scalars, two section lines and an axis come before these lines of spaces.
    assert outcome("g2", " ; " * (50_000 - 6)) == "E_g2"
    assert kernel_page("g2", " ; " * (50_001 - 6)).rules() == ["kernel-too-large"]


def test_a_size_is_from_1_to_the_largest_signed_64_bit_integer():
    assert outcome("L0") == "bad-axis"
    assert outcome("L1") == "E_"
    assert outcome(f"L{LARGEST_SIZE}") == f"E_L{LARGEST_SIZE}"
    assert outcome(f"L{LARGEST_SIZE + 1}") == "bad-axis"
    assert outcome(f"L{LARGEST_SIZE - 1}", f"PADTO(0, {LARGEST_SIZE})") == f"E_L{LARGEST_SIZE}"
    assert outcome(f"L{LARGEST_SIZE}", "PADTO(0, 2)") == "kernel-too-large"


def test_there_is_at_least_one_core():
    assert outcome("L2", target="cpu", cores=0) == "bad-scalar"
    assert outcome("L2", target="cpu", cores=1) == "E_L2"
