"""A culprit in plain words."""

from collections.abc import Sequence

from walklens_core.folio.pages.remarks.culprits import Blocked, Cause, Culprit, Hoisting
from walklens_core.folio.pages.remarks.vocabulary import CAUSES, VALUES
from walklens_core.folio.pages.tree.op_index import Op
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.text.wording import code, listed, shortened

_NAMED_ELEMENTS = 6
_NAMED_OBSTACLES = 12


def plain(markdown: str) -> str:
    """For a view or a lens, where backticks would show."""
    return markdown.replace("`", "")


def cause_label(cause: Cause) -> str:
    """A few words of plain text, the same for all culprits of one kind: `bound class`."""
    return CAUSES[cause.kind][0] if cause.kind in CAUSES else shortened(cause.op)


def culprit_text(culprit: Culprit) -> str:
    """The culprit's source on one short line."""
    return shortened(" ".join(culprit.text[:400].split()))


def cause_words(cause: Cause) -> str:
    """Markdown that ends a sentence about the culprit: `is not a constant`."""
    if cause.kind not in CAUSES:
        return f"is a {code(cause.op)}, and no binding but `v-bind` is hoisted"
    return CAUSES[cause.kind][1].format(code(cause.modifier))


def explain_cause(culprit: Culprit) -> str:
    """Markdown."""
    return f"{code(culprit_text(culprit))} {cause_words(culprit.cause)}"


def explain_culprit(culprit: Culprit) -> str:
    """Markdown: why it cannot be hoisted, and what it holds back."""
    return f"{explain_cause(culprit)}. It keeps {held_back(culprit.blocks)} from being hoisted."


def held_back(blocks: Sequence[Blocked]) -> str:
    """Markdown. A component is never hoisted itself, but its props can be."""
    tags = listed([code(f"<{each.name}>") for each in blocks], limit=_NAMED_ELEMENTS)
    return f"the props of {tags}" if blocks and blocks[0].is_component else tags


def explain_gain(culprit: Culprit) -> str:
    """Markdown: what mending this culprit and no other would do."""
    if not culprit.frees:
        return f"Mending it alone is not enough to free {held_back(culprit.blocks[:1])}."
    return f"Mending it alone would free {held_back(culprit.blocks[: culprit.frees])}."


def explain_obstacles(hoisting: Hoisting, element: Op, culprits: Sequence[Culprit]) -> list[str]:
    """Markdown: a clause for each of an element's culprits, then for what else is in its way."""
    clauses = [explain_cause(culprit) for culprit in culprits[:_NAMED_OBSTACLES]]
    if len(culprits) > _NAMED_OBSTACLES:
        clauses.append(f"{len(culprits) - _NAMED_OBSTACLES:,} more culprits hold it back")
    explained = {each.span for culprit in culprits for each in culprit.blocks}
    for child in hoisting.dynamic_children(element):
        blocked = hoisting.blocked.get(child)
        if child.keyword.name != "ui.element" or blocked is None:
            what = VALUES["op"].get(child.keyword.name, code(child.keyword.name))
            clauses.append(f"it holds {what}")
        elif blocked.span not in explained:
            clauses.append(f"it holds a {code(f'<{blocked.name}>')} that is not static itself")
    return list(dict.fromkeys(clauses))[: 2 * _NAMED_OBSTACLES]


def explain_missed(hoisting: Hoisting, remark: Remark) -> list[str]:
    """The clauses for a missed remark; none if its element is not in the tree."""
    element = hoisting.tree.tag_at((remark.start, remark.end))
    if element is None or remark.kind is not RemarkKind.MISSED:
        return []
    culprits = hoisting.holding_back(element)
    if remark.name == "static-subtree":
        return explain_obstacles(hoisting, element, culprits)
    return [
        explain_cause(culprit)
        for culprit in culprits[:_NAMED_OBSTACLES]
        if culprit.blocks[0].span == element.span and culprit.cause.op != "ui.interpolation"
    ]
