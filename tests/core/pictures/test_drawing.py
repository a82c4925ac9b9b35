from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from walklens_core.pictures import tidy
from walklens_core.pictures.as_svg import draw_svg
from walklens_core.pictures.as_text import draw_text, draw_texts
from walklens_core.pictures.graph_layout import arrange
from walklens_core.pictures.model import Bar, Chart, Chip, Edge, Graph, Node, Note, OpenView, Row
from walklens_core.text.width import width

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
    row = Row(text, text, (Bar(0, 1),), (Chip(text),), fault=text)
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


TABLE = Chart(
    "Kernels",
    columns=("calls", "opts"),
    rows=(
        Row("r_16", cells=("1,200", "UPCAST"), target=OpenView("kernel:r_16")),
        Row("E_4", "a note", cells=("3",)),
    ),
)


def test_a_table_lines_up_with_numbers_on_the_right():
    assert [line.text for line in draw_text(TABLE)[2:]] == [
        "        calls  opts",
        "  r_16  1,200  UPCAST",
        "  E_4       3          a note",
    ]


def test_a_row_can_open_another_view():
    assert draw_text(TABLE)[3].target == OpenView("kernel:r_16")
    assert draw_svg([TABLE]).targets == [OpenView("kernel:r_16")]


def test_views_are_parted_by_an_empty_line():
    assert [line.text for line in draw_texts([Chart("A"), Chart("B")])] == ["A", "", "B"]


def test_a_faulty_node_says_so():
    graph = Graph("", (), (Node("a", fault="2 errors"),), ())
    assert "✗ 2 errors" in draw_text(graph)[-1].text
    assert "✗ 2 errors" in draw_svg([graph]).svg


def drawn_words(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text"))


@given(st.text("ab 漢", max_size=120), st.integers(240, 1400), st.integers(0, 30), EDGES)
def test_a_picture_fits_the_width_that_it_is_given(text, wide, count, edges):
    chips = (Chip(text[:10]),) * count
    row = Row(text, text, (Bar(0, 1),), chips, depth=count, fault=text, cells=(text,))
    axis, legend = (text[:12], text[:12]), (("solid", text),) * 3
    views = [
        Chart(text, ((text, text),), (row,), axis, legend, (text,)),
        Graph(text, (), (Node(text, text), Node("a", text)), tuple(edges)),
        Note(text, text),
    ]
    assert int(ElementTree.fromstring(draw_svg(views, wide).svg).get("width")) <= wide + 2


def test_a_narrow_picture_loses_no_words():
    note = "a long note that has to be spread over several lines in a narrow panel"
    row = Row("walk 0", note, (Bar(0, 1),), (Chip("g256"),), cells=("12 µs",))
    chart = Chart("Walks", rows=(row,), legend=(("solid", note),), columns=("time",))
    words = drawn_words(draw_svg([chart], 376).svg)
    assert words == f"Walks walk 0 time 12 µs g256 {note} {note}"


def test_a_graph_that_does_not_fit_lists_its_links():
    edges = (Edge("producer", "feeds", "smoother", "sample"), Edge("smoother", "feeds", "screen"))
    graph = Graph("", (), (), edges)
    assert "feeds smoother (sample)" in drawn_words(draw_svg([graph], 376).svg)
    assert "feeds sample" in drawn_words(draw_svg([graph], 900).svg)


def test_marks_take_no_room_and_east_asian_letters_two_columns():
    texts = ["abc", "กั", "e\u0301", "漢字", "a\u200db", "\u1112\u1161\u11ab", "का"]
    assert list(map(width, texts)) == [3, 1, 1, 4, 2, 2, 2]
