"""How a kernel is launched, and the warnings about a finished schedule."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from walklens_core.kernel import rules
from walklens_core.kernel.replay.axes import WORKGROUP, figure, shared_width, sizes
from walklens_core.kernel.replay.run import Replay
from walklens_core.kernel.replay.state import Kernel, State, StepNote
from walklens_core.kernel.replay.targets import DTYPE_BYTES
from walklens_core.text.findings import Rule

_BEAM_UNROLLED = 256
_BEAM_THREADS = 1024

Extents = tuple[int | None, ...]


class Launch(NamedTuple):
    """The figures of a kernel's launch.

    None is a figure that the page cannot give. For `grid` and `block` it means that the compiler
    merges or factors the sizes.
    """

    grid: Extents | None
    block: Extents | None
    workgroups: int | None
    workgroup_threads: int | None
    total_threads: int | None
    shared_bytes: int | None
    unrolled_work: int | None


def launch(kernel: Kernel, state: State) -> Launch:
    grid, block = _extents(kernel, state)
    shared: int | None = 0
    if sizes(state.axes, ("group-reduce",)):
        shared = shared_width(state.axes) * DTYPE_BYTES[kernel.dtype] if kernel.dtype else None
    return Launch(
        None if _grid_misfit(kernel, grid) else _filled(grid),
        None if len(block) > 3 else _filled(block),
        _product(grid),
        _product(block),
        _product(grid + block),
        shared,
        _product(sizes(state.axes, ("upcast", "unroll"))),
    )


def final_notes(replay: Replay) -> Iterator[tuple[int | None, StepNote]]:
    """The notes on a complete replay, each with the opt that brought it about, if one did."""
    kernel, target = replay.kernel, replay.kernel.target
    final = launch(kernel, replay.state)
    before = cache(lambda index: launch(kernel, replay.steps[index].before))

    def since(
        rule: Rule, message: str, holds: Callable[[Launch], bool]
    ) -> tuple[int | None, StepNote]:
        back = reversed(range(len(replay.steps)))
        cause = next((n for n in back if not holds(before(n))), None)
        return cause, StepNote(rule, "all", message)

    threads = f"a workgroup ends up with {figure(final.workgroup_threads)} threads"
    beam = f"by default {kernel.scheduler.id}'s beam search discards more than"
    most_unrolled = _BEAM_UNROLLED
    if (core := replay.state.core) and kernel.scheduler.beam_limit_spares_tc:
        most_unrolled *= prod(core.shape.sides) // 2 ** core.shape.steps.count("l")
    checks: list[tuple[Rule, str, Callable[[Launch], bool]]] = [
        (
            rules.WORKGROUP_TOO_LARGE,
            f"{threads}; `{target.id}` allows {target.local_max}",
            lambda at: (at.workgroup_threads or 0) > (target.local_max or 1),
        ),
        (
            rules.SHARED_TOO_LARGE,
            f"the kernel ends up with {figure(final.shared_bytes)} bytes of shared memory; "
            f"`{target.id}` has {target.shared_max}",
            lambda at: (at.shared_bytes or 0) > target.shared_max,
        ),
        (
            rules.BEAM_LIMIT,
            f"{threads}; {beam} {_BEAM_THREADS}",
            lambda at: (at.workgroup_threads or 0) > _BEAM_THREADS,
        ),
        (
            rules.BEAM_LIMIT,
            f"a thread ends up with {figure(final.unrolled_work)} unrolled steps; "
            f"{beam} {most_unrolled}",
            lambda at: (at.unrolled_work or 0) > most_unrolled,
        ),
        (
            rules.NOT_CHECKED,
            "the grid's x, y and z are not checked: "
            + _grid_misfit(kernel, _extents(kernel, replay.state)[0]),
            lambda at: at.grid is None,
        ),
        (
            rules.NOT_CHECKED,
            "the block's x, y and z are not checked: the compiler merges more than three sizes",
            lambda at: at.block is None,
        ),
    ]
    yield from (since(rule, message, holds) for rule, message, holds in checks if holds(final))
    # A GROUP has said so already; an axis declared as group-reduce has not.
    if final.shared_bytes is None and not any("GROUP" in step.opt.op for step in replay.steps):
        message = "shared memory is not checked: the page has no `dtype=`"
        yield None, StepNote(rules.NOT_CHECKED, "all", message)


def _extents(kernel: Kernel, state: State) -> tuple[list[int | None], list[int | None]]:
    """The sizes of the grid and of the block, x first."""
    if kernel.target.has_local:
        return sizes(state.axes, ("global",))[::-1], sizes(state.axes, WORKGROUP)
    return [_product(sizes(state.axes, ("thread",)))], []


def _grid_misfit(kernel: Kernel, grid: Sequence[int | None]) -> str:
    if len(grid) > 3:
        return f"the compiler merges the {len(grid)} global axes into three"
    for letter, size, most in zip("xyz", grid, kernel.global_max, strict=False):
        if size and size > most:
            return f"{letter} would be {figure(size)}, over {most}, so the compiler factors it"
    return ""


def _filled(extents: Sequence[int | None]) -> Extents:
    return (*extents, 1, 1, 1)[:3]


def _product(factors: Sequence[int | None]) -> int | None:
    return None if None in factors else prod(filter(None, factors))
