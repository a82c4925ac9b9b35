"""Draws a view with characters, for terminals and for Neovim."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from walklens_core.pictures.model import Bar, BarStyle, Chart, Chip, Graph, Note, View
from walklens_core.pictures.tidy import tidy_chart, tidy_graph
from walklens_core.text.spans import Location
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
    text: str
    target: Location | None = None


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


def _chart(chart: Chart, colour: bool) -> Iterator[Line]:
    labels = max((2 * row.depth + width(row.label) for row in chart.rows), default=0)
    chips = max((width(_chips(row.chips, False)) for row in chart.rows), default=0)
    has_track = any(row.bars for row in chart.rows)
    if chart.axis and has_track:
        left, right = chart.axis
        ends = padded(left + " ", _TRACK + 2 - width(right)) + right
        yield Line(" " * (labels + 4) + painted(ends, _DIM, colour))
    for row in chart.rows:
        cells = [padded("  " * row.depth + row.label, labels)]
        if has_track:
            cells.append(f"│{_track(row.bars, colour)}│")
        if chips:
            cells.append(
                _chips(row.chips, colour) + " " * (chips - width(_chips(row.chips, False)))
            )
        yield Line("  ".join(["", *cells, row.note]).rstrip(), row.target)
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
        yield Line(f"  {name}  {painted(note, _DIM, colour)}".rstrip(), node.target)
        edges = leaving.get(node.name, [])
        for n, edge in enumerate(edges, 1):
            text = f"    {'└' if n == len(edges) else '├'}─ {edge.verb} {edge.sink}"
            text += f" ({edge.label})" if edge.label else ""
            text += painted(f"  ✗ {edge.fault}", _RED, colour) if edge.fault else ""
            yield Line(text, edge.target)
