"""The six opts that split an axis in two."""

from walklens_core.kernel import opt_rules, rules
from walklens_core.kernel.replay.axes import Axis, arranged, figure, shared_width
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.replay.state import ReplayStoppedError, State, Step, undecided
from walklens_core.kernel.replay.targets import DTYPE_BYTES

_UNROLL_MAX = 32


def upcast(step: Step) -> State:
    advice = " (for a reduction, use UNROLL)" if step.axis.type == "reduce" else ""
    step.require_type(opt_rules.UPCAST_AXIS_TYPE, step.scheduler.upcast_types, advice)
    amount, target = _amount(step), step.kernel.target
    if amount > target.upcast_max:
        message = f"an UPCAST of {amount} is too wide: `{target.id}` allows {target.upcast_max}"
        if amount <= (most := TINYGRAD.targets[target.id].upcast_max):
            message += f" (tinygrad allows {most})"
        raise ReplayStoppedError(opt_rules.UPCAST_TOO_WIDE, "arg", message)
    return _split(step, "upcast", amount)


def unroll(step: Step) -> State:
    amount = _amount(step)
    if amount > _UNROLL_MAX:
        message = f"an UNROLL of {amount} is too wide: the most is {_UNROLL_MAX}"
        if not step.opt.amount:
            message = f"0 means all of {step.axis}, and {message}"
        raise ReplayStoppedError(opt_rules.UNROLL_TOO_WIDE, "arg", message)
    return _split(step, "unroll", amount)


def local(step: Step) -> State:
    _require_workgroups(step)
    if step.before.dont_use_locals:
        raise ReplayStoppedError(
            opt_rules.LOCAL_AFTER_NOLOCALS, "op", "an earlier NOLOCALS forbids LOCAL"
        )
    advice = " (for a reduction, use GROUP)" if step.axis.type == "reduce" else ""
    step.require_type(opt_rules.LOCAL_AXIS_TYPE, ("global", "loop"), advice)
    return _split(step, "local", _amount(step))


def group(step: Step) -> State:
    op = step.opt.op
    if step.before.core:
        message = f"{op} cannot follow TC: a reduction on tensor cores is not grouped"
        raise ReplayStoppedError(opt_rules.GROUP_AFTER_TC, "op", message)
    _require_workgroups(step)
    if step.before.dont_use_locals and not step.scheduler.groups_after_nolocals:
        message = f"an earlier NOLOCALS forbids {op}"
        raise ReplayStoppedError(opt_rules.LOCAL_AFTER_NOLOCALS, "op", message)
    if step.axis.was_split and not step.scheduler.groups_split_axes:
        message = (
            f"{step.axis} is what an earlier split left over, and {step.scheduler.id} cannot "
            "group that (tinygrad can); group an axis once, before unrolling it"
        )
        raise ReplayStoppedError(opt_rules.GROUP_AXIS_SPLIT, "axis", message)
    _check_shared_memory(step)
    if step.kernel.reduce == "several":
        reason = "with `reduce=several` it may be nested with another, and so not be grouped"
        step.skip("axis", "which reduction is meant", reason)
    if step.before.dont_use_locals:
        message = f"{op} makes a workgroup after NOLOCALS; tinygrad refuses that"
        step.note(rules.GROUP_AFTER_NOLOCALS, "op", message)
    return _split(step, "group-reduce", _amount(step))


def thread(step: Step) -> State:
    target, amount = step.kernel.target, _amount(step)
    if target.has_local:
        message = f"`{target.id}` has no CPU threads; on a GPU, use LOCAL"
        raise ReplayStoppedError(opt_rules.TARGET_NO_THREADS, "op", message)
    if existing := next((axis for axis in step.before.axes if axis.type == "thread"), None):
        if not step.scheduler.ignores_second_thread:
            message = f"a kernel has one thread axis, and there is already {existing}"
            raise ReplayStoppedError(opt_rules.THREAD_TWICE, "op", message)
        message = f"this changes nothing, as there is already {existing} (tinygrad refuses it)"
        step.note(rules.NO_EFFECT, "all", message)
        return step.before
    if not step.kernel.global_max:
        step.skip("arg", "the thread limit", "the page has no `cores=`")
    elif amount > (most := step.kernel.global_max[0]):
        limit = f"the page has `cores={most}`"
        if target.global_max:
            limit = f"`{target.id}` allows {most}"
        raise ReplayStoppedError(
            opt_rules.THREAD_TOO_MANY, "arg", f"{amount} threads are too many: {limit}"
        )
    step.require_type(opt_rules.THREAD_AXIS_TYPE, step.scheduler.thread_types)
    return _split(step, "thread", amount)


def _amount(step: Step) -> int:
    """The opt's amount, with the axis's size for a 0 that stands for it."""
    if step.opt.amount or not (step.opt.op == "UNROLL" or step.scheduler.zero_is_whole_axis):
        return step.opt.amount
    if step.axis.size is None:
        raise undecided("arg", f"0 means all of {step.axis}, whose size is only known at run time")
    return step.axis.size


def _require_workgroups(step: Step) -> None:
    if not step.kernel.target.has_local:
        message = f"{step.opt.op} needs workgroups, and `{step.kernel.target.id}` has none"
        raise ReplayStoppedError(opt_rules.TARGET_NO_LOCAL, "op", message)


def _check_shared_memory(step: Step) -> None:
    dtype, target, amount = step.kernel.dtype, step.kernel.target, _amount(step)
    if dtype is None:
        step.skip("arg", "shared memory", "the page has no `dtype=`")
        return
    width = shared_width(step.before.axes)
    if (needed := amount * width * DTYPE_BYTES[dtype]) > target.shared_max:
        message = (
            f"this needs {figure(needed)} bytes of shared memory ({amount} × {figure(width)} "
            f"accumulators × {DTYPE_BYTES[dtype]} bytes); `{target.id}` has {target.shared_max}"
        )
        raise ReplayStoppedError(opt_rules.GROUP_SHARED_LIMIT, "arg", message)


def _split(step: Step, new_type: str, amount: int) -> State:
    axis = step.axis
    if amount == 0:
        message = (
            f"morok refuses an amount of 0 for {step.opt.op}; tinygrad reads it as all of {axis}"
        )
        raise ReplayStoppedError(opt_rules.AMOUNT_ZERO, "arg", message)
    if amount == 1:
        raise undecided("arg", "neither compiler provides for a split by 1, and tinygrad hangs")
    is_grouped = any(each.type == "group-reduce" for each in step.before.axes)
    if is_grouped and step.kernel.dtype and step.scheduler.checks_shared_memory_in_every_split:
        _check_shared_memory(step)
    if axis.size is None:
        if not step.scheduler.splits_symbolic_sizes:
            raise undecided("arg", f"whether {amount} divides {axis} is only known at run time")
        step.skip("arg", f"whether {amount} divides {axis}", "the page does not have its formula")
    elif axis.size % amount:
        message = f"{amount} does not divide {axis.size}, the size of axis {step.opt.axis} ({axis})"
        raise ReplayStoppedError(opt_rules.NOT_DIVISIBLE, "arg", message)
    size_left = None if axis.size is None else axis.size // amount
    axes = [*step.before.axes, Axis(new_type, amount)]
    axes[step.axis_places[0]] = Axis(axis.type, size_left, axis.role, was_split=True)
    return step.before._replace(axes=arranged(axes))
