"""The outline and folds of a page that nests by indentation."""

from collections.abc import Iterator
from typing import Protocol, cast

from walklens_core.folio.stages.editor import PageT, StageEditor
from walklens_core.folio.syntax.scan import Block
from walklens_core.language.answers import Fold, Symbol

# Deeper symbols are listed side by side, since JSON encoders and editors recurse.
_OUTLINE_DEPTH = 50


class _IndentedRow(Protocol):
    indent: int


class IndentedEditor(StageEditor[PageT]):
    """For a page whose rows have an `indent`."""

    def folds(self) -> Iterator[Fold]:
        yield from super().folds()
        for block in self.scan.blocks:
            for line, last, _ in self._extents(block):
                if last > line:
                    yield Fold(line, last)

    def outline(self, block: Block) -> Iterator[Symbol]:
        extents = {line: (last, depth) for line, last, depth in self._extents(block)}

        def between(line: int, stop: int) -> Iterator[Symbol]:
            """A line that has no symbol leaves its children to its owner."""
            while line < stop:
                row = self.scan.rows[line]
                if row is not None and (symbol := self.entry_symbol(block, line)):
                    last, depth = extents[line]
                    if last > line and depth < _OUTLINE_DEPTH:
                        span = symbol.span._replace(end_line=last, end=len(self.scan.lines[last]))
                        symbol = symbol._replace(span=span, children=between(line + 1, last + 1))
                        line = last
                    yield symbol
                line += 1

        return between(block.start, block.end)

    def _extents(self, block: Block) -> Iterator[tuple[int, int, int]]:
        """Each line with the last line under it and its depth, children before their owner."""
        rows = cast("list[_IndentedRow | None]", self.scan.rows)
        opened: list[tuple[int, int]] = []  # The line and indent of each owner.
        last = block.start
        for line in range(block.start, block.end):
            if (row := rows[line]) is not None:
                indent = row.indent
                while opened and opened[-1][1] >= indent:
                    yield opened.pop()[0], last, len(opened)
                opened.append((line, indent))
                last = line
        while opened:
            yield opened.pop()[0], last, len(opened)
