"""Tells a person what changed between two runs, or between two trees of them."""

from collections import Counter
from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice
from typing import NamedTuple

from walklens_core.folio.builds.figures import plan_label
from walklens_core.folio.builds.finding import RunPlace
from walklens_core.folio.builds.pair import PageChange, RunChange, changed_options, changed_pages
from walklens_core.folio.builds.places import SourcePlaces
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.pages.remarks.culprit_words import culprit_text, explain_missed, plain
from walklens_core.passes.remarks import Remark
from walklens_core.pictures.model import Chart, Note, Row, View
from walklens_core.project.project import Project
from walklens_core.text.source import change_between
from walklens_core.text.wording import counted, listed, shortened

_EXAMPLE_LINES = 30
_MOST_REMARK_ROWS = 50
# Matching lines up takes quadratic time, so a diff shows this many after the first that differs.
_MOST_DIFFED_LINES = 3_000


class ChangedPair(NamedTuple):
    old: RunPlace
    new: RunPlace
    change: RunChange


class ComparisonViews:
    """Reads again the few runs that it quotes, so that the others need not be kept."""

    def __init__(self, project: Project, ignore_spans: bool) -> None:
        self._project, self._ignore_spans = project, ignore_spans

    def of_pair(self, pair: ChangedPair) -> list[View]:
        old, new = self._reports(pair)
        facts = [("outcome", " → ".join(pair.change.outcomes))] if pair.change.outcomes else []
        for name, values in changed_options(old.feed, new.feed).items():
            facts.append((f"option {name}", " → ".join(map(shortened, values))))
        plans = [plan_label(tuple(walk.passes for walk in run.walks or ())) for run in (old, new)]
        if old.walks is not None and new.walks is not None and plans[0] != plans[1]:
            facts += ("old plan", plans[0]), ("new plan", plans[1])
        if old.feed.pages and new.feed.pages:
            facts.append(("first step", pair.change.first_step or "no page differs"))
            facts.append(("remarks", _remark_counts([pair])))
        title = SourcePlaces(self._project, pair.new, new.feed).name
        return [Chart(title, tuple(facts)), *self._remarks([pair]), *self._diffs(pair, None)]

    def of_trees(
        self, title: str, changed: list[ChangedPair], added: list[str], removed: list[str]
    ) -> list[View]:
        groups: dict[str, list[ChangedPair]] = {}
        for pair in changed:
            groups.setdefault(_first_difference(pair.change), []).append(pair)
        rows: list[Row] = []
        diffs: list[Note] = []
        for label, pairs in sorted(groups.items(), key=lambda group: -len(group[1])):
            smallest = min(pairs, key=lambda pair: pair.change.page_size)
            rows.append(Row(label, f"such as {smallest.new.name}", cells=(f"{len(pairs):,}",)))
            diffs += self._diffs(smallest, _EXAMPLE_LINES)
        for label, names in ("added", added), ("removed", removed):
            if names:
                rows.append(Row(label, listed(names, limit=3), cells=(f"{len(names):,}",)))
        facts = [("remarks", _remark_counts(changed))]
        if options := Counter(name for pair in changed for name in pair.change.options):
            counts = [f"{name} in {counted(runs, 'run')}" for name, runs in options.most_common()]
            facts.append(("options", listed(counts, limit=6)))
        overview = Chart(title, tuple(facts), tuple(rows), columns=("runs",))
        return [overview, *self._remarks(changed), *diffs]

    def _reports(self, pair: ChangedPair) -> tuple[RunReport, RunReport]:
        return RunReport(pair.old.load(self._project)), RunReport(pair.new.load(self._project))

    def _remarks(self, pairs: list[ChangedPair]) -> Iterator[Chart]:
        for verdict in "regressed", "improved":
            total = sum(pair.change.count_of(verdict) for pair in pairs)
            rows = (row for pair in pairs for row in self._remark_rows(pair, verdict))
            shown = list(islice(rows, _MOST_REMARK_ROWS))
            if total > len(shown):
                shown.append(Row(f"and {total - len(shown):,} more; --format json has each run"))
            if shown:
                yield Chart(f"{counted(total, 'remark')} {verdict}", rows=tuple(shown))

    def _remark_rows(self, pair: ChangedPair, verdict: str) -> Iterator[Row]:
        remarks = [each.remark for each in pair.change.remarks if each.verdict == verdict]
        if remarks:
            run = RunReport(pair.new.load(self._project))
            places = SourcePlaces(self._project, pair.new, run.feed)
            for remark in remarks:
                where, target = places.of((remark.start, remark.end))
                subject = f"<{remark.arguments[0][1]}> " if remark.arguments else ""
                yield Row(subject + remark.name, where + _cause(remark, run), target=target)

    def _diffs(self, pair: ChangedPair, most_lines: int | None) -> Iterator[Note]:
        """The first step's. After an edit that is the template, so the next step's follows."""
        if pair.change.first_step is None:
            return
        old, new = self._reports(pair)
        for page in changed_pages(old.feed, new.feed, self._ignore_spans):
            name = page.step if pair.new.name == "." else f"{pair.new.name} {page.step}"
            lines = list(_diff_lines(name, page))
            if most_lines and len(lines) > most_lines:
                lines[most_lines:] = [f"… and {len(lines) - most_lines:,} more lines"]
            yield Note(name, "\n".join(lines), "diff")
            if page.step != "l1.parse":
                return


def _first_difference(change: RunChange) -> str:
    if change.outcomes:
        return " → ".join(change.outcomes)
    if change.first_step:
        return f"first at {change.first_step}"
    return "in remarks alone" if change.remarks else "in options alone"


def _remark_counts(pairs: list[ChangedPair]) -> str:
    counts = Counter(each.verdict for pair in pairs for each in pair.change.remarks)
    return listed([f"{count:,} {verdict}" for verdict, count in counts.items()]) or "none changed"


def _cause(remark: Remark, run: RunReport) -> str:
    span = remark.start, remark.end
    culprits = [
        culprit_text(culprit)
        for culprit in run.culprits or ()
        if any(blocked.span == span for blocked in culprit.blocks)
    ]
    if culprits:
        return f", because of {listed(culprits, limit=3)}"
    clauses = explain_missed(run.hoisting, remark)
    return f", because {plain(clauses[0])}" if clauses else ""


def _diff_lines(name: str, page: PageChange) -> Iterator[str]:
    old, new = (
        text.removesuffix("\n").split("\n") if text else [] for text in (page.old, page.new)
    )
    if old == new:
        yield f"{name} differs only in its last line end"
    start, old_end, new_end = change_between(old, new)
    stop = start + _MOST_DIFFED_LINES
    is_cut = max(old_end, new_end) > stop
    if is_cut:
        old, new = old[:stop], new[:stop]
    yield from unified_diff(old, new, f"old {name}", f"new {name}", lineterm="")
    if is_cut:
        yield f"… and more differences after line {stop:,}"
