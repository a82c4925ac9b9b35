"""One run, summed up from its feed alone. Each answer is worked out when it is first asked for."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from walklens_core.folio.pages.plan.additions import Additions
from walklens_core.folio.pages.plan.timings import recorded_plan
from walklens_core.folio.pages.remarks.culprits import Culprit, Hoisting
from walklens_core.folio.pages.tree.op_index import OpIndex
from walklens_core.folio.runs.documents import read_document
from walklens_core.folio.runs.feed import Feed
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.run import Run
from walklens_core.passes.description import Pass
from walklens_core.project.project import Project


class TimedWalk(NamedTuple):
    """One traversal of the tree. `nanos` is None if it was not measured."""

    passes: tuple[Pass, ...]
    nanos: int | None

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.passes]


class RunReport:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed

    @cached_property
    def walks(self) -> list[TimedWalk] | None:
        """None if the run has no plan, as with every target but `dom`."""
        plan = self.feed.text_of("s2", "plan")
        if plan is None:
            return None
        times: dict[str, list[int]] = {}
        for timing in reversed(self.feed.timings or ()):
            if timing.scope == "walk" and timing.stage == "s2":
                times.setdefault(timing.step, []).append(timing.nanos)
        return [
            TimedWalk(passes, times[passes[0].name].pop() if times.get(passes[0].name) else None)
            for passes in _passes_by_walk(plan)
        ]

    @cached_property
    def tree(self) -> OpIndex:
        return OpIndex(self.feed.text_of("s2", "lower") or "")

    @cached_property
    def additions(self) -> Additions:
        return Additions.in_feed(self.feed)

    @cached_property
    def hoisting(self) -> Hoisting:
        return Hoisting(self.tree, self.feed.template or b"", self.feed.remarks or ())

    @cached_property
    def culprits(self) -> list[Culprit] | None:
        """Ranked. None if remarks were not observed."""
        if self.feed.remarks is None:
            return None
        return self.hoisting.culprits if self.feed.remarks else []

    def summary(self, origin: Origin) -> dict[str, object]:
        """The members of the `run` object of `show --format json`."""
        feed, walks, culprits = self.feed, self.walks, self.culprits
        is_timed = walks is not None and feed.timings is not None
        return {
            "source": feed.source.path if feed.source else None,
            "target": feed.target,
            "outcome": feed.outcome,
            "reason": feed.reason or None,
            "walks": None if walks is None else [walk.names for walk in walks],
            "walk_nanos": [walk.nanos for walk in walks or ()] if is_timed else None,
            "culprits": culprits and [_culprit_summary(each, origin) for each in culprits],
        }


def report_of(run: Run) -> RunReport:
    """The report of a folder whose feed is sound. It is kept as long as the feed stays the same."""
    assert run.feed is not None and run.recorded is not None
    kept = run.project.cache.made(run.feed.path, _read_report)
    return kept if kept and kept.feed is run.recorded else RunReport(run.recorded)


def _read_report(project: Project, path: str) -> RunReport | None:
    document = project.cache.made(path, read_document)
    return RunReport(document.feed) if document and document.feed else None


def _culprit_summary(culprit: Culprit, origin: Origin) -> dict[str, object]:
    place = origin.source_location(culprit.span)
    return {
        "text": culprit.text,
        "line": place.span.line + 1 if place else None,
        "column": place.span.start + 1 if place else None,
        "op": culprit.cause.op,
        "rule": culprit.cause.rule,
        "blocks": [each.name for each in culprit.blocks],
        "cause": culprit.cause.kind,
        "frees": culprit.frees,
    }


# A whole project has only a handful of different plans.
@lru_cache(maxsize=32)
def _passes_by_walk(text: str) -> tuple[tuple[Pass, ...], ...]:
    plan = recorded_plan(text)
    return tuple(tuple(map(plan.description, walk.lines)) for walk in plan.walks())
