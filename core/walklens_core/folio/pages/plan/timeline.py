"""Walks as a picture: a row for each walk, and one under it for each pass of a fused walk."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from walklens_core.folio.pages.plan.context import PlanContext, walk_headline, walk_shape
from walklens_core.folio.pages.plan.model import PlannedWalk
from walklens_core.folio.pages.plan.timings import Measured
from walklens_core.folio.runs.feed import option_facts
from walklens_core.pictures.model import Bar, BarStyle, Chart, Row, legend_of
from walklens_core.text.spans import FILE_START, Location
from walklens_core.text.wording import duration, shortened

MOST_ROWS = 500
LEGEND: dict[BarStyle, str] = {
    "striped": "barrier",
    "solid": "fusable walk",
    "light": "single step",
    "empty": "not measured",
    "fault": "failed",
}


def capped(rows: Iterable[Row]) -> tuple[Row, ...]:
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        kept[-1] = Row("…", f"only the first {MOST_ROWS} rows are drawn")
    return tuple(kept)


def timeline(context: PlanContext) -> Chart:
    timings = context.timings
    facts = [("plan", context.headline())]
    if timings.walks:
        facts.append(("measured", f"{duration(timings.total)} in walks, by {timings.source_name}"))
    elif context.plan.walk_count:
        facts.append(("not measured", timings.why_not().replace("`", "")))
    title = f"Walks of stage {shortened(context.page.stage) or '?'}"
    if context.run.recorded:
        facts += option_facts(context.run.recorded)
    walks = list(islice(context.plan.walks(), MOST_ROWS + 1))
    return _chart(context, title, facts, walks, timings.earlier_steps)


def walk_chart(context: PlanContext, walk: PlannedWalk) -> Chart:
    time = context.timings.label(walk.number)
    if walk.number not in context.timings.walks:
        time += ": " + context.timings.why_not(walk.number).replace("`", "")
    return _chart(context, walk_headline(walk), [("time", time)], [walk], {})


def _chart(
    context: PlanContext,
    title: str,
    facts: list[tuple[str, str]],
    walks: Sequence[PlannedWalk],
    earlier: Mapping[str, int],
) -> Chart:
    measured = context.timings.walks
    times = [measured[walk.number].nanos for walk in walks if walk.number in measured]
    total = sum(times) + sum(earlier.values())

    def width(walk: PlannedWalk) -> float:
        if not total:
            return len(walk.lines)
        # A walk with no time gets an outline of a fixed size, so that it does not read as zero.
        return measured[walk.number].nanos if walk.number in measured else total / 10

    rows = capped(_rows(context, walks, earlier if total else {}, width, is_timed=total > 0))
    is_to_scale = total and len(times) == len(walks)
    axis = ("0", duration(total)) if is_to_scale else ("first", "last")
    return Chart(title, tuple(facts), rows, axis if rows else None, legend_of(rows, LEGEND))


def _rows(
    context: PlanContext,
    walks: Sequence[PlannedWalk],
    earlier: Mapping[str, int],
    width: Callable[[PlannedWalk], float],
    *,
    is_timed: bool,
) -> Iterator[Row]:
    whole, done = sum(map(width, walks)) + sum(earlier.values()), 0.0
    for step, nanos in earlier.items():
        start, done = done / whole, done + nanos
        dump = context.run.dump("s1" if step == "parse" else context.stage, step)
        target = Location(dump.path, FILE_START) if dump else None
        yield Row(step, duration(nanos), (Bar(start, done / whole, "light"),), target=target)
    for walk in walks:
        start, done = done / whole, done + width(walk)
        measured = context.timings.walks.get(walk.number)
        style: BarStyle = "striped" if walk.lead.is_barrier else "solid"
        bar = Bar(start, done / whole, "empty" if is_timed and not measured else style)
        is_fused = len(walk.lines) > 1
        label, notes = f"walk {walk.number}", [walk_shape(walk)]
        if not is_fused:
            label += f": {shortened(walk.lead.name)}"
        if context.timings.walks:
            notes.append(context.timings.label(walk.number))
        row = Row(label, ", ".join(notes), (bar,), target=context.location(walk.lines[0]))
        if is_fused:
            yield row
            yield from _member_rows(context, walk, bar, measured if is_timed else None)
        else:
            yield _with_fault(context, row, walk, walk.lines[0])


def _member_rows(
    context: PlanContext, walk: PlannedWalk, track: Bar, measured: Measured | None
) -> Iterator[Row]:
    steps = measured.steps if measured else dict.fromkeys(walk.lines, 1)
    whole = max(sum(steps.values()), measured.nanos if measured else 0, 1)
    scale, at = (track.end - track.start) / whole, track.start
    for name, line in zip(walk.names, walk.lines, strict=True):
        bars, note = [], "not measured" if measured else ""
        if line in steps and track.style != "empty":
            bars.append(Bar(at, at := min(at + steps[line] * scale, track.end), "light"))
            note = f"own step {duration(steps[line])}" if measured else ""
        row = Row(shortened(name), note, tuple(bars), depth=1, target=context.location(line))
        yield _with_fault(context, row, walk, line)


def _with_fault(context: PlanContext, row: Row, walk: PlannedWalk, line: int) -> Row:
    if line in context.page.scan.problems:
        return row._replace(fault="the record cannot be read")
    if context.plan.description(line).is_mandatory_yet_fusable:
        return row._replace(fault="mandatory, yet fusable")
    written = context.plan.record(line).walk
    return row if written == walk.number else row._replace(fault=f"written as walk {written}")
