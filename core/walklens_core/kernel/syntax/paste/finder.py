"""Finding where pastes begin and end among lines that are not opts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from walklens_core.kernel.replay.names import TERMINAL_CODE
from walklens_core.kernel.replay.opts import OPERATIONS
from walklens_core.kernel.syntax.paste.prefixes import prefix_tokens, shared_prefix
from walklens_core.kernel.syntax.paste.spellings import Schedule, is_one_opt, read_schedule
from walklens_core.kernel.syntax.paste.surroundings import is_only_log_text, logged_name
from walklens_core.kernel.syntax.paste.tree import Node, UnreadableListError, read_tree
from walklens_core.text.spans import Span

_COLOUR = re.compile(TERMINAL_CODE)
_OP = rf"\b(?:{'|'.join(OPERATIONS)})"
_FOREIGN = r'\bOpt\s*+[({]|\{\s*+(?:"|$)'
_START = re.compile(
    rf"\bKernelInfo\s*+[({{]|(?:[\[(]\s*+)?(?:{_FOREIGN})|[\[(]\s*+{_OP}\(|(?<!\w)[\[(]\s*+$"
)
_EMPTY_LIST = re.compile(r"(?:^|opts\s*+[=:])\s*+(\(\s*+\)|\[\s*+\])")
_DISPLAY = re.compile(rf"{_OP}\s*+\(")
_DISPLAY_LIST = re.compile(rf"\s*+{_OP}\([^()]*+\)\s*+(?:,|{_OP}\()")
_NEXT_OPT = re.compile(rf"\s*+,?\s*+({_FOREIGN}|{_OP}\s*+\()")


class Paste(NamedTuple):
    """Lines `first` to `last`, and what they say or else why that cannot be read.

    `error_span` is where that reason lies. `is_certain` is false if the lines may be switched off,
    hold a remark, or be two lists.
    """

    first: int
    last: int
    schedule: Schedule | None
    error_span: Span | None = None
    reason: str = ""
    is_certain: bool = False


def find_pastes(lines: Sequence[str], offset: int = 0) -> Iterator[Paste | int]:
    """Each paste in trimmed `lines`, and the number of each other line that is not empty.

    Lines are numbered from `offset`.
    """
    joined = _JoinedLines(lines, offset)
    line = 0
    while line < len(lines):
        start = joined.paste_start(line)
        if start is not None:
            paste = joined.read(line, start)
            yield paste
            line = paste.last - offset
        elif lines[line]:
            yield line + offset
        line += 1


def _start_column(text: str) -> int | None:
    if _DISPLAY_LIST.match(text):
        return 0
    if _DISPLAY.match(text) or text.startswith(("#", "//")):
        return None
    if found := _START.search(text):
        return found.start()
    found = _EMPTY_LIST.search(text)
    return found.start(1) if found else None


def _without_prefixes(lines: Iterable[str]) -> Iterator[str]:
    """Blanks what the later lines of a paste repeat of the text in front of its first."""
    tokens: list[str] = []
    depth = 0
    for line in lines:
        count, end = shared_prefix(tokens, line) if tokens else (0, 0)
        start: int | None = 0
        if count and (depth or _NEXT_OPT.match(line, end)):
            tokens, line = tokens[:count], " " * end + line[end:]
        elif not depth:
            start = _start_column(line)
            tokens = prefix_tokens(line[: start or 0])
        if start is not None:
            rest = line[start:]
            depth = max(depth + sum(map(rest.count, "([{")) - sum(map(rest.count, ")]}")), 0)
        yield line


class _JoinedLines:
    """Some lines as one text, so that a list can be read however it was wrapped."""

    def __init__(self, lines: Sequence[str], offset: int) -> None:
        self.offset = offset
        # Nothing goes between the lines, which mends words that a terminal has wrapped.
        self.raw = "".join(lines)
        # Blanking colour codes and prefixes, rather than removing them, keeps every offset true.
        plain = (_COLOUR.sub(lambda colour: " " * len(colour[0]), line) for line in lines)
        self.lines = list(_without_prefixes(plain))
        self.text = "".join(self.lines)
        self.starts = list(accumulate(map(len, lines), initial=0))

    def paste_start(self, line: int) -> int | None:
        text = self.lines[line]
        is_coloured = not self.raw.startswith(text, self.starts[line])
        column = 0 if is_coloured and _DISPLAY.match(text.lstrip()) else _start_column(text)
        return None if column is None else self.starts[line] + column

    def read(self, first: int, start: int) -> Paste:
        roots, error, end = self._roots(start)
        last = self._line_at(end - 1)
        lines = first + self.offset, last + self.offset
        try:
            if error:
                raise error
            schedule = read_schedule(roots, self.raw)
        except UnreadableListError as reason:
            return Paste(*lines, None, self._span(reason.start, reason.end), reason.message)
        before = _COLOUR.sub("", self.raw[self.starts[first] : start])
        after = _COLOUR.sub("", self.raw[end : self.starts[last + 1]])
        # Commas between some opts, but only a line end between others, is two lists.
        has_comma = {"," in self.text[left.end : right.start] for left, right in pairwise(roots)}
        is_certain = is_only_log_text(before, after) and len(has_comma) < 2
        schedule = schedule._replace(name=schedule.name or logged_name(before))
        return Paste(*lines, schedule, is_certain=is_certain and not schedule.has_unknown_fields)

    def _roots(self, start: int) -> tuple[list[Node], UnreadableListError | None, int]:
        """One list, or several opts with no brackets round them; the first error; and the end."""
        roots: list[Node] = []
        while True:
            root, end = read_tree(self.text, start)
            if isinstance(root, UnreadableListError):
                return roots, root, end
            roots.append(root)
            following = _NEXT_OPT.match(self.text, end) if is_one_opt(root) else None
            if not following:
                return roots, None, end
            start = following.start(1)

    def _line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def _span(self, start: int, end: int) -> Span:
        first, last = self._line_at(start), self._line_at(end - 1)
        start, end = start - self.starts[first], end - self.starts[last]
        return Span(first + self.offset, start, last + self.offset, end)
