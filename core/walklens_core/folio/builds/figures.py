"""The tables of a summary. Each row says which runs stand behind it, for a report to link to."""

import os
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from walklens_core.folio.builds.digest import RANKED, Plan, RunDigest, Unreadable, read_run
from walklens_core.folio.builds.finding import RunPlace
from walklens_core.folio.builds.places import SourcePlaces
from walklens_core.folio.builds.summary import Summary
from walklens_core.folio.builds.what_if import AddedPass, total_walks_with, walks_with
from walklens_core.folio.pages.remarks.culprit_words import culprit_text
from walklens_core.passes.names import passes_in_walks
from walklens_core.pictures.model import Row
from walklens_core.project.project import Project
from walklens_core.text.spans import FILE_START, Location
from walklens_core.text.wording import counted, duration, listed, shortened

_OUTCOME_MEANINGS = {
    "legacy": "the older compiler took over",
    "unavailable": "nothing was compiled",
}
_FEED_FAULTS = {"missing": "missing", "damaged": "damaged", "newer-schema": "of a newer schema"}


class Group(NamedTuple):
    """The runs that have something in common, such as the outcome `legacy`."""

    kind: str
    name: str


class Figure(NamedTuple):
    """A row about a group of runs, or about one run and perhaps one of its culprits."""

    row: Row
    about: Group | RunPlace
    culprit_number: int | None = None


class Table(NamedTuple):
    title: str
    facts: tuple[tuple[str, str], ...]
    columns: tuple[str, ...]
    figures: list[Figure]
    rows_on_screen: int | None = None


def groups_of(run: RunDigest | Unreadable) -> Iterator[tuple[Group, int]]:
    """Each group that a run is in, with its share of that group's figure."""
    if isinstance(run, Unreadable):
        yield Group("feed", _FEED_FAULTS[run.fault]), 0
        return
    yield Group("outcome", run.outcome), 0
    if run.reason:
        yield Group(run.outcome, run.reason), 0
    if run.plan is not None:
        yield Group("plan", plan_label(run.plan)), 0
    yield from ((Group("step", step), nanos) for step, nanos in run.step_nanos)
    yield from ((Group("walk", walk), nanos) for walk, nanos in run.walk_nanos)
    yield from ((Group("remarks", kind), count) for kind, count in run.remarks.items())
    yield from ((Group("culprits", cause), count) for cause, count in run.culprits.items())
    if run.culprits:
        yield Group("culprits", "any kind"), sum(run.culprits.values())


def plan_label(plan: Plan) -> str:
    return " → ".join(" + ".join(each.name for each in walk) for walk in plan) or "no pass"


def tables_of(
    project: Project, summary: Summary, added: AddedPass | None, ranked: int = RANKED
) -> list[Table]:
    """Those that have rows, with `ranked` in each ranking. Raises RefusedError."""

    def ranking(title: str, columns: tuple[str, ...], figures: Iterator[Figure]) -> Table:
        return Table(title, (), columns, list(islice(figures, ranked)))

    components, culprits = _most_held_back(project, summary), _worst_culprits(project, summary)
    tables = [
        _outcomes(summary),
        _plans(summary, added),
        _times(summary),
        ranking("Slowest components", ("time",), _slowest(project, summary)),
        _causes(summary),
        ranking("Components that hold back the most", ("elements", "culprits"), components),
        ranking("Culprits that hold back the most", ("elements", "freed alone"), culprits),
    ]
    return [table for table in tables if table.figures]


def _figure(group: Group, *cells: str, label: str = "", depth: int = 0, note: str = "") -> Figure:
    return Figure(Row(label or group.name, note, depth=depth, cells=cells), group)


