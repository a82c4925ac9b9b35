"""Refusals whose advice depends on the case."""

import pytest

from support.kernels import kernel_page


@pytest.mark.parametrize(
    ("axes", "opt", "scalars", "words", "are_said"),
    [
        ("g32", "UPCAST(0, 16)", {}, "tinygrad allows", True),
        ("g34", "UPCAST(0, 17)", {}, "tinygrad allows", False),
        ("R4", "UPCAST(0, 2)", {}, "use UNROLL", True),
        ("u4", "UPCAST(0, 2)", {}, "use UNROLL", False),
        ("R4", "LOCAL(0, 2)", {}, "use GROUP", True),
        ("u4", "LOCAL(0, 2)", {}, "use GROUP", False),
        ("g4", "UNROLL(1, 2)", {}, "group-reduce and reduce axes", True),
        ("g4", "GROUP(1, 2)", {}, "only the reduce axes", True),
        ("g4", "UPCAST(1, 2)", {}, "all axes", True),
        ("R3", "PADTO(0, 4)", {"reduce": "add"}, "has no `pad_safe=`", True),
        ("R3", "PADTO(0, 4)", {"pad_safe": "true"}, "has no `reduce=`", True),
    ],
)
def test_advice_is_given_only_where_it_is_true(axes, opt, scalars, words, are_said):
    (finding,) = kernel_page(axes, opt, **scalars).findings()
    assert (words in finding.message) == are_said


@pytest.mark.parametrize(
    ("select", "words"),
    [
        (-1, "no tensor core for float32→float32"),
        (0, "core 0 of"),
        (4, "core 4 of"),
        (5, "its last is 4"),
    ],
)
def test_why_there_is_no_tensor_core(select, words):
    (finding,) = kernel_page("g32m g24n R64", f"TC(tc_sel={select}, opt=0, use=2)").findings()
    assert words in finding.message


@pytest.mark.parametrize(
    ("other_lines", "words"), [("", "the fix converts it"), ("NOLOCALS(0); ", "other lines")]
)
def test_a_pasted_list_is_a_whole_schedule(other_lines, words):
    paste = "[Opt(op=OptOps.UPCAST, axis=0, arg=4)]"
    (finding,) = kernel_page("g8", other_lines + paste).findings()
    assert words in finding.message


@pytest.mark.parametrize(("size", "words"), [(2**32 - 1, str(2**64 - 2**32)), (2**32, "2^64")])
def test_a_figure_is_spelled_out_while_it_fits_64_bits(size, words):
    (finding,) = kernel_page(f"u{2**32} u{size}").findings()
    assert words in finding.message
