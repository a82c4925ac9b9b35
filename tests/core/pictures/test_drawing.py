from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from walklens_core.pictures import tidy
from walklens_core.pictures.as_svg import draw_svg
from walklens_core.pictures.as_text import draw_text
from walklens_core.pictures.graph_layout import arrange
from walklens_core.pictures.model import Bar, Chart, Chip, Edge, Graph, Node, Note, Row

NAMES = st.sampled_from("abcdef")
EDGES = st.lists(
    st.builds(Edge, NAMES, st.just("feeds"), NAMES, st.sampled_from(["", "t"])), min_size=1
)


def test_bars_are_to_scale_and_a_tiny_one_is_still_seen():
    rows = Row("half", bars=(Bar(0.5, 1),)), Row("speck", bars=(Bar(1 - 1e-9, 1, "light"),))
    half, speck = (line.text for line in draw_text(Chart("Map", rows=rows))[2:])
    assert half.endswith("│" + " " * 16 + "█" * 16 + "│")
    assert speck.endswith("│" + " " * 31 + "▒│")
    boxes = ElementTree.fromstring(draw_svg([Chart("Map", rows=rows)]).svg).iterfind(".//{*}rect")
    widths = {box.get("class").split()[0]: float(box.get("width")) for box in boxes}
    assert (widths["solid"] / widths["track"], widths["light"]) == (0.5, 5)


def test_endless_rows_are_cut_short():
    lines = draw_text(Chart("Long", rows=(Row("row"),) * (tidy.ROWS + 7)))
    assert "7 more rows" in lines[-1].text


@given(st.text())
def test_any_text_stays_text(text):
    row = Row(text, text, (Bar(0, 1, label=text),), (Chip(text),), fault=text)
    views = [
        Chart(text, ((text, text),), (row,), (text, text), (("solid", text),)),
        Graph(text, (), (Node(text, text), Node("b")), (Edge(text, "feeds", "b", text, text),)),
        Note(text, text),
    ]
    tags = {
        element.tag.partition("}")[2]
        for element in ElementTree.fromstring(draw_svg(views).svg).iter()
    }
    assert tags <= {"svg", "style", "defs", "pattern", "path", "rect", "g", "text", "title"}
    assert all(line.text.isprintable() for view in views for line in draw_text(view))


@given(EDGES)
def test_nothing_in_a_graph_overlaps_whatever_its_cycles(edges):
    nodes, routes = arrange(edges)
    assert len(routes) == sum(edge.source != edge.sink for edge in edges)
    cells = nodes + [cell for route in routes for cell in route.cells[1:-1]]
    for one, other in combinations(cells, 2):
        apart = abs(one.middle - other.middle) + 1e-6 >= (one.height + other.height) / 2
        assert one.column != other.column or apart
    assert "feeds" in draw_svg([Graph("", (), (), (*edges, Edge("y", "feeds", "z")))]).svg
