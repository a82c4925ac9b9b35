"""Working out what a page would declare for a logged kernel, above all its starting axes."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from walklens_core.kernel import limits
from walklens_core.kernel.logs.lines import MatmulRanges
from walklens_core.kernel.logs.reader import LoggedSchedule
from walklens_core.kernel.logs.shapes import Shape, possible_typings
from walklens_core.kernel.logs.undo import Axes, Candidates, undo
from walklens_core.kernel.replay.axes import OUTPUTS, Axis
from walklens_core.kernel.replay.opts import Opt, TensorCore
from walklens_core.kernel.replay.run import Replay, replay
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.replay.state import Kernel
from walklens_core.kernel.replay.targets import Core, Target


class Evidence(NamedTuple):
    """All that a log says about one kernel's axes."""

    reduces: bool
    final: Shape
    schedule: LoggedSchedule
    beam_start: Shape | None


class Start(NamedTuple):
    """The likeliest start, with the opts replayed from it to the axes that the log shows.

    `possible` holds the starts that it is chosen from, and `final_types` has None for an axis whose
    type they disagree on. `is_exact` means that the log allows no other start.
    """

    replay: Replay
    is_exact: bool
    possible: frozenset[Axes]
    final_types: tuple[str | None, ...]


def find_start(evidence: Evidence, target: Target) -> Start | None:
    """The likeliest start on this target, or None if no axes give the logged ones."""
    schedule = evidence.schedule
    starts = []
    for matmul in schedule.recent_matmuls or [schedule.matmul]:
        with_matmul = evidence._replace(schedule=schedule._replace(matmul=matmul))
        for core in _possible_cores(schedule.opts or (), target):
            if start := _start_with_core(with_matmul, target, core):
                starts.append(start)
                break
    if not starts:
        return None
    possible = frozenset(axes for start in starts for axes in start.possible)
    return starts[0]._replace(is_exact=starts[0].is_exact and len(possible) == 1, possible=possible)


def without_roles(axes: Sequence[Axis]) -> Axes:
    return tuple(Axis(axis.type, axis.size) for axis in axes)


def _possible_cores(opts: Sequence[Opt], target: Target) -> list[Core | None]:
    """The cores that a TC may have taken.

    A log has no dtypes, so each shape of core stands for all that have it.
    """
    arg = opts[0].arg if opts and opts[0].op == "TC" else None
    if not isinstance(arg, TensorCore):
        return [None]
    if arg.use_tc not in (1, 2):
        return []
    cores = target.cores if arg.tc_select < 0 else target.cores[arg.tc_select : arg.tc_select + 1]
    distinct: dict[object, Core | None] = {}
    for index, core in enumerate(cores):
        # A core behind another with its dtypes is only taken where that one does not fit.
        is_behind = any(core._replace(shape=each.shape) == each for each in cores[:index])
        if not core.is_switched_off:
            distinct.setdefault((core.shape, is_behind), core)
    return list(distinct.values())


def _start_with_core(evidence: Evidence, target: Target, core: Core | None) -> Start | None:
    opts = evidence.schedule.opts or ()
    candidates = _candidates(evidence, target, core)
    declarations = (
        kernel
        for axes in candidates.doubts
        for kernel in _declarations(axes, evidence, target, core)
    )
    found: dict[Axes, Replay] = {}
    for kernel in islice(declarations, limits.CANDIDATE_REPLAYS):
        replayed = replay(kernel, opts)
        if replayed.is_complete and evidence.final.fits(replayed.state.axes, opts):
            found.setdefault(without_roles(kernel.axes), replayed)
            if len(found) > 1 and evidence.final.types is not None:
                break
    if not found:
        return None
    is_complete = candidates.is_complete and next(declarations, None) is None
    typings = zip(*(each.state.axes for each in found.values()), strict=True)
    types = [{axis.type for axis in one_place} for one_place in typings]
    is_exact = len(found) == 1 and is_complete and not _hides_padding(evidence)
    return Start(
        next(iter(found.values())),
        is_exact,
        possible=frozenset(map(without_roles, found if is_exact else candidates.doubts)),
        final_types=tuple(each.pop() if len(each) == 1 else None for each in types),
    )


def _hides_padding(evidence: Evidence) -> bool:
    if evidence.beam_start:
        return False
    return any(
        opt.op == "PADTO"
        or (opt.op == "TC" and opt.tensor_core.opt_level >= 2 and not evidence.schedule.matmul)
        for opt in evidence.schedule.opts or ()
    )


