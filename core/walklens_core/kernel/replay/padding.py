"""PADTO, which TC also uses."""

from walklens_core.kernel import limits, opt_rules, rules
from walklens_core.kernel.replay.axes import REDUCTIONS, Axis
from walklens_core.kernel.replay.state import ReplayStoppedError, State, Step


def padto(step: Step) -> State:
    after = padded(step, step.before, step.axis_places[0], step.opt.amount)
    if after is step.before:
        message = f"this changes nothing: {step.axis} is already a multiple of {step.opt.amount}"
        step.note(rules.NO_EFFECT, "all", message)
    return after


def padded(step: Step, state: State, place: int, amount: int) -> State:
    """`state` with one axis rounded up to a multiple of `amount`; the same object if it is one."""
    axis = state.axes[place]
    if axis.size is None:
        message = f"{axis} cannot be padded: its size is only known at run time"
        raise ReplayStoppedError(opt_rules.PAD_SYMBOLIC, "axis", message)
    if axis.type in ("upcast", "unroll", "thread"):
        message = f"{axis} cannot be padded: it is of type {axis.type}; pad before splitting"
        raise ReplayStoppedError(opt_rules.PAD_AXIS_TYPE, "axis", message)
    if amount == 0:
        raise ReplayStoppedError(opt_rules.AMOUNT_ZERO, "arg", "there is no multiple of 0")
    size = axis.size + -axis.size % amount
    if size == axis.size:
        return state
    if size >= 4 * axis.size:
        message = (
            f"padding {axis} to {size} is too much: it must stay below {4 * axis.size}, "
            "four times the size"
        )
        raise ReplayStoppedError(opt_rules.PAD_TOO_MUCH, "arg", message)
    if size > limits.SIZE:
        message = f"padding {axis} to {size} passes walklens's limit on a size, 2^63 - 1"
        raise ReplayStoppedError(rules.KERNEL_TOO_LARGE, "arg", message)
    if axis.type in REDUCTIONS and step.scheduler.guards_padded_reductions:
        _check_reduction(step, state, axis)
    is_read = axis.type in REDUCTIONS or axis.role or state.padded == "read"
    axes = (*state.axes[:place], axis._replace(size=size), *state.axes[place + 1 :])
    return state._replace(axes=axes, padded="read" if is_read else "other")


def _check_reduction(step: Step, state: State, axis: Axis) -> None:
    operator, pad_safe = step.kernel.operator, step.kernel.pad_safe
    check = f"whether {axis} may be padded"
    if state.core:
        step.skip("axis", check, "TC has rebuilt the reduction")
        return
    if operator == "several":
        step.skip("axis", check, "with `reduce=several` it is not known which reduction is meant")
        return
    if operator not in (None, "add"):
        message = f"{axis} cannot be padded: zeros would change a `{operator}`; only `add` is safe"
        raise ReplayStoppedError(opt_rules.PAD_REDUCE_OP, "axis", message)
    if pad_safe is False:
        message = f"{axis} cannot be padded: the page has `pad_safe=false`"
        raise ReplayStoppedError(opt_rules.PAD_UNSAFE, "axis", message)
    if state.padded == "read":
        message = (
            f"{axis} cannot be padded: an axis that the reduction reads along already is, and "
            "morok counts that padding's less-than as unsafe (tinygrad does not)"
        )
        raise ReplayStoppedError(opt_rules.PAD_AFTER_PAD, "axis", message)
    given = {"`reduce=`": operator, "`pad_safe=`": pad_safe}
    if absent := [key for key, value in given.items() if value is None]:
        step.skip("axis", check, f"the page has no {' and no '.join(absent)}")
    if state.padded:
        reason = "morok refuses it if the reduction reads along the axis that was padded before"
        step.skip("axis", "padding after padding", reason)
