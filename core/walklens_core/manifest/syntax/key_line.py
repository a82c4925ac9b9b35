"""A statement together with its line number."""

from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.spans import Span, on_line


class KeyLine:
    """A line that sets a key or tries to, or that holds a comment for walklens."""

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

    @property
    def value_span(self) -> Span:
        return on_line(self.line, self.statement.start, self.statement.end)