def _candidates(evidence: Evidence, target: Target, core: Core | None) -> Candidates:
    schedule, final, opts = evidence.schedule, evidence.final, evidence.schedule.opts or ()
    output_types = ["global" if target.has_local else "loop"]
    # On a GPU, only a kernel that still has a loop is taken to have started with one.
    if target.has_local and "loop" in (final.types or ()):
        output_types.append("loop")

    def typings(shape: Shape, applied: Sequence[Opt], tc_axes: Sequence[Axis]) -> list[Axes]:
        if (axes := shape.axes(applied)) is not None:
            return [axes]
        reduces = evidence.reduces
        return list(possible_typings(shape, applied, tc_axes, output_types[0], reduces=reduces))

    if evidence.beam_start:
        found = Candidates(dict.fromkeys(typings(evidence.beam_start, (), ()), 0), is_complete=True)
    else:
        tc_axes = core.shape.new_axes(opts[0].tensor_core.use_tc) if core else []
        finals = typings(final, opts, tc_axes)
        found = undo(finals, opts, output_types, core.shape if core else None, schedule.matmul)
    starts = [axes for axes in found.doubts if _is_a_start(axes, reduces=evidence.reduces)]
    if logged := schedule.starting_sizes:
        starts = [each for each in starts if tuple(a.size for a in each) == logged.sizes] or starts

    def unlikeliness(axes: Axes) -> tuple[int, ...]:
        lacks_matmul = schedule.matmul and not any(_with_logged_roles(axes, schedule.matmul))
        reductions = sum(axis.type == "reduce" for axis in axes)
        return bool(lacks_matmul), found.doubts[axes], len(axes), reductions

    ranked = {axes: found.doubts[axes] for axes in sorted(starts, key=unlikeliness)}
    return found._replace(doubts=ranked)


def _is_a_start(axes: Axes, *, reduces: bool) -> bool:
    types = {axis.type for axis in axes}
    is_in_range = all((axis.size or 0) <= limits.SIZE for axis in axes)
    return types <= {*OUTPUTS, "reduce"} and ("reduce" in types) == reduces and is_in_range


def _declarations(
    axes: Axes, evidence: Evidence, target: Target, core: Core | None
) -> Iterator[Kernel]:
    """The kernels with these axes that are worth replaying. Only TC needs roles and dtypes."""
    kernel = Kernel(target, axes, scheduler=TINYGRAD)
    if core is None:
        yield kernel
        return
    kernel = kernel._replace(dtype=core.dtype, dtype_in=core.dtype_in)
    if matmul := evidence.schedule.matmul:
        reductions = sum(axis.type == "reduce" for axis in axes)
        is_only = sum(each.role == "k" for each in matmul.ranges) == reductions
        for marked in _with_logged_roles(axes, matmul):
            yield kernel._replace(axes=marked, reduce="add" if is_only else "several")
        return
    # A TC's axis counts the choices of M and N, so with one, more axes than its own have roles.
    opts = evidence.schedule.opts or ()
    may_add_roles = opts[0].axis or not any(axis.role for axis in axes)
    options = [
        ("", "m", "n") if may_add_roles and axis.type in OUTPUTS and not axis.role else (axis.role,)
        for axis in axes
    ]
    for roles in islice(product(*options), limits.CANDIDATE_REPLAYS):
        marked = tuple(axis._replace(role=role) for axis, role in zip(axes, roles, strict=True))
        if _takes_the_undone_axes(opts[0].axis or 0, marked, axes):
            yield kernel._replace(axes=marked, reduce="add")


def _takes_the_undone_axes(choice: int, marked: Axes, undone: Axes) -> bool:
    """Whether a TC with this axis takes, among the roles in `marked`, the M and N of `undone`."""
    choice //= sum(axis.type == "reduce" for axis in marked) or 1
    for role in "mn":
        last_first = [n for n in reversed(range(len(marked))) if marked[n].role == role]
        choice, index = divmod(choice, len(last_first) or 1)
        if any(axis.role == role and n != last_first[index] for n, axis in enumerate(undone)):
            return False
    return choice == 0


def _with_logged_roles(axes: Axes, matmul: MatmulRanges) -> Iterator[Axes]:
    """Each way in which the axes hold those of a `TC(n):` line, with the roles filled in."""
    k_sizes = [each.size for each in matmul.ranges if each.role == "k"]
    reductions = [axis for axis in axes if axis.type == "reduce"]
    if len(reductions) < len(k_sizes):
        return
    if any(axis.size not in (None, size) for axis, size in zip(reductions, k_sizes, strict=False)):
        return
    # Reduce axes have the lowest ids. One of a later reduction may be listed as an operand's.
    last_reduction = max((each.id for each in matmul.ranges if each.role == "k"), default=-1)
    last_reduction += len(reductions) - len(k_sizes)
    wanted = [each for each in matmul.ranges if each.id > last_reduction]
    outputs = [place for place, axis in enumerate(axes) if axis.type in OUTPUTS]
    for places in islice(combinations(outputs, len(wanted)), limits.CANDIDATE_STARTS):
        pairs = list(zip(places, wanted, strict=True))
        if all(axes[place].size in (None, each.size) for place, each in pairs):
            roles = {place: each.role for place, each in pairs}
            yield tuple(axis._replace(role=roles.get(n, "")) for n, axis in enumerate(axes))
