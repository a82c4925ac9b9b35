"""Kernel pages in short: `g64m R8` for the axes, `UPCAST(0, 4); LOCAL(0, 2)` for the opts."""

import re

from support.fixture import Fixture

AXIS_TYPES = {
    "O": "outer", "L": "loop", "g": "global", "t": "thread", "w": "warp", "l": "local",
    "G": "group-reduce", "u": "upcast", "R": "reduce", "r": "unroll",
}  # fmt: skip


def kernel_page(axes, opts="", **scalars):
    """On `cuda` with `float32` unless `scalars` say otherwise. One that is None is left out."""
    scalars = {"target": "cuda", "dtype": "float32"} | scalars
    lines = ["[kernel-folio]"]
    lines += [f"{key}={value}" for key, value in scalars.items() if value is not None]
    lines += ["", "[kernel-folio.axes]"]
    for axis in axes.split():
        letter, size, role = re.fullmatch(r"(\w)(\d+|\?)([mn]?)", axis).groups()
        lines.append(f"type={AXIS_TYPES[letter]} size={size}" + (f" role={role}" if role else ""))
    lines += ["", "[kernel-folio.opts]", *filter(None, opts.split("; ")), "", ""]
    return Fixture("\n".join(lines), "kernel", exact=True)


def outcome(axes, opts="", **scalars):
    """The name that the replay ends with, if it gets to the end, and then each finding's rule."""
    page = kernel_page(axes, opts, **scalars)
    summary = page.editor.summary()
    return " ".join(([summary["name"]] if summary["ok"] else []) + page.rules())
