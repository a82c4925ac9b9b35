"""tinygrad 0.14.0 compiles in several processes, whose lines reach a log in any order."""

from itertools import permutations

import pytest

from support.kernel_logs import launch, named_list, read
from walklens_core.kernel.logs.views import written_opts, written_start

TC = "TC(tc_sel=-1, opt=0, use=1)"


def starts(*lines):
    return [written_start(entry) for entry in read(*lines).in_launch_order]


def matmul_line(m, n, k):
    return f"TC(0): [(1, {m})] [(2, {n})] [(0, {k})]"


@pytest.mark.parametrize("lists_before_launches", range(3))
@pytest.mark.parametrize("order", list(permutations(["UNROLL(0, 0)", "UNROLL(1, 0)"])))
def test_namesakes_lists_come_in_any_order(order, lists_before_launches):
    lines = [named_list("g4 r10", opts) for opts in order]
    lines.insert(lists_before_launches, f"{launch('g4 r10')}\n{launch('R4 r10', count=2)}")
    assert [
        (written_opts(entry.opts), written_start(entry)) for entry in read(*lines).in_launch_order
    ] == [("UNROLL(0, 0)", "g4 R10"), ("UNROLL(1, 0)", "R4 R10")]


def test_lists_that_fit_both_namesakes_give_no_exact_start():
    lists = named_list("g4 u2", "UPCAST(0, 0)"), named_list("g4 u2", "UPCAST(1, 0)")
    launches = launch("g4 u2"), launch("g4 u2", count=2)
    assert starts(*lists, *launches) == ["g2 g4 (a guess)", "g4 g2 (a guess)"]


def test_a_tc_line_need_not_stand_just_before_its_list():
    first, second = "g8 w32 u2 R4", "g2 g3 w32 u2 R5"
    assert starts(
        matmul_line(64, 8, 32),
        matmul_line(16, 24, 40),
        named_list(first, TC),
        named_list(second, TC),
        launch(first),
        launch(second, count=2),
    ) == ["g64 g8 R32", "g16 g24 R40"]


def test_two_tc_lines_that_both_fit_give_no_exact_start():
    axes = "g8 w32 u2 R4"
    lines = matmul_line(64, 8, 32), matmul_line(8, 64, 32), named_list(axes, TC), launch(axes)
    assert starts(*lines) == ["g8 g64 R32 (a guess)"]


def test_a_kernel_is_replayed_though_the_only_tc_line_is_anothers():
    axes = "g2 g3 w32 u2 R5"
    lines = matmul_line(64, 8, 32), named_list(axes, TC), launch(axes)
    assert starts(*lines) == ["g16 g24 R40 (a guess)"]
