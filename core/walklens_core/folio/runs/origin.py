"""The text that a page's spans count into, and the place in it of one span."""

import codecs
import os
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from walklens_core.text.spans import Location, Span
from walklens_core.text.wording import code, fenced

_EXCERPT_LINES = 12
_EXCERPT_CHARACTERS = 800


class Origin(NamedTuple):
    """Turns the spans of a page into text and places.

    Offset 0 is byte `start` of `data`, and the text ends at byte `end`.

    `path` is the file that holds `data`, if one does. `note` is Markdown that says why this is not
    the authored file, or how far to trust it. With no `data`, nothing was found.
    """

    note: str = ""
    path: str = ""
    data: bytes | None = None
    start: int = 0
    end: int = 0

    @staticmethod
    def whole(path: str, data: bytes, note: str = "") -> "Origin":
        return Origin(note, path, data, 0, len(data))

    def text(self, span: tuple[int, int]) -> str | None:
        """None unless the span covers whole characters of the text."""
        first, last = self.start + span[0], self.start + span[1]
        if self.data is None or not first <= last <= self.end:
            return None
        try:
            # An empty span can also stand inside a character.
            inside = first < self.end and self.data[first] & 0xC0 == 0x80
            return None if inside else self.data[first:last].decode()
        except UnicodeDecodeError:
            return None

    def location(self, span: tuple[int, int]) -> Location | None:
        if not self.path or self.text(span) is None:
            return None
        return Location(self.path, Span(*self._position(span[0]), *self._position(span[1])))

    def describe(self, span: tuple[int, int]) -> str:
        """The hover for a span."""
        first, last = span
        heading, text = f"bytes {first} to {last}", self.text(span)
        if self.data is None:
            return f"No excerpt of {heading}: {self.note}"
        name = code(os.path.basename(self.path)) if self.path else "the template"
        if text is None:
            parts = [f"No excerpt of {heading} of {name}: {self._why_span_does_not_fit(span)}"]
        else:
            line, column = self._position(first)
            parts = [
                f"{name} line {line + 1}, column {column + 1} ({heading})",
                fenced(_clipped(text), "html") if text else "The span is empty.",
            ]
        if self.note:
            parts.append(f"Note: {self.note}.")
        return "\n\n".join(parts)

    def _why_span_does_not_fit(self, span: tuple[int, int]) -> str:
        if span[0] > span[1]:
            return "the span runs backwards"
        if span[1] > self.end - self.start:
            return f"the text has only {self.end - self.start:,} bytes"
        return "the span cuts through a character"

    def _position(self, offset: int) -> tuple[int, int]:
        data, at = self.data or b"", self.start + offset
        starts = _line_starts(data)
        line = bisect_right(starts, at) - 1
        before = data[starts[line] : at]
        if line == 0:
            before = before.removeprefix(codecs.BOM_UTF8)
        return line, len(before.decode(errors="replace"))


@lru_cache(maxsize=1)
def _line_starts(data: bytes) -> list[int]:
    return list(accumulate((len(line) + 1 for line in data.split(b"\n")), initial=0))


def _clipped(text: str) -> str:
    head = "\n".join(text[:_EXCERPT_CHARACTERS].split("\n")[:_EXCERPT_LINES])
    return text if head == text else head.removesuffix("\r") + " …"
