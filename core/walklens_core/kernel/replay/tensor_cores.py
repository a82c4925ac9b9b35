"""TC: mapping a matmul onto a tensor core."""

from walklens_core.kernel import opt_rules, rules
from walklens_core.kernel.replay.axes import OUTPUTS, Axis, arranged
from walklens_core.kernel.replay.opts import TensorCore
from walklens_core.kernel.replay.padding import padded
from walklens_core.kernel.replay.state import Kernel, ReplayStoppedError, State, Step, undecided
from walklens_core.kernel.replay.targets import Core


def tc(step: Step) -> State:
    arg = step.opt.tensor_core
    if not step.before.is_fresh:
        raise ReplayStoppedError(opt_rules.TC_NOT_FIRST, "op", "TC must be the first opt")
    _check_argument(arg)
    step.axis_places = _matmul_axes(step.kernel, step.before)
    core = chosen_core(step.kernel, arg.tc_select)
    shape = core.shape
    state = _fitted(step, core)

    axes = list(state.axes)
    for place, side in zip(step.axis_places, shape.sides, strict=True):
        axes[place] = axes[place]._replace(size=(axes[place].size or 0) // side)
    k_left = axes[step.axis_places[2]].size
    axes.append(Axis("warp", shape.warp))
    axes += [Axis("upcast", 2)] * shape.upcasts
    axes += [Axis("unroll", 2)] * shape.unrolls[arg.use_tc - 1]
    # The instruction's operands are copied to scratch storage on AMX, and after padding.
    if arg.use_tc == 1 and shape.k == 1:
        axes += Axis("loop", k_left), Axis("loop", shape.tile_a)
    if arg.use_tc == 1 and state.padded:
        axes += Axis("loop", k_left), Axis("loop", shape.tile_b)

    if step.opt.axis:
        message = (
            f"morok ignores the axis of a TC; tinygrad would take {step.opt.axis} to mean another "
            "choice of M, N and K"
        )
        step.note(rules.TC_AXIS_IGNORED, "axis", message)
    is_lost = arg.use_tc == 1 and shape.k > 1 and sum(each.type == "reduce" for each in axes) == 1
    if is_lost:
        message = (
            "morok leaves K out of the reduction that it rebuilds, so the name starts with `E`; "
            "tinygrad keeps the reduction and the `r`"
        )
        step.note(rules.TC_DROPS_REDUCE, "use", message)
    return state._replace(axes=arranged(axes), has_tc=True, lost_reduce=is_lost)


def chosen_core(kernel: Kernel, tc_select: int) -> Core:
    """The first candidate with the page's dtypes, whatever the sizes."""
    cores, id = kernel.target.cores, kernel.target.id
    dtypes = kernel.dtype_in or kernel.dtype, kernel.dtype
    for core in cores if tc_select < 0 else cores[tc_select : tc_select + 1]:
        if (core.dtype_in, core.dtype) == dtypes:
            return core
    wanted = f"{dtypes[0]}→{dtypes[1]}"
    if not cores:
        raise ReplayStoppedError(opt_rules.TC_NO_CORE, "op", f"`{id}` has no tensor cores")
    if tc_select < 0:
        known = ", ".join(dict.fromkeys(f"{core.dtype_in}→{core.dtype}" for core in cores))
        message = f"`{id}` has no tensor core for {wanted}, only for {known}"
    elif tc_select < len(cores):
        message = f"core {tc_select} of `{id}` is {cores[tc_select]}, but the page has {wanted}"
    else:
        message = f"`{id}` has no core {tc_select}; its last is {len(cores) - 1}"
    if tc_select >= 0 and id.startswith(("cuda-sm8", "amd-cdna4", "apple")):
        message += " (tinygrad's list of cores may differ)"
    raise ReplayStoppedError(opt_rules.TC_NO_CORE, "tc_sel", message)


def _check_argument(arg: TensorCore) -> None:
    if arg.use_tc not in (1, 2):
        message = f"`use` is {arg.use_tc}; it must be 1 (the instruction) or 2 (only its shape)"
        raise ReplayStoppedError(opt_rules.TC_BAD_ARG, "use", message)
    if arg.opt_level > 2:
        message = f"`opt` is {arg.opt_level}; it must be 0, 1 or 2"
        raise ReplayStoppedError(opt_rules.TC_BAD_ARG, "opt", message)
    if arg.tc_select < -1:
        message = f"`tc_sel` is {arg.tc_select}; it must be a core's index, or -1 for any"
        raise ReplayStoppedError(opt_rules.TC_BAD_ARG, "tc_sel", message)


def _matmul_axes(kernel: Kernel, state: State) -> tuple[int, ...]:
    """The places of N, M and K."""
    last = {axis.role or axis.type: place for place, axis in enumerate(state.axes)}
    lack = ""
    if "reduce" not in last:
        lack = "there is no reduce axis"
    elif kernel.operator in ("mul", "max", "min"):
        lack = f"the reduction is a `{kernel.operator}`, not a sum"
    elif kernel.has_roles and (role := next((role for role in "mn" if role not in last), "")):
        lack = f"no axis longer than 1 has `role={role}`"
    if lack:
        raise ReplayStoppedError(opt_rules.TC_NO_MATMUL, "op", f"TC needs a matmul, but {lack}")

    if not kernel.has_roles:
        raise undecided("op", "TC needs to know which axes have `role=m` and `role=n`")
    if kernel.dtype is None:
        raise undecided("op", "TC needs `dtype=` to choose a core")
    if kernel.reduce == "several":
        raise undecided("op", "with `reduce=several` it is not known which reduction TC takes")
    places = last["n"], last["m"], last["reduce"]
    if any(state.axes[place].size is None for place in places):
        raise undecided("op", "TC needs to know the sizes of M, N and K")
    if other := next((axis for axis in kernel.axes if axis.type not in (*OUTPUTS, "reduce")), None):
        raise undecided("op", f"TC is not modelled for a kernel that starts with {other}")
    return places


def _fitted(step: Step, core: Core) -> State:
    """The state once N, M and K are multiples of the core's sizes."""
    state = step.before
    for letter, place, side in zip("NMK", step.axis_places, core.shape.sides, strict=True):
        size = state.axes[place].size or 0
        if size % side == 0:
            continue
        misfit = f"{letter} is {size}, not a multiple of {side} as the core {core} needs"
        if step.opt.tensor_core.opt_level < 2:
            message = f"{misfit}; `opt=2` allows padding{_other_core(step, core)}"
            raise ReplayStoppedError(opt_rules.TC_NOT_DIVISIBLE, "opt", message)
        try:
            state = padded(step, state, place, side)
        except ReplayStoppedError as stopped:
            message = f"{misfit}, and {stopped.note.message}"
            raise ReplayStoppedError(opt_rules.TC_PAD_FAILED, "opt", message) from None
    return state


def _other_core(step: Step, core: Core) -> str:
    alike = sum(other._replace(shape=core.shape) == core for other in step.kernel.target.cores)
    is_open = step.opt.tensor_core.tc_select < 0 and alike > 1
    return " (tinygrad would try the next core with these dtypes)" if is_open else ""
