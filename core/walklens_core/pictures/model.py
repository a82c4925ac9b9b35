"""What a view shows. Languages fill these in; every string is plain text, escaped when drawn."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from walklens_core.text.spans import Location

# Each style has a fill pattern and a character of its own, so none depends on colour alone.
BarStyle = Literal["solid", "light", "striped", "empty", "fault"]


class OpenView(NamedTuple):
    """A click that opens another view: of the file or folder at `path`, or else of the same one."""

    name: str
    path: str = ""


Target = Location | OpenView


class Bar(NamedTuple):
    """A stretch of the chart's track, which runs from 0 to 1. A tiny one is drawn legibly."""

    start: float
    end: float
    style: BarStyle = "solid"


class Chip(NamedTuple):
    """A short word in a box. `colour` is an SGR code, such as 34 for blue."""

    text: str
    colour: int = 0
    marked: bool = False


class Row(NamedTuple):
    """One line of a chart: a label, bars, cells, chips and a note. A click goes to `target`."""

    label: str
    note: str = ""
    bars: tuple[Bar, ...] = ()
    chips: tuple[Chip, ...] = ()
    depth: int = 0
    fault: str = ""
    target: Target | None = None
    cells: tuple[str, ...] = ()


class Chart(NamedTuple):
    """A timeline, a map or a table: facts as label and value, then rows.

    `axis` names the ends of the track that bars lie on, and `columns` names the rows' cells.
    """

    title: str
    facts: tuple[tuple[str, str], ...] = ()
    rows: tuple[Row, ...] = ()
    axis: tuple[str, str] | None = None
    legend: tuple[tuple[BarStyle, str], ...] = ()
    columns: tuple[str, ...] = ()


def legend_of(
    rows: Iterable[Row], meanings: Mapping[BarStyle, str]
) -> tuple[tuple[BarStyle, str], ...]:
    """The meaning of each style of bar that the rows have."""
    used = {bar.style for row in rows for bar in row.bars}
    return tuple((style, meaning) for style, meaning in meanings.items() if style in used)


class Node(NamedTuple):
    """A box in a graph. `missing` marks a name that is not found; `fault` says what is wrong."""

    name: str
    note: str = ""
    missing: bool = False
    target: Location | None = None
    fault: str = ""


class Edge(NamedTuple):
    """An arrow between two nodes, by name. `verb` reads as in "a feeds b"."""

    source: str
    verb: str
    sink: str
    label: str = ""
    fault: str = ""
    target: Location | None = None


class Graph(NamedTuple):
    title: str
    facts: tuple[tuple[str, str], ...]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]


class Note(NamedTuple):
    """Text with nothing to draw, such as a diff. Editors open a `folio` as a new page to edit."""

    title: str
    text: str
    syntax: Literal["text", "markdown", "diff", "folio"] = "text"


View = Chart | Graph | Note
