"""Sets the remarks of two runs against each other, also when the source has been edited."""

from collections import Counter
from collections.abc import Hashable
from typing import Literal, NamedTuple

from walklens_core.folio.builds.op_matching import matching_ops
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.passes.remarks import Remark, RemarkKind

Verdict = Literal["regressed", "improved", "changed", "added", "removed"]


class RemarkChange(NamedTuple):
    """What became of one remark. `remark` is the new one, unless it was removed."""

    verdict: Verdict
    remark: Remark


def remark_changes(old: RunReport, new: RunReport) -> list[RemarkChange]:
    """How the remarks differ, which is known only if both runs observed theirs."""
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
    """The new span of each op that is still there."""
    pairs = matching_ops(old.tree.roots, new.tree.roots).items()
    return {before.span: after.span for before, after in pairs if before.span and after.span}
