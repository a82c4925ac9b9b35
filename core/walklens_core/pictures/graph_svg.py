"""Draws a graph's nodes and links on a canvas."""

from collections import defaultdict
from itertools import accumulate, pairwise
from typing import NamedTuple

from walklens_core.pictures.canvas import CHARACTER, LINE, MARGIN, Canvas, Flow, text_width, wrapped
from walklens_core.pictures.graph_layout import NODE_HEIGHT, Cell, Route, arrange, components
from walklens_core.pictures.model import Edge, Graph, Node

_BEND = 26  # The room between two columns, where links curve.
_BOX_HEIGHT = 40
_PADDING = 10
_SHELF_WIDTH = 720
_DASHES = ("", "dashed", "dotted")


class _Column(NamedTuple):
    left: float
    right: float


def draw_graph(canvas: Canvas, top: float, graph: Graph, *, must_fit: bool) -> None:
    """Linked nodes stand in columns or, where those must fit and do not, in a list."""
    nodes = {node.name: node for node in graph.nodes}
    verbs = dict.fromkeys(edge.verb for edge in sorted(graph.edges, key=lambda e: not e.label))
    dashes = {verb: _DASHES[n % len(_DASHES)] for n, verb in enumerate(verbs)}
    for edges in components(graph.edges):
        cells, routes = arrange(edges)
        placed = {cell: nodes.pop(cell.name or "", Node(cell.name or "")) for cell in cells}
        columns = _columns(placed, routes)
        if must_fit and columns[-1].right > canvas.edge:
            _list(canvas, top, list(placed.values()), edges)
        else:
            ports = _ports(routes)
            for route in routes:
                _link(canvas, top, route, columns, ports, dashes[route.edge.verb])
            for cell, node in placed.items():
                left, right = columns[cell.column]
                _node(canvas, left, top + cell.middle, right - left, node)
        top = canvas.bottom + LINE / 2
    shelves = Flow(MARGIN, min(canvas.edge, _SHELF_WIDTH), top + NODE_HEIGHT / 2, NODE_HEIGHT)
    for node in nodes.values():
        wide = min(_node_width(node), canvas.edge - MARGIN)
        _node(canvas, *shelves.place(wide), wide, node)
    for edge in graph.edges:
        if edge.fault:
            with canvas.group(edge.target):
                text = f"✗ {edge.source} {edge.verb} {edge.sink}: {edge.fault}"
                canvas.paragraph(MARGIN, canvas.bottom + 14, text, "red")


def _label(edge: Edge) -> str:
    words = f"{edge.verb} {edge.label}".rstrip()
    return f"✗ {words}" if edge.fault else words


def _second_line(node: Node) -> str:
    return f"✗ {node.fault}" if node.fault else node.note


def _node_width(node: Node) -> float:
    return max(text_width(node.name), text_width(_second_line(node))) + 2 * _PADDING


def _columns(nodes: dict[Cell, Node], routes: list[Route]) -> list[_Column]:
    widths = [0.0] * (max(cell.column for cell in nodes) + 1)
    wanted = [(cell, _node_width(node)) for cell, node in nodes.items()]
    for cell, wide in wanted + [(cells[1], text_width(_label(edge))) for edge, cells in routes]:
        widths[cell.column] = max(widths[cell.column], wide)
    lefts = accumulate((wide + _BEND for wide in widths), initial=MARGIN)
    return [_Column(left, left + wide) for left, wide in zip(lefts, widths, strict=False)]


def _ports(routes: list[Route]) -> dict[tuple[Cell, Cell], float]:
    """Where a link meets a node, by node and neighbouring cell, spread so that none coincide."""
    sides: defaultdict[tuple[Cell, int], list[Cell]] = defaultdict(list)
    for _, cells in routes:
        for node, beside in ((cells[0], cells[1]), (cells[-1], cells[-2])):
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
    columns: list[_Column],
    ports: dict[tuple[Cell, Cell], float],
    dash: str,
) -> None:
    edge, cells = route
    between = [cell.middle + 8 for cell in cells[1:-1]]
    heights = [ports[cells[0], cells[1]], *between, ports[cells[-1], cells[-2]]]
    stops = [(columns[cell.column], top + y) for cell, y in zip(cells, heights, strict=True)]
    (first, first_y), (label, label_y), (last, last_y) = stops[0], stops[1], stops[-1]
    steps = f"M{first.right:.1f} {first_y:.1f}"
    for (column, y), (following, next_y) in pairwise(stops):
        bend = column.right + _BEND / 2
        steps += f"H{column.right:.1f}C{bend:.1f} {y:.1f} {bend:.1f} {next_y:.1f}"
        steps += f" {following.left:.1f} {next_y:.1f}"
    points_right = cells[-1].name == edge.sink
    x, y, back = (last.left, last_y, -8) if points_right else (first.right, first_y, 8)
    tint = "red" if edge.fault else "muted"
    with canvas.group(edge.target, edge.fault):
        canvas.box(label.left - 2, label_y - 8, label.right - label.left + 4, 22, "row")
        canvas.path(steps, f"wire {tint} {dash}")
        canvas.path(f"M{x:.1f} {y:.1f}l{back} -4v8z", f"head {tint}")
        canvas.text(label.left, label_y - 9, _label(edge), "red" if edge.fault else "")


def _list(canvas: Canvas, top: float, nodes: list[Node], edges: list[Edge]) -> None:
    """Each node, with the links that leave it hanging below."""
    for node in nodes:
        wide = min(_node_width(node), canvas.edge - MARGIN)
        _node(canvas, MARGIN, top + NODE_HEIGHT / 2, wide, node)
        foot = canvas.bottom
        for edge in edges:
            if edge.source == node.name:
                y, tint = canvas.bottom + LINE / 2, "red" if edge.fault else "muted"
                text = f"{edge.verb} {edge.sink}" + (f" ({edge.label})" if edge.label else "")
                with canvas.row(edge.target, y, canvas.edge):
                    canvas.path(f"M{MARGIN + _PADDING} {foot:.1f}V{y:.1f}h12", f"wire {tint}")
                    canvas.path(f"M{MARGIN + 30} {y:.1f}l-8 -4v8z", f"head {tint}")
                    canvas.paragraph(MARGIN + 36, y, text, "red" if edge.fault else "")
        top = canvas.bottom


def _node(canvas: Canvas, x: float, y: float, wide: float, node: Node) -> None:
    def line(middle: float, text: str, classes: str) -> None:
        room = wide - 2 * _PADDING + 1
        if text_width(text) > room:
            text = wrapped(text, room - CHARACTER)[0] + "…"
        canvas.text(x + _PADDING, middle, text, classes)

    outline = "box red" if node.fault else "box blue"
    with canvas.group(node.target, f"{node.name} {node.note}".rstrip()):
        canvas.box(x, y, wide, _BOX_HEIGHT, "row")
        canvas.box(x, y, wide, _BOX_HEIGHT, "empty red" if node.missing else outline)
        line(y - 8 if _second_line(node) else y, node.name, "bold")
        line(y + 9, _second_line(node), "red" if node.fault else "muted")
