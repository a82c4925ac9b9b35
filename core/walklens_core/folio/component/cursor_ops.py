"""Which op a place in the template stands for."""

import re
from typing import NamedTuple

from walklens_core.folio.pages.remarks.culprits import tag_opening
from walklens_core.folio.pages.tree.keywords import ATTRIBUTE, BINDING
from walklens_core.folio.pages.tree.op_index import Op, OpIndex
from walklens_core.folio.runs.alignment import ByteSpan

_TAGS = ("ui.element", "ui.component", "ui.slot")
_OPENING_TAG = re.compile(rb"""<(?:[^"'>]|"[^"]*+"|'[^']*+')*+""")
_STRUCTURE = re.compile(rb"""(?<=\s)v-(for|if|else-if|else)(?![\w-])(?:="[^"]*+"|='[^']*+')?""")


class Touched(NamedTuple):
    """An op, and the text that stands for it: a tag's name, a directive, or all of a binding."""

    op: Op
    span: ByteSpan


def op_at(tree: OpIndex, template: bytes, offset: int) -> Touched | None:
    """The op at an offset. None on plain text, white space and closing tags, which are Vue's."""
    ops, touched = tree.roots, None
    while found := next((op for op in ops if (span := op.span) and _holds(span, offset)), None):
        for span, op in _handles(found, template):
            if _holds(span, offset):
                touched = Touched(op, span)
        # The attributes of a `v-model` only repeat its span.
        ops = [] if found.keyword.category == BINDING else found.children
    return touched


def _holds(span: ByteSpan, offset: int) -> bool:
    return span[0] <= offset < span[1]


def _handles(op: Op, template: bytes) -> list[tuple[ByteSpan, Op]]:
    span, name = op.span, op.keyword.name
    assert span is not None
    if name in _TAGS:
        return [(tag_opening(template, span), op)]
    if op.keyword.category in (ATTRIBUTE, BINDING) or name == "ui.interpolation":
        return [(span, op)]
    opening = _OPENING_TAG.match(template, *span) if name in ("ui.for", "branch") else None
    directives = _STRUCTURE.finditer(template, *opening.span()) if opening else ()
    # A branch is no op, so its directive stands for the whole `ui.if`.
    meant = op if name == "ui.for" else op.owner or op
    return [(each.span(), meant) for each in directives if (each[1] == b"for") == (meant is op)]