def _outcomes(summary: Summary) -> Table:
    figures = []
    for outcome, runs in summary.outcomes.most_common():
        meaning = _OUTCOME_MEANINGS.get(outcome, "")
        figures.append(_figure(Group("outcome", outcome), f"{runs:,}", note=meaning))
        for (its_outcome, reason), count in summary.reasons.most_common():
            if its_outcome == outcome:
                figures.append(_figure(Group(outcome, reason), f"{count:,}", depth=1))
    for fault, words in _FEED_FAULTS.items():
        if places := [each.place for each in summary.unreadable if each.fault == fault]:
            names = listed([shortened(place.name) for place in places], limit=3)
            row = Row(f"feed {words}", names, cells=(f"{len(places):,}",))
            target = Location(places[0].feed_path, FILE_START) if places[0].feed_path else None
            figures.append(Figure(row._replace(target=target), Group("feed", words)))
    title = counted(summary.outcomes.total() + len(summary.unreadable), "run")
    targets = listed([shortened(target) for target in summary.targets if target])
    return Table(f"{title} for {targets}" if targets else title, (), ("runs",), figures)


def _plans(summary: Summary, added: AddedPass | None) -> Table:
    passes, walks = summary.passes, summary.walks
    title = f"Plans: {passes_in_walks(passes, walks)}; fusion saved {passes - walks:,}"
    facts: tuple[tuple[str, str], ...] = ()
    would_be = walks_with(added, summary.plans) if added else {}
    if added:
        total = total_walks_with(added, summary.plans)
        answer = f"{counted(total, 'walk')} instead of {walks:,}"
        facts = ((f"with a {added.fusability} pass after {added.follows}", answer),)
    figures = []
    for plan, runs in summary.plans.most_common():
        its_passes = sum(map(len, plan))
        cells = [runs, runs * its_passes, runs * len(plan), runs * (its_passes - len(plan))]
        cells += [runs * would_be[plan]] if added else []
        group, label = Group("plan", plan_label(plan)), counted(len(plan), "walk")
        figures.append(_figure(group, *(f"{n:,}" for n in cells), label=label, note=group.name))
    columns = ("runs", "passes", "walks", "saved", *(["would walk"] if added else []))
    return Table(title, facts, columns, figures, 5)


def _times(summary: Summary) -> Table:
    figures = [
        _figure(Group(kind, name), duration(nanos), label=f"{kind} {name}")
        for kind, times in (("step", summary.step_nanos), ("walk", summary.walk_nanos))
        for name, nanos in times.most_common()
    ]
    return Table(f"Time: {duration(summary.total_nanos)} measured", (), ("time",), figures)


def _causes(summary: Summary) -> Table:
    figures = [
        _figure(Group("remarks", kind), f"{count:,}", label=f"{kind} remarks")
        for kind, count in sorted(summary.remarks.items())
    ]
    if summary.culprits:
        total = f"{summary.culprits.total():,}"
        figures.append(_figure(Group("culprits", "any kind"), total, label="culprits"))
    for cause, count in summary.culprits.most_common():
        figures.append(_figure(Group("culprits", cause), f"{count:,}", depth=1))
    return Table("Hoisting", (), ("count",), figures, 8)


def _run_figure(project: Project, place: RunPlace, *cells: str) -> Iterator[Figure]:
    if not isinstance(report := read_run(project, place), Unreadable):
        places = SourcePlaces(project, place, report.feed)
        yield Figure(
            Row(os.path.basename(places.name), places.name, cells=cells, target=places.start), place
        )


def _slowest(project: Project, summary: Summary) -> Iterator[Figure]:
    for run in summary.slowest:
        yield from _run_figure(project, run.place, duration(run.total_nanos))


def _most_held_back(project: Project, summary: Summary) -> Iterator[Figure]:
    for run in summary.most_held_back:
        culprits = sum(run.culprits.values())
        yield from _run_figure(project, run.place, f"{run.held_back:,}", f"{culprits:,}")


def _worst_culprits(project: Project, summary: Summary) -> Iterator[Figure]:
    report_of = cache(partial(read_run, project))  # The worst are often in one component.
    for held_back, frees, place, number in summary.worst_culprits:
        report = report_of(place)
        # A build may have rewritten the run since it was counted.
        if isinstance(report, Unreadable) or number >= len(report.culprits or ()):
            continue
        culprit = (report.culprits or [])[number]
        where, target = SourcePlaces(project, place, report.feed).of(culprit.span)
        row = Row(culprit_text(culprit), where, cells=(f"{held_back:,}", f"{frees:,}"))
        yield Figure(row._replace(target=target), place, number)
