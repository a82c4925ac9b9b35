"""A culprit in plain words."""

from collections.abc import Sequence

from walklens_core.folio.pages.remarks.culprits import Blocked, Cause, Culprit
from walklens_core.folio.pages.remarks.vocabulary import CAUSES
from walklens_core.text.wording import code, listed, shortened

_NAMED_ELEMENTS = 6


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
    return CAUSES[cause.kind][1].format(code(cause.detail))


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
        return f"It is not all that holds back {held_back(culprit.blocks[:1])}."
    return f"Mending it alone would free {held_back(culprit.blocks[: culprit.frees])}."
