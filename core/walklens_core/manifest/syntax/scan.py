"""Finding the lines that say something, and re-reading only those that an edit touched."""

from bisect import bisect_left
from operator import attrgetter

from walklens_core.manifest.syntax.statement import KeyLine, statement_of
from walklens_core.text.source import WHITE_SPACE, change_between

IGNORE_MARK = "walklens:"

# mesh has 54 keys, so a file with this many statements has errors enough among them.
_MOST_STATEMENTS = 20_000

_line_of = attrgetter("line")


def scan(lines: list[str], first: int = 0) -> list[KeyLine]:
    """Every line but the blank ones and plain comments, which are most of a long manifest."""
    key_lines, room = [], _MOST_STATEMENTS
    for number, text in enumerate(lines, first):
        start = text.lstrip(WHITE_SPACE)[:1]
        if start and (start != "#" or IGNORE_MARK in text):
            key_lines.append(KeyLine(number, statement_of(text)))
            if start != "#":
                room -= 1
            if not room:
                break
    return key_lines


def rescan(lines: list[str], old_lines: list[str], old: list[KeyLine]) -> list[KeyLine]:
    change = change_between(old_lines, lines)
    middle = scan(lines[change.start : change.new_end], change.start)
    if len(old) + len(middle) >= _MOST_STATEMENTS:
        return scan(lines)
    tail = old[position(old, change.old_end) :]
    if growth := change.growth:
        tail = [KeyLine(key_line.line + growth, key_line.statement) for key_line in tail]
    return old[: position(old, change.start)] + middle + tail


def position(key_lines: list[KeyLine], line: int) -> int:
    """The index of the first key line at or after `line`."""
    return bisect_left(key_lines, line, key=_line_of)


def within(key_lines: list[KeyLine], lines: range) -> list[KeyLine]:
    return key_lines[position(key_lines, lines.start) : position(key_lines, lines.stop)]
