"""Lines up the cells of a chart's rows, for both ways of drawing."""

from typing import NamedTuple

from walklens_core.pictures.model import Chart, Row
from walklens_core.text.width import width


class Column(NamedTuple):
    """`characters` is the room that it needs. A column of numbers is aligned on the right."""

    number: int
    name: str
    characters: int = 0
    holds_numbers: bool = False

    def cell_of(self, row: Row) -> str:
        return row.cells[self.number] if self.number < len(row.cells) else ""

    def aligned(self, text: str) -> str:
        filling = " " * (self.characters - width(text))
        return filling + text if self.holds_numbers else text + filling


def table_columns(chart: Chart) -> list[Column]:
    columns = []
    for number, name in enumerate(chart.columns):
        cells = list(map(Column(number, name).cell_of, chart.rows))
        holds_numbers = all(cell[0].isdigit() or cell[0] in "+-−?" for cell in cells if cell)
        columns.append(Column(number, name, max(map(width, [name, *cells])), holds_numbers))
    return columns
