"""A log as people and scripts see it: the table of its kernels, their pages, and JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from walklens_core.kernel import limits
from walklens_core.kernel.logs.beam import beam_rounds
from walklens_core.kernel.logs.log import HOW_TO_MAKE_A_LOG, KernelLog, LogEntry
from walklens_core.kernel.logs.reader import LogReader
from walklens_core.kernel.replay.axes import AXIS_TYPES, SHOWN_AXES, Axis, figure, shape
from walklens_core.kernel.replay.launch import Extents, Launch, launch
from walklens_core.kernel.replay.opts import Opt
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.replay.state import Kernel, State
from walklens_core.kernel.syntax.layout import AXES, LAYOUT, OPTS
from walklens_core.pictures.model import Chart, Chip, Note, OpenView, Row, View
from walklens_core.text.wording import counted, duration, listed, shortened, visible

_PAGE_VIEW = "kernel-log:"
_HEADER = "kernel-folio"


def log_views(reader: LogReader, name: str) -> list[View]:
    """For an editor: the table, or the page that one of its rows opens."""
    log = KernelLog(reader)
    if not name.startswith(_PAGE_VIEW):
        return [table(log)]
    entry = log.named(name.removeprefix(_PAGE_VIEW))
    return [Note(entry.label, page_text(entry), "folio")] if entry else []


def unreadable_log(error: OSError) -> Chart:
    return Chart("The log cannot be read", (("why", error.strerror or str(error)),))


def table(log: KernelLog) -> Chart:
    if not log.kernels:
        return Chart(
            "No kernel in this text", (("to get one", HOW_TO_MAKE_A_LOG.replace("`", "")),)
        )
    shown = log.kernels[: limits.TABLE_ROWS]
    rows = tuple(
        row for entry in shown for row in (_kernel_row(entry), *_beam_rows(entry, depth=1))
    )
    columns = "time", "calls", "grid", "block"
    return Chart("Kernels, slowest first", tuple(_facts(log, shown)), rows, columns=columns)


def beam_chart(entry: LogEntry) -> Chart:
    return Chart("BEAM search", rows=tuple(_beam_rows(entry, depth=0)), columns=("time",))


def written_time(seconds: float | None) -> str:
    return "?" if seconds is None else duration(round(seconds * 1e9))


def written_opts(opts: Iterable[Opt] | None) -> str:
    if opts is None:
        return "unknown opts"
    return shortened(" ".join(map(str, opts)), 400) or "no opts"


def written_start(entry: LogEntry) -> str:
    if entry.start is None:
        return "unknown axes"
    axes = shape(entry.start.replay.kernel.axes)
    return axes if entry.start.is_exact else f"{axes} (a guess)"


def _facts(log: KernelLog, shown: Sequence[LogEntry]) -> Iterator[tuple[str, str]]:
    launches = sum(entry.logged.calls for entry in log.kernels)
    total = written_time(sum(entry.logged.seconds or 0 for entry in log.kernels))
    kernels = counted(len(log.kernels), "kernel")
    yield "in all", f"{kernels}, {counted(launches, 'launch', 'launches')}, {total}"
    if len(shown) < len(log.kernels):
        yield "shown", f"the slowest {len(shown):,}; --format json has them all"
    targets = listed(list(dict.fromkeys(entry.target for entry in shown)))
    yield "target", targets if log.given_target else f"{targets}, going by the log"
    if any(entry.logged.shape and entry.logged.shape.types is None for entry in shown):
        yield "axis types", "worked out from the opts where the log has no colours; ? is unsure"
    if batches := log.reader.batched_launches:
        time = written_time(log.reader.batched_seconds)
        hidden = f"{counted(batches, 'batch', 'batches')}, {time}"
        yield "not counted", f"{hidden}, that TinyJit ran as one; JIT=2 times each kernel"


def _kernel_row(entry: LogEntry) -> Row:
    figures = _launch(entry)
    grid = _extents(figures.grid, figures.workgroups) if figures else "?"
    block = _extents(figures.block, figures.workgroup_threads) if figures else "?"
    note = "" if entry.opts is None else written_opts(entry.opts)
    return Row(
        shortened(entry.label),
        f"{note} from {written_start(entry)}" if entry.start else note,
        chips=_chips(_final_axes(entry) or ()),
        fault=f"not replayed: {entry.problem}" if entry.problem else "",
        target=None if entry.opts is None else OpenView(_PAGE_VIEW + entry.label),
        cells=(written_time(entry.logged.seconds), f"{entry.logged.calls:,}", grid, block),
    )


def _beam_rows(entry: LogEntry, depth: int) -> Iterator[Row]:
    before = None
    for number, round in enumerate(beam_rounds(entry), 1):
        note = "no opt was faster"
        if round.has_gained:
            adds_one = round.opts and round.opts[:-1] == (before.opts if before else ())
            note = written_opts(round.opts[-1:] if round.opts and adds_one else round.opts)
            if before and before.seconds:
                note += f", {round.seconds / before.seconds - 1:+.0%} time"
        chips = _chips((axis.type, axis.size) for axis in round.axes or ())
        cells = (written_time(round.seconds),)
        yield Row(f"BEAM round {number}", note, chips=chips, depth=depth, cells=cells)
        before = round


def _launch(entry: LogEntry) -> Launch | None:
    axes = _final_axes(entry)
    if axes is None or entry.axes is None or any(type is None for type, _ in axes):
        return None
    return launch(Kernel(TINYGRAD.targets[entry.target]), State(entry.axes, reduces=False))


def _extents(extents: Extents | None, product: int | None) -> str:
    if extents is None:
        return f"{figure(product)} in all"
    sizes = list(extents)
    while len(sizes) > 1 and sizes[-1] == 1:
        sizes.pop()
    return "×".join(map(figure, sizes))


def _final_axes(entry: LogEntry) -> list[tuple[str | None, int | None]] | None:
    """Each type and size. A type is None where a log without colours leaves it open."""
    printed = entry.logged.shape
    if printed is None:
        return None
    if entry.start:
        return list(zip(entry.start.final_types, printed.sizes, strict=True))
    if entry.axes is None:
        return [(None, size) for size in printed.sizes]
    return [(axis.type, axis.size) for axis in entry.axes]


def _chips(axes: Iterable[tuple[str | None, int | None]]) -> tuple[Chip, ...]:
    chips = [
        Chip(str(Axis(type, size)), AXIS_TYPES[type].colour) if type else Chip(f"?{figure(size)}")
        for type, size in axes
    ]
    return tuple(chips[:SHOWN_AXES])


def kernel_object(entry: LogEntry) -> dict[str, object]:
    """The JSON of one kernel. What is not known is null."""
    axes, figures = _final_axes(entry), _launch(entry)
    rounds = [
        {"seconds": round(each.seconds, 9), "opts": opts_array(each.opts)}
        for each in beam_rounds(entry)
    ]
    return {
        "name": entry.name,
        "label": entry.label,
        "calls": entry.logged.calls,
        "seconds": entry.logged.seconds and round(entry.logged.seconds, 9),
        "opts": opts_array(entry.opts),
        "axes": None if axes is None else [[type, size or "?"] for type, size in axes],
        "start_axes": start_array(entry),
        "start_is_exact": bool(entry.start and entry.start.is_exact),
        "target": entry.target,
        "grid": figures and figures.grid,
        "block": figures and figures.block,
        "beam": rounds or None,
        "problem": entry.problem,
    }


def opts_array(opts: Iterable[Opt] | None) -> list[str] | None:
    return None if opts is None else [str(opt) for opt in opts]


def start_array(entry: LogEntry) -> list[list[object]] | None:
    if entry.start is None:
        return None
    return [[axis.type, axis.size or "?"] for axis in entry.start.replay.kernel.axes]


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
