"""The culprits of a run as a view, each with its line of source and what it holds back."""

import os
from collections.abc import Iterator, Sequence

from walklens_core.folio.pages.remarks.culprit_words import (
    cause_words,
    culprit_text,
    held_back,
    plain,
)
from walklens_core.folio.pages.remarks.culprits import Culprit
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.runs.origin import Origin
from walklens_core.pictures.model import Chart, Row
from walklens_core.text.spans import Location
from walklens_core.text.wording import counted, shortened

CULPRITS = "culprits"

_MOST_CULPRITS = 200
_LINE_CHARACTERS = 100


def culprits_chart(culprits: Sequence[Culprit], origin: Origin) -> Chart:
    blocked = {each.span for culprit in culprits for each in culprit.blocks}
    facts = [("in all", counted(len(culprits), "culprit"))]
    if culprits:
        facts.append(("held back", counted(len(blocked), "element")))
    else:
        facts.append(
            ("note", "a v-if, v-for, <slot> or component is no culprit, yet may be in the way")
        )
    if culprits and origin.note:
        facts.append(("note", plain(origin.note)))
    rows = [row for culprit in culprits[:_MOST_CULPRITS] for row in _rows(culprit, origin)]
    if len(culprits) > _MOST_CULPRITS:
        rows.append(Row("…", f"{len(culprits) - _MOST_CULPRITS:,} more, which hold back less"))
    return Chart("What keeps elements from being hoisted", tuple(facts), tuple(rows))


def place_label(place: Location) -> str:
    """`Card.vue:7:30`: a line number, with the file that it counts in."""
    name = shortened(os.path.basename(place.path)) or "this page"
    return f"{name}:{place.span.line + 1}:{place.span.start + 1}"


def _rows(culprit: Culprit, origin: Origin) -> Iterator[Row]:
    place, label = _place(culprit.span, origin)
    yield Row(label, f"{culprit_text(culprit)} {plain(cause_words(culprit.cause))}", target=place)
    line = origin.line_around(culprit.span, _LINE_CHARACTERS).strip()
    if line != culprit.text:
        yield Row("in", shortened(line, 2 * _LINE_CHARACTERS), depth=1, target=place)
    held = plain(held_back(culprit.blocks))
    if culprit.frees == len(culprit.blocks):
        held += "; mending it is enough"
    elif culprit.frees:
        held += f"; mending it frees {plain(held_back(culprit.blocks[: culprit.frees]))}"
    yield Row("holds back", held, depth=1, target=origin.location(culprit.blocks[-1].span))


def _place(span: ByteSpan, origin: Origin) -> tuple[Location | None, str]:
    """A culprit whose own text was edited is shown in the run's copy of the template."""
    place = origin.source_location(span) or origin._replace(edited=None).location(span)
    if place:
        return place, place_label(place)
    return None, f"compiled template, line {origin.line_of(span) + 1}"
