"""Adds runs up. It keeps counts and short rankings only, so its size does not grow with theirs."""

from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from walklens_core.folio.builds.digest import (
    RANKED,
    Plan,
    RunDigest,
    Unreadable,
    digest_of,
    read_run,
)
from walklens_core.folio.builds.finding import RunPlace
from walklens_core.project.project import Project


class RankedCulprit(NamedTuple):
    """The culprit that is `number` in the ranking of its own run."""

    held_back: int
    frees: int
    place: RunPlace
    number: int


class Summary:
    def __init__(self) -> None:
        self.targets: Counter[str] = Counter()
        self.outcomes: Counter[str] = Counter()
        self.reasons: Counter[tuple[str, str]] = Counter()  # By outcome and reason.
        self.plans: Counter[Plan] = Counter()
        self.step_nanos: Counter[str] = Counter()
        self.walk_nanos: Counter[str] = Counter()
        self.total_nanos = 0
        self.remarks: Counter[str] = Counter()
        self.culprits: Counter[str] = Counter()
        self.unreadable: list[Unreadable] = []
        self.slowest: list[RunDigest] = []
        self.most_held_back: list[RunDigest] = []
        self.worst_culprits: list[RankedCulprit] = []

    def add(self, run: RunDigest | Unreadable) -> None:
        if isinstance(run, Unreadable):
            self.unreadable.append(run)
            return
        self.targets[run.target] += 1
        self.outcomes[run.outcome] += 1
        if run.reason:
            self.reasons[run.outcome, run.reason] += 1
        if run.plan is not None:
            self.plans[run.plan] += 1
        self.remarks.update(run.remarks)
        self.culprits.update(run.culprits)
        if run.total_nanos:
            self._add_times(run)
        if run.held_back:
            self._add_culprits(run)

    @property
    def passes(self) -> int:
        return sum(runs * sum(map(len, plan)) for plan, runs in self.plans.items())

    @property
    def walks(self) -> int:
        return sum(runs * len(plan) for plan, runs in self.plans.items())

    def members(self) -> dict[str, object]:
        """Those of the `runs` object of `show --format json`."""
        reasons = self.reasons.most_common()
        return {
            "runs": self.outcomes.total(),
            "passes": self.passes,
            "walks": self.walks,
            "outcomes": dict(self.outcomes.most_common()),
            "legacy": {reason: n for (outcome, reason), n in reasons if outcome == "legacy"},
            "remarks": dict(self.remarks.most_common()),
            "culprits": dict(self.culprits.most_common()),
            "unreadable": [
                {"run": each.place.name, "feed": each.fault} for each in self.unreadable
            ],
        }

    def _add_times(self, run: RunDigest) -> None:
        self.total_nanos += run.total_nanos
        for step, nanos in run.step_nanos:
            self.step_nanos[step] += nanos
        for walk, nanos in run.walk_nanos:
            self.walk_nanos[walk] += nanos
        self.slowest = sorted([*self.slowest, run], key=lambda each: -each.total_nanos)[:RANKED]

    def _add_culprits(self, run: RunDigest) -> None:
        runs = sorted([*self.most_held_back, run], key=lambda each: -each.held_back)
        self.most_held_back = runs[:RANKED]
        culprits = self.worst_culprits + [
            RankedCulprit(held_back, frees, run.place, number)
            for number, (held_back, frees) in enumerate(run.worst_culprits)
        ]
        culprits.sort(key=lambda each: (-each.held_back, -each.frees))
        self.worst_culprits = culprits[:RANKED]


def sum_up(project: Project, places: list[RunPlace]) -> Generator[None, None, Summary]:
    summary = Summary()
    for run in project.map(lambda place: digest_of(place, read_run(project, place)), places):
        summary.add(run)
        yield
    return summary
