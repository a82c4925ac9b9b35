"""TC: mapping a matmul onto a tensor core."""

from collections.abc import Iterator
from itertools import product
from math import prod

from walklens_core.kernel import opt_rules, rules
from walklens_core.kernel.replay.axes import OUTPUTS, Axis, arranged
from walklens_core.kernel.replay.padding import padded
from walklens_core.kernel.replay.state import Kernel, ReplayStoppedError, State, Step, undecided
from walklens_core.kernel.replay.targets import DTYPE_BYTES, Core

# From this many operations for each byte of its operands, svod pads a matmul as far as PADTO can.
_COMPUTE_BOUND = 64


def tc(step: Step) -> State:
    if not step.before.is_fresh:
        raise ReplayStoppedError(opt_rules.TC_NOT_FIRST, "op", "TC must be the first opt")
    _check_argument(step)
    _check_matmul(step)
    misfits = []
    for places, core in product(_matmul_places(step), _candidate_cores(step)):
        step.axis_places = places
        try:
            return _mapped(step, _padded_to_fit(step, core), core)
        except ReplayStoppedError as misfit:
            misfits.append(misfit)
    raise misfits[0]


def _mapped(step: Step, state: State, core: Core) -> State:
    """The effect of TC on a state whose N, M and K fit the core."""
    shape, use, scheduler = core.shape, step.opt.tensor_core.use_tc, step.scheduler
    axes = list(state.axes)
    for place, side in zip(step.axis_places, shape.sides, strict=True):
        axes[place] = axes[place]._replace(size=(axes[place].size or 0) // side)
    k_left = axes[step.axis_places[-1]].size
    axes += shape.new_axes(use)
    # The instruction's operands are copied to scratch storage on AMX, and after padding.
    if use == 1 and scheduler.tc_adds_scratch_loops:
        if shape.k == 1:
            axes += Axis("loop", k_left), Axis("loop", shape.tile_a)
        if state.padded:
            axes += Axis("loop", k_left), Axis("loop", shape.tile_b)

    if step.opt.axis and not scheduler.tc_axis_picks_matmul_axes:
        message = (
            f"morok ignores the axis of a TC; tinygrad would take {step.opt.axis} to mean another "
            "choice of M, N and K"
        )
        step.note(rules.TC_AXIS_IGNORED, "axis", message)
    reduce_axes = sum(axis.type == "reduce" for axis in axes)
    if step.kernel.reduce == "several" and reduce_axes > 1:
        reason = "with `reduce=several` the replay takes the first that fits"
        step.skip("op", "which reduction is meant", reason)
    if core.is_retired:
        step.skip("op", "the release", "tinygrad 0.12.0 has this core, and 0.14.0 does not")
    is_lost = use == 1 and shape.k > 1 and reduce_axes == 1 and not scheduler.tc_keeps_reduction
    if is_lost:
        message = (
            "morok leaves K out of the reduction that it rebuilds, so the name starts with `E`; "
            "tinygrad keeps the reduction and the `r`"
        )
        step.note(rules.TC_DROPS_REDUCE, "use", message)
    return state._replace(axes=arranged(axes), core=core, lost_reduce=is_lost)


def _check_argument(step: Step) -> None:
    arg = step.opt.tensor_core
    if arg.use_tc not in (1, 2):
        message = f"`use` is {arg.use_tc}; it must be 1 (the instruction) or 2 (only its shape)"
        raise ReplayStoppedError(opt_rules.TC_BAD_ARG, "use", message)
    if arg.opt_level > step.scheduler.tc_opt_max:
        message = f"`opt` is {arg.opt_level}; it must be 0 to {step.scheduler.tc_opt_max}"
        raise ReplayStoppedError(opt_rules.TC_BAD_ARG, "opt", message)
    if arg.tc_select < -1:
        message = f"`tc_sel` is {arg.tc_select}; it must be a core's index, or -1 for any"
        raise ReplayStoppedError(opt_rules.TC_BAD_ARG, "tc_sel", message)


def _check_matmul(step: Step) -> None:
    """Stops unless the kernel is a matmul, and the page says enough about it."""
    kernel, state = step.kernel, step.before
    reductions = _last_first(state, "reduce")
    # A second reduction's axis may stand in for M, as `_matmul_places` explains.
    roles = "n" if _takes_one_of_several(kernel) and len(reductions) > 1 else "mn"
    missing_roles = [role for role in roles if not _last_first(state, role)]
    lack = ""
    if not reductions:
        lack = "there is no reduce axis"
    elif kernel.operator in ("mul", "max", "min"):
        lack = f"the reduction is a `{kernel.operator}`, not a sum"
    elif kernel.has_roles and missing_roles:
        lack = f"no axis longer than 1 has `role={missing_roles[0]}`"
    if lack:
        raise ReplayStoppedError(opt_rules.TC_NO_MATMUL, "op", f"TC needs a matmul, but {lack}")

    if not kernel.has_roles:
        raise undecided("op", "TC needs to know which axes have `role=m` and `role=n`")
    if kernel.dtype is None:
        raise undecided("op", "TC needs `dtype=` to choose a core")
    if kernel.reduce == "several" and not _takes_one_of_several(kernel):
        raise undecided("op", "with `reduce=several` it is not known which reduction TC takes")
    if other := next((axis for axis in kernel.axes if axis.type not in (*OUTPUTS, "reduce")), None):
        raise undecided("op", f"TC is not modelled for a kernel that starts with {other}")


def _takes_one_of_several(kernel: Kernel) -> bool:
    return kernel.reduce == "several" and kernel.scheduler.tc_takes_one_of_several_reductions


def _last_first(state: State, role_or_type: str) -> list[int]:
    places = [n for n, axis in enumerate(state.axes) if (axis.role or axis.type) == role_or_type]
    return places[::-1]


def _matmul_places(step: Step) -> list[tuple[int, ...]]:
    """The places of N, M and K: one triple, or with several reductions, each that may be meant."""
    index = (step.opt.axis or 0) if step.scheduler.tc_axis_picks_matmul_axes else 0
    found, count = [], 0
    for n_places, m_places, k_places in _candidate_places(step):
        count = max(count, len(n_places) * len(m_places) * len(k_places))
        if index < len(n_places) * len(m_places) * len(k_places):
            rest, k = divmod(index, len(k_places))
            n, m = divmod(rest, len(m_places))
            found.append((n_places[n], m_places[m], k_places[k]))
    if not found:
        message = f"TC's axis picks among {count} choices of N, M and K, so the last is {count - 1}"
        raise ReplayStoppedError(opt_rules.AXIS_OUT_OF_RANGE, "axis", message)
    if any(step.before.axes[place].size is None for place in found[0]):
        raise undecided("op", "TC needs to know the sizes of M, N and K")
    return [places for places in found if all(step.before.axes[place].size for place in places)]


def _candidate_places(step: Step) -> Iterator[tuple[list[int], list[int], list[int]]]:
    n_places, m_places, reductions = (
        _last_first(step.before, each) for each in ("n", "m", "reduce")
    )
    if not _takes_one_of_several(step.kernel):
        yield n_places, m_places, reductions
        return
    # tinygrad takes the first reduction, but a page does not say how many axes that has. Before
    # 0.14.0, an axis of a reduction round it may serve as M.
    for later in reversed(range(len(reductions))):
        yield n_places, m_places + reductions[:later], reductions[later:]


def _candidate_cores(step: Step) -> list[Core]:
    """The cores to try, in order: those with the page's dtypes, whatever the sizes."""
    kernel, tc_select = step.kernel, step.opt.tensor_core.tc_select
    cores, id = kernel.target.cores, kernel.target.id
    dtypes = kernel.dtype_in or kernel.dtype, kernel.dtype
    selected = cores if tc_select < 0 else cores[tc_select : tc_select + 1]
    alike = [core for core in selected if (core.dtype_in, core.dtype) == dtypes]
    if alike and not alike[0].is_switched_off:
        return alike if step.scheduler.tc_tries_next_core else alike[:1]
    wanted = f"{dtypes[0]}→{dtypes[1]}"
    if not cores:
        raise ReplayStoppedError(opt_rules.TC_NO_CORE, "op", f"`{id}` has no tensor cores")
    if alike:
        message = f"{wanted} needs TF32; with ALLOW_TF32=1, name a target that ends in `-tf32`"
    elif tc_select < 0:
        known = ", ".join(dict.fromkeys(f"{core.dtype_in}→{core.dtype}" for core in cores))
        message = f"`{id}` has no tensor core for {wanted}, only for {known}"
    elif tc_select < len(cores):
        message = f"core {tc_select} of `{id}` is {cores[tc_select]}, but the page has {wanted}"
    else:
        message = f"`{id}` has no core {tc_select}; its last is {len(cores) - 1}"
    raise ReplayStoppedError(opt_rules.TC_NO_CORE, "tc_sel", message)


def _padded_to_fit(step: Step, core: Core) -> State:
    """The state once N, M and K are multiples of the core's sizes."""
    state, level = step.before, step.opt.tensor_core.opt_level
    has_budget = level == 2 and step.scheduler.tc_opt_2_pads_a_quarter_at_most
    for letter, place, side in zip("NMK", step.axis_places, core.shape.sides, strict=True):
        size = state.axes[place].size or 0
        if size % side == 0:
            continue
        misfit = f"{letter} is {size}, not a multiple of {side} as the core {core} needs"
        if level < 2:
            message = f"{misfit}; `opt=2` allows padding"
            raise ReplayStoppedError(opt_rules.TC_NOT_DIVISIBLE, "opt", message)
        if has_budget and -size % side * 4 > size and not _is_compute_bound(step.before, core):
            message = f"{misfit}, and `opt=2` pads by a quarter at most; `opt=3` pads further"
            raise ReplayStoppedError(opt_rules.TC_PAD_FAILED, "opt", message)
        try:
            state = padded(step, state, place, side)
        except ReplayStoppedError as stopped:
            message = f"{misfit}, and {stopped.note.message}"
            raise ReplayStoppedError(opt_rules.TC_PAD_FAILED, "opt", message) from None
    return state


def _is_compute_bound(state: State, core: Core) -> bool:
    m, n, k = (
        prod(state.axes[place].size or 0 for place in _last_first(state, each))
        for each in ("m", "n", "reduce")
    )
    operand_bytes = DTYPE_BYTES[core.dtype_in] * (m * k + n * k + m * n)
    return 2 * m * n * k >= _COMPUTE_BOUND * operand_bytes > 0
