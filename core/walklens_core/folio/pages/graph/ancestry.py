"""How regions nest, in linear time however long their chains of parents are."""

from collections.abc import Iterable
from functools import cached_property

from walklens_core.folio.pages.graph.table import Table


def find_loops(regions: Table, starts: Iterable[int]) -> dict[int, int]:
    """The loops that are reached from `starts`, each as its lowest id and its length."""
    loops: dict[int, int] = {}
    reached_from = {0: 0}  # The root's parent is not followed.
    for start in starts:
        id, path = start, []
        while id not in reached_from and (row := regions.get(id)):
            reached_from[id] = start
            path.append(id)
            id = row[1]
        if path and id and reached_from.get(id) == start:
            members = path[path.index(id) :]
            loops[min(members)] = len(members)
    return loops


class Ancestry:
    def __init__(self, regions: Table) -> None:
        self._regions = regions

    def is_outside(self, inner: int, outer: int) -> bool:
        """False also for a region that is cut off from the root, which has its own finding."""
        entered, left = self._tour
        if inner not in entered or outer not in entered:
            return False
        return not entered[outer] <= entered[inner] < left[outer]

    @cached_property
    def _tour(self) -> tuple[dict[int, int], dict[int, int]]:
        """How many regions a walk from the root has seen as it enters each, and as it leaves."""
        children: dict[int, list[int]] = {}
        for id, at in self._regions.first.items():
            if id:
                children.setdefault(self._regions.rows[at][1], []).append(id)
        entered: dict[int, int] = {}
        left: dict[int, int] = {}
        pending = [0]
        while pending:
            id = pending.pop()
            if id in entered:
                left[id] = len(entered)
            else:
                entered[id] = len(entered)
                pending += id, *children.get(id, ())
        return entered, left
