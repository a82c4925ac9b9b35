"""Draws a chart's rows on a canvas: in columns where they fit, and otherwise stacked."""

from walklens_core.pictures.canvas import CHARACTER, GAP, LINE, MARGIN, Canvas, Flow, text_width
from walklens_core.pictures.model import Bar, BarStyle, Chart, Chip, Row
from walklens_core.pictures.tidy import table_columns

_SHORTEST_TRACK, _LONGEST_TRACK = 140, 360
_NARROWEST_NOTE, _WIDEST_NOTE = 24 * CHARACTER, 60 * CHARACTER
_SMALLEST_BAR = 5
_INDENT = 2 * CHARACTER
_CHIP_PADDING, _CHIP_GAP = 4.5, 5
_SWATCH = 28
_BAR_TINTS: dict[BarStyle, str] = {
    "solid": "blue",
    "light": "cyan",
    "striped": "yellow",
    "empty": "muted",
    "fault": "red",
}
# By the last digit of an SGR colour, so that bright and plain share a tint.
_CHIP_TINTS = ("", "red", "green", "yellow", "blue", "magenta", "cyan", "", "", "")


def draw_chart(canvas: Canvas, top: float, chart: Chart) -> None:
    columns = _Columns(canvas, chart)
    if columns.fit:
        columns.draw(top)
    else:
        _draw_stacked(canvas, top, chart)
    keys = Flow(MARGIN, canvas.edge, canvas.bottom + LINE)
    for style, text in chart.legend:
        x, y = keys.place(_SWATCH + text_width(text), 2 * GAP)
        canvas.box(x, y, _SWATCH - 6, 12, f"{style} {_BAR_TINTS[style]}")
        keys.y = canvas.paragraph(x + _SWATCH, y, text, "muted")


class _Columns:
    """The wide form: label, track, cells, chips and note side by side."""

    def __init__(self, canvas: Canvas, chart: Chart) -> None:
        self._canvas, self._chart, rows = canvas, chart, chart.rows
        self._table = table_columns(chart)
        labels = max((_INDENT * row.depth + text_width(row.label) for row in rows), default=0)
        cells = sum(column.characters * CHARACTER + GAP for column in self._table)
        chips = max((_chips_room(row) for row in rows), default=0)
        notes = min(max((text_width(row.note) for row in rows), default=0), _WIDEST_NOTE)
        self._track_x = self._cells_x = MARGIN + labels + GAP
        self._track = 0.0
        if any(row.bars for row in rows):
            spare = canvas.edge - self._track_x - GAP - cells - chips - notes
            axis = text_width(" ".join(chart.axis or ()))
            self._track = max(min(spare, _LONGEST_TRACK), _SHORTEST_TRACK, axis)
            self._cells_x += self._track + GAP
        self._chips_x = self._cells_x + cells
        self._note_x = self._chips_x + chips
        self._right = min(self._note_x + notes, canvas.edge)
        self.fit = self._note_x + min(notes, _NARROWEST_NOTE) <= canvas.edge + 0.5

    def draw(self, y: float) -> None:
        canvas, chart = self._canvas, self._chart
        if self._table or (self._track and chart.axis):
            if self._track:
                _axis(canvas, self._track_x, y, self._track, chart)
            self._cells(y, list(chart.columns), "muted")
            y += LINE
        for row in chart.rows:
            with canvas.row(row.target, y, self._right):
                canvas.text(MARGIN + _INDENT * row.depth, y, row.label, _label_classes(row))
                if self._track:
                    _track(canvas, self._track_x, y, self._track, row.bars)
                self._cells(y, [column.cell_of(row) for column in self._table], "")
                _chips(canvas, Flow(self._chips_x, canvas.edge, y), row.chips)
                _fault(canvas, canvas.paragraph(self._note_x, y, row.note, "muted"), row)
            y = canvas.bottom + LINE / 2 + 2

    def _cells(self, y: float, cells: list[str], classes: str) -> None:
        x = self._cells_x
        for column, cell in zip(self._table, cells, strict=True):
            self._canvas.text(x, y, column.aligned(cell).rstrip(), classes)
            x += column.characters * CHARACTER + GAP


def _draw_stacked(canvas: Canvas, y: float, chart: Chart) -> None:
    """The narrow form: a row's words flow like a sentence, above a track of the full width."""
    track = canvas.edge - MARGIN
    if chart.axis and any(row.bars for row in chart.rows):
        y = _axis(canvas, MARGIN, y, track, chart) + LINE
    for row in chart.rows:
        with canvas.row(row.target, y, canvas.edge):
            line = Flow(min(MARGIN + _INDENT * row.depth, canvas.edge / 2), canvas.edge, y)
            _words(canvas, line, row.label, _label_classes(row))
            for name, cell in zip(chart.columns, row.cells, strict=False):
                if cell:
                    _words(canvas, line, f"{name} {cell}".lstrip(), "")
            if row.chips:
                line.x = canvas.edge  # On a new line, they stand below those of the row before.
            _chips(canvas, line, row.chips)
            _words(canvas, line, row.note, "muted")
            if row.bars:
                line.y += LINE - 2
                _track(canvas, MARGIN, line.y, track, row.bars)
            _fault(canvas, line.y, row)
        y = canvas.bottom + LINE / 2 + 6


def _label_classes(row: Row) -> str:
    return "" if row.depth else "bold"


def _words(canvas: Canvas, line: Flow, text: str, classes: str) -> None:
    if text:
        line.y = canvas.paragraph(*line.place(text_width(text)), text, classes)


def _fault(canvas: Canvas, line_above: float, row: Row) -> None:
    if row.fault:
        x = min(MARGIN + _INDENT * (row.depth + 1), canvas.edge / 2)
        canvas.paragraph(x, line_above + LINE - 2, f"✗ {row.fault}", "red")


def _axis(canvas: Canvas, x: float, y: float, track: float, chart: Chart) -> float:
    """Names the ends of the track, and returns the middle of the last line."""
    left, right = chart.axis or ("", "")
    canvas.text(x, y, left, "muted")
    if text_width(f"{left} {right}") > track + 0.5:
        y += LINE
    canvas.text(x + track - text_width(right), y, right, "muted")
    return y


def _track(canvas: Canvas, left: float, y: float, track: float, bars: tuple[Bar, ...]) -> None:
    canvas.box(left, y, track, 14, "track")
    for bar in bars:
        wide = max((bar.end - bar.start) * track, _SMALLEST_BAR)
        x = left + min(bar.start * track, track - wide)
        canvas.box(x, y, wide, 14, f"{bar.style} {_BAR_TINTS[bar.style]}")


def _chip_width(chip: Chip) -> float:
    return text_width(chip.text) + 2 * _CHIP_PADDING


def _chips_room(row: Row) -> float:
    return sum(_chip_width(chip) + _CHIP_GAP for chip in row.chips) + 8 if row.chips else 0


def _chips(canvas: Canvas, line: Flow, chips: tuple[Chip, ...]) -> None:
    for chip in chips:
        tint = _CHIP_TINTS[chip.colour % 10]
        outline, weight = ("heavy", "bold") if chip.marked else ("", "")
        x, y = line.place(_chip_width(chip), _CHIP_GAP)
        canvas.box(x, y, _chip_width(chip), 17, f"box {tint} {outline}")
        canvas.text(x + _CHIP_PADDING, y, chip.text, f"{tint} {weight}")
