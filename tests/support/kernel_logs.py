"""Lines as tinygrad prints them, written briefly: axes as `g128 G16 R12`, opts as on a page."""

import re

from walklens_core.kernel.logs.log import KernelLog
from walklens_core.kernel.logs.reader import read_log
from walklens_core.kernel.replay.axes import AXIS_TYPES
from walklens_core.kernel.syntax.display import read_display

COLOURS = {each.letter: each.colour for each in AXIS_TYPES.values()}


def coloured(text, colour):
    return f"\x1b[{colour}m{text}\x1b[0m"


def without_colours(text):
    """As with NO_COLOR, which still clears to the end of a line."""
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def name(axes):
    prefix = "r" if re.search("[GRr]", axes) else "E"
    sizes = (coloured("_", 90) + coloured(axis[1:], COLOURS[axis[0]]) for axis in axes.split())
    return prefix + "".join(sizes)


def bare_list(opts):
    """As 0.12.0 prints it, or BEAM."""
    written = [read_display(opt).opt.tinygrad() for opt in opts.split("; ")]
    return f"({', '.join(written)}{',' if len(written) == 1 else ''})"


def named_list(axes, opts):
    return f"{without_colours(name(axes)):<25} opts: {bare_list(opts)}"


def launch(axes, time="100.00us", *, count=1, device="METAL", buffers=2, first=True):
    header = f"*** {device:7} {count:4}"
    return (
        f"{coloured(header, 32) if first else header} {name(axes)}    arg {buffers:2} "
        f"mem   0.00 GB tm {time:>11}/     0.10ms (      1 GFLOPS    0|2      GB/s)"
    )


def kernel(axes, opts, time="100.00us", **options):
    """A list and its first launch."""
    return f"{named_list(axes, opts)}\n{launch(axes, time, **options)}"


def beam_line(axes, time=None):
    """The start of a search or, with a time, the end of a round."""
    shape = " ".join(coloured(f"{axis[1:]:>4}", COLOURS[axis[0]]) for axis in axes.split())
    if time is None:
        return f"   0.00s:                from   1 ->   1 actions {shape}"
    return f"\r   1.14s: {time:>14} from  11 ->  11 actions\x1b[K {shape}"


def read(*lines, target=None):
    return KernelLog(read_log("\n".join(lines).encode()), target)


def long_log(launches):
    """A hundred kernels, launched in turn."""
    lines = []
    for count in range(launches):
        axes = f"g{count % 100 + 2} l8 u4 R16"
        if count < 100:
            lines.append(named_list(axes, "UPCAST(0, 4); LOCAL(0, 8)"))
        lines.append(launch(axes, count=count + 1, first=count < 100))
    return "\n".join(lines)
