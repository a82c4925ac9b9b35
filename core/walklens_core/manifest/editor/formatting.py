"""One layout: `=` aligned within each run of keys, and every value and comment as it was."""

from collections.abc import Iterable

from walklens_core.manifest.syntax.ignores import BUILD_DIRECTIVES
from walklens_core.manifest.syntax.key_line import KeyLine
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.source import WHITE_SPACE, Source


def spelled_list(items: Iterable[str]) -> str:
    return "[" + ", ".join([f'"{item}"' for item in items]) + "]"


def tidy_code(statement: Statement, width: int) -> str:
    """The line without its comment, with the key padded to `width`."""
    raw = statement.raw
    value = spelled_list(raw) if isinstance(raw, tuple) else statement.written
    return f"{statement.key:<{width}} = {value}"


def formatted(source: Source, key_lines: list[KeyLine]) -> str:
    """Of a text in which every line is blank, a comment or one of `key_lines`."""
    lines = [_tidy_comment(line) for line in source.lines]
    for run, width in _runs(key_lines, lines):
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


def _runs(key_lines: list[KeyLine], lines: list[str]) -> Iterable[tuple[list[KeyLine], int]]:
    """A blank line or a comment ends a run. Keys that stay in line across a comment may."""
    runs: list[list[KeyLine]] = []
    for key_line in key_lines:
        if runs and runs[-1][-1].line == key_line.line - 1:
            runs[-1].append(key_line)
        else:
            runs.append([key_line])
    width = end = 0
    for run in runs:
        is_in_line = all(each.statement.equals == width + 1 for each in run)
        needed = max(len(each.statement.key) for each in run)
        if not (is_in_line and needed <= width and all(lines[end : run[0].line])):
            width = needed
        end = run[-1].line
        yield run, width
