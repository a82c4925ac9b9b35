"""The outline and folds of a page that nests by indentation."""

from collections.abc import Iterable, Iterator
from typing import Any

from walklens_core.folio.scan import Block
from walklens_core.folio.stages.editor import PageT, StageEditor
from walklens_core.language.answers import Fold, Symbol

# Deeper symbols are listed side by side, since JSON encoders and editors recurse.
_OUTLINE_DEPTH = 50


class IndentedEditor(StageEditor[PageT]):
    """For rows that have an `indent`."""

    def folds(self) -> Iterator[Fold]:
        yield from super().folds()
        for block in self.scan.blocks:
            for line, last, _ in self._extents(block):
                if last > line:
                    yield Fold(line, last)

    def outline(self, block: Block) -> Iterable[Symbol]:
        levels: list[list[Symbol]] = [[] for _ in range(_OUTLINE_DEPTH + 2)]
        for line, last, depth in self._extents(block):
            depth = min(depth, _OUTLINE_DEPTH)
            children, levels[depth + 1] = levels[depth + 1], []
            if symbol := self.entry_symbol(block, line, self.scan.rows[line]):
                if depth < _OUTLINE_DEPTH:
                    span = symbol.span._replace(end_line=last, end=len(self.scan.lines[last]))
                    children.sort(key=lambda child: child.span)
                    symbol = symbol._replace(span=span, children=tuple(children))
                levels[depth].append(symbol)
            else:
                levels[depth] += children
        return levels[0]

    def _extents(self, block: Block) -> Iterator[tuple[int, int, int]]:
        """Each line with the last line under it and its depth, children before their owner."""
        rows: list[Any] = self.scan.rows
        opened: list[int] = []
        last = block.start
        for line in range(block.start, block.end):
            if rows[line] is not None:
                while opened and rows[opened[-1]].indent >= rows[line].indent:
                    yield opened.pop(), last, len(opened)
                opened.append(line)
                last = line
        while opened:
            yield opened.pop(), last, len(opened)
