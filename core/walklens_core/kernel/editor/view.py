"""The picture of a replay: the axes after each opt."""

from collections.abc import Collection, Iterator

from walklens_core.kernel import limits
from walklens_core.kernel.editor.explanations import changed_places, effect
from walklens_core.kernel.editor.figures import facts, trusted_replay
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.axes import AXIS_TYPES, SHOWN_AXES
from walklens_core.kernel.replay.run import Replay
from walklens_core.kernel.replay.state import State
from walklens_core.kernel.syntax.layout import AXES
from walklens_core.pictures.model import Chart, Chip, Row
from walklens_core.text.spans import Location

_GLOBAL_WITHOUT_LOCALS = 94
_SHOWN_ERRORS = 20


def replay_chart(page: KernelPage) -> Chart:
    replay = trusted_replay(page)
    rows = _step_rows(page, replay) if replay else _error_rows(page)
    return Chart("Kernel replay", tuple(facts(page)), tuple(rows))


def _step_rows(page: KernelPage, replay: Replay) -> Iterator[Row]:
    def place(line: int) -> Location:
        return Location(page.source.path, page.span(line))

    remarks: dict[int, list[str]] = {}
    for finding in page.findings:
        remarks.setdefault(finding.span.line, []).append(finding.rule.id)
    start = next((block.line for block in page.scan.blocks_of(AXES.name)), page.opening.line)
    note = "; ".join(remarks.get(start, ())) if replay.kernel.start.axes else "no axes"
    yield Row("start", note, chips=_chips(replay.kernel.start, ()), target=place(start))
    for line, step in zip(page.opt_lines, replay.steps, strict=False):
        chips = _chips(step.after or step.before, changed_places(step))
        row = Row(str(step.opt), chips=chips, target=place(line))
        if step.after:
            yield row._replace(note="; ".join([effect(step), *remarks.get(line, ())]))
        elif step.is_illegal:
            yield row._replace(fault=f"{step.notes[0].rule.id}: {step.notes[0].message}")
        else:
            yield row._replace(chips=(), note=step.notes[0].message)
    for line in page.opt_lines[len(replay.steps) : limits.OPTS]:
        yield Row(str(page.written(line).opt), "not reached", target=place(line))


def _error_rows(page: KernelPage) -> Iterator[Row]:
    errors = [finding for finding in page.findings if finding.severity == "error"]
    for error in sorted(errors, key=lambda error: error.span)[:_SHOWN_ERRORS]:
        place, fault = Location(page.source.path, error.span), f"{error.rule.id}: {error.message}"
        yield Row(f"line {error.span.line + 1}", fault=fault, target=place)


def _chips(state: State, marked: Collection[int]) -> tuple[Chip, ...]:
    chips = []
    for place, axis in enumerate(state.axes[:SHOWN_AXES]):
        colour = AXIS_TYPES[axis.type].colour
        if axis.type == "global" and state.dont_use_locals:
            colour = _GLOBAL_WITHOUT_LOCALS
        chips.append(Chip(str(axis), colour, place in marked))
    if len(state.axes) > SHOWN_AXES:
        chips.append(Chip(f"{len(state.axes) - SHOWN_AXES} more"))
    return tuple(chips)
