"""The text of a C file, with everything that is not code blanked out.

Blanking keeps each character's offset, so a match in the code is also a place in the file.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from walklens_core.text.spans import Location, Span

# What is not closed runs to the end of its line or of the file, so no pattern fails and retries.
_COMMENT_OR_LITERAL = re.compile(
    r"""/\*.*?(?:\*/|\Z)|//[^\n]*+|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?""", re.DOTALL
)
_CONTINUATION = re.compile(r"\\[ \t]*+\n")
_CONDITIONAL = re.compile(r"^[ \t]*+#[ \t]*+(if|elif|else|endif)(\w*+)(.*)", re.MULTILINE)
_COMMENT_MARKS = re.compile(r"\A/[*/][*/!]*<?|\*{1,3}/\Z|^[ \t]*+\*(?!/)", re.MULTILINE)
_LONGEST_COMMENT = 2_000
_MOST_COMMENT_LINES = 12


class CText:
    """A C file's text, ready to search.

    `code` has spaces for comments, the insides of strings, continuations and `#if 0` blocks.
    """

    def __init__(self, path: str, written: str) -> None:
        self.path = path
        self.written = written
        self._comment_starts: list[int] = []
        self._comment_ends: list[int] = []
        lines = written.replace("\r\n", " \n").replace("\r", "\n")
        joined = _CONTINUATION.sub(lambda match: " " * len(match[0]), lines)
        self.code = _without_dead_branches(_COMMENT_OR_LITERAL.sub(self._blanked, joined))

    def _blanked(self, match: re.Match[str]) -> str:
        text = match[0]
        if text.startswith("/"):
            self._comment_starts.append(match.start())
            self._comment_ends.append(match.end())
            return " " * len(text)
        return text[0] + " " * (len(text) - 2) + text[0] if len(text) > 1 else text

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.written.split("\n")), initial=0))

    def location(self, start: int, end: int) -> Location:
        """The place of some characters that are on one line."""
        line = bisect_right(self._line_starts, start) - 1
        line_start = self._line_starts[line]
        return Location(self.path, Span(line, start - line_start, line, end - line_start))

    def strings_equal_to(self, content: str) -> list[Location]:
        """The inside of each such string in the code."""
        found = re.finditer(f'"({re.escape(content)})"', self.written)
        return [self.location(*each.span(1)) for each in found if self.code[each.start()] == '"']

    def comment_between(self, start: int, end: int) -> str:
        """The words of the last comment that starts between two offsets."""
        index = bisect_left(self._comment_starts, end) - 1
        return self._words(index) if index >= 0 and self._comment_starts[index] >= start else ""

    def comment_above(self, offset: int) -> str:
        """The words of the comments that stand alone, just above the line of `offset`."""
        below = self._line_start(offset)
        index = bisect_left(self._comment_starts, below) - 1
        found: list[str] = []
        while index >= 0 and len(found) < _MOST_COMMENT_LINES:
            start, end = self._comment_starts[index], self._comment_ends[index]
            gap = self.written[end : min(below, end + _LONGEST_COMMENT)]
            below = self._line_start(start)
            if gap.strip() or gap.count("\n") != 1 or self.code[below:start].strip():
                break
            found.append(self._words(index))
            index -= 1
        return " ".join(reversed(found))

    def _line_start(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset) - 1]

    def _words(self, index: int) -> str:
        start = self._comment_starts[index]
        end = min(self._comment_ends[index], start + _LONGEST_COMMENT)
        return " ".join(_COMMENT_MARKS.sub("", self.written[start:end]).split())


def _without_dead_branches(code: str) -> str:
    parts: list[str] = []
    done = 0
    for start, end in _dead_branches(code):
        parts += code[done:start], " " * (end - start - 1), "\n"
        done = end
    return "".join([*parts, code[done:]])


def _dead_branches(code: str) -> Iterator[tuple[int, int]]:
    """What `#if 0` and the `#else` of `#if 1` switch off. Any other branch may be compiled."""
    is_settled: list[bool] = []  # For each open `#if`: whether one of its branches is sure to be.
    dead_start: int | None = None
    dead_depth = 0
    for match in _CONDITIONAL.finditer(code):
        word, ending, rest = match.groups()
        if word == "if":
            is_settled.append(False)
        elif not is_settled:
            continue
        if dead_start is not None and len(is_settled) == dead_depth:
            yield dead_start, match.start()
            dead_start = None
        if word == "endif":
            is_settled.pop()
            continue
        condition = "" if ending else rest.strip(" \t()")
        if dead_start is None and (is_settled[-1] or condition == "0"):
            dead_start, dead_depth = match.end(), len(is_settled)
        is_settled[-1] = is_settled[-1] or condition == "1"
    if dead_start is not None and dead_start < len(code):
        yield dead_start, len(code)
