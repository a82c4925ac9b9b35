"""The six opts that split an axis in two."""

from walklens_core.kernel import opt_rules, rules
from walklens_core.kernel.replay.axes import OUTPUTS, Axis, arranged, figure, shared_width
from walklens_core.kernel.replay.state import ReplayStoppedError, State, Step, undecided
from walklens_core.kernel.replay.targets import DTYPE_BYTES

_UNROLL_MAX = 32
_TINYGRAD_UPCAST_MAX = 16


def upcast(step: Step) -> State:
    advice = " (for a reduction, use UNROLL)" if step.axis.type == "reduce" else ""
    step.require_type(opt_rules.UPCAST_AXIS_TYPE, (*OUTPUTS, "local"), advice)
    amount, target = step.opt.amount, step.kernel.target
    if amount > target.upcast_max:
        message = f"an UPCAST of {amount} is too wide: `{target.id}` allows {target.upcast_max}"
        if amount <= _TINYGRAD_UPCAST_MAX:
            message += f" (tinygrad allows {_TINYGRAD_UPCAST_MAX})"
        raise ReplayStoppedError(opt_rules.UPCAST_TOO_WIDE, "arg", message)
    return _split(step, "upcast", amount)


def unroll(step: Step) -> State:
    amount = step.opt.amount or step.axis.size or 0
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
    return _split(step, "local", step.opt.amount)


def group(step: Step) -> State:
    op = step.opt.op
    if step.before.has_tc:
        message = f"{op} cannot follow TC: a reduction on tensor cores is not grouped"
        raise ReplayStoppedError(opt_rules.GROUP_AFTER_TC, "op", message)
    _require_workgroups(step)
    if step.axis.was_split:
        message = (
            f"{step.axis} is what an earlier split left over, and morok cannot group that "
            "(tinygrad can); group an axis once, before unrolling it"
        )
        raise ReplayStoppedError(opt_rules.GROUP_AXIS_SPLIT, "axis", message)
    _check_shared_memory(step)
    if step.kernel.reduce == "several":
        reason = "with `reduce=several` it may be fed by another, which morok refuses to group"
        step.skip("axis", "which reduction is meant", reason)
    if step.before.dont_use_locals:
        message = f"{op} makes a workgroup after NOLOCALS; morok allows that, tinygrad refuses it"
        step.note(rules.GROUP_AFTER_NOLOCALS, "op", message)
    return _split(step, "group-reduce", step.opt.amount)


def thread(step: Step) -> State:
    target, amount = step.kernel.target, step.opt.amount
    if target.has_local:
        message = f"`{target.id}` has no CPU threads; on a GPU, use LOCAL"
        raise ReplayStoppedError(opt_rules.TARGET_NO_THREADS, "op", message)
    if existing := next((axis for axis in step.before.axes if axis.type == "thread"), None):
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
    step.require_type(opt_rules.THREAD_AXIS_TYPE, OUTPUTS)
    return _split(step, "thread", amount)


def _require_workgroups(step: Step) -> None:
    if not step.kernel.target.has_local:
        message = f"{step.opt.op} needs workgroups, and `{step.kernel.target.id}` has none"
        raise ReplayStoppedError(opt_rules.TARGET_NO_LOCAL, "op", message)


def _check_shared_memory(step: Step) -> None:
    dtype, target, amount = step.kernel.dtype, step.kernel.target, step.opt.amount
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
    if axis.size is None:
        raise undecided("arg", f"whether {amount} divides {axis} is only known at run time")
    if axis.size % amount:
        message = f"{amount} does not divide {axis.size}, the size of axis {step.opt.axis} ({axis})"
        raise ReplayStoppedError(opt_rules.NOT_DIVISIBLE, "arg", message)
    axes = [*step.before.axes, Axis(new_type, amount)]
    axes[step.axis_places[0]] = Axis(axis.type, axis.size // amount, axis.role, was_split=True)
    return step.before._replace(axes=arranged(axes))
