"""Arranges a graph in columns, so that no link runs through a node or a label."""

from collections import defaultdict
from graphlib import TopologicalSorter
from typing import NamedTuple

from walklens_core.pictures.model import Edge

NODE_HEIGHT = 52
_SLOT_HEIGHT = 24


class Cell:
    """A node, or the room that one link takes in a column it crosses."""

    def __init__(self, column: int, name: str | None, after: "list[Cell]") -> None:
        self.column, self.name, self.after = column, name, after
        self.middle = 0.0

    @property
    def height(self) -> int:
        return _SLOT_HEIGHT if self.name is None else NODE_HEIGHT


class Route(NamedTuple):
    """The cells of a link from left to right. The second one holds its label."""

    edge: Edge
    cells: list[Cell]


def components(edges: tuple[Edge, ...]) -> list[list[Edge]]:
    """The links, in groups that share no node."""
    groups: list[tuple[set[str], list[Edge]]] = []
    for edge in edges:
        names, members, apart = {edge.source, edge.sink}, [], []
        for its_names, its_members in groups:
            if edge.source in its_names or edge.sink in its_names:
                names |= its_names
                members += its_members
            else:
                apart.append((its_names, its_members))
        groups = [*apart, (names, [*members, edge])]
    return [members for _, members in groups]


def arrange(edges: list[Edge]) -> tuple[list[Cell], list[Route]]:
    """Puts nodes in the even columns, and routes each link that joins two of them."""
    ends = _without_cycles(edges)
    before: dict[str, list[str]] = {name: [] for edge in edges for name in (edge.source, edge.sink)}
    for _, left, right in ends:
        before[right].append(left)
    nodes: dict[str, Cell] = {}
    for name in TopologicalSorter(before).static_order():
        column = max((nodes[left].column + 2 for left in before[name]), default=0)
        nodes[name] = Cell(column, name, [])
    routes = []
    for edge, left, right in ends:
        cells = [nodes[left]]
        for column in range(nodes[left].column + 1, nodes[right].column):
            cells.append(Cell(column, None, cells[-1:]))
        nodes[right].after.append(cells[-1])
        routes.append(Route(edge, [*cells, nodes[right]]))
    _stack([*nodes.values(), *(cell for route in routes for cell in route.cells[1:-1])])
    return list(nodes.values()), routes


def _without_cycles(edges: list[Edge]) -> list[tuple[Edge, str, str]]:
    """Each link's left and right end. Labelled links get first claim on pointing right."""
    onward: defaultdict[str, set[str]] = defaultdict(set)
    ends = []
    for edge in sorted(edges, key=lambda edge: not edge.label):
        if edge.source == edge.sink:
            continue
        reached, pending = {edge.sink}, [edge.sink]
        while pending:
            new = onward[pending.pop()] - reached
            reached |= new
            pending += new
        left, right = (
            (edge.sink, edge.source) if edge.source in reached else (edge.source, edge.sink)
        )
        onward[left].add(right)
        ends.append((edge, left, right))
    return ends


def _stack(cells: list[Cell]) -> None:
    """Put each cell as near as it can get to those that lead to it."""

    def wanted(cell: Cell) -> float:
        return sum(other.middle for other in cell.after) / max(len(cell.after), 1)

    columns: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell in cells:
        columns[cell.column].append(cell)
    for _, column in sorted(columns.items()):
        free = 0.0
        for cell in sorted(column, key=wanted):
            # A label stands above its link, in an odd column.
            lift = _SLOT_HEIGHT / 2 if cell.column % 2 else 0
            cell.middle = max(wanted(cell) - lift, free + cell.height / 2)
            free = cell.middle + cell.height / 2
