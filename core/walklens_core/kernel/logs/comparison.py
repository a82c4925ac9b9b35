"""`walklens diff` of two logs: which kernels are the same work, and what changed for them."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from walklens_core.kernel import limits
from walklens_core.kernel.logs import views
from walklens_core.kernel.logs.log import HOW_TO_MAKE_A_LOG, KernelLog, LogEntry, unknown_target
from walklens_core.kernel.logs.reader import read_log_file
from walklens_core.kernel.logs.start import without_roles
from walklens_core.language.comparison import Comparison, Difference, NotComparableError, Sides
from walklens_core.pictures.model import Chart, Row
from walklens_core.project.project import Project
from walklens_core.text.wording import counted, shortened

# Two runs of one kernel never take quite the same time.
_NOISE = 0.05

Pair = tuple[LogEntry | None, LogEntry | None]


def compare_logs(project: Project, sides: Sides) -> Comparison | None:
    stamps = [project.files.stamp(path) for path in (sides.old, sides.new)]
    if not all(stamp and not stamp.is_folder for stamp in stamps):
        return None
    if problem := unknown_target(sides.target):
        raise NotComparableError(problem)
    try:
        old, new = (
            KernelLog(read_log_file(project, path), sides.target) for path in (sides.old, sides.new)
        )
    except OSError as error:
        raise NotComparableError(error.strerror or str(error)) from None
    if not old.kernels and not new.kernels:
        return None
    if not old.kernels or not new.kernels:
        empty = "second" if old.kernels else "first"
        raise NotComparableError(f"the {empty} has no kernel; {HOW_TO_MAKE_A_LOG}")

    pairs = list(_pairs(old, new))
    changed = sorted(filter(_differs, pairs), key=lambda pair: -abs(_seconds_gained(pair)))
    summary = f"{len(changed):,} of {counted(len(pairs), 'kernel')} changed"
    totals = [sum(each.logged.seconds or 0 for each in log.kernels) for log in (old, new)]
    facts = ("kernels", summary), ("time in all", " → ".join(map(views.written_time, totals)))
    rows = tuple(row for pair in changed[: limits.TABLE_ROWS] for row in _rows(*pair))
    title = "Kernels that changed, the largest change in time first"
    chart = Chart(title, facts, rows, columns=("each call", "calls"))
    return Comparison([_difference(*pair) for pair in changed], [chart] if rows else [], summary)


def _likeliest_start(entry: LogEntry) -> object:
    return without_roles(entry.start.replay.kernel.axes) if entry.start else entry.name


# From the surest to the loosest. Two logs may guess one kernel's start differently, hence the last.
_LIKENESSES: tuple[Callable[[LogEntry], Iterable[object]], ...] = (
    lambda entry: [(entry.name, entry.opts, entry.logged.buffers, _likeliest_start(entry))],
    lambda entry: [(entry.logged.buffers, _likeliest_start(entry))],
    lambda entry: [_likeliest_start(entry)],
    lambda entry: entry.start.possible if entry.start else [],
)


def _same_name(entry: LogEntry) -> Iterable[object]:
    return [(entry.name, entry.logged.buffers)]


def _pairs(old: KernelLog, new: KernelLog) -> Iterator[Pair]:
    """Each kernel with its counterpart, if it has one.

    Kernels that are alike pair up in the order of their first launches.
    """
    old_left, new_left = dict.fromkeys(old.in_launch_order), dict.fromkeys(new.in_launch_order)
    # Below DEBUG=3 a log has no opts, and so no starts to go by.
    both_have_lists = old.reader.has_lists and new.reader.has_lists
    for likeness in _LIKENESSES if both_have_lists else (*_LIKENESSES, _same_name):
        waiting: dict[object, deque[LogEntry]] = defaultdict(deque)
        for entry in old_left:
            for key in likeness(entry):
                waiting[key].append(entry)
        for entry in list(new_left):
            for alike in (waiting[key] for key in likeness(entry)):
                while alike and alike[0] not in old_left:
                    alike.popleft()
                if alike:
                    yield alike[0], entry
                    del old_left[alike[0]], new_left[entry]
                    break
    yield from ((entry, None) for entry in old_left)
    yield from ((None, entry) for entry in new_left)


def _seconds_per_call(entry: LogEntry) -> float | None:
    return entry.logged.seconds and entry.logged.seconds / entry.logged.calls


def _slowdown(old: LogEntry, new: LogEntry) -> float:
    """By what fraction a call got slower; 0 if that is noise, or not known."""
    before, after = _seconds_per_call(old), _seconds_per_call(new)
    change = after / before - 1 if before and after is not None else 0
    return change if abs(change) > _NOISE else 0


def _opts_changed(old: LogEntry, new: LogEntry) -> bool:
    return old.opts is not None and new.opts is not None and old.opts != new.opts


def _differs(pair: Pair) -> bool:
    old, new = pair
    if old is None or new is None:
        return True
    calls_changed = old.logged.calls != new.logged.calls
    return _opts_changed(old, new) or calls_changed or bool(_slowdown(old, new))


def _seconds_gained(pair: Pair) -> float:
    before, after = ((entry and entry.logged.seconds) or 0 for entry in pair)
    return before - after


def _better_known(old: LogEntry | None, new: LogEntry | None) -> LogEntry:
    """The side whose starting axes to give for both."""
    entries = [entry for entry in (new, old) if entry]
    return max(
        entries, key=lambda entry: (bool(entry.start and entry.start.is_exact), bool(entry.start))
    )


def _difference(old: LogEntry | None, new: LogEntry | None) -> Difference:
    change: Literal["changed", "added", "removed"] = "changed"
    if old is None or new is None:
        change = "removed" if old else "added"
    slowdown = _slowdown(old, new) if old and new else 0
    members = {
        "start_axes": views.start_array(_better_known(old, new)),
        "opts_changed": bool(old and new and _opts_changed(old, new)),
        "time_changed": bool(slowdown),
        "old": old and views.kernel_object(old),
        "new": new and views.kernel_object(new),
    }
    return Difference(
        (new or _better_known(old, new)).label, "kernel", change, slowdown > 0, members
    )


def _rows(old: LogEntry | None, new: LogEntry | None) -> Iterator[Row]:
    changes = ["removed" if old else "added"]
    if old and new:
        changes = ["opts changed"] if _opts_changed(old, new) else []
        if slowdown := _slowdown(old, new):
            changes.append(f"{slowdown:+.0%} time")
        if old.logged.calls != new.logged.calls:
            changes.append("calls changed")
    yield Row(views.written_start(_better_known(old, new)), ", ".join(changes))
    for side, entry in ("old", old), ("new", new):
        if entry:
            cells = views.written_time(_seconds_per_call(entry)), f"{entry.logged.calls:,}"
            label = f"{side} {shortened(entry.label)}"
            yield Row(label, views.written_opts(entry.opts), depth=1, cells=cells)
