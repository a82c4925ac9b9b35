"""Pipelines, and how their passes fuse into walks."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from walklens_core.passes.description import Pass, Preserved


class Walk(NamedTuple):
    """A fusion group: the passes from index `start` up to `end`, sharing one traversal."""

    number: int
    start: int
    end: int
    preserved: Preserved
    is_barrier: bool

    @property
    def length(self) -> int:
        return self.end - self.start


class Pipeline:
    def __init__(self, stage: str, passes: Iterable[Pass]) -> None:
        self.stage = stage
        self.passes = tuple(passes)
        self.walks = _group(self.passes)

    def walk(self, number: int) -> Walk | None:
        return self.walks[number] if 0 <= number < len(self.walks) else None

    def walk_of(self, index: int) -> Walk | None:
        """The walk that the pass at `index` runs in."""
        if not 0 <= index < len(self.passes):
            return None
        return self.walks[bisect_right(self.walks, index, key=lambda walk: walk.start) - 1]

    def members(self, walk: Walk) -> tuple[Pass, ...]:
        """The first member is the walk's lead."""
        return self.passes[walk.start : walk.end]

    @property
    def walks_saved(self) -> int:
        return len(self.passes) - len(self.walks)

    @property
    def is_fully_serialized(self) -> bool:
        return not self.walks_saved


def _group(passes: tuple[Pass, ...]) -> tuple[Walk, ...]:
    """A pass opens a walk if it is the first, is a barrier, or follows a barrier."""
    walks: list[Walk] = []
    for index, member in enumerate(passes):
        barrier = member.is_barrier
        if barrier or not walks or walks[-1].is_barrier:
            walks.append(Walk(len(walks), index, index + 1, member.preserved, barrier))
        else:
            number, start, _, preserved, _ = walks[-1]
            kept = preserved.intersection(member.preserved)
            walks[-1] = Walk(number, start, index + 1, kept, False)
    return tuple(walks)
