"""Finds the pages of a snapshot, and checks each as if it were a file."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, zip_longest

from walklens_core.folio.pages.choice import KnownPages, choose_page
from walklens_core.language.analysis import CHECK, Analysis, Step
from walklens_core.language.rules import FILE_TOO_LARGE
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import FILE_START

# Each page is read with empty lines in place of those above it, so that its spans are the file's.
MOST_LINES_ABOVE_PAGES = 5_000_000

_FENCE = "---"
_HEADER = re.compile(r"\[([a-z0-9-]+)\]")


def read_snapshot(source: Source, known: KnownPages) -> Snapshot | None:
    """The analysis of a snapshot, or None unless a known header follows the front matter."""
    # insta compares snapshots with their line ends unified.
    lines = [line.removesuffix("\r") for line in source.lines]
    fences = (number for number, line in enumerate(lines) if line.rstrip() == _FENCE)
    if lines[0].rstrip() != _FENCE:
        return None
    next(fences)
    body = range(next(fences, len(lines)) + 1, len(lines))
    first = next((number for number in body if lines[number]), None)
    if first is None or _header_on(lines[first]) not in known:
        return None
    return Snapshot(source, lines, list(_page_starts(lines, first, known)), known)


def _header_on(line: str) -> str:
    found = _HEADER.fullmatch(line.rstrip())
    return found[1] if found else ""


def _page_starts(lines: list[str], first: int, known: Collection[str]) -> Iterator[int]:
    inside = ""
    for number in range(first, len(lines)):
        if lines[number] == "[repro.artifact]":
            return  # The artifact may itself be a page.
        header = _header_on(lines[number])
        if inside == "fact-alpha":
            inside = header or inside  # Its second page is part of it.
        # The section lines of `[vir]` look like headers, and generated text may hold anything.
        elif header in known or (header and inside not in ("vir", "projection", "emit-document")):
            inside = header
            yield number


class Snapshot(Analysis):
    """A file of pages whose text insta compares, so that it is never formatted or fixed."""

    language = "folio"
    kind = "snapshot"
    is_read_only = True

    def __init__(
        self, source: Source, lines: list[str], starts: list[int], known: KnownPages
    ) -> None:
        super().__init__(source)
        self.starts, self._lines, self._known = starts, lines, known

    @cached_property
    def pages(self) -> list[Analysis]:
        """One for each of `starts`."""
        bounds = pairwise([*self.starts, len(self._lines)])
        return [self._page(start, end) for start, end in bounds]

    def _page(self, start: int, end: int) -> Analysis:
        lines = [""] * start + self._lines[start:end]
        if lines[-1]:
            lines.append("")  # The last line has its line end, even if a page follows at once.
        page = choose_page(
            Source(lines, self.source.path), self._known, must_be_page=True, top=start
        )
        assert page is not None
        return page

    def past_own_limit(self) -> Finding | None:
        if sum(self.starts) > MOST_LINES_ABOVE_PAGES:
            message = f"{len(self.starts):,} pages are too many for a snapshot of this length"
            return Finding(FILE_TOO_LARGE, FILE_START, message)
        return next(filter(None, (page.past_own_limit() for page in self.pages)), None)

    def verbatim_start(self) -> int:
        return self._page(self.starts[-1], len(self._lines)).verbatim_start()

    def steps(self, previous: Analysis | None) -> Sequence[Step]:
        earlier = previous.pages[: len(self.pages)] if isinstance(previous, Snapshot) else []
        return [(CHECK, lambda: self._check_pages(earlier))]

    def _check_pages(self, earlier: list[Analysis]) -> None:
        for page, before in zip_longest(self.pages, earlier):
            try:
                for _, step in page.steps(before if type(before) is type(page) else None):
                    step()
            finally:  # A page that stops at too many errors still has those to show.
                for rule, span, message, related, _ in page.findings:
                    self.report(rule, span, message, related)
