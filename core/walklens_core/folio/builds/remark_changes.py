"""Sets the remarks of two runs against each other, also when the source has been edited."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from walklens_core.folio.component.report import RunReport
from walklens_core.folio.pages.tree.keywords import BINDING
from walklens_core.folio.pages.tree.op_index import Op
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.text.source import change_between

# Beyond this many siblings, matching them up takes too long, and they are paired in order.
_MOST_MATCHED_SIBLINGS = 1_000

Verdict = Literal["regressed", "improved", "changed", "added", "removed"]


class RemarkChange(NamedTuple):
    """`remark` is the new one, unless it was removed."""

    verdict: Verdict
    remark: Remark


def remark_changes(old: RunReport, new: RunReport) -> list[RemarkChange]:
    """None are known unless both runs observed their remarks."""
    if old.feed.remarks is None or new.feed.remarks is None:
        return []
    is_edited = old.feed.template != new.feed.template
    if old.feed.remarks == new.feed.remarks and not is_edited:
        return []
    moved = _moved_spans(old, new) if is_edited else None
    before = _by_identity(old, moved)
    changes = []
    for identity, remark in _by_identity(new, None).items():
        earlier = before.pop(identity, None)
        if earlier is None:
            changes.append(RemarkChange("added", remark))
        elif (earlier.kind, remark.kind) == (RemarkKind.APPLIED, RemarkKind.MISSED):
            changes.append(RemarkChange("regressed", remark))
        elif (earlier.kind, remark.kind) == (RemarkKind.MISSED, RemarkKind.APPLIED):
            changes.append(RemarkChange("improved", remark))
        elif (earlier.kind, earlier.arguments) != (remark.kind, remark.arguments):
            changes.append(RemarkChange("changed", remark))
    return changes + [RemarkChange("removed", remark) for remark in before.values()]


def _by_identity(run: RunReport, moved: dict[ByteSpan, ByteSpan] | None) -> dict[Hashable, Remark]:
    """vize's own identity: the stage, the pass, the name, the span and the occurrence."""
    remarks: dict[Hashable, Remark] = {}
    seen: Counter[Hashable] = Counter()
    for stage, pass_name, remark in run.feed.remarks or ():
        span = remark.start, remark.end
        identity = stage, pass_name, remark.name, span if moved is None else moved.get(span)
        seen[identity] += 1
        remarks[identity, seen[identity]] = remark
    return remarks


def _moved_spans(old: RunReport, new: RunReport) -> dict[ByteSpan, ByteSpan]:
    """The new span of each op that is still there: at its place in the tree, or moved whole."""
    likeness = _Likeness(old, new)
    pairs: dict[Op, Op] = {}
    pending = [(old.tree.roots, new.tree.roots)]
    while pending:
        for before, after in _aligned(*pending.pop(), likeness.from_strict_to_loose):
            pairs[before] = after
            pending.append((before.children, after.children))
    # What was wrapped or unwrapped has a new place, so the rest are matched in reading order.
    taken = set(pairs.values())
    left_before = [op for op in _lines(old) if op.id is not None and op not in pairs]
    left_after = [op for op in _lines(new) if op.id is not None and op not in taken]
    pairs.update(_aligned(left_before, left_after, likeness.from_strict_to_loose))
    spans = ((before.span, after.span) for before, after in pairs.items())
    return {before: after for before, after in spans if before and after}


def _lines(run: RunReport) -> list[Op]:
    """Those of its tree, in reading order."""
    lines, pending = [], run.tree.roots[::-1]
    while pending:
        lines.append(pending.pop())
        pending += reversed(lines[-1].children)
    return lines


class _Likeness:
    """Ways in which two ops can be alike."""

    def __init__(self, *runs: RunReport) -> None:
        self._shapes: dict[Op, int] = {}
        numbers: dict[Hashable, int] = {}
        for run in runs:
            for op in reversed(_lines(run)):
                shape = _words(op), *[self._shapes[child] for child in op.children]
                self._shapes[op] = numbers.setdefault(shape, len(numbers))
        self.from_strict_to_loose = [self._whole, self._content, self._opening_tag, self._name]

    def _whole(self, op: Op) -> Hashable:
        return self._shapes[op]

    def _content(self, op: Op) -> Hashable:
        inside = [self._shapes[each] for each in op.children if not _is_in_tag(each)]
        return (_words(op), *inside) if inside else op

    def _opening_tag(self, op: Op) -> Hashable:
        return _words(op), *[self._shapes[each] for each in op.children if _is_in_tag(each)]

    def _name(self, op: Op) -> Hashable:
        return _words(op) if op.keyword.name in ("ui.element", "ui.component") else op.keyword.name


def _words(op: Op) -> str:
    """An op's line up to its first span."""
    return op.text.strip().partition(" @")[0]


def _is_in_tag(op: Op) -> bool:
    return op.keyword.category == BINDING or op.keyword.name == "attr"


def _aligned(
    old: list[Op], new: list[Op], keys: Sequence[Callable[[Op], Hashable]]
) -> Iterator[tuple[Op, Op]]:
    """Pairs that are alike by the first key; what is left between them tries the next."""
    if not (old and new and keys):
        return
    old_keys, new_keys = list(map(keys[0], old)), list(map(keys[0], new))
    left_old: list[Op] = []
    left_new: list[Op] = []
    old_done = new_done = 0
    for old_start, new_start, size in _matching_runs(old_keys, new_keys):
        left_old += old[old_done:old_start]
        left_new += new[new_done:new_start]
        old_done, new_done = old_start + size, new_start + size
        yield from zip(old[old_start:old_done], new[new_start:new_done], strict=True)
    yield from _aligned(left_old, left_new, keys[1:])


def _matching_runs(old: list[Hashable], new: list[Hashable]) -> Iterator[tuple[int, int, int]]:
    """Where equal runs start on each side, and their length. The last reaches both ends."""
    start, old_end, new_end = change_between(old, new)
    yield 0, 0, start
    if max(old_end, new_end) - start <= _MOST_MATCHED_SIBLINGS:
        matcher = SequenceMatcher(None, old[start:old_end], new[start:new_end], autojunk=False)
        yield from ((start + a, start + b, size) for a, b, size in matcher.get_matching_blocks())
    else:
        yield from ((n, n, 1) for n in range(start, min(old_end, new_end)) if old[n] == new[n])
    yield old_end, new_end, len(old) - old_end
