"""An SVG under construction. Every string that reaches the picture is escaped here."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from textwrap import wrap

from walklens_core.pictures.model import Target
from walklens_core.text.width import width

CHARACTER = 7.3  # The width of one at 12px in a monospace font, rounded up.
LINE = 20
MARGIN = 12
GAP = 12
_PROSE_LINE = 17
_PROSE_COLUMNS = 96
_TITLE_SCALE = 14 / 12

_LIGHT = (
    "--fg:#1f2328;--bg:#fff;--muted:#59636e;--rule:#d1d9e0;--hover:#eef1f4;--blue:#0b62c4;"
    "--cyan:#0a7c8c;--green:#1a7f37;--yellow:#8f6400;--red:#c4202f;--magenta:#9538b8"
)
_DARK = (
    "--fg:#e6edf3;--bg:#1b1f24;--muted:#9ea7b1;--rule:#414852;--hover:#2a3038;--blue:#5aa7ff;"
    "--cyan:#4cc9d8;--green:#56d364;--yellow:#e3b341;--red:#ff7b72;--magenta:#d2a8ff"
)
_TINTS = ("muted", "blue", "cyan", "green", "yellow", "red", "magenta")

# Classes only, and one style element, so that a strict content security policy can admit it.
_STYLE = "".join(
    [
        f"svg.walklens{{{_LIGHT};color:var(--fg);"
        "font:12px ui-monospace,'DejaVu Sans Mono',Menlo,Consolas,monospace}",
        f"@media (prefers-color-scheme:dark){{svg.walklens{{{_DARK}}}}}",
        f".vscode-dark svg.walklens,.vscode-high-contrast svg.walklens{{{_DARK}}}",
        f".vscode-light svg.walklens,.vscode-high-contrast-light svg.walklens{{{_LIGHT}}}",
        ".walklens text{fill:currentColor;white-space:pre}",
        *(f".walklens .{tint}{{color:var(--{tint})}}" for tint in _TINTS),
        ".walklens .title{font-size:14px;font-weight:bold}.walklens .bold{font-weight:bold}",
        ".walklens .paper{fill:var(--bg)}.walklens .inverse{color:var(--bg)}",
        ".walklens .track{fill:none;stroke:var(--rule)}.walklens .row{fill:transparent}",
        ".walklens .box{fill:currentColor;fill-opacity:.1;stroke:currentColor}",
        ".walklens .solid{fill:currentColor;stroke:var(--bg)}",
        ".walklens .light{fill:currentColor;fill-opacity:.25;stroke:currentColor}",
        ".walklens .striped{fill:url(#wl-stripes);stroke:currentColor}",
        ".walklens .fault{fill:url(#wl-crosses);stroke:currentColor}",
        ".walklens .empty{fill:none;stroke:currentColor;stroke-dasharray:2 3}",
        ".walklens .wire{fill:none;stroke:currentColor;stroke-width:1.5}",
        ".walklens .dashed{stroke-dasharray:6 4}.walklens .dotted{stroke-dasharray:2 3}",
        ".walklens .heavy{stroke-width:2.5}.walklens .head{fill:currentColor}",
        ".walklens [data-target]{cursor:pointer;outline:none}",
        ".walklens [data-target]:hover .row,.walklens [data-target]:focus .row{fill:var(--hover)}",
    ]
)
_PATTERNS = "".join(
    f'<pattern id="wl-{name}" width="6" height="6" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(45)"><path class="wire {tint}" d="{path}"/></pattern>'
    for name, tint, path in (("stripes", "yellow", "M3 0V6"), ("crosses", "red", "M3 0V6M0 3H6"))
)


def text_width(text: str) -> float:
    return width(text) * CHARACTER


def wrapped(text: str, room: float) -> list[str]:
    """`text` in lines that fit into `room` pixels."""
    if text_width(text) <= room:
        return [text]
    columns = max(int(room / CHARACTER), 2)
    lines = wrap(text, columns, break_on_hyphens=False)
    if any(width(line) > columns for line in lines):  # East Asian letters take two columns.
        lines = wrap(text, columns // 2)
    return lines or [""]


class Flow:
    """Finds places for things that stand side by side, starting a new line when one is full."""

    def __init__(self, left: float, right: float, middle: float, step: float = LINE) -> None:
        self.left, self.right, self.step = left, right, step
        self.x, self.y = left, middle

    def place(self, wide: float, gap: float = GAP) -> tuple[float, float]:
        if self.x > self.left and self.x + wide > self.right:
            self.x, self.y = self.left, self.y + self.step
        x, self.x = self.x, self.x + wide + gap
        return x, self.y


class Canvas:
    """Collects shapes, which should end left of `edge`. `targets` lists where clicks lead."""

    def __init__(self, wide: float) -> None:
        self.edge = wide - MARGIN
        self.targets: list[Target] = []
        self.right = self.bottom = 0.0
        self._parts: list[str] = []

    def text(self, x: float, middle: float, text: str, classes: str = "") -> None:
        if text:
            scale = _TITLE_SCALE if "title" in classes else 1
            self._reach(x + text_width(text) * scale, middle + LINE / 2)
            place = f'x="{x:.1f}" y="{middle + 4:.1f}"'
            self._parts.append(f'<text class="{classes}" {place}>{escape(text)}</text>')

    def paragraph(self, x: float, middle: float, text: str, classes: str = "") -> float:
        """Draws text that wraps at the edge, and returns the middle of its last line."""
        room = min(self.edge - x, _PROSE_COLUMNS * CHARACTER)
        lines = wrapped(text, room / _TITLE_SCALE if "title" in classes else room)
        for number, line in enumerate(lines):
            self.text(x, middle + number * _PROSE_LINE, line, classes)
        return middle + (len(lines) - 1) * _PROSE_LINE

    def box(self, x: float, middle: float, wide: float, high: float, classes: str) -> None:
        self._reach(x + wide, middle + high / 2)
        place = f'x="{x:.1f}" y="{middle - high / 2:.1f}" width="{wide:.1f}" height="{high:.1f}"'
        self._parts.append(f'<rect class="{classes}" {place} rx="2"/>')

    def path(self, steps: str, classes: str) -> None:
        self._parts.append(f'<path class="{classes}" d="{steps}"/>')

    @contextmanager
    def row(self, target: Target | None, middle: float, right: float) -> Iterator[None]:
        """Makes all that is drawn inside one clickable band, however many lines it takes."""
        with self.group(target):
            start, top = len(self._parts), middle - LINE / 2
            yield
            high = max(self.bottom - top, LINE)
            self.box(MARGIN - 4, top + high / 2, right - MARGIN + 4, high, "row")
            self._parts.insert(start, self._parts.pop())  # The band lies behind the rest.

    @contextmanager
    def group(self, target: Target | None, tip: str = "") -> Iterator[None]:
        if target is None:
            self._parts.append("<g>")
        else:
            self._parts.append(f'<g data-target="{len(self.targets)}" tabindex="0" role="link">')
            self.targets.append(target)
        if tip:
            self._parts.append(f"<title>{escape(tip)}</title>")
        yield
        self._parts.append("</g>")

    def svg(self, title: str) -> str:
        wide, high = round(self.right + MARGIN), round(self.bottom + MARGIN)
        return "\n".join(
            [
                f'<svg class="walklens" xmlns="http://www.w3.org/2000/svg" width="{wide}" '
                f'height="{high}" viewBox="0 0 {wide} {high}" aria-label="{escape(title)}">',
                f"<style>{_STYLE}</style><defs>{_PATTERNS}</defs>",
                f'<rect class="paper" width="{wide}" height="{high}"/>',
                *self._parts,
                "</svg>",
            ]
        )

    def _reach(self, right: float, bottom: float) -> None:
        self.right, self.bottom = max(self.right, right), max(self.bottom, bottom)
