"""Places in a text. Lines end at LF alone; lines and columns count characters from 0."""

from typing import Literal, NamedTuple

# What a stretch of text is, which decides its colour in an editor.
TokenKind = Literal[
    "namespace", "type", "class", "function", "property", "variable", "parameter", "enumMember",
    "keyword", "string", "number", "operator", "comment", "macro",
]  # fmt: skip


class Position(NamedTuple):
    line: int
    column: int


class Span(NamedTuple):
    """A stretch of text, from (`line`, `start`) up to but not including (`end_line`, `end`)."""

    line: int
    start: int
    end_line: int
    end: int

    def touches(self, at: Position) -> bool:
        """Whether a cursor is inside the span or at either edge of it."""
        return (self.line, self.start) <= at <= (self.end_line, self.end)

    def touches_span(self, other: "Span") -> bool:
        """Whether two spans overlap or meet."""
        first, second = sorted((self, other))
        return first.touches(Position(second.line, second.start))

    def moved(self, lines: int) -> "Span":
        return Span(self.line + lines, self.start, self.end_line + lines, self.end)


class Location(NamedTuple):
    """A span in the file at an absolute `path`. An unsaved buffer's path is empty."""

    path: str
    span: Span


def on_line(line: int, start: int, end: int) -> Span:
    return Span(line, start, line, end)


FILE_START = Span(0, 0, 0, 0)

# A byte order mark is not part of the first line, so that it shifts no column. It sits before it.
BOM_SPAN = Span(0, -1, 0, 0)
