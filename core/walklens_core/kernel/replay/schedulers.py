"""Whose rules a replay follows. There is one replay; this table holds all that differs."""

from collections.abc import Mapping
from typing import NamedTuple

from walklens_core.kernel.replay.targets import TARGETS, TINYGRAD_TARGETS, Target


class Scheduler(NamedTuple):
    """One scheduler's rules. The defaults are the facts of morok-schedule 0.1.0-alpha.2."""

    id: str
    meaning: str
    targets: Mapping[str, Target] = TARGETS
    names_have_letters: bool = True

    zero_is_whole_axis: bool = False  # In every split, and not only in UNROLL.
    splits_symbolic_sizes: bool = False
    upcast_types: tuple[str, ...] = ("outer", "loop", "global", "local")
    thread_types: tuple[str, ...] = ("outer", "loop", "global")
    ignores_second_thread: bool = True
    groups_split_axes: bool = False
    groups_after_nolocals: bool = True
    checks_shared_memory_in_every_split: bool = False
    swaps_equal_sizes: bool = False
    guards_padded_reductions: bool = True

    tc_axis_picks_matmul_axes: bool = False
    tc_tries_next_core: bool = False
    tc_keeps_reduction: bool = False
    tc_adds_scratch_loops: bool = True
    tc_takes_one_of_several_reductions: bool = False
    tc_opt_max: int = 2
    tc_opt_2_pads_a_quarter_at_most: bool = False
    beam_limit_spares_tc: bool = False


MOROK = Scheduler("morok", "morok-schedule 0.1.0-alpha.2; the default")
SVOD = MOROK._replace(
    id="svod",
    meaning="svod 0.1.1, as morok is now called",
    names_have_letters=False,
    zero_is_whole_axis=True,
    splits_symbolic_sizes=True,
    swaps_equal_sizes=True,
    guards_padded_reductions=False,
    tc_axis_picks_matmul_axes=True,
    tc_tries_next_core=True,
    tc_keeps_reduction=True,
    tc_adds_scratch_loops=False,
    tc_opt_max=3,
    tc_opt_2_pads_a_quarter_at_most=True,
    beam_limit_spares_tc=True,
)
TINYGRAD = SVOD._replace(
    id="tinygrad",
    meaning="tinygrad 0.14.0, and what 0.12.0 and 0.13.0 print",
    targets=TINYGRAD_TARGETS,
    upcast_types=("loop", "global", "local"),
    thread_types=("loop",),
    ignores_second_thread=False,
    groups_split_axes=True,
    groups_after_nolocals=False,
    checks_shared_memory_in_every_split=True,
    tc_takes_one_of_several_reductions=True,
    tc_opt_max=2,
    tc_opt_2_pads_a_quarter_at_most=False,
)
SCHEDULERS = {scheduler.id: scheduler for scheduler in (MOROK, SVOD, TINYGRAD)}
