"""The kernel page for a logged kernel, ready to edit."""

from collections.abc import Mapping

from walklens_core.kernel.logs.log import LogEntry
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.syntax.layout import AXES, LAYOUT, OPTS
from walklens_core.text.wording import visible

_HEADER = "kernel-folio"


def page_text(entry: LogEntry, given_scalars: Mapping[str, str] = {}) -> str:
    """A page that `fmt` would not change.

    With no known start, the axes are left for the user. TC gets the dtypes of its core.
    """
    scalars = {"name": visible(entry.name), "scheduler": TINYGRAD.id, "target": entry.target}
    axes = []
    if entry.start:
        kernel = entry.start.replay.kernel
        declared = {"dtype": kernel.dtype, "dtype_in": kernel.dtype_in, "reduce": kernel.reduce}
        scalars |= {key: value for key, value in declared.items() if value}
        if not entry.start.is_exact:
            scalars["axes_guessed"] = "true"
        assert AXES.grammar is not None
        axes = [AXES.grammar.write(axis) for axis in kernel.axes]
    scalars |= given_scalars
    lines = [f"[{_HEADER}]", *(f"{key}={scalars[key]}" for key in LAYOUT.scalars if key in scalars)]
    lines += ["", LAYOUT.section_line(_HEADER, AXES), *axes]
    lines += ["", LAYOUT.section_line(_HEADER, OPTS), *map(str, entry.opts or ())]
    return "\n".join([*lines, "", ""])
