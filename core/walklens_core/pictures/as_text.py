"""Draws a view with characters, for terminals and for Neovim."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from walklens_core.pictures.model import Bar, BarStyle, Chart, Chip, Graph, Note, Target, View
from walklens_core.pictures.tidy import table_columns, tidy_chart, tidy_graph
from walklens_core.text.width import padded, painted, width
from walklens_core.text.wording import visible

_TRACK = 32
_BOLD, _DIM, _RED = "1", "2", "31"
_FILLS: dict[BarStyle, tuple[str, str]] = {
    "solid": ("█", "34"),
    "light": ("▒", "36"),
    "striped": ("▚", "33"),
    "empty": ("·", _DIM),
    "fault": ("X", _RED),
}


class Line(NamedTuple):
    """A line of a drawn view, and where it leads."""

    text: str
    target: Target | None = None


def draw_text(view: View, *, colour: bool = False) -> list[Line]:
    if isinstance(view, Note):
        return [Line(visible(line.expandtabs(4))) for line in view.text.rstrip("\n").split("\n")]
    view = tidy_chart(view) if isinstance(view, Chart) else tidy_graph(view)
    names = max((width(name) for name, _ in view.facts), default=0)
    lines = [Line(painted(view.title, _BOLD, colour))]
    lines += [
        Line(f"  {painted(padded(n, names), _DIM, colour)}  {text}") for n, text in view.facts
    ]
    body = list(_chart(view, colour) if isinstance(view, Chart) else _graph(view, colour))
    return [*lines, Line(""), *body] if body else lines


def draw_texts(views: Iterable[View], *, colour: bool = False) -> list[Line]:
    """Draws the views one below the other, with an empty line between them."""
    lines = [line for view in views for line in (Line(""), *draw_text(view, colour=colour))]
    return lines[1:]


def _chart(chart: Chart, colour: bool) -> Iterator[Line]:
    label_width = max((2 * row.depth + width(row.label) for row in chart.rows), default=0)
    chips_width = max((width(_chips(row.chips, False)) for row in chart.rows), default=0)
    has_track, columns = any(row.bars for row in chart.rows), table_columns(chart)
    headings = [" " * label_width]
    if has_track:
        left, right = chart.axis or ("", "")
        headings.append(padded(left + " ", _TRACK + 2 - width(right)) + right)
    headings += (column.aligned(column.name) for column in columns)
    if heading := "  ".join(headings).rstrip():
        yield Line("  " + painted(heading, _DIM, colour))
    for row in chart.rows:
        parts = [padded("  " * row.depth + row.label, label_width)]
        if has_track:
            parts.append(f"│{_track(row.bars, colour)}│")
        parts += (column.aligned(column.cell_of(row)) for column in columns)
        if chips_width:
            filling = " " * (chips_width - width(_chips(row.chips, False)))
            parts.append(_chips(row.chips, colour) + filling)
        yield Line("  ".join(["", *parts, row.note]).rstrip(), row.target)
        if row.fault:
            yield Line("  " * (row.depth + 2) + painted(f"✗ {row.fault}", _RED, colour), row.target)
    if chart.legend:
        keys = (f"{painted(*_FILLS[style], colour)} {text}" for style, text in chart.legend)
        yield from (Line(""), Line("  " + "   ".join(keys)))


def _track(bars: tuple[Bar, ...], colour: bool) -> str:
    cells = [(" ", "")] * _TRACK
    for bar in bars:
        # However small a bar is, it gets a cell.
        first = min(round(bar.start * _TRACK), _TRACK - 1)
        last = max(round(bar.end * _TRACK), first + 1)
        cells[first:last] = [_FILLS[bar.style]] * (last - first)
    return "".join(
        painted(fill * len(list(run)), sgr, colour) for (fill, sgr), run in groupby(cells)
    )


def _chips(chips: tuple[Chip, ...], colour: bool) -> str:
    words = ((painted(chip.text, chip.colour, colour), chip.marked) for chip in chips)
    return " ".join(f"[{word}]" if marked else word for word, marked in words)


def _graph(graph: Graph, colour: bool) -> Iterator[Line]:
    names = max((width(node.name) for node in graph.nodes), default=0)
    leaving = {
        source: list(edges)
        for source, edges in groupby(
            sorted(graph.edges, key=lambda edge: edge.source), key=lambda edge: edge.source
        )
    }
    for node in graph.nodes:
        note = node.note or ("not found" if node.missing else "")
        name = painted(padded(node.name, names), _RED if node.missing else _BOLD, colour)
        text = f"  {name}  {painted(note, _DIM, colour)}".rstrip()
        text += painted(f"  ✗ {node.fault}", _RED, colour) if node.fault else ""
        yield Line(text, node.target)
        edges = leaving.get(node.name, [])
        for n, edge in enumerate(edges, 1):
            text = f"    {'└' if n == len(edges) else '├'}─ {edge.verb} {edge.sink}"
            text += f" ({edge.label})" if edge.label else ""
            text += painted(f"  ✗ {edge.fault}", _RED, colour) if edge.fault else ""
            yield Line(text, edge.target)
