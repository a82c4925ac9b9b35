"""Makes a view fit to draw: no unseen characters, no endless labels, no endless rows."""

from typing import NamedTuple

from walklens_core.pictures.model import Bar, Chart, Graph, Row
from walklens_core.text.width import width
from walklens_core.text.wording import counted, shortened

ROWS = 2_000
EDGES = 400
_CHIPS = 40
_COLUMNS = 12
_LABEL = 48
_NOTE = 200


def tidy_chart(chart: Chart) -> Chart:
    columns = tuple(shortened(name, _LABEL) for name in chart.columns[:_COLUMNS])
    rows = [_tidy_row(row, len(columns)) for row in chart.rows[:ROWS]]
    if hidden := len(chart.rows) - len(rows):
        rows.append(Row("…", f"{counted(hidden, 'more row')}, not drawn"))
    axis = chart.axis and (shortened(chart.axis[0], 24), shortened(chart.axis[1], 24))
    legend = tuple((style, shortened(text, _NOTE)) for style, text in chart.legend)
    title = shortened(chart.title, _NOTE)
    return Chart(title, _tidy_facts(chart.facts), tuple(rows), axis, legend, columns)


def tidy_graph(graph: Graph) -> Graph:
    """Broken links are the last to be left out."""
    kept = graph.edges
    facts = graph.facts
    if len(kept) > EDGES or len(graph.nodes) > ROWS:
        kept = tuple(sorted(kept, key=lambda edge: not edge.fault)[:EDGES])
        facts += (("drawn", f"at most {EDGES} links and {ROWS:,} unlinked programs"),)
    linked = {name for edge in kept for name in (edge.source, edge.sink)}
    nodes = tuple(
        node._replace(
            name=shortened(node.name, _LABEL),
            note=shortened(node.note, _LABEL),
            fault=shortened(node.fault, _LABEL),
        )
        for n, node in enumerate(graph.nodes)
        if n < ROWS or node.name in linked
    )
    edges = tuple(
        edge._replace(
            source=shortened(edge.source, _LABEL),
            sink=shortened(edge.sink, _LABEL),
            label=shortened(edge.label, _LABEL),
            fault=shortened(edge.fault, _NOTE),
        )
        for edge in kept
    )
    return Graph(shortened(graph.title, _NOTE), _tidy_facts(facts), nodes, edges)


def _tidy_facts(facts: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (shortened(name, _LABEL), shortened(text, 2 * _NOTE)) for name, text in facts[:ROWS]
    )


def _tidy_row(row: Row, columns: int) -> Row:
    chips = [chip._replace(text=shortened(chip.text, 24)) for chip in row.chips[: _CHIPS + 1]]
    if len(chips) > _CHIPS:
        chips[-1] = chips[-1]._replace(text="…", colour=0, marked=False)
    return row._replace(
        label=shortened(row.label, _LABEL),
        note=shortened(row.note, _NOTE),
        fault=shortened(row.fault, 2 * _NOTE),
        bars=tuple(map(_tidy_bar, row.bars[:ROWS])),
        chips=tuple(chips),
        cells=tuple(shortened(cell, _LABEL) for cell in row.cells[:columns]),
    )


def _tidy_bar(bar: Bar) -> Bar:
    start = min(max(bar.start, 0.0), 1.0)
    return Bar(start, min(max(bar.end, start), 1.0), bar.style)


class Column(NamedTuple):
    """A column of cells, which takes `characters` of room. Numbers are aligned on the right."""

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
