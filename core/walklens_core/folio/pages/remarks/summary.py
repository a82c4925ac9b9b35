"""Many remarks at a glance: how many of each kind, and what blocked the missed ones."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from walklens_core.folio.pages.remarks.culprit_chart import place_label
from walklens_core.folio.pages.remarks.culprit_words import explain_missed, plain
from walklens_core.folio.pages.remarks.culprits import Hoisting
from walklens_core.folio.pages.remarks.vocabulary import MAY_BE_HOISTED, VALUES
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.pictures.model import Bar, Chart, Row
from walklens_core.text.spans import Location
from walklens_core.text.wording import counted, shortened

# Given a remark's index and span.
Locate = Callable[[int, tuple[int, int]], Location | None]

_MOST_GROUPS = 50
_MOST_REMARKS = 400


def tally(kinds: Mapping[RemarkKind, int]) -> str:
    """`12 remarks: 3 applied, 9 missed`."""
    parts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in RemarkKind if kinds.get(kind))
    return counted(sum(kinds.values()), "remark") + (f": {parts}" if parts else "")


def tally_remarks(remarks: Sequence[Remark]) -> str:
    """Like `tally`, and says that `applied` means no more than hoistable where that is so."""
    text = tally(Counter(remark.kind for remark in remarks))
    if all(remark.name in MAY_BE_HOISTED for remark in remarks):
        return text.replace("applied", "applied (hoistable)")
    return text


def blocker(remark: Remark) -> str:
    """`binding ui.bind non-constant`."""
    arguments = dict(remark.arguments)
    words = [shortened(str(arguments[key])) for key in VALUES if key in arguments]
    return " ".join(words) or "no reason given"


def blockers(remarks: Iterable[Remark]) -> Counter[str]:
    return Counter(blocker(remark) for remark in remarks if remark.kind is RemarkKind.MISSED)


def cause(arguments: Mapping[str, object]) -> str:
    """The reason in words, as Markdown; empty if none of them is known."""
    what, op, rule, reason = (VALUES[key].get(str(arguments.get(key)), "") for key in VALUES)
    detail = f" ({op}{f': {rule}' if rule else ''})" if op else ""
    return what + detail if what else reason


def verdict_words(remark: Remark) -> str:
    """What a remark comes to, as Markdown; empty if we have no words for it."""
    if remark.kind is RemarkKind.APPLIED and remark.name in MAY_BE_HOISTED:
        return MAY_BE_HOISTED[remark.name]
    return cause(dict(remark.arguments))


def remarks_chart(
    title: str,
    remarks: Sequence[Remark],
    locate: Locate,
    hoisting: Hoisting | None,
    most: int = _MOST_REMARKS,
) -> Chart:
    """A row for each blocker, the commonest first, and under them up to `most` remarks in all."""
    groups: dict[tuple[RemarkKind, str], list[int]] = {}
    for index, remark in enumerate(remarks):
        why = blocker(remark) if remark.kind is RemarkKind.MISSED else shortened(remark.name)
        groups.setdefault((remark.kind, why), []).append(index)
    ranked = sorted(groups, key=lambda key: (key[0] is not RemarkKind.MISSED, -len(groups[key])))
    largest = max(map(len, groups.values()), default=1)
    each = most // max(1, min(len(ranked), _MOST_GROUPS))
    rows: list[Row] = []
    for kind, why in ranked[:_MOST_GROUPS]:
        members = groups[kind, why]
        first = remarks[members[0]]
        words = plain(verdict_words(first))
        bar = Bar(0, len(members) / largest, "striped" if kind is RemarkKind.MISSED else "solid")
        note = f"{len(members):,}: {words}" if words else f"{len(members):,}"
        target = locate(members[0], (first.start, first.end))
        rows.append(Row(f"{kind}: {why}", note, (bar,), target=target))
        rows += _remark_rows(remarks, members, each, locate, hoisting)
    if len(ranked) > _MOST_GROUPS:
        rows.append(Row("…", f"{len(ranked) - _MOST_GROUPS:,} rarer reasons"))
    facts = (("in all", tally_remarks(remarks)),)
    return Chart(title, facts, tuple(rows), ("0", f"{largest:,}") if rows else None)


def _remark_rows(
    remarks: Sequence[Remark],
    members: list[int],
    most: int,
    locate: Locate,
    hoisting: Hoisting | None,
) -> Iterator[Row]:
    for index in members[:most]:
        remark = remarks[index]
        target = locate(index, (remark.start, remark.end))
        note = place_label(target) if target else f"bytes {remark.start} to {remark.end}"
        if clauses := explain_missed(hoisting, remark) if hoisting else []:
            more = f", and {len(clauses) - 1:,} more" if len(clauses) > 1 else ""
            note += f": {plain(clauses[0])}{more}"
        yield Row(remark_label(remark), note, depth=1, target=target)
    if 0 < most < len(members):
        yield Row("…", f"{len(members) - most:,} more", depth=1)


def remark_label(remark: Remark) -> str:
    """`static-props of <p>`."""
    subject = [
        f" of <{value}>" for key, value in remark.arguments[:1] if key in ("tag", "component")
    ]
    return shortened(remark.name + "".join(subject))
