"""The few figures of one run that a summary needs, so that the run itself can be let go."""

from collections import Counter
from typing import NamedTuple

from walklens_core.folio.builds.finding import RunPlace
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.pages.remarks.culprit_words import cause_label
from walklens_core.folio.runs.feed import FeedError, FeedFault
from walklens_core.passes.description import Pass
from walklens_core.project.project import Project

# How many rows a ranking has, and so how many of its culprits one run has to offer.
RANKED = 10

Plan = tuple[tuple[Pass, ...], ...]


class Unreadable(NamedTuple):
    place: RunPlace
    fault: FeedFault
    message: str


class RunDigest(NamedTuple):
    place: RunPlace
    target: str
    outcome: str
    reason: str
    plan: Plan | None
    step_nanos: list[tuple[str, int]]
    walk_nanos: list[tuple[str, int]]
    total_nanos: int
    remarks: dict[str, int]  # By kind.
    culprits: dict[str, int]  # By cause.
    held_back: int  # Elements and components.
    worst_culprits: list[tuple[int, int]]  # How many each holds back, and frees when mended.


def read_run(project: Project, place: RunPlace) -> RunReport | Unreadable:
    try:
        return RunReport(place.load(project))
    except FeedError as error:
        return Unreadable(place, error.fault, error.message)


def digest_of(place: RunPlace, report: RunReport | Unreadable) -> RunDigest | Unreadable:
    if isinstance(report, Unreadable):
        return report
    feed, walks, culprits = report.feed, report.walks, report.culprits or []
    steps = [(each.step, each.nanos) for each in feed.timings or () if each.scope == "step"]
    timed_walks = [walk for walk in walks or () if walk.nanos is not None]
    walk_nanos = [(" + ".join(walk.names), walk.nanos or 0) for walk in timed_walks]
    in_walks = {name for walk in timed_walks for name in walk.names}
    other_steps = [(step, nanos) for step, nanos in steps if step not in in_walks]
    return RunDigest(
        place,
        feed.target,
        feed.outcome,
        feed.reason,
        None if walks is None else tuple([walk.passes for walk in walks]),
        steps,
        walk_nanos,
        sum(nanos for _, nanos in other_steps + walk_nanos),
        dict(Counter([each.remark.kind.value for each in feed.remarks or ()])),
        dict(Counter([cause_label(culprit.cause) for culprit in culprits])),
        len(report.hoisting.blocked) if feed.remarks else 0,
        [(len(culprit.blocks), culprit.frees) for culprit in culprits[:RANKED]],
    )
