"""Finds the marks that a merge leaves. Such a file is two texts in one."""

from walklens_core.text.source import Source
from walklens_core.text.spans import Span

_MIDDLE = "======="


def conflicts_in(source: Source) -> list[Span]:
    """Each whole conflict, from the start of its first mark to the end of its last."""
    lines = source.lines
    if _MIDDLE not in lines and _MIDDLE + "\r" not in lines:
        return []
    conflicts = []
    first, has_middle = None, False
    for number, line in enumerate(lines):
        if line.startswith("<<<<<<<") and first is None:
            first, has_middle = number, False
        elif line.removesuffix("\r") == _MIDDLE:
            has_middle = True
        elif line.startswith(">>>>>>>") and first is not None and has_middle:
            conflicts.append(Span(first, 0, number, source.line_span(number).end))
            first = None
    return conflicts


def without_marks(source: Source) -> Source:
    """Both sides together, which is enough to tell what kind of file it is."""
    marks = ("<<<<<<<", "|||||||", _MIDDLE, ">>>>>>>")
    return source._replace(lines=["" if line.startswith(marks) else line for line in source.lines])
