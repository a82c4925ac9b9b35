"""Carrying rows over from the scan of an earlier version."""

from bisect import bisect_left
from collections.abc import Iterator

from walklens_core.folio.syntax.layout import AnySection
from walklens_core.folio.syntax.scan import Scan
from walklens_core.text.source import change_between


class Reuse:
    """Keeps the rows of sound entries, which depend on nothing but their text and section."""

    def __init__(self, old: Scan, new: Scan) -> None:
        self.old, self.new = old, new
        self.change = change_between(old.lines, new.lines)
        self.faulty = [*sorted(old.problems), len(old.lines)]

    def unread(self, section: AnySection | None, line: int) -> Iterator[int]:
        """The lines from `line` on that have to be read. The rows between them are filled in."""
        start, _, new_end = self.change
        while line < len(self.new.lines):
            if start <= line < new_end:
                yield from range(line, new_end)
                line = new_end
            elif kept := self._keep(section, line):
                line += kept
            else:
                yield line
                line += 1

    def _keep(self, section: AnySection | None, line: int) -> int:
        """Copy the run of sound entries that starts at an unchanged line, and return its length."""
        is_above = line < self.change.start
        first = line if is_above else line - self.change.growth
        block = self.old.block_at(first)
        if block is None or block.section is not section or not block.line < first < block.end:
            return 0
        end = min(block.end, self.faulty[bisect_left(self.faulty, first)])
        if is_above:
            end = min(end, self.change.start)
        self.new.rows[line : line + end - first] = self.old.rows[first:end]
        return end - first
