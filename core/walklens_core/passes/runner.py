"""Runs a pipeline under an observer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from walklens_core.passes.description import Pass
from walklens_core.passes.pipeline import Pipeline, Walk

if TYPE_CHECKING:
    from walklens_core.passes.remarks import Remark

PASS_FAILED = "a pass failed"


class PassEvent(NamedTuple):
    """The pass at index `position` of `pipeline`, in its walk."""

    pipeline: Pipeline
    walk: Walk
    position: int

    @property
    def description(self) -> Pass:
        return self.pipeline.passes[self.position]

    @property
    def lead(self) -> Pass:
        return self.pipeline.passes[self.walk.start]

    @property
    def members(self) -> tuple[Pass, ...]:
        return self.pipeline.members(self.walk)

    @property
    def is_entry(self) -> bool:
        return self.position == self.walk.start

    @property
    def is_exit(self) -> bool:
        return self.position == self.walk.end - 1


class Observer:
    """Eight hooks, each doing nothing until overridden. As it stands, it is the no-op observer."""

    wants_remarks = False

    def before_pipeline(self, pipeline: Pipeline) -> None:
        """Once, first, even with no passes."""

    def before_pass(self, event: PassEvent) -> None:
        """For every pass, also inside a fused walk."""

    def on_remark(self, event: PassEvent, remark: Remark) -> None:
        """Only if `wants_remarks`."""

    def after_pass(self, event: PassEvent) -> None:
        """Only for a pass that succeeded."""

    def after_pipeline(self, pipeline: Pipeline) -> None:
        """Once, last, if every pass succeeded."""

    def on_fail(self, pipeline: Pipeline, position: int | None, reason: str) -> None:
        """Once, last, when a pass fails."""

    def before_analysis(self, pipeline: Pipeline, name: str, position: int | None) -> None:
        """Called by whoever computes an analysis, never by the runner."""

    def after_analysis(self, pipeline: Pipeline, name: str, position: int | None) -> None:
        """Called by whoever computes an analysis, never by the runner."""


NO_OBSERVER = Observer()

Emit = Callable[["Remark"], None]


class Failure(NamedTuple):
    event: PassEvent
    error: Exception


def run(
    pipeline: Pipeline, body: Callable[[PassEvent, Emit], None], observer: Observer = NO_OBSERVER
) -> Failure | None:
    """Call `body` for each pass in turn. A pass fails by raising, and later ones do not start."""

    def emit(remark: Remark) -> None:
        if observer.wants_remarks:
            observer.on_remark(event, remark)

    observer.before_pipeline(pipeline)
    for walk in pipeline.walks:
        for position in range(walk.start, walk.end):
            event = PassEvent(pipeline, walk, position)
            observer.before_pass(event)
            try:
                body(event, emit)
            except Exception as error:
                observer.on_fail(pipeline, position, PASS_FAILED)
                return Failure(event, error)
            observer.after_pass(event)
    observer.after_pipeline(pipeline)
    return None
