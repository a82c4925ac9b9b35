"""Tells which op of an edited template is which op of the template before the edit.

Siblings are paired from the roots down: first those that did not change, then those that are most
alike. What is left was wrapped, unwrapped or moved, and is paired across the whole tree.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from itertools import product

from walklens_core.folio.pages.tree.keywords import BINDING
from walklens_core.folio.pages.tree.op_index import Op
from walklens_core.text.source import change_between

# Weighing each op against each other one takes quadratic time, so more than this are not weighed.
_MOST_WEIGHED_PAIRS = 100_000
# An element under a `v-if` is three levels down: the `ui.if`, its branch and the element.
_MOST_WRAPPER_LEVELS = 4


def matching_ops(old_roots: list[Op], new_roots: list[Op]) -> dict[Op, Op]:
    """The new op for each old one that is still there."""
    old, new = _in_reading_order(old_roots), _in_reading_order(new_roots)
    matching = _Matching(old + new)
    matching.pair_downwards(old_roots, new_roots)
    for before, after in matching.likely_pairs(old, new):
        matching.pair(before, after)
        matching.pair_downwards(before.children, after.children)
    return {op: matching.partners[op] for op in old if op in matching.partners}


class _Matching:
    def __init__(self, ops: list[Op]) -> None:
        self.partners: dict[Op, Op] = {}  # In both directions.
        # Ops have the same gap if they stand between the same unchanged ones.
        self._gaps: dict[Op, object] = {}
        # Ops have the same shape if they and all beneath them differ in their spans alone.
        self._shapes: dict[Op, int] = {}
        self._traits: dict[Op, Counter[Hashable]] = {}
        numbers: dict[Hashable, int] = {}
        for op in reversed(ops):
            child_shapes = [self._shapes[child] for child in op.children]
            self._shapes[op] = numbers.setdefault((_words(op), *child_shapes), len(numbers))
            # A binding counts only once, since bindings are what comes and goes in a regression.
            lasting = [child for child in op.children if child.keyword.category != BINDING]
            self._traits[op] = Counter([*child_shapes, *map(_words, lasting)])

    def pair(self, before: Op, after: Op) -> None:
        self.partners[before], self.partners[after] = after, before

    def pair_downwards(self, old_siblings: list[Op], new_siblings: list[Op]) -> None:
        pending = [(old_siblings, new_siblings)]
        while pending:
            old, new = map(self._unpaired, pending.pop())
            self._pair_the_unchanged(old, new)
            self._pair_the_edited(old, new)
            pending += [
                (op.children, self.partners[op].children) for op in old if op in self.partners
            ]

    def likely_pairs(self, old: list[Op], new: list[Op]) -> Iterator[tuple[Op, Op]]:
        """The likeliest first. Ops that the caller has paired meanwhile do not come again."""
        twins: dict[int, deque[Op]] = {}
        for after in self._unpaired(new):
            twins.setdefault(self._shapes[after], deque()).append(after)
        for before in old:
            waiting = twins.get(self._shapes[before])
            while waiting and before not in self.partners:
                if (after := waiting.popleft()) not in self.partners:
                    yield before, after
        new_by_name = _by_name(self._unpaired(new))
        for name, namesakes in _by_name(self._unpaired(old)).items():
            for before, after in self._ranked(namesakes, new_by_name.get(name, [])):
                if before not in self.partners and after not in self.partners:
                    yield before, after

    def _unpaired(self, ops: list[Op]) -> list[Op]:
        return [op for op in ops if op not in self.partners]

    def _pair_the_unchanged(self, old: list[Op], new: list[Op]) -> None:
        """Those that kept their order. The others are given their gaps."""
        old_shapes, new_shapes = ([self._shapes[op] for op in ops] for ops in (old, new))
        old_done = new_done = 0
        for old_start, new_start, size in _equal_runs(old_shapes, new_shapes):
            between = old[old_done:old_start] + new[new_done:new_start]
            self._gaps.update(dict.fromkeys(between, object()))
            old_done, new_done = old_start + size, new_start + size
            for before, after in zip(old[old_start:old_done], new[new_start:new_done], strict=True):
                self.pair(before, after)

    def _pair_the_edited(self, old: list[Op], new: list[Op]) -> None:
        """An op that was wrapped or unwrapped has its partner on another level, so it waits."""
        waiting: set[Op] = set()
        for before, after in self.likely_pairs(old, new):
            if before in waiting or after in waiting:
                continue
            if self._is_wrapped_in(before, after):
                waiting.add(before)
            elif self._is_wrapped_in(after, before):
                waiting.add(after)
            else:
                self.pair(before, after)

    def _ranked(self, old: list[Op], new: list[Op]) -> list[tuple[Op, Op]]:
        """A pair must either stand in the same place, or have more in common than not."""
        if len(old) * len(new) > _MOST_WEIGHED_PAIRS:
            return list(zip(old, new, strict=True)) if len(old) == len(new) else []
        gaps = {op: self._gap(op) for op in old + new}
        kinds = {op: {child.keyword.name for child in op.children} for op in old + new}
        ranks = {}
        for (old_number, before), (new_number, after) in product(enumerate(old), enumerate(new)):
            shared, different = self._overlap(before, after)
            is_in_place = gaps[before] is gaps[after]
            if is_in_place or shared >= max(different, 1):
                ranks[before, after] = (
                    shared,
                    is_in_place,
                    _words(before) == _words(after),
                    kinds[before] == kinds[after],
                    -abs(old_number - new_number),
                )
        return sorted(ranks, key=lambda pair: ranks[pair], reverse=True)

    def _gap(self, op: Op) -> object:
        """What is inside an op that has no partner stands in that op's gap."""
        while op not in self._gaps and op.owner:
            op = op.owner
        return self._gaps.get(op)

    def _overlap(self, one: Op, other: Op) -> tuple[int, int]:
        """How much of what they hold is shared, and how much is not."""
        traits, other_traits = self._traits[one], self._traits[other]
        shared = (traits & other_traits).total()
        return shared, traits.total() + other_traits.total() - 2 * shared

    def _is_wrapped_in(self, op: Op, outer: Op) -> bool:
        """Whether something inside `outer` is more like `op` than `outer` is."""

        def likeness(other: Op) -> tuple[int, int]:
            shared, different = self._overlap(op, other)
            return shared, -different

        outer_likeness, level = likeness(outer), [outer]
        for _ in range(_MOST_WRAPPER_LEVELS):
            level = [child for each in level for child in each.children]
            if any(_name(each) == _name(op) and likeness(each) > outer_likeness for each in level):
                return True
        return False


