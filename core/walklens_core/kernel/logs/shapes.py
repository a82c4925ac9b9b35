"""Reading a kernel's axes from the way tinygrad prints them: sizes, coloured by type."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from walklens_core.kernel.replay.axes import AXIS_TYPES, Axis
from walklens_core.kernel.replay.opts import Opt

# 39 is no colour: tmux ends a colour with it.
_COLOURED_WORD = re.compile(r"\x1b\[(?!39)([0-9]{2})m *+([^\x1b]*+)")
_GENERATED_NAME = re.compile(r"[rE](?:_|\Z)")
# An underscore within brackets or between words belongs to a variable, as in `start_pos`.
_PLAIN_SIZE = re.compile(r"_((?:[^_(]++|\([^)]*+\)?|(?<=[a-z]{2})_(?=[a-z]{2}))++)")
_KNOWN_SIZE = re.compile(r"([0-9]{1,18})(?:n[0-9]++)?")

_TYPE_BY_COLOUR = {str(each.colour): name for name, each in AXIS_TYPES.items()}
_TYPE_BY_COLOUR |= {"37": "loop", "90": "loop"}  # Loops that cannot become global.
_WORKGROUP_TYPES = {"LOCAL": "local", "GROUP": "group-reduce", "GROUPTOP": "group-reduce"}
_MOST_TYPINGS = 64


class Shape(NamedTuple):
    """Axes as printed. `types` is None without colours, and a size is None if it is symbolic."""

    sizes: tuple[int | None, ...]
    types: tuple[str, ...] | None

    def axes(self, opts: Sequence[Opt] = ()) -> tuple[Axis, ...] | None:
        """The typed axes, if there were colours.

        After NOLOCALS a global axis is printed in a thread's colour, so the opts matter.
        """
        if self.types is None:
            return None
        types = self.types
        if any(opt.op == "NOLOCALS" for opt in opts) and all(opt.op != "THREAD" for opt in opts):
            types = tuple("global" if each == "thread" else each for each in types)
        return tuple(map(Axis, types, self.sizes))

    def fits(self, axes: Sequence[Axis], opts: Sequence[Opt]) -> bool:
        """Whether these axes, which `opts` made, would be printed so."""
        printed = self.axes(opts)
        if printed is None:
            return tuple(axis.size for axis in axes) == self.sizes
        return tuple(Axis(axis.type, axis.size) for axis in axes) == printed


def shape_in_name(name: str) -> Shape | None:
    """The final axes that a name spells, as in `r_128_16_12`. None for a custom name."""
    words = _COLOURED_WORD.findall(name)
    if name.startswith(("r\x1b", "E\x1b")):
        return _coloured([word for (_, before), word in pairwise(words) if before == "_"])
    if not _GENERATED_NAME.match(name):
        return None
    sizes = tuple(map(_size, _PLAIN_SIZE.findall(name)))
    return Shape(sizes, None if sizes else ())


def shape_in_beam_line(text: str) -> Shape:
    """The axes at the end of a line of a BEAM search, which has spaces between them."""
    if words := _COLOURED_WORD.findall(text):
        return _coloured(words)
    return Shape(tuple(map(_size, text.split())), None)


def _coloured(words: Sequence[tuple[str, str]]) -> Shape:
    sizes = tuple(_size(text) for _, text in words)
    if any(colour not in _TYPE_BY_COLOUR for colour, _ in words):
        return Shape(sizes, None)
    return Shape(sizes, tuple(_TYPE_BY_COLOUR[colour] for colour, _ in words))


def _size(text: str) -> int | None:
    known = _KNOWN_SIZE.fullmatch(text)
    return int(known[1]) or None if known else None


def possible_typings(
    shape: Shape, opts: Sequence[Opt], tc_axes: Sequence[Axis], output_type: str, *, reduces: bool
) -> Iterator[tuple[Axis, ...]]:
    """Each way of typing a shape that has no colours, given the axes that the opts made.

    Types are printed in a fixed order. So all that is open is how many reduce axes are left, and
    which workgroup axes a later opt has used up.
    """
    ops = [opt.op for opt in opts]
    from_tc = [axis.type for axis in tc_axes if axis.size != 1]
    threads = ["thread"] * ops.count("THREAD") + ["warp"] * from_tc.count("warp")
    upcasts = ["upcast"] * (ops.count("UPCAST") + from_tc.count("upcast"))
    unrolls = ["unroll"] * (ops.count("UNROLL") + from_tc.count("unroll"))
    made = [_WORKGROUP_TYPES[op] for op in ops if op in _WORKGROUP_TYPES]
    survivors = (each for count in range(len(made), -1, -1) for each in combinations(made, count))
    for workgroup in dict.fromkeys(islice(survivors, _MOST_TYPINGS)):
        left = len(shape.sizes) - len(threads + upcasts + unrolls) - len(workgroup)
        for reductions in range(left + 1 if reduces else min(left + 1, 1)):
            types = [output_type] * (left - reductions) + threads + list(workgroup) + upcasts
            types += ["reduce"] * reductions + unrolls
            yield tuple(map(Axis, types, shape.sizes))
