"""Axis types, and the list of axes that opts rewrite."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple


class AxisType(NamedTuple):
    letter: str
    rank: int
    colour: int  # tinygrad's, as an SGR code.
    meaning: str


AXIS_TYPES = {
    "outer": AxisType("O", -2, 32, "a loop round the whole kernel"),
    "loop": AxisType("L", -1, 97, "a serial loop"),
    "global": AxisType("g", 0, 34, "a dimension of the GPU grid"),
    "thread": AxisType("t", 0, 94, "CPU worker threads"),
    "warp": AxisType("w", 1, 96, "the lanes of one tensor-core operation"),
    "local": AxisType("l", 2, 36, "a dimension of the workgroup"),
    "group-reduce": AxisType("G", 2, 91, "a reduction shared by a workgroup"),
    "upcast": AxisType("u", 3, 33, "outputs held side by side in registers"),
    "reduce": AxisType("R", 4, 31, "a reduction loop"),
    "unroll": AxisType("r", 5, 35, "reduction steps written out"),
}
OUTPUTS = ("outer", "loop", "global")
REDUCTIONS = ("group-reduce", "reduce")
WORKGROUP = ("warp", "local", "group-reduce")

SHOWN_AXES = 32


class Axis(NamedTuple):
    """One loop of a kernel.

    `size` is None if only known at run time. `role` is "m", "n" or empty.
    """

    type: str
    size: int | None
    role: str = ""
    was_split: bool = False

    @property
    def written_size(self) -> str:
        return "?" if self.size is None else str(self.size)

    def __str__(self) -> str:
        return AXIS_TYPES[self.type].letter + self.written_size


def arranged(axes: Iterable[Axis]) -> tuple[Axis, ...]:
    """The list as the scheduler keeps it: no axis of size 1, and stably sorted by rank."""
    kept = [axis for axis in axes if axis.size != 1]
    return tuple(sorted(kept, key=lambda axis: AXIS_TYPES[axis.type].rank))


def sizes(axes: Iterable[Axis], types: Sequence[str]) -> list[int | None]:
    return [axis.size for axis in axes if axis.type in types]


def shared_width(axes: Iterable[Axis]) -> int:
    """How many accumulators a workgroup holds, as far as sizes are known."""
    return prod(filter(None, sizes(axes, ("upcast", *WORKGROUP))))


def shape(axes: Sequence[Axis]) -> str:
    """`g128 l8 R32`, for people: a very long list is cut short."""
    more = f" … {len(axes) - SHOWN_AXES} more" if len(axes) > SHOWN_AXES else ""
    return " ".join(map(str, axes[:SHOWN_AXES])) + more if axes else "no axes"


def figure(number: int | None) -> str:
    """A size or a product, for people. A product of absurd sizes is not spelled out."""
    if number is None:
        return "?"
    return str(number) if number.bit_length() <= 64 else f"2^{number.bit_length() - 1} or more"
