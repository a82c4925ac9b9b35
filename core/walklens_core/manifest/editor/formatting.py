"""Tidying a manifest. Each run of keys keeps the column that its author puts the `=` in."""

from collections.abc import Iterable

from walklens_core.manifest.syntax.ignores import BUILD_DIRECTIVES
from walklens_core.manifest.syntax.statement import KeyLine, Statement
from walklens_core.text.source import WHITE_SPACE, Source


def spelled_list(items: Iterable[str]) -> str:
    return "[" + ", ".join([f'"{item}"' for item in items]) + "]"


def tidy_code(statement: Statement, width: int) -> str:
    """The line without its comment, with the key padded to `width`."""
    raw = statement.raw
    value = spelled_list(raw) if isinstance(raw, tuple) else statement.written
    return f"{statement.key:<{width}} = {value}"


def formatted(source: Source, key_lines: list[KeyLine]) -> str:
    """The tidy text of a source in which every line is blank, a comment or one of `key_lines`."""
    lines = [_tidy_comment(line) for line in source.lines]
    for run in _runs(key_lines):
        width = _width_of(run)
        for key_line in run:
            remark = key_line.statement.remark
            lines[key_line.line] = tidy_code(key_line.statement, width) + (remark and "  " + remark)
    while lines and not lines[-1]:
        lines.pop()
    last = len(source.lines) - 1
    ended = [
        line + "\r" if (old.endswith("\r") if number < last else source.newline != "\n") else line
        for number, (line, old) in enumerate(zip(lines, source.lines, strict=False))
    ]
    return source._replace(lines=[*ended, ""]).text


def _tidy_comment(line: str) -> str:
    """To the build, a directive's indent switches it off, and its trailing spaces count."""
    tidy = line.strip(WHITE_SPACE)
    return line.removesuffix("\r") if tidy.startswith(BUILD_DIRECTIVES) else tidy


def key_width_at(key_lines: Iterable[KeyLine], line: int) -> int:
    """What a new key is padded to when it joins the run of keys that has `line` in it."""
    run = next((run for run in _runs(key_lines) if run[0].line <= line <= run[-1].line), None)
    return _width_of(run) if run else 0


def _runs(key_lines: Iterable[KeyLine]) -> list[list[KeyLine]]:
    """A blank line or a comment ends a run."""
    runs: list[list[KeyLine]] = []
    for key_line in key_lines:
        if runs and runs[-1][-1].line == key_line.line - 1:
            runs[-1].append(key_line)
        else:
            runs.append([key_line])
    return runs


def _width_of(run: list[KeyLine]) -> int:
    """The padding that moves the fewest `=`. A longer key gets one space, as all do with 0."""
    lines = [(len(each.statement.key), each.statement.key_width) for each in run]
    in_use = [width for length, width in lines if width > length]
    longest_key = max(length for length, _ in lines)

    def lines_in_place(padding: int) -> int:
        return sum(width == max(length, padding) for length, width in lines)

    if lines_in_place(0) == len(lines):
        return 0
    return max(dict.fromkeys([*in_use, longest_key, 0]), key=lines_in_place)
