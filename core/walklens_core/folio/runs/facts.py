"""`l2.facts`: what the passes found, in Rust's pretty Debug text. Indentation gives its shape."""

import re
from collections.abc import Iterator, Sequence

from walklens_core.folio.runs.alignment import ByteSpan

NODE_ID = re.compile(r"NodeId\(([0-9]{1,10})\)")


class Fact:
    """One line that is not just a closing bracket, with all that it encloses."""

    __slots__ = ("children", "indent", "last_line", "line", "text")

    def __init__(self, line: int, indent: int, text: str) -> None:
        self.line, self.last_line, self.indent, self.text = line, line, indent, text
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
    def span(self) -> ByteSpan | None:
        """The bytes of the template, if this is a `Span`."""
        start, end = self.value_of("start"), self.value_of("end")
        is_span = self.text.endswith("Span {") and re.fullmatch(
            "[0-9]{1,10}:[0-9]{1,10}", f"{start}:{end}"
        )
        return (int(start), int(end)) if is_span else None

    @property
    def op_id(self) -> int | None:
        """The op that this entry of a table, or this contribution to a score, is about."""
        op = self.child("op")
        found = NODE_ID.match(op.children[0].text if op and op.children else self.text)
        return int(found[1]) if found else None


class Facts:
    def __init__(self, lines: Sequence[str]) -> None:
        self.by_line: dict[int, Fact] = {}
        self._root = Fact(0, -1, "")
        enclosing = [self._root]
        for number, line in enumerate(lines):
            text = line.strip()
            if not text:
                continue
            indent = len(line) - len(line.lstrip())
            while enclosing[-1].indent >= indent:
                closed = enclosing.pop()
                if text[0] in "}])":
                    closed.last_line = number
            if text[0] not in "}])":
                fact = self.by_line[number] = Fact(number, indent, text)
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
        return (fact for fact in self.by_line.values() if fact.text.startswith(written))


def entries_of(table: Fact) -> list[Fact]:
    """A table's entries by op, or a score's contributions."""
    holder = table.child("entries") or table.child("contributions") or table.child("names")
    return holder.children if holder else []
