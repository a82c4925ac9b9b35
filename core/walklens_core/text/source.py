"""One version of a file's text."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from walklens_core.text.spans import Position, Span

BOM = "\ufeff"
_BLOCK = 256

# Unicode White_Space, which is what Rust trims. Python's own set also has U+001C to U+001F.
WHITE_SPACE = (
    "\t\n\x0b\x0c\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)


class Source(NamedTuple):
    """Text cut at LF, as every upstream tool cuts it. A CR stays in its line.

    There is always at least one line; the last is empty when the text ends in LF. Nobody changes
    `lines` in place, so versions of a file can share the strings.
    """

    lines: list[str]
    path: str = ""
    has_bom: bool = False

    @staticmethod
    def of(text: str, path: str = "") -> "Source":
        return Source(text.removeprefix(BOM).split("\n"), path, text.startswith(BOM))

    @property
    def text(self) -> str:
        return (BOM if self.has_bom else "") + "\n".join(self.lines)

    @property
    def newline(self) -> str:
        """The line end that new lines should get."""
        return "\r\n" if self.lines[0].endswith("\r") else "\n"

    @property
    def end(self) -> Position:
        return Position(len(self.lines) - 1, len(self.lines[-1]))

    def line_span(self, line: int) -> Span:
        """A whole line, without the CR of its line end."""
        return Span(line, 0, line, len(self.lines[line].removesuffix("\r")))

    def text_at(self, span: Span) -> str:
        lines = self.lines[span.line : span.end_line + 1]
        lines[-1] = lines[-1][: span.end]
        lines[0] = lines[0][max(span.start, 0) :]
        return "\n".join(lines)


class Change(NamedTuple):
    """Where two versions differ: `old[start:old_end]` became `new[start:new_end]`."""

    start: int
    old_end: int
    new_end: int

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end


def change_between(old: Sequence[object], new: Sequence[object]) -> Change:
    """What lies between the common head and the common tail of two versions."""
    head = _common_head(old, new)
    stop = head - 1 if head else None
    tail = _common_head(old[:stop:-1], new[:stop:-1])
    return Change(head, len(old) - tail, len(new) - tail)


def _common_head(old: Sequence[object], new: Sequence[object]) -> int:
    # Whole blocks compare several times faster than their items do one by one.
    start, shortest = 0, min(len(old), len(new))
    while start + _BLOCK < shortest and old[start : start + _BLOCK] == new[start : start + _BLOCK]:
        start += _BLOCK
    differs = map(ne, old[start : start + _BLOCK], new[start : start + _BLOCK])
    return next(compress(count(start), differs), shortest)
