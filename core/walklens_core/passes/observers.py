"""Observers that combine, count and time. The no-op one is `runner.Observer` itself."""

import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from walklens_core.passes.pipeline import Pipeline
from walklens_core.passes.remarks import Remark
from walklens_core.passes.runner import Observer, PassEvent

MarkT = TypeVar("MarkT")


class Pair(Observer):
    """Joins two observers into one. Every hook goes to `first` and then to `second`."""

    def __init__(self, first: Observer, second: Observer) -> None:
        self.first, self.second = self._both = first, second
        self.wants_remarks = first.wants_remarks or second.wants_remarks

    def before_pipeline(self, pipeline: Pipeline) -> None:
        for observer in self._both:
            observer.before_pipeline(pipeline)

    def before_pass(self, event: PassEvent) -> None:
        for observer in self._both:
            observer.before_pass(event)

    def on_remark(self, event: PassEvent, remark: Remark) -> None:
        for observer in self._both:
            if observer.wants_remarks:
                observer.on_remark(event, remark)

    def after_pass(self, event: PassEvent) -> None:
        for observer in self._both:
            observer.after_pass(event)

    def after_pipeline(self, pipeline: Pipeline) -> None:
        for observer in self._both:
            observer.after_pipeline(pipeline)

    def on_fail(self, pipeline: Pipeline, position: int | None, reason: str) -> None:
        for observer in self._both:
            observer.on_fail(pipeline, position, reason)

    def before_analysis(self, pipeline: Pipeline, name: str, position: int | None) -> None:
        for observer in self._both:
            observer.before_analysis(pipeline, name, position)

    def after_analysis(self, pipeline: Pipeline, name: str, position: int | None) -> None:
        for observer in self._both:
            observer.after_analysis(pipeline, name, position)


class BudgetObserver(Observer):
    """Counts what was started, over any number of runs."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.walks = self.passes = self.analyses = self.pipelines = self.failures = 0

    def before_pipeline(self, pipeline: Pipeline) -> None:
        self.pipelines += 1

    def before_pass(self, event: PassEvent) -> None:
        self.passes += 1
        if event.is_entry:
            self.walks += 1

    def on_fail(self, pipeline: Pipeline, position: int | None, reason: str) -> None:
        self.failures += 1

    def before_analysis(self, pipeline: Pipeline, name: str, position: int | None) -> None:
        self.analyses += 1


def fusion_ratio(passes: int, walks: int) -> int | None:
    """Passes for each walk, in hundredths. None where no walk was opened."""
    return passes * 100 // walks if walks else None


class WalkTiming(Generic[MarkT]):
    """Holds a caller's mark from a walk's entry to its exit. It has no clock of its own."""

    def __init__(self) -> None:
        self._open: tuple[str, str, MarkT] | None = None

    def enter(self, event: PassEvent, mark: Callable[[], MarkT | None]) -> None:
        """Takes a mark if this pass opens a walk. `mark` may decline with None."""
        if event.is_entry:
            taken = mark()
            self._open = None if taken is None else (event.pipeline.stage, event.lead.name, taken)

    def exit(self, event: PassEvent) -> tuple[str, str, MarkT] | None:
        """Gives back the stage, lead pass and mark if this pass closes a walk."""
        if not event.is_exit:
            return None
        closed, self._open = self._open, None
        return closed

    def discard(self) -> None:
        self._open = None


class WalkSpan(NamedTuple):
    stage: str
    lead: str
    nanos: int


class TimingObserver(Observer):
    """Times each finished walk, under its lead pass. No `clock` means profiling is off."""

    def __init__(self, clock: Callable[[], int] | None = time.perf_counter_ns) -> None:
        self.spans: list[WalkSpan] = []
        self._clock = clock
        self._timing: WalkTiming[int] = WalkTiming()

    def before_pipeline(self, pipeline: Pipeline) -> None:
        self._timing.discard()

    def before_pass(self, event: PassEvent) -> None:
        if self._clock:
            self._timing.enter(event, self._clock)

    def after_pass(self, event: PassEvent) -> None:
        if self._clock and (closed := self._timing.exit(event)):
            stage, lead, started = closed
            self.spans.append(WalkSpan(stage, lead, self._clock() - started))

    def on_fail(self, pipeline: Pipeline, position: int | None, reason: str) -> None:
        self._timing.discard()
