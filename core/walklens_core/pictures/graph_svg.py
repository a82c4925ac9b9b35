"""Draws a graph's nodes and links on a canvas."""

from collections import defaultdict
from itertools import accumulate, pairwise
from textwrap import wrap

from walklens_core.pictures.canvas import LINE, MARGIN, Canvas, text_width
from walklens_core.pictures.graph_layout import NODE_HEIGHT, Cell, Route, arrange, components
from walklens_core.pictures.model import Edge, Graph, Node

_BEND = 26  # The room between two columns, where links curve.
_BOX_HEIGHT = 40
_SHELF_WIDTH = 720
_DASHES = ("", "dashed", "dotted")


def draw_graph(canvas: Canvas, top: float, graph: Graph) -> None:
    nodes = {node.name: node for node in graph.nodes}
    verbs = dict.fromkeys(edge.verb for edge in sorted(graph.edges, key=lambda e: not e.label))
    dashes = {verb: _DASHES[n % len(_DASHES)] for n, verb in enumerate(verbs)}
    for edges in components(graph.edges):
        cells, routes = arrange(edges)
        placed = {cell: nodes.pop(cell.name or "", Node(cell.name or "")) for cell in cells}
        columns = _columns(placed, routes)
        ports = _ports(routes)
        for route in routes:
            _link(canvas, top, route, columns, ports, dashes[route.edge.verb])
        for cell, node in placed.items():
            left, right = columns[cell.column]
            _node(canvas, left, top + cell.middle, right - left, node)
        top = canvas.bottom + LINE / 2
    _shelve(canvas, top, list(nodes.values()))
    for edge in graph.edges:
        if edge.fault:
            with canvas.group(edge.target):
                text = f"✗ {edge.source} {edge.verb} {edge.sink}: {edge.fault}"
                for n, part in enumerate(wrap(text, 96, subsequent_indent="  ")):
                    canvas.text(MARGIN, canvas.bottom + (6 if n else 14), part, "red")


def _label(edge: Edge) -> str:
    return " ".join(filter(None, ["✗" * bool(edge.fault), edge.verb, edge.label]))


def _node_width(node: Node) -> float:
    return max(text_width(node.name), text_width(node.note)) + 20


def _columns(nodes: dict[Cell, Node], routes: list[Route]) -> list[tuple[float, float]]:
    """The left and right edge of each column."""
    widths = [0.0] * (max(cell.column for cell in nodes) + 1)
    wanted = [(cell, _node_width(node)) for cell, node in nodes.items()]
    for cell, wide in wanted + [(cells[1], text_width(_label(edge))) for edge, cells in routes]:
        widths[cell.column] = max(widths[cell.column], wide)
    lefts = accumulate((wide + _BEND for wide in widths), initial=MARGIN)
    return [(left, left + wide) for left, wide in zip(lefts, widths, strict=False)]


def _ports(routes: list[Route]) -> dict[tuple[Cell, Cell], float]:
    """Where a link meets a node, by node and neighbouring cell, spread so that none coincide."""
    sides: defaultdict[tuple[Cell, int], list[Cell]] = defaultdict(list)
    for _, cells in routes:
        for node, beside in (cells[:2], cells[:-3:-1]):
            sides[node, beside.column].append(beside)
    return {
        (node, beside): node.middle + _BOX_HEIGHT * (n / (len(side) + 1) - 0.5)
        for (node, _), side in sides.items()
        for n, beside in enumerate(sorted(side, key=lambda cell: cell.middle), 1)
    }


def _link(
    canvas: Canvas,
    top: float,
    route: Route,
    columns: list[tuple[float, float]],
    ports: dict[tuple[Cell, Cell], float],
    dash: str,
) -> None:
    edge, cells = route
    heights = [ports[cells[0], cells[1]], *(cell.middle + 8 for cell in cells[1:-1])]
    stops = [
        (*columns[cell.column], top + y)
        for cell, y in zip(cells, [*heights, ports[cells[-1], cells[-2]]], strict=True)
    ]
    steps = f"M{stops[0][1]:.1f} {stops[0][2]:.1f}"
    for (_, x, y), (next_x, _, next_y) in pairwise(stops):
        bend = x + _BEND / 2
        steps += f"H{x:.1f}C{bend:.1f} {y:.1f} {bend:.1f} {next_y:.1f} {next_x:.1f} {next_y:.1f}"
    points_right = cells[-1].name == edge.sink
    x, y, back = (stops[-1][0], stops[-1][2], -8) if points_right else (*stops[0][1:], 8)
    tint = "red" if edge.fault else "muted"
    with canvas.group(edge.target, edge.fault):
        left, right, line = stops[1]
        canvas.box(left - 2, line - 8, right - left + 4, 22, "row")
        canvas.path(steps, f"wire {tint} {dash}")
        canvas.path(f"M{x:.1f} {y:.1f}l{back} -4v8z", f"head {tint}")
        canvas.text(left, line - 9, _label(edge), "red" if edge.fault else "")


def _node(canvas: Canvas, x: float, y: float, wide: float, node: Node) -> None:
    with canvas.group(node.target):
        canvas.box(x, y, wide, _BOX_HEIGHT, "row")
        canvas.box(x, y, wide, _BOX_HEIGHT, "empty red" if node.missing else "box blue")
        canvas.text(x + 10, y - 8 * bool(node.note), node.name, "bold")
        canvas.text(x + 10, y + 9, node.note, "muted")


def _shelve(canvas: Canvas, top: float, nodes: list[Node]) -> None:
    """Nodes with no links stand in rows."""
    x, y = float(MARGIN), top + NODE_HEIGHT / 2
    for node in nodes:
        wide = _node_width(node)
        if x + wide > _SHELF_WIDTH:
            x, y = MARGIN, y + NODE_HEIGHT
        _node(canvas, x, y, wide, node)
        x += wide + 12
