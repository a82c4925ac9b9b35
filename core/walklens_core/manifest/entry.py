"""A statement at its line, and where the parts of it are."""

from walklens_core.manifest.pieces import items_of
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.spans import Span, on_line


class Entry:
    __slots__ = ("line", "statement")

    def __init__(self, line: int, statement: Statement) -> None:
        self.line = line
        self.statement = statement

    @property
    def key_span(self) -> Span:
        start = self.statement.indent
        return on_line(self.line, start, start + len(self.statement.key))

    @property
    def code_span(self) -> Span:
        return on_line(self.line, self.statement.indent, self.statement.end)

    def span(self, item: int = -1, part: int = -1) -> Span:
        """The value, one of its items, or one part of that. An empty part gives its item."""
        items = items_of(self.statement) if item >= 0 else []
        if not 0 <= item < len(items):
            return on_line(self.line, self.statement.start, self.statement.end)
        start, end, pieces = items[item]
        if 0 <= part < len(pieces) and pieces[part].text:
            start, end = pieces[part].start, pieces[part].end
        return on_line(self.line, start, end)
