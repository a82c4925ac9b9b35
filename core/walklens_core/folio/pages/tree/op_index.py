"""The ops of a tree that vize printed, with their owners. A line is parsed only when asked for."""

from itertools import count
from typing import NamedTuple

from walklens_core.folio.pages.tree.keywords import BINDING, KEYWORDS, NODE, Keyword
from walklens_core.folio.pages.tree.lines import TreeLine
from walklens_core.folio.pages.tree.terms import FORM
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.stages.cursor import AT_SPAN
from walklens_core.text.problems import InvalidValueError

_LINE = TreeLine()


class Written(NamedTuple):
    """The value of one field. `form` is `js`, `opaque` and so on, or empty for a plain value."""

    form: str
    value: object


class Op:
    """One line of the tree. `id` is None for the lines that are no ops, such as `attr`."""

    __slots__ = ("children", "id", "indent", "keyword", "line", "owner", "text")

    def __init__(self, line: int, text: str, indent: int, keyword: Keyword) -> None:
        self.line, self.text, self.indent, self.keyword = line, text, indent, keyword
        self.id: int | None = None
        self.owner: Op | None = None
        self.children: list[Op] = []

    @property
    def span(self) -> ByteSpan | None:
        try:
            span: ByteSpan = AT_SPAN.type.read(self.text.rpartition(" ")[2])
        except InvalidValueError:
            return None
        return span

    def fields(self) -> dict[str, Written]:
        """By key. The first field that has none, such as a tag, is under the empty key."""
        found: dict[str, Written] = {}
        form = ""
        declared = {id(slot.field) for slot in self.keyword.slots}
        for part in _LINE.parse(self.text, []).parts:
            if part.field is FORM:
                form = part.value
            elif part.field and not part.is_key and id(part.field) in declared:
                found.setdefault(part.field.key, Written(form, part.value))
                form = ""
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
                op.owner = owners[-1]
                op.owner.children.append(op)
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
