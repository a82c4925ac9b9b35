"""Edits at the very end of a file, in a form that every editor applies alike."""

from collections.abc import Iterable

from walklens_core.text.edits import Edit
from walklens_core.text.source import Source
from walklens_core.text.spans import Span


def from_inside_the_text(source: Source, edits: Iterable[Edit]) -> list[Edit]:
    """The same change, with an insertion after the last line end starting before that line end.

    Neovim has no position after it, and would add one empty line too many.
    """
    last, edits = len(source.lines) - 1, list(edits)
    at_end = [edit for edit in edits if edit.span.end_line == last]
    if last == 0 or source.lines[last] or len(at_end) != 1 or at_end[0].span.line != last:
        return edits
    line_end = Span(last - 1, source.line_span(last - 1).end, last, 0)
    widened = Edit(line_end, source.text_at(line_end) + at_end[0].text)
    return [widened if edit is at_end[0] else edit for edit in edits]
