"""Draws views as one self-contained SVG, or as a page that holds it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from walklens_core.pictures.as_text import draw_text
from walklens_core.pictures.canvas import GAP, LINE, MARGIN, Canvas, text_width
from walklens_core.pictures.chart_svg import draw_chart
from walklens_core.pictures.graph_svg import draw_graph
from walklens_core.pictures.model import Chart, Note, Target, View
from walklens_core.pictures.tidy import tidy_chart, tidy_graph
from walklens_core.text.wording import shortened

_USUAL_WIDTH = 1100
_LEAST_WIDTH = 240


class Drawing(NamedTuple):
    """A finished picture. An element with `data-target="n"` leads to `targets[n]`."""

    svg: str
    targets: list[Target]


def draw_svg(views: Sequence[View], width: float | None = None) -> Drawing:
    """Draws the views one below the other, wrapped to fit into `width` pixels if it is given."""
    canvas = Canvas(max(width or _USUAL_WIDTH, _LEAST_WIDTH))
    for view in views:
        top = canvas.bottom + (2 * LINE if canvas.bottom else MARGIN + LINE / 2)
        if isinstance(view, Note):
            y = _heading(canvas, top, shortened(view.title), ())
            for line in draw_text(view):
                y = canvas.paragraph(MARGIN, y, line.text) + LINE
        elif isinstance(view, Chart):
            chart = tidy_chart(view)
            draw_chart(canvas, _heading(canvas, top, chart.title, chart.facts), chart)
        else:
            graph = tidy_graph(view)
            top = _heading(canvas, top, graph.title, graph.facts)
            draw_graph(canvas, top, graph, must_fit=width is not None)
    return Drawing(canvas.svg(shortened(views[0].title) if views else ""), canvas.targets)


def draw_html(title: str, views: Sequence[View]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(shortened(title, 200))}</title>\n"
        "<style>:root{color-scheme:light dark}body{margin:0;background:light-dark(#fff,#1b1f24)}"
        f"</style>\n{draw_svg(views).svg}\n</html>"
    )


def _heading(canvas: Canvas, y: float, title: str, facts: tuple[tuple[str, str], ...]) -> float:
    """Draws a view's title and facts, and returns where its body starts."""
    y = canvas.paragraph(MARGIN, y, title, "title") + LINE + 4
    widest_name = max((text_width(name) for name, _ in facts), default=0)
    name_room = min(widest_name, 0.4 * canvas.edge)
    for name, text in facts:
        y = canvas.paragraph(MARGIN, y, name, "muted")
        if text_width(name) > name_room:
            y += LINE - 2
        y = canvas.paragraph(MARGIN + name_room + GAP, y, text) + LINE - 2
    return y + LINE / 2
