"""Observers that ask for remarks."""

from typing import NamedTuple

from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.passes.runner import Observer, PassEvent


class RemarkCounter(Observer):
    wants_remarks = True

    def __init__(self) -> None:
        self.totals = dict.fromkeys(RemarkKind, 0)

    def on_remark(self, event: PassEvent, remark: Remark) -> None:
        self.totals[remark.kind] += 1


class Attributed(NamedTuple):
    """A remark with the stage and pass that gave it."""

    stage: str
    pass_name: str
    remark: Remark


class RemarkCollector(Observer):
    wants_remarks = True

    def __init__(self) -> None:
        self._passes_started = 0
        self._kept: list[tuple[int, Attributed]] = []

    def before_pass(self, event: PassEvent) -> None:
        self._passes_started += 1

    def on_remark(self, event: PassEvent, remark: Remark) -> None:
        if len(dict(remark.arguments)) < len(remark.arguments):
            raise ValueError(f"the remark {remark.name!r} repeats an argument key")
        kept = Attributed(event.pipeline.stage, event.description.name, remark)
        self._kept.append((self._passes_started, kept))

    @property
    def remarks(self) -> list[Attributed]:
        """In the order of the passes, then by place with the outer first, then by name."""

        def order(item: tuple[int, Attributed]) -> tuple[int, int, int, str]:
            position, kept = item
            return position, kept.remark.start, -kept.remark.end, kept.remark.name

        return [kept for _, kept in sorted(self._kept, key=order)]
