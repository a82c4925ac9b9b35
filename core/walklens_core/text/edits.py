"""Changes to a text: applying them, and finding small ones between two versions."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from walklens_core.text.source import Source, change_between
from walklens_core.text.spans import Span

# Beyond this many lines, matching them up costs more than a larger edit does.
_MATCHED_LINES = 1_000


class Edit(NamedTuple):
    span: Span
    text: str


class Fix(NamedTuple):
    """A repair for a finding. A safe one keeps what the author meant, so it may run unasked."""

    title: str
    edits: tuple[Edit, ...]
    safe: bool
    next_step: str = ""  # What is left for the user to do elsewhere, once it is applied.


def replace(title: str, span: Span, text: str, *, safe: bool) -> Fix:
    return Fix(title, (Edit(span, text),), safe)


def change_to(text: str, span: Span, *, safe: bool) -> Fix:
    """The usual fix for a wrong word or number."""
    return replace(f"Change to {text}", span, text, safe=safe)


def apply_edits(source: Source, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap. Insertions at one place keep their order."""
    text = source.text
    starts = list(accumulate((len(line) + 1 for line in source.lines), initial=int(source.has_bom)))
    parts: list[str] = []
    done = 0
    for span, new in sorted(edits, key=lambda edit: edit.span):
        parts += text[done : starts[span.line] + span.start], new
        done = starts[span.end_line] + span.end
    return "".join([*parts, text[done:]])


def edits_between(old: Source, new: Source) -> list[Edit]:
    """Small edits that turn the lines of `old` into those of `new`."""
    return [
        around_line_ends(old, _narrowed(old.lines, first, last, lines))
        for first, last, lines in _changed_runs(old.lines, new.lines)
    ]


def _changed_runs(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Triples that say: `old[first:last]` becomes these lines."""
    start, old_end, new_end = change_between(old, new)
    if old_end == new_end:
        yield from ((n, n + 1, [new[n]]) for n in range(start, old_end) if old[n] != new[n])
    elif max(old_end, new_end) - start > _MATCHED_LINES:
        yield start, old_end, new[start:new_end]
    else:
        from difflib import SequenceMatcher

        matcher = SequenceMatcher(None, old[start:old_end], new[start:new_end])
        for tag, first, last, new_first, new_last in matcher.get_opcodes():
            if tag != "equal":
                yield start + first, start + last, new[start + new_first : start + new_last]


def _narrowed(old: list[str], first: int, last: int, lines: list[str]) -> Edit:
    if last - first == len(lines) == 1:
        before, after = old[first], lines[0]
        start, old_end, new_end = change_between(before, after)
        return Edit(Span(first, start, first, old_end), after[start:new_end])
    if last < len(old):
        return Edit(Span(first, 0, last, 0), "".join(line + "\n" for line in lines))
    end = last - 1, len(old[-1])
    if first < last and lines:
        return Edit(Span(first, 0, *end), "\n".join(lines))
    # The last line has no LF of its own, so the run takes the one before it.
    return Edit(Span(first - 1, len(old[first - 1]), *end), "".join("\n" + line for line in lines))


def around_line_ends(source: Source, edit: Edit) -> Edit:
    """The same change, starting and ending where editors have a position: not between CR and LF."""

    def splits_line_end(line: int, column: int) -> bool:
        text = source.lines[line]
        return column == len(text) and text.endswith("\r") and line < len(source.lines) - 1

    span, text = edit
    if splits_line_end(span.line, span.start):
        span, text = span._replace(start=span.start - 1), "\r" + text
    if splits_line_end(span.end_line, span.end):
        span, text = span._replace(end_line=span.end_line + 1, end=0), text + "\n"
    return Edit(span, text)