def _in_reading_order(roots: list[Op]) -> list[Op]:
    ops, pending = [], roots[::-1]
    while pending:
        ops.append(pending.pop())
        pending += reversed(ops[-1].children)
    return ops


def _words(op: Op) -> str:
    """An op's line up to its first span."""
    return op.text.strip().partition(" @")[0]


def _name(op: Op) -> str:
    return _words(op) if op.keyword.name in ("ui.element", "ui.component") else op.keyword.name


def _by_name(ops: list[Op]) -> dict[str, list[Op]]:
    groups: dict[str, list[Op]] = {}
    for op in ops:
        groups.setdefault(_name(op), []).append(op)
    return groups


def _equal_runs(old: list[int], new: list[int]) -> Iterator[tuple[int, int, int]]:
    """Where equal runs start on each side, and their length. The last reaches both ends."""
    start, old_end, new_end = change_between(old, new)
    yield 0, 0, start
    if 0 < (old_end - start) * (new_end - start) <= _MOST_WEIGHED_PAIRS:
        matcher = SequenceMatcher(None, old[start:old_end], new[start:new_end], autojunk=False)
        for old_start, new_start, size in matcher.get_matching_blocks():
            if size:
                yield start + old_start, start + new_start, size
    yield old_end, new_end, len(old) - old_end
