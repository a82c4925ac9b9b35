"""Tidying a manifest. Each run of keys keeps the column that its author puts the `=` in."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from walklens_core.manifest.syntax.ignores import BUILD_DIRECTIVES
from walklens_core.manifest.syntax.statement import KeyLine, Statement
from walklens_core.text.source import WHITE_SPACE, Source


class TidyLine(NamedTuple):
    """A whole line, with its key padded to `width`."""

    width: int
    text: str


def spelled_list(items: Iterable[str]) -> str:
    return "[" + ", ".join([f'"{item}"' for item in items]) + "]"


def tidy_code(statement: Statement, width: int) -> str:
    """The line without its comment, with the key padded to `width`."""
    raw = statement.raw
    value = spelled_list(raw) if isinstance(raw, tuple) else statement.written
    return f"{statement.key:<{width}} = {value}"


def formatted(source: Source, key_lines: list[KeyLine]) -> str:
    """Of a text in which every line is blank, a comment or one of `key_lines`."""
    lines = [line.strip(WHITE_SPACE) for line in source.lines]
    for number, line in enumerate(lines):
        # To the build, a directive's indent switches it off, and its trailing spaces count.
        if line.startswith(BUILD_DIRECTIVES):
            lines[number] = source.lines[number].removesuffix("\r")
    for run in _runs(key_lines):
        width = _width_of(run)
        for key_line in run:
            lines[key_line.line] = _tidy_line(key_line, width)
    while lines and not lines[-1]:
        lines.pop()
    if "\r" in source.text:
        lines = _with_line_ends_of(source, lines)
    return Source([*lines, ""], has_bom=source.has_bom).text


def _tidy_line(key_line: KeyLine, width: int) -> str:
    if key_line.tidy is None or key_line.tidy.width != width:
        remark = key_line.statement.remark
        text = tidy_code(key_line.statement, width) + (remark and "  " + remark)
        key_line.tidy = TidyLine(width, text)
    return key_line.tidy.text


def _with_line_ends_of(source: Source, lines: list[str]) -> list[str]:
    last = len(source.lines) - 1
    return [
        line + "\r" if (old.endswith("\r") if number < last else source.newline != "\n") else line
        for number, (line, old) in enumerate(zip(lines, source.lines, strict=False))
    ]


def key_width_at(key_lines: Iterable[KeyLine], line: int) -> int:
    """What a new key is padded to when it joins the run of keys that has `line` in it."""
    for run in _runs(key_lines):
        if run[0].line <= line <= run[-1].line:
            return _width_of(run)
    return 0


def _runs(key_lines: Iterable[KeyLine]) -> list[list[KeyLine]]:
    """A blank line or a comment ends a run."""
    runs: list[list[KeyLine]] = []
    next_line = None
    for key_line in key_lines:
        if key_line.line != next_line:
            runs.append([])
        runs[-1].append(key_line)
        next_line = key_line.line + 1
    return runs


def _width_of(run: list[KeyLine]) -> int:
    return _best_width(tuple([(len(each.statement.key), each.statement.key_width) for each in run]))


@lru_cache(maxsize=32)  # Editing a value changes none of these.
def _best_width(lines: tuple[tuple[int, int], ...]) -> int:
    """The padding that moves the fewest `=`, given each key's length and present width.

    A longer key gets one space, as all do with 0.
    """
    in_use = [width for length, width in lines if width > length]
    longest_key = max(length for length, _ in lines)

    def lines_in_place(padding: int) -> int:
        return sum(width == max(length, padding) for length, width in lines)

    if lines_in_place(0) == len(lines):
        return 0
    return max(dict.fromkeys([*in_use, longest_key, 0]), key=lines_in_place)
