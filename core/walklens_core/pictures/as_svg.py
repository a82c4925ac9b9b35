"""Draws views as one self-contained SVG, or as a page that holds it."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from walklens_core.pictures.as_text import draw_text
from walklens_core.pictures.canvas import CHARACTER, LINE, MARGIN, Canvas, text_width
from walklens_core.pictures.graph_svg import draw_graph
from walklens_core.pictures.model import Bar, BarStyle, Chart, Chip, Note, View
from walklens_core.pictures.tidy import tidy_chart, tidy_graph
from walklens_core.text.spans import Location
from walklens_core.text.wording import shortened

_TRACK = 280
_SMALLEST_BAR = 5
_GAP = 12
_PROSE = 84  # Characters in a line of facts or faults.
_NOTE = 52
_BAR_TINTS: dict[BarStyle, str] = {
    "solid": "blue",
    "light": "cyan",
    "striped": "yellow",
    "empty": "muted",
    "fault": "red",
}
# By the last digit of an SGR colour, so that bright and plain share a tint.
_CHIP_TINTS = ("", "red", "green", "yellow", "blue", "magenta", "cyan", "", "", "")


class Drawing(NamedTuple):
    """An element with `data-target="n"` leads to `targets[n]`."""

    svg: str
    targets: list[Location]


def draw_svg(views: Sequence[View]) -> Drawing:
    """The views, one below the other."""
    canvas = Canvas()
    for view in views:
        top = canvas.bottom + (2 * LINE if canvas.bottom else MARGIN + LINE / 2)
        if isinstance(view, Note):
            top = _heading(canvas, top, shortened(view.title), ())
            for n, line in enumerate(draw_text(view)):
                canvas.text(MARGIN, top + n * LINE, line.text)
        elif isinstance(view, Chart):
            chart = tidy_chart(view)
            _chart(canvas, _heading(canvas, top, chart.title, chart.facts), chart)
        else:
            graph = tidy_graph(view)
            draw_graph(canvas, _heading(canvas, top, graph.title, graph.facts), graph)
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
    """Returns where the body starts."""
    canvas.text(MARGIN, y, title, "title")
    x = MARGIN + max((text_width(name) for name, _ in facts), default=0) + _GAP
    y += LINE + 4
    for name, text in facts:
        canvas.text(MARGIN, y, name, "muted")
        for part in wrap(text, _PROSE) or [""]:
            canvas.text(x, y, part)
            y += LINE - 2
    return y + LINE / 2


def _chart(canvas: Canvas, y: float, chart: Chart) -> None:
    rows = chart.rows
    labels = max((text_width("  " * row.depth + row.label) for row in rows), default=0)
    has_track = any(row.bars for row in rows)
    track_x = MARGIN + labels + _GAP
    chips_x = track_x + (_TRACK + _GAP) * has_track
    note_x = chips_x + max((sum(map(_chip_room, r.chips), 8) for r in rows if r.chips), default=0)
    right = note_x + min(max((text_width(row.note) for row in rows), default=0), _NOTE * CHARACTER)
    if chart.axis and has_track:
        canvas.text(track_x, y, chart.axis[0], "muted")
        canvas.text(track_x + _TRACK - text_width(chart.axis[1]), y, chart.axis[1], "muted")
        y += LINE
    for row in rows:
        notes = wrap(row.note, _NOTE) or [""]
        faults = wrap(row.fault, _PROSE, initial_indent="✗ ", subsequent_indent="  ")
        high = LINE + 2 + (len(notes) + len(faults) - 1) * (LINE - 4)
        label_x = MARGIN + 2 * CHARACTER * row.depth
        with canvas.group(row.target):
            canvas.box(MARGIN - 4, y + (high - LINE - 2) / 2, right - MARGIN + 8, high, "row")
            canvas.text(label_x, y, row.label, "" if row.depth else "bold")
            if has_track:
                canvas.box(track_x, y, _TRACK, 14, "track")
            for bar in row.bars:
                _bar(canvas, track_x, y, bar)
            _chips(canvas, chips_x, y, row.chips)
            for n, note in enumerate(notes):
                canvas.text(note_x, y + n * (LINE - 4), note, "muted")
            for n, fault in enumerate(faults, len(notes)):
                canvas.text(label_x + 2 * CHARACTER, y + n * (LINE - 4), fault, "red")
        y += high
    x = float(MARGIN)
    for style, text in chart.legend:
        canvas.box(x, y + 8, 22, 12, f"{style} {_BAR_TINTS[style]}")
        canvas.text(x + 28, y + 8, text, "muted")
        x += 28 + text_width(text) + 2 * _GAP


def _bar(canvas: Canvas, track_x: float, y: float, bar: Bar) -> None:
    wide = max((bar.end - bar.start) * _TRACK, _SMALLEST_BAR)
    x = track_x + min(bar.start * _TRACK, _TRACK - wide)
    with canvas.group(None, bar.label):
        canvas.box(x, y, wide, 14, f"{bar.style} {_BAR_TINTS[bar.style]}")
        # Text on a pattern cannot be read, so such a label stays a tip.
        if text_width(bar.label) + 4 <= wide and bar.style not in ("striped", "fault"):
            classes = "inverse" if bar.style == "solid" else ""
            canvas.text(x + (wide - text_width(bar.label)) / 2, y, bar.label, classes)


def _chip_room(chip: Chip) -> float:
    return text_width(chip.text) + 14


def _chips(canvas: Canvas, x: float, y: float, chips: tuple[Chip, ...]) -> None:
    for chip in chips:
        tint = _CHIP_TINTS[chip.colour % 10]
        canvas.box(x, y, _chip_room(chip) - 5, 17, f"box {tint}" + " heavy" * chip.marked)
        canvas.text(x + 4.5, y, chip.text, tint + " bold" * chip.marked)
        x += _chip_room(chip)
