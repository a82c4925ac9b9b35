"""`l2.facts`: what the passes found, in Rust's pretty Debug text. Indentation gives its shape."""

import re
from collections.abc import Iterator, Sequence

from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.text.spans import Span, on_line

_NODE_ID = re.compile(r"NodeId\(([0-9]{1,10})\)")


class Fact:
    """One line that is not just a closing bracket, with all that it encloses."""

    __slots__ = ("children", "indent", "last_line", "line", "owner", "text")

    def __init__(self, line: int, indent: int, text: str, owner: "Fact | None") -> None:
        self.line, self.last_line, self.indent, self.text = line, line, indent, text
        self.owner = owner
        self.children: list[Fact] = []

    @property
    def name(self) -> str:
        """What stands before the colon, or else the type."""
        return self.text.partition(": ")[0].rstrip(" {[(,")

    @property
    def value(self) -> str:
        """What stands after the colon, without an opening bracket."""
        return self.text.partition(": ")[2].rstrip(" {[(,")

    def child(self, name: str) -> "Fact | None":
        """A member, looking through a `Some(` and the type inside it."""
        holder = self.children[0] if self.value == "Some" and self.children else self
        return next((each for each in holder.children if each.name == name), None)

    def value_of(self, name: str) -> str:
        child = self.child(name)
        return child.value if child else ""

    @property
    def enclosing_span(self) -> ByteSpan | None:
        """The bytes of the template, if this is a `Span` or a line of one."""
        holder = self if self.children else self.owner
        if holder is None or not holder.text.endswith("Span {"):
            return None
        start, end = holder.value_of("start"), holder.value_of("end")
        is_sound = all(re.fullmatch("[0-9]{1,10}", each) for each in (start, end))
        return (int(start), int(end)) if is_sound else None

    @property
    def own_id(self) -> int | None:
        """The op that this line names as `NodeId(n)`."""
        found = _NODE_ID.search(self.text)
        return int(found[1]) if found else None

    @property
    def id_span(self) -> Span:
        """Where on its line `own_id` is written."""
        start, end = found.span() if (found := _NODE_ID.search(self.text)) else (0, 0)
        return on_line(self.line, self.indent + start, self.indent + end)

    @property
    def op_id(self) -> int | None:
        """The op that this entry of a table, or this contribution to a score, is about."""
        op = self.child("op")
        return op.children[0].own_id if op and op.children else self.own_id


class Facts:
    def __init__(self, lines: Sequence[str]) -> None:
        self.by_line: dict[int, Fact] = {}
        self._root = Fact(0, -1, "", None)
        enclosing = [self._root]
        for number, line in enumerate(lines):
            text = line.strip()
            if not text:
                continue
            indent = len(line) - len(line.lstrip())
            while enclosing[-1].indent >= indent:
                closed = enclosing.pop()
                if closed.indent == indent and text[0] in "}])":
                    closed.last_line = number
            if text[0] not in "}])":
                fact = self.by_line[number] = Fact(number, indent, text, enclosing[-1])
                enclosing[-1].children.append(fact)
                enclosing.append(fact)

    @property
    def tables(self) -> list[Fact]:
        """One for each analysis, such as `static_facts`."""
        return self._root.children[0].children if self._root.children else []

    def table(self, name: str) -> Fact | None:
        return next((each for each in self.tables if each.name == name), None)

    def mentions(self, op_id: int) -> Iterator[Fact]:
        written = f"NodeId({op_id})"
        return (fact for fact in self.by_line.values() if written in fact.text)


def entries_of(table: Fact) -> list[Fact]:
    """A table's entries by op, or a score's contributions."""
    holder = table.child("entries") or table.child("contributions") or table.child("names")
    return holder.children if holder else []
