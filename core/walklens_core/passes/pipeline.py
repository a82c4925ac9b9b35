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
        self.walks = _fuse_into_walks(self.passes)

    def walk(self, number: int) -> Walk | None:
        return self.walks[number] if 0 <= number < len(self.walks) else None

    def walk_of(self, index: int) -> Walk | None:
        """The walk that the pass at `index` runs in."""
        if not 0 <= index < len(self.passes):
            return None
        return self.walks[bisect_right(self.walks, index, key=lambda walk: walk.start) - 1]

    def members(self, walk: Walk) -> tuple[Pass, ...]:
        """The passes of a walk. The first is its lead."""
        return self.passes[walk.start : walk.end]

    @property
    def walks_saved(self) -> int:
        return len(self.passes) - len(self.walks)

    @property
    def is_fully_serialized(self) -> bool:
        return not self.walks_saved


def _fuse_into_walks(passes: tuple[Pass, ...]) -> tuple[Walk, ...]:
    """Groups passes into walks. A barrier has a walk to itself."""
    walks: list[Walk] = []
    for index, member in enumerate(passes):
        barrier = member.is_barrier
        if barrier or not walks or walks[-1].is_barrier:
            walks.append(Walk(len(walks), index, index + 1, member.preserved, barrier))
        else:
            kept = walks[-1].preserved.intersection(member.preserved)
            walks[-1] = walks[-1]._replace(end=index + 1, preserved=kept)
    return tuple(walks)
