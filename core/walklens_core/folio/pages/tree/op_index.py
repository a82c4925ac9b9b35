"""The ops of a tree that vize printed, with their owners. A line is parsed only when asked for."""

import re
import weakref
from itertools import count
from typing import NamedTuple

from walklens_core.folio.pages.tree.keywords import BINDING, KEYWORDS, NODE, Keyword
from walklens_core.folio.pages.tree.lines import LINE
from walklens_core.folio.pages.tree.terms import FORM, modifiers
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.stages.cursor import AT_SPAN, QUOTED
from walklens_core.folio.syntax.values import DIGITS

_SPAN = re.compile(f"@({DIGITS}):({DIGITS})").fullmatch
# A project's culprits are nearly all of this keyword.
_USUAL_BIND = re.compile(KEYWORDS["ui.bind"].usual_pattern(names_fields=True)).fullmatch
_UNQUOTED = QUOTED.converter()


class Written(NamedTuple):
    """The value of one field. `form` is `js`, `opaque` and so on, or empty for a plain value."""

    form: str
    value: object


class Op:
    """One line of the tree. `id` is None for the lines that are no ops, such as `attr`."""

    __slots__ = ("__weakref__", "_owner", "children", "id", "indent", "keyword", "line", "text")

    def __init__(self, line: int, text: str, indent: int, keyword: Keyword) -> None:
        self.line, self.text, self.indent, self.keyword = line, text, indent, keyword
        self.id: int | None = None
        self.children: list[Op] = []
        # Weak, so that a tree goes as soon as it is dropped, with no pause to collect it.
        self._owner: weakref.ref[Op] | None = None

    @property
    def owner(self) -> "Op | None":
        """Known for as long as the tree is kept."""
        return self._owner() if self._owner else None

    def adopt(self, child: "Op") -> None:
        child._owner = weakref.ref(self)
        self.children.append(child)

    @property
    def span(self) -> ByteSpan | None:
        found = _SPAN(self.text, self.text.rfind(" ") + 1)
        return (int(found[1]), int(found[2])) if found else None

    def fields(self) -> dict[str, Written]:
        """By key. The first field that has none, such as a tag, is under the empty key."""
        if self.keyword.name == "ui.bind" and (usual := _USUAL_BIND(self.text, self.indent)):
            return _usual_fields(self.keyword, usual)
        return self.parsed_fields()

    def parsed_fields(self) -> dict[str, Written]:
        found: dict[str, Written] = {}
        form = ""
        declared = {id(slot.field) for slot in self.keyword.slots}
        for part in LINE.parse(self.text, []).parts:
            if part.field is FORM:
                form = part.value
            elif part.field and not part.is_key and id(part.field) in declared:
                found.setdefault(part.field.key, Written(form, part.value))
                form = ""
        return found


def _usual_fields(keyword: Keyword, line: re.Match[str]) -> dict[str, Written]:
    """Each is a quoted text, alone or inside an expression such as `js("a" @1:2)`."""
    found = {}
    for number, slot in enumerate(keyword.slots):
        if text := line[f"slot{number}"]:
            opening, closing = text.index('"'), text.rindex('"')
            value = _UNQUOTED(text[opening : closing + 1])
            value = value.split(",") if slot.read is modifiers else value
            found[slot.field.key] = Written(text[:opening].partition("(")[0], value)
    return found


class OpIndex:
    def __init__(self, text: str) -> None:
        self.roots: list[Op] = []
        self._tags: dict[str, Op] = {}
        owners: list[Op] = []
        ids = count()
        for number, line in enumerate(text.split("\n")):
            rest = line.lstrip(" ")
            keyword = KEYWORDS.get(rest.partition(" ")[0])
            if keyword is None:
                continue
            op = Op(number, line, len(line) - len(rest), keyword)
            while owners and owners[-1].indent >= op.indent:
                owners.pop()
            if owners:
                owners[-1].adopt(op)
            else:
                self.roots.append(op)
            owners.append(op)
            if keyword.category in (BINDING, NODE):
                op.id = next(ids)
            if keyword.name in ("ui.element", "ui.component"):
                self._tags[rest.rpartition(" ")[2]] = op

    def tag_at(self, span: ByteSpan) -> Op | None:
        """The element or component that has this span."""
        return self._tags.get(AT_SPAN.type.write(span))
