"""Findings for people: a line that editors can jump to, then the source with carets."""

import sys
from collections.abc import Iterator
from typing import TextIO

from walklens_core.text.findings import Finding
from walklens_core.text.spans import Span
from walklens_core.text.width import painted, width
from walklens_core.text.wording import visible
from walklens_server.cli.console import shown_path, wants_colour
from walklens_server.cli.formats import Report, Results

_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;34", "hint": "1;36"}
_BOLD, _DIM = "1", "2"
_WINDOW = 100


def write(results: Results, out: TextIO) -> None:
    colour = wants_colour() and out is sys.stdout
    for report, finding in results.findings():
        out.write("\n".join(_lines(report, finding, colour)) + "\n\n")


def _lines(report: Report, finding: Finding, colour: bool) -> Iterator[str]:
    span, style = finding.span, _STYLES[finding.severity]
    place = painted(_place(report.name, span), _BOLD, colour)
    label = painted(f"{finding.severity}[{finding.rule.id}]", style, colour)
    yield f"{place}: {label}: {visible(finding.message)}"
    number = str(span.line + 1)
    gutter = " " * (len(number) + 2)
    before, marked, after = _excerpt(report.source.lines[span.line].removesuffix("\r"), span)
    if before or marked or after:
        yield painted(f"  {number} | ", _DIM, colour) + before + marked + after
        carets = painted("^" * max(width(marked), 1), style, colour)
        yield painted(f"{gutter} | ", _DIM, colour) + " " * width(before) + carets
    for (path, other), message in finding.related:
        yield f"{gutter} = {_place(report.name_of(path), other)}: {visible(message)}"


def _place(name: str, span: Span) -> str:
    return f"{shown_path(name)}:{span.line + 1}:{span.start + 1}"


def _excerpt(line: str, span: Span) -> tuple[str, str, str]:
    """The text before, in and after the span, cut to a window around it."""
    is_far_right = span.start > _WINDOW * 2 // 3 and len(line) >= _WINDOW
    first = span.start - _WINDOW // 3 if is_far_right else 0
    last = first + _WINDOW
    end = min(span.end if span.end_line == span.line else len(line), last)
    before, marked, after = (
        visible(part.replace("\t", "    "))
        for part in (line[first : span.start], line[span.start : end], line[end:last])
    )
    return "…" + before if first else before, marked, after + "…" if last < len(line) else after
