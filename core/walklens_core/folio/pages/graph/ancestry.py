"""How regions nest, in linear time however long their chains of parents are."""

from collections.abc import Iterable
from functools import cached_property

from walklens_core.folio.pages.graph.layout import Link, Region
from walklens_core.folio.pages.graph.table import Table


def find_loops(regions: Table[Region], starts: Iterable[Link]) -> dict[Link, int]:
    """The loops that are reached from `starts`, each as its lowest id and its length."""
    loops: dict[Link, int] = {}
    reached_from: dict[Link, Link] = {0: 0}  # The root's parent is not followed.
    for start in starts:
        id, path = start, []
        while id not in reached_from and (row := regions.get(id)):
            reached_from[id] = start
            path.append(id)
            id = row.parent
        if path and id and reached_from.get(id) == start:
            members = path[path.index(id) :]
            loops[min(each for each in members if isinstance(each, int))] = len(members)
    return loops


class Ancestry:
    def __init__(self, regions: Table[Region]) -> None:
        self._regions = regions

    def is_outside(self, inner: Link, outer: Link) -> bool:
        """False also for a region that is cut off from the root, which has its own finding."""
        entered, left = self._tour
        if inner not in entered or outer not in entered:
            return False
        return not entered[outer] <= entered[inner] < left[outer]

    @cached_property
    def _tour(self) -> tuple[dict[Link, int], dict[Link, int]]:
        """How many regions a walk from the root has seen as it enters each, and as it leaves."""
        children: dict[Link, list[Link]] = {}
        for id, at in self._regions.first.items():
            if id:
                children.setdefault(self._regions.rows[at].parent, []).append(id)
        entered: dict[Link, int] = {}
        left: dict[Link, int] = {}
        pending: list[Link] = [0]
        while pending:
            id = pending.pop()
            if id in entered:
                left[id] = len(entered)
            else:
                entered[id] = len(entered)
                pending += id, *children.get(id, ())
        return entered, left
