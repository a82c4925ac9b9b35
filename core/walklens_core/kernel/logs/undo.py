"""Running opts backwards, to find the axes that a kernel may have started with.

A split is ambiguous, since it may have used up its axis: `g8 l4` after `LOCAL(0, 4)` was `g32` or
`g4 g8`. So each step keeps several candidates, each with a count of the reasons to doubt it. What
is found here is only a proposal, which the replay then checks.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from walklens_core.kernel import limits
from walklens_core.kernel.logs.lines import MatmulRanges
from walklens_core.kernel.replay.axes import AXIS_TYPES, OUTPUTS, WORKGROUP, Axis, arranged
from walklens_core.kernel.replay.opts import Int, Opt, Swap
from walklens_core.kernel.replay.run import counted_places
from walklens_core.kernel.replay.targets import CoreShape

Axes = tuple[Axis, ...]

_MADE_TYPES = {
    "UPCAST": "upcast", "UNROLL": "unroll", "LOCAL": "local", "THREAD": "thread",
    "GROUP": "group-reduce", "GROUPTOP": "group-reduce",
}  # fmt: skip

# Without BEAM, tinygrad's heuristics apply opts in this order, and choose LOCALs by these figures.
_HEURISTIC_ORDER = re.compile("(UPCAST )*(UNROLL )*(UPCAST )?(LOCAL ){0,3}(THREAD )?")
_HEURISTIC_LOCALS = (32, 16, 8, 4, 3, 2)
_HEURISTIC_WORKGROUP = 128


class Candidates(NamedTuple):
    """Axes with their doubts, the likeliest first. Past a limit, it is not `is_complete`."""

    doubts: dict[Axes, int]
    is_complete: bool


def undo(
    finals: Iterable[Axes],
    opts: Sequence[Opt],
    output_types: Sequence[str],
    core: CoreShape | None,
    matmul: MatmulRanges | None,
) -> Candidates:
    """The axes before `opts`, given each that there may be after them. A TC marks its M and N."""
    is_heuristic = bool(_HEURISTIC_ORDER.fullmatch("".join(f"{opt.op} " for opt in opts)))
    candidates = Candidates(dict.fromkeys(finals, 0), is_complete=True)
    for index, opt in reversed(list(enumerate(opts))):
        found: dict[Axes, int] = {}
        for after, doubts in candidates.doubts.items():
            if opt.op == "TC" and core:
                earlier = _before_tc(after, opt, output_types, core, matmul)
            else:
                earlier = _before(after, opt, output_types)
            for before in earlier:
                more = _heuristic_doubts(before, after, opts, index) if is_heuristic else 0
                found[before] = min(found.get(before, doubts + more), doubts + more)
            if len(found) > limits.CANDIDATE_STARTS * 4:
                break
        likeliest = sorted(found, key=lambda axes: (found[axes], len(axes)))
        kept = {axes: found[axes] for axes in likeliest[: limits.CANDIDATE_STARTS]}
        candidates = Candidates(kept, candidates.is_complete and len(kept) == len(found))
    return candidates


def _before(after: Axes, opt: Opt, output_types: Sequence[str]) -> Iterator[Axes]:
    if opt.op == "NOLOCALS":
        yield after
    elif opt.axis is None:
        return
    elif opt.op == "PADTO" and isinstance(opt.arg, Int):
        yield from _before_padding(after, opt.axis, opt.amount)
    elif isinstance(opt.arg, Swap):
        first, second = opt.axis, opt.arg.other_axis
        if max(first, second) < len(after):
            swapped = list(after)
            swapped[first], swapped[second] = after[second], after[first]
            yield tuple(swapped)
    elif isinstance(opt.arg, Int) and opt.op in _MADE_TYPES:
        yield from _before_split(after, opt, opt.axis, output_types)


def _before_padding(after: Axes, place: int, amount: int) -> Iterator[Axes]:
    """The lists before a PADTO. The old size is lost, unless an earlier opt made the axis."""
    yield after
    if place < len(after) and after[place].type in WORKGROUP and (size := after[place].size):
        for smaller in range(max(size - amount + 1, 2), size)[: limits.CANDIDATE_STARTS]:
            yield (*after[:place], after[place]._replace(size=smaller), *after[place + 1 :])


def _before_split(after: Axes, opt: Opt, index: int, output_types: Sequence[str]) -> Iterator[Axes]:
    made_type = _MADE_TYPES[opt.op]
    # The axis that a split makes lands last in its rank.
    rank = AXIS_TYPES[made_type].rank
    made = [n for n, axis in enumerate(after) if AXIS_TYPES[axis.type].rank == rank]
    amount = after[made[-1]].size if made and after[made[-1]].type == made_type else None
    if amount is None or opt.amount not in (0, amount):
        return
    rest = after[: made[-1]] + after[made[-1] + 1 :]
    split_types = {
        "UPCAST": [*output_types, "local"],
        "UNROLL": ["reduce", "group-reduce"],
        "GROUP": ["reduce"],
        "GROUPTOP": ["reduce"],
    }.get(opt.op, output_types)
    counted = counted_places(opt.op, rest)
    if index > len(counted):
        return
    if opt.amount and index < len(counted) and rest[counted[index]].type in split_types:
        yield _multiplied(rest, counted[index], amount)
    lowest = counted[index - 1] + 1 if index else 0
    highest = counted[index] if index < len(counted) else len(rest)
    for place in range(lowest, highest + 1):
        for type in split_types:
            if before := _inserted(rest, place, Axis(type, amount)):
                yield before


def _multiplied(axes: Axes, place: int, factor: int) -> Axes:
    size = axes[place].size
    return (*axes[:place], Axis(axes[place].type, size and size * factor), *axes[place + 1 :])


def _inserted(axes: Axes, place: int, axis: Axis) -> Axes | None:
    """The list with one more axis, or None if its order does not allow the axis there."""
    neighbours = (*axes[max(place - 1, 0) : place], axis, *axes[place : place + 1])
    return (*axes[:place], axis, *axes[place:]) if arranged(neighbours) == neighbours else None


def _before_tc(
    after: Axes, opt: Opt, output_types: Sequence[str], core: CoreShape, matmul: MatmulRanges | None
) -> Iterator[Axes]:
    rest = tuple(axis for axis in after if axis.type in (*OUTPUTS, "reduce"))
    if arranged([*rest, *core.new_axes(opt.tensor_core.use_tc)]) != after:
        return
    n, m, k = _chosen_sizes(matmul, opt.axis or 0) if matmul else (None, None, None)
    count = 0
    for marked in _before_tiling(rest, ["reduce"], core.k, k, "k"):
        # The TC's axis says which reduce axis is K. The log's line may list fewer of them.
        last_first = [axis for axis in reversed(marked) if axis.type == "reduce"]
        if not matmul and not last_first[(opt.axis or 0) % len(last_first)].role:
            continue
        with_k = tuple(Axis(axis.type, axis.size) for axis in marked)
        for with_n in _before_tiling(with_k, output_types, core.n, n, "n"):
            for before in _before_tiling(with_n, output_types, core.m, m, "m"):
                yield before
                if (count := count + 1) > limits.CANDIDATE_STARTS:
                    return


def _chosen_sizes(matmul: MatmulRanges, choice: int) -> tuple[int | None, ...]:
    """The sizes of the N, M and K that a TC with this axis takes."""
    sizes: list[int | None] = []
    for role in "kmn":
        last_first = [each.size for each in reversed(matmul.ranges) if each.role == role]
        choice, index = divmod(choice, len(last_first) or 1)
        sizes.insert(0, last_first[index] if last_first else None)
    return tuple(sizes)


def _before_tiling(
    axes: Axes, types: Sequence[str], side: int, logged_size: int | None, role: str
) -> Iterator[Axes]:
    """The lists in which one axis has a core's side back. The log's size also undoes padding."""
    tiles = -(-logged_size // side) if logged_size else None
    for place, axis in reversed(list(enumerate(axes))):
        if axis.type in types and axis.size and not axis.role and tiles in (None, axis.size):
            whole = Axis(axis.type, logged_size or axis.size * side, role)
            yield (*axes[:place], whole, *axes[place + 1 :])
    if tiles in (None, 1):
        for place in reversed(range(len(axes) + 1)):
            if before := _inserted(axes, place, Axis(types[0], logged_size or side, role)):
                yield before


def _heuristic_doubts(before: Axes, after: Axes, opts: Sequence[Opt], index: int) -> int:
    """How many habits of tinygrad's heuristics the opt at `index` would break on these axes."""
    opt, is_used_up = opts[index], len(before) == len(after)
    if opt.op == "UNROLL":
        # They unroll the last reduction, and write 0 for all of it.
        is_last = opt.axis == len(counted_places(opt.op, before)) - 1
        return sum([not is_last, is_used_up and opt.amount != 0])
    if opt.op != "LOCAL" or opt.axis is None:
        return 0
    # They take each axis once, from left to right, and as much of it as the workgroup has room for.
    following = opts[index + 1 : index + 2]
    is_repeated = not is_used_up and any(
        each.op == "LOCAL" and each.axis == opt.axis for each in following
    )
    others = prod(each.amount for each in opts if each.op == "LOCAL") // (opt.amount or 1)
    size, room = before[opt.axis].size or 1, _HEURISTIC_WORKGROUP // (others or 1)
    is_first_local = index == 0 or opts[index - 1].op != "LOCAL"
    amounts = _HEURISTIC_LOCALS if opt.axis == 0 and is_first_local else _HEURISTIC_LOCALS[1:]
    could_take_more = any(opt.amount < each <= room and size % each == 0 for each in amounts)
    return sum([is_repeated, could_take_more])
