"""Matching measured times to a plan's walks. A walk's time is the walk's, never each member's."""

import os
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from walklens_core.folio.pages.plan.layout import PASSES, PLAN
from walklens_core.folio.pages.plan.model import Plan, PlannedWalk
from walklens_core.folio.runs.documents import Document
from walklens_core.folio.runs.json_members import Timing
from walklens_core.folio.runs.run import Run
from walklens_core.folio.syntax.scanner import scan_page
from walklens_core.passes.names import page_spelling
from walklens_core.text.wording import code, duration, listed


class Measured(NamedTuple):
    """The time of one walk. `steps` has by line the members' own times, if they have any."""

    nanos: int
    calls: int
    steps: dict[int, int]


class Timings:
    """The times of a plan's walks. `walks` has the measured ones; `why_not` explains the rest."""

    def __init__(self, run: Run, stage: str, plan: Plan) -> None:
        self._stage, self._plan = page_spelling(stage), plan
        self.walks: dict[int, Measured] = {}
        self._reasons: dict[int, str] = {}
        self._holders = [each for each in run.documents if each.role != "remarks"]
        self.document = next((each for each in self._holders if self._timed(each, "walk")), None)
        if self.document:
            self._match(self.document, run.feed if run.feed and run.feed.plan else self.document)
        self.total = sum(measured.nanos for measured in self.walks.values())

    @cached_property
    def earlier_steps(self) -> dict[str, int]:
        """The times of `parse` and `lower`, which come before the walks and often outweigh them."""
        if not self.walks or self.document is None or self.document.role == "profile":
            return {}
        return {
            timing.step: timing.nanos
            for timing in self.document.timings or ()
            if (timing.stage, timing.step) in (("s1", "parse"), (self._stage, "lower"))
        }

    @property
    def is_expected(self) -> bool:
        """Whether some file beside the plan could have had times."""
        return bool(self._holders)

    @property
    def source_name(self) -> str:
        return os.path.basename(self.document.path) if self.document else ""

    def label(self, number: int) -> str:
        """`56 µs (62% of walks)`, or `not measured`. A share needs the time of every walk."""
        if (measured := self.walks.get(number)) is None:
            return "not measured"
        text = duration(measured.nanos)
        if measured.calls > 1:
            text += f" over {measured.calls:,} runs"
        if not self.total or len(self.walks) < self._plan.walk_count:
            return text
        share = round(100 * measured.nanos / self.total)
        return f"{text} ({'<1' if measured.nanos and not share else share}% of walks)"

    def why_not(self, number: int | None = None) -> str:
        """Markdown, for one walk or for the whole plan."""
        if not self._holders:
            return "no stage feed, timing file or profile is beside the plan"
        if self.document is None:
            return "; ".join(f"{each.name} {self._lack(each)}" for each in self._holders[:3])
        number = min(self._reasons, default=None) if number is None else number
        reason = self._reasons.get(-1 if number is None else number)
        if reason is None and self.document.is_truncated:
            reason = "was cut to its largest spans, and this one may just be small"
        return f"{self.document.name} {reason or 'has no time under the name of the lead pass'}"

    def _lack(self, document: Document) -> str:
        if document.problem:
            return document.problem
        if document.timings is None:
            return "says that timings were not observed"
        return f"times no walk of stage {code(self._stage)}"

    def _timed(self, document: Document, scope: str) -> dict[str, list[Timing]]:
        found: dict[str, list[Timing]] = {}
        for timing in document.timings or ():
            if (timing.scope, timing.stage) == (scope, self._stage):
                found.setdefault(timing.step, []).append(timing)
        if document.role != "profile":
            return found
        # A profile has one span for each file and block, in no order of time.
        return {name: [_summed(spans)] for name, spans in found.items()}

    def _match(self, document: Document, witness: Document) -> None:
        plan, by_lead = self._plan, self._timed(document, "walk")
        recorded = _recorded_walks(witness, self._stage)
        steps = {
            line: timing.nanos
            for name, timings in self._timed(document, "step").items()
            if document.role != "profile" or len(plan.lines_of(name)) == 1
            for line, timing in zip(plan.lines_of(name), timings, strict=False)
        }
        for lead, timings in by_lead.items():
            leads = filter(plan.opens_walk.__getitem__, plan.lines_of(lead))
            walks = [plan.walk_at(line) for line in islice(leads, len(timings) + 1)]
            if document.role == "profile" and len(walks) > 1:
                reason = f"adds up all the walks that {code(lead)} leads"
                self._reasons |= {walk.number: reason for walk in walks}
                continue
            for turn, (walk, timing) in enumerate(zip(walks, timings, strict=False)):
                then = recorded[lead][turn] if turn < len(recorded.get(lead, ())) else [lead]
                if _is_stale(walk, then, by_lead, is_complete=witness.plan is not None):
                    names = listed([code(name) for name in then])
                    self._reasons[walk.number] = f"is stale: it timed a walk of {names}"
                else:
                    own = {line: steps[line] for line in walk.lines if line in steps}
                    self.walks[walk.number] = Measured(timing.nanos, timing.calls, own)


def _summed(spans: list[Timing]) -> Timing:
    nanos, calls = sum(span.nanos for span in spans), sum(span.calls for span in spans)
    return spans[0]._replace(nanos=nanos, calls=calls)


def _is_stale(
    walk: PlannedWalk, then: list[str], leads: Iterable[str], *, is_complete: bool
) -> bool:
    """Whether the plan now groups passes otherwise than the run that was timed."""
    if is_complete:
        return walk.names != then
    newcomers = set(walk.names) - set(then)
    return not set(then) <= set(walk.names) or not newcomers.isdisjoint(leads)


def recorded_plan(text: str) -> Plan:
    """The plan whose page a feed holds."""
    header, *body = text.split("\n")
    return Plan(scan_page(PLAN, header[1:-1], 0, body).rows_of(PASSES))


def _recorded_walks(document: Document, stage: str) -> dict[str, list[list[str]]]:
    """The members of each walk that ran, by lead: from a feed's plan, or the order of times."""
    walks: list[list[str]] = []
    if document.plan is not None:
        walks = [walk.names for walk in recorded_plan(document.plan).walks()]
    elif document.role != "profile":
        steps: list[str] = []
        for timing in document.timings or ():
            if timing.stage == stage and timing.scope == "step":
                steps.append(timing.step)
            elif timing.stage == stage:
                walks.append(
                    steps[steps.index(timing.step) :] if timing.step in steps else [timing.step]
                )
                steps = []
    by_lead: dict[str, list[list[str]]] = {}
    for names in walks:
        by_lead.setdefault(names[0], []).append(names)
    return by_lead
