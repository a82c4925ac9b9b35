"""Applying one opt, and a list of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from walklens_core.kernel import opt_rules
from walklens_core.kernel.replay import padding, splits, tensor_cores
from walklens_core.kernel.replay.axes import REDUCTIONS, WORKGROUP, Axis, shape
from walklens_core.kernel.replay.opts import Opt, Swap
from walklens_core.kernel.replay.schedulers import SCHEDULERS, Scheduler
from walklens_core.kernel.replay.state import Kernel, OptPart, ReplayStoppedError, State, Step

_ARGUMENTS = {
    "TC": ("TensorCore", "`tc_sel=`, `opt=` and `use=`, as in `TC(tc_sel=-1, opt=2, use=1)`"),
    "SWAP": ("Swap", "`swap=` with the other axis, as in `SWAP(0, swap=1)`"),
}


class Replay(NamedTuple):
    """The steps up to and including the first that halts. `state` is the last one known."""

    kernel: Kernel
    steps: tuple[Step, ...]
    state: State

    @property
    def is_complete(self) -> bool:
        return not self.steps or self.steps[-1].after is not None

    @property
    def name(self) -> str:
        return self.kernel.name_in(self.state)

    @property
    def failing_opt(self) -> int | None:
        return len(self.steps) - 1 if self.steps and self.steps[-1].is_illegal else None


def replay(kernel: Kernel, opts: Iterable[Opt]) -> Replay:
    state, steps = kernel.start, []
    for opt in opts:
        step = apply(kernel, state, opt)
        steps.append(step)
        if step.after is None:
            break
        state = step.after
    return Replay(kernel, tuple(steps), state)


def schedulers_that_accept(kernel: Kernel, opts: Sequence[Opt]) -> list[Scheduler]:
    """The other schedulers under which every opt is legal."""
    others = [each for each in SCHEDULERS.values() if each is not kernel.scheduler]
    return [each for each in others if replay(kernel.under(each), opts).is_complete]


def apply(kernel: Kernel, state: State, opt: Opt) -> Step:
    step = Step(kernel, state, opt)
    try:
        if opt.op not in ("TC", "NOLOCALS"):
            step.axis_places = (_place(step, opt.axis, "axis"),)
        kind, wanted = _ARGUMENTS.get(opt.op, ("Int", "a plain amount"))
        if opt.op != "NOLOCALS" and opt.arg.kind != kind:
            raise ReplayStoppedError(opt_rules.ARG_KIND, "arg", f"{opt.op} takes {wanted}")
        step.after = _OPERATIONS[opt.op](step)._replace(is_fresh=False)
    except ReplayStoppedError as stopped:
        step.notes = [stopped.note]
    return step


def counted_places(op: str, axes: Sequence[Axis]) -> Sequence[int]:
    """The places in the whole list of the axes that an operation's index counts."""
    if op == "UNROLL":
        return [n for n, axis in enumerate(axes) if axis.type in REDUCTIONS and axis.size]
    if op in ("GROUP", "GROUPTOP"):
        return [n for n, axis in enumerate(axes) if axis.type == "reduce"]
    return range(len(axes))


def counted_axes(op: str) -> str:
    """What `counted_places` counts, in words."""
    if op == "UNROLL":
        return "only the group-reduce and reduce axes of known size"
    return "only the reduce axes" if op in ("GROUP", "GROUPTOP") else "all axes"


def _place(step: Step, index: int | None, part: OptPart) -> int:
    op, axes = step.opt.op, step.before.axes
    if index is None:
        raise ReplayStoppedError(
            opt_rules.AXIS_MISSING, "arg", f"{op} needs an axis before its argument"
        )
    places = counted_places(op, axes)
    if 0 <= index < len(places):
        return places[index]
    known = "and there are none"
    if places:
        known = f"here {shape([axes[n] for n in places])}, so the last is {len(places) - 1}"
    message = f"there is no axis {index}: {op} counts {counted_axes(op)}, {known}"
    raise ReplayStoppedError(opt_rules.AXIS_OUT_OF_RANGE, part, message)


def _nolocals(step: Step) -> State:
    if found := next((axis for axis in step.before.axes if axis.type in WORKGROUP), None):
        message = f"NOLOCALS comes too late: the kernel already has the {found.type} axis {found}"
        raise ReplayStoppedError(opt_rules.NOLOCALS_AFTER_LOCALS, "op", message)
    return step.before._replace(dont_use_locals=True)


def _swap(step: Step) -> State:
    assert isinstance(step.opt.arg, Swap)
    axes, first = list(step.before.axes), step.axis_places[0]
    refuses_equal_sizes = not step.scheduler.swaps_equal_sizes
    if refuses_equal_sizes and step.opt.arg.other_axis == first:
        message = f"axis {first} cannot be swapped with itself (tinygrad does not check this)"
        raise ReplayStoppedError(opt_rules.SWAP_SAME_AXIS, "swap", message)
    second = _place(step, step.opt.arg.other_axis, "swap")
    step.axis_places = first, second
    for place in step.axis_places:
        if (axis := axes[place]).type != "global":
            message = f"axis {place} is {axis}, of type {axis.type}; SWAP needs two global axes"
            raise ReplayStoppedError(
                opt_rules.SWAP_NOT_GLOBAL, "axis" if place == first else "swap", message
            )
    if refuses_equal_sizes and axes[first].size == axes[second].size:
        if axes[first].size:
            message = (
                f"axes {first} and {second} both have size {axes[first].size}, and morok crashes "
                "on swapping equal sizes (tinygrad allows it)"
            )
            raise ReplayStoppedError(opt_rules.SWAP_EQUAL_SIZE, "swap", message)
        step.skip("swap", "whether the sizes differ", "both are only known at run time")
    axes[first], axes[second] = axes[second], axes[first]
    return step.before._replace(axes=tuple(axes))


_OPERATIONS: dict[str, Callable[[Step], State]] = {
    "TC": tensor_cores.tc,
    "UPCAST": splits.upcast,
    "UNROLL": splits.unroll,
    "LOCAL": splits.local,
    "THREAD": splits.thread,
    "GROUP": splits.group,
    "GROUPTOP": splits.group,
    "NOLOCALS": _nolocals,
    "PADTO": padding.padto,
    "SWAP": _swap,
}
