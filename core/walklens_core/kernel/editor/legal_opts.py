"""The opts that could come next. Sizes are never factored: the amounts tried are bounded."""

from collections.abc import Iterable, Iterator
from itertools import product

from walklens_core.kernel import rules
from walklens_core.kernel.replay.opts import SPLITS, Int, Opt, Swap, TensorCore
from walklens_core.kernel.replay.run import apply, counted_places
from walklens_core.kernel.replay.state import Kernel, State, Step

_LARGEST_TRIED = 1024
_AXES_OFFERED = 16
_PADDINGS = (32, 16, 8, 4, 2, 64, 128, 256)
_ORDER = ("TC", *SPLITS, "PADTO", "SWAP", "NOLOCALS")


def useful(kernel: Kernel, state: State, opts: Iterable[Opt]) -> Iterator[Step]:
    """Those of `opts` that are legal on `state`, and whose effect is known and is not nothing."""
    for opt in opts:
        step = apply(kernel, state, opt)
        if step.after and all(note.rule is not rules.NO_EFFECT for note in step.notes):
            yield step


def next_steps(
    kernel: Kernel, state: State, op: str | None = None, axis: int | None = None
) -> Iterator[Step]:
    """Useful opts, of one operation and on one axis if those are given."""
    for each in [op] if op else _ORDER:
        yield from useful(kernel, state, _candidates(kernel, state, each, axis))


def divisors_near(size: int, amount: int) -> list[int]:
    """Divisors of `size` above 1 that are small, large or close to `amount`; the nearest first."""
    small = _small_divisors(size)
    close = range(max(2, amount - _LARGEST_TRIED), amount + _LARGEST_TRIED)
    found = {size, *small, *(size // n for n in small), *(n for n in close if size % n == 0)}
    return sorted(found - {1}, key=lambda divisor: (abs(divisor - amount), divisor))


def _small_divisors(size: int) -> list[int]:
    return [n for n in range(2, min(size, _LARGEST_TRIED) + 1) if size % n == 0]


def _candidates(kernel: Kernel, state: State, op: str, axis: int | None) -> Iterator[Opt]:
    if op == "TC":
        selections = range(-1, len(kernel.target.cores))
        for select, level, use in product(selections, (2, 0), (1, 2)):
            yield Opt(op, axis, TensorCore(select, level, use))
        return
    if op == "NOLOCALS":
        if not state.dont_use_locals:
            yield Opt(op, axis, Int(0))
        return
    places = counted_places(op, state.axes)
    offered = range(min(len(places), _AXES_OFFERED))
    for index in offered if axis is None else range(len(places))[axis : axis + 1]:
        if op == "SWAP":
            yield from (Opt(op, index, Swap(n)) for n in offered if n > index or axis is not None)
        elif op == "PADTO":
            yield from (Opt(op, index, Int(amount)) for amount in _PADDINGS)
        elif size := state.axes[places[index]].size:
            powers_of_two_first = sorted(_small_divisors(size), key=lambda n: n.bit_count() > 1)
            yield from (Opt(op, index, Int(amount)) for amount in powers_of_two_first)
