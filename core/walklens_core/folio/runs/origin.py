"""The text that a page's spans count into, and the place in it of one span."""

import codecs
import os
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from walklens_core.folio.runs.alignment import Alignment, ByteSpan, aligned
from walklens_core.text.spans import Location, Position, Span
from walklens_core.text.wording import code, fenced

_EXCERPT_LINES = 12
_EXCERPT_CHARACTERS = 800


class EditedSource(NamedTuple):
    """An authored file whose template is no longer the one that was compiled."""

    path: str
    alignment: Alignment


class Origin(NamedTuple):
    """Turns the spans of a page into text and places.

    Offset 0 is byte `start` of `data`, and the text ends at byte `end`. `path` is the file that
    holds `data`, if one does: the authored file, or with `is_copy` the run's own copy of the
    template. `note` is Markdown that says why it is not the authored file, or how far to trust it.
    With no `data`, nothing was found.
    """

    note: str = ""
    path: str = ""
    data: bytes | None = None
    start: int = 0
    end: int = 0
    is_copy: bool = False
    edited: EditedSource | None = None

    @staticmethod
    def whole(path: str, data: bytes, note: str = "") -> "Origin":
        return Origin(note, path, data, 0, len(data))

    @staticmethod
    def copy(path: str, template: bytes, note: str) -> "Origin":
        return Origin(note, path, template, 0, len(template), is_copy=True)

    @staticmethod
    def of_template(template: bytes, start: int, path: str, file: bytes) -> "Origin":
        """For a template that was at byte `start` of a file, which now holds `file`."""
        is_in_place = file.startswith(template, start)
        # An edit outside the template only moves it.
        if is_in_place or file.count(template) == 1:
            start = start if is_in_place else file.find(template)
            return Origin("", path, file, start, start + len(template))
        note = f"{code(os.path.basename(path))} has changed since the dump was made"
        edited = EditedSource(path, aligned(template, file, is_whole_file=start == 0))
        return Origin.copy("", template, note)._replace(edited=edited)

    @property
    def source_path(self) -> str:
        """The authored file, if it was found."""
        if self.edited:
            return self.edited.path
        return "" if self.is_copy else self.path

    def text(self, span: ByteSpan) -> str | None:
        """What was compiled. None unless the span covers whole characters of the text."""
        first, last = self.start + span[0], self.start + span[1]
        if self.data is None or not first <= last <= self.end:
            return None
        try:
            # An empty span can also stand inside a character.
            inside = first < self.end and self.data[first] & 0xC0 == 0x80
            return None if inside else self.data[first:last].decode()
        except UnicodeDecodeError:
            return None

    def location(self, span: ByteSpan) -> Location | None:
        """Where to jump: into the authored file if the span is still there, else into the copy."""
        if self.data is None or self.text(span) is None:
            return None
        if self.edited and (moved := self.edited.alignment.edges(span)):
            return _located(self.edited.path, self.edited.alignment.file, *moved)
        if not self.path:
            return None
        return _located(self.path, self.data, self.start + span[0], self.start + span[1])

    def source_location(self, span: ByteSpan) -> Location | None:
        """The place in the authored file that has the span's very text, if there is one."""
        if not self.is_copy or (self.edited and self.edited.alignment.unchanged(span)):
            return self.location(span)
        return None

    def offset_at(self, at: Position) -> int | None:
        """The offset in the compiled text of a place in the authored file, if it has one."""
        if self.edited:
            alignment = self.edited.alignment
            return alignment.original(_offset_of(alignment.file, at))
        if self.data is None or self.is_copy:
            return None
        offset = _offset_of(self.data, at)
        return offset - self.start if self.start <= offset < self.end else None

    def line_of(self, span: ByteSpan) -> int:
        """The line of `data` on which a span starts."""
        return _position_of(self.data or b"", min(self.start + span[0], self.end)).line

    def line_around(self, span: ByteSpan, most: int) -> str:
        """The compiled line on which a span starts, up to `most` bytes to either side."""
        data, at = self.data or b"", self.start + span[0]
        before = data[max(0, at - most) : at].rpartition(b"\n")[2]
        return (before + data[at : at + most].partition(b"\n")[0]).decode(errors="ignore")

    def describe(self, span: ByteSpan) -> str:
        """The hover for a span."""
        first, last = span
        heading, text = f"bytes {first} to {last}", self.text(span)
        if self.data is None:
            return f"No excerpt of {heading}: {self.note}"
        if text is None:
            why = self._why_span_does_not_fit(span)
            parts = [f"No excerpt of {heading} of {_file_name(self.path)}: {why}"]
        else:
            place = self.location(span) or _located("", self.data, first, last)
            line, column = place.span.line + 1, place.span.start + 1
            parts = [
                f"{_file_name(place.path)} line {line}, column {column} ({heading})",
                fenced(_clipped(text), "html") if text else "The span is empty.",
            ]
        if self.note:
            parts.append(f"Note: {self.note}.")
        return "\n\n".join(parts)

    def _why_span_does_not_fit(self, span: ByteSpan) -> str:
        if span[0] > span[1]:
            return "the span runs backwards"
        if span[1] > self.end - self.start:
            return f"the text has only {self.end - self.start:,} bytes"
        return "the span cuts through a character"


def span_of(data: bytes, first: int, last: int) -> Span:
    """The lines and columns of some bytes of a file."""
    return Span(*_position_of(data, first), *_position_of(data, last))


def _position_of(data: bytes, offset: int) -> Position:
    starts = _line_starts(data)
    line = bisect_right(starts, offset) - 1
    before = data[starts[line] : offset]
    if line == 0:
        before = before.removeprefix(codecs.BOM_UTF8)
    return Position(line, len(before.decode(errors="replace")))


def _offset_of(data: bytes, at: Position) -> int:
    starts = _line_starts(data)
    if at.line + 1 >= len(starts):
        return len(data)
    start = starts[at.line]
    if at.line == 0 and data.startswith(codecs.BOM_UTF8):
        start = len(codecs.BOM_UTF8)
    line = data[start : starts[at.line + 1]].decode(errors="surrogateescape")
    return start + len(line[: at.column].encode(errors="surrogateescape"))


def _located(path: str, data: bytes, first: int, last: int) -> Location:
    return Location(path, span_of(data, first, last))


def _file_name(path: str) -> str:
    return code(os.path.basename(path)) if path else "the template"


@lru_cache(maxsize=2)
def _line_starts(data: bytes) -> list[int]:
    return list(accumulate([len(line) + 1 for line in data.split(b"\n")], initial=0))


def _clipped(text: str) -> str:
    head = "\n".join(text[:_EXCERPT_CHARACTERS].split("\n")[:_EXCERPT_LINES])
    return text if head == text else head.removesuffix("\r") + " …"
