"""Between the core's positions and the protocol's.

The core counts characters in lines cut at LF. The protocol counts code units, counts a byte order
mark, and also ends a line at a lone CR.
"""

import re
from bisect import bisect_right

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from walklens_core.text.source import BOM, Source
from walklens_core.text.spans import Position, Span
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.transport.json_text import Corners

# The codec of each position encoding, and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

_LONE_CR = re.compile("\r(?!\n)")


def has_lone_cr(text: str) -> bool:
    return "\r" in text and _LONE_CR.search(text) is not None


def range_between(corners: Corners) -> shapes.Range:
    line, start, end_line, end = corners
    return {
        "start": {"line": line, "character": start},
        "end": {"line": end_line, "character": end},
    }


class Positions:
    def __init__(self, source: Source, encoding: str, lone_cr: bool) -> None:
        self.source, self.encoding = source, encoding
        self._lines = source.lines
        self._codec, self._unit = ENCODINGS[encoding]
        # Where each of the protocol's lines starts, if they are not simply ours.
        self._starts = _line_starts(source.lines) if lone_cr else None
        self._is_regular = not lone_cr and not source.has_bom
        self._last = "", 0, 0

    @property
    def has_lone_cr(self) -> bool:
        return self._starts is not None

    def is_plain(self, line: int) -> bool:
        """Whether positions on a line are the same for both, as they nearly always are."""
        return self._is_regular and self._lines[line].isascii()

    def outward(self, line: int, column: int) -> tuple[int, int]:
        if column < 0:
            return 0, 0
        text, first = self._lines[line], 0
        if self._starts:
            line = bisect_right(self._starts, (line, column)) - 1
            first = self._starts[line].column
        units = self._units(text, first, column)
        if line == 0 and self.source.has_bom:
            units += len(BOM.encode(self._codec)) // self._unit
        return line, units

    def lines_of(self, part: types.Range) -> range:
        span = self.span(part)
        return range(span.line, span.end_line + 1)

    def position(self, line: int, column: int) -> shapes.Position:
        line, units = self.outward(line, column)
        return {"line": line, "character": units}

    def range(self, span: Span) -> shapes.Range:
        return range_between(self.corners(span))

    def typed_range(self, span: Span) -> types.Range:
        line, start, end_line, end = self.corners(span)
        return types.Range(types.Position(line, start), types.Position(end_line, end))

    def corners(self, span: Span) -> Corners:
        line, start, end_line, end = span
        if line == end_line and start >= 0 and self._is_regular and self._lines[line].isascii():
            return span
        return *self.outward(line, start), *self.outward(end_line, end)

    def inward(self, position: types.Position, *, before_bom: bool = False) -> Position:
        """A position past the end of its line, or of the text, means that end.

        With `before_bom`, the very start of a text that has a mark is column -1.
        """
        number, units = position.line, position.character
        if number < 0 or units < 0:
            raise JsonRpcInvalidParams("a position is a line and a character, neither negative")
        if number >= len(self._starts or self._lines):
            return self.source.end
        if self._is_regular and (text := self._lines[number]).isascii():
            return Position(number, min(units, len(text.removesuffix("\r"))))
        line, first = self._starts[number] if self._starts else (number, 0)
        text = self._lines[line][first:].partition("\r")[0]
        if number == 0 and self.source.has_bom:
            text, first = BOM + text, -1
        head = text.encode(self._codec)[: units * self._unit]
        column = len(head.decode(self._codec, "ignore"))
        return Position(line, first + column if before_bom else max(first + column, 0))

    def span(self, range: types.Range, *, before_bom: bool = False) -> Span:
        start = self.inward(range.start, before_bom=before_bom)
        end = self.inward(range.end, before_bom=before_bom)
        return Span(*start, *end) if start <= end else Span(*end, *start)

    def _units(self, text: str, first: int, column: int) -> int:
        """Goes on from the last answer, so that many tokens on one long line stay linear."""
        last_text, last_column, units = self._last
        if first or last_text is not text or last_column > column:
            last_column, units = first, 0
        units += len(text[last_column:column].encode(self._codec)) // self._unit
        self._last = ("", 0, 0) if first else (text, column, units)
        return units


def _line_starts(lines: list[str]) -> list[Position]:
    starts = []
    for n, line in enumerate(lines):
        starts.append(Position(n, 0))
        if "\r" in line:
            ended = line if n == len(lines) - 1 else line + "\n"
            starts += (Position(n, cr.end()) for cr in _LONE_CR.finditer(ended))
    return starts
