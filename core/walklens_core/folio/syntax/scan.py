"""A scanned page: its scalars, its blocks and one parsed row for each line."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from walklens_core.folio.syntax.grammar import RowT
from walklens_core.folio.syntax.layout import AnySection, Layout, Section
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.problems import LineProblem

# Stands in `Scan.rows` for a sound entry until its row is asked for.
NOT_PARSED_YET = object()


class Scalar(NamedTuple):
    line: int
    value: Any


class Block(NamedTuple):
    """The entries on lines `start` up to `end`, opened on `line`.

    `line` equals `start` where the section line is missing. `section` is None for lines that
    belong to no known section.
    """

    section: AnySection | None
    line: int
    start: int
    end: int


class Scan:
    """What `scanner` makes of a page. `rows[n]` is None unless line `n` is an entry.

    `entries`, `row_at` and `rows_of` give the rows their section's type.
    """

    def __init__(self, layout: Layout, header: str, body: int, lines: list[str]) -> None:
        self.layout, self.header, self.body, self.lines = layout, header, body, lines
        self.scalars: dict[str, Scalar] = {}
        self.blocks: list[Block] = []
        self.rows: list[object] = []
        self.problems: dict[int, tuple[LineProblem, ...]] = {}
        # From this line on, the scanner had to guess where lines belong.
        self.first_guess: int | None = None

    @property
    def guessed(self) -> bool:
        return self.first_guess is not None

    def value(self, key: str, absent: Any = BROKEN) -> Any:
        return self.scalars[key].value if key in self.scalars else absent

    def block_at(self, line: int) -> Block | None:
        """The block that `line` opens or lies in; None in the page's head."""
        index = bisect_right(self.blocks, line, key=lambda block: block.line)
        return self.blocks[index - 1] if index else None

    def blocks_of(self, name: str) -> list[Block]:
        """One at most, on a page that parses."""
        return [block for block in self.blocks if block.section and block.section.name == name]

    def entries(self, section: Section[RowT]) -> Iterator[tuple[int, RowT]]:
        """The line and row of each entry of a section."""
        rows = cast("list[RowT | None]", self.rows)
        for block in self.blocks_of(section.name):
            for line, row in enumerate(rows[block.start : block.end], block.start):
                if row is not None:
                    yield line, self.row_at(section, line) if row is NOT_PARSED_YET else row

    def row_at(self, section: Section[RowT], line: int) -> RowT:
        """The row on a line that is an entry of the section."""
        if self.rows[line] is NOT_PARSED_YET and section.grammar:
            self.rows[line] = section.grammar.parse(self.lines[line], [])
        return cast("RowT", self.rows[line])

    def rows_of(self, section: Section[RowT]) -> Sequence[RowT | None]:
        """The row on each line, of a page whose rows are all parsed and of this section's type."""
        return cast("list[RowT | None]", self.rows)

    @property
    def tail(self) -> Block | None:
        """The verbatim tail, if the page has one."""
        last = self.blocks[-1] if self.blocks else None
        return last if last and last.section and last.section.grammar is None else None
