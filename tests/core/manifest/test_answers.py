"""Hover, lenses, the outline, the view map and formatting."""

import pytest

from support.fixture import Fixture, path_of
from walklens_core.language.answers import Fold, GoTo, RefusedError, Show
from walklens_core.manifest.rules.cases import HEAD, INBOX, JOB, PLACED, VIEW, WASM

SINK = f'--- sink/program.toml\nname = "sink"\nabi = 6\n{INBOX}'
TICK = f"--- tick/program.toml\n{HEAD}"


@pytest.mark.parametrize(
    ("lines", "first_line", "rest"),
    [
        ("wa$0rps = ", "`warps`: How wide a GPU node is", "from 1 to 32. Default: `1`."),
        ("nodes = 2\nwarps = $08", "256 threads a node, 512 in 2 nodes", "`0x8` = 8"),
        ("view_bytes = 0x$02000", "`0x2000` = 8192 bytes (8 KiB)", "2 of 1,792 heap pages"),
        (VIEW + "input = $064", "The input queue: `0xfb0` to `0x1000`, 80 bytes", "header of 16"),
        (INBOX.replace(":8:", ":$08:"), "The inbox: `0x100` to `0x300`, 512 bytes", "4 records"),
        (JOB + 'job_out = "0:$08"', "The job result area: `0x0` to `0x200`", "64 slots of 8"),
        (VIEW + 'request = "0:4,8:$04"', "The response window: `0x8` to `0xc`", ""),
        ('oops\nview_bytes = 9\nfields = ["A", "a:u$064:8"]', "Field `a`: `0x8`", "7 bytes past"),
        (PLACED.replace("pin", "p$0in") + "fanout = 2", "`pin`:", "- part 1: `0x120..0x140`"),
        ('policy = "j$0ob"', "`job`: tasks are the items", ""),
        ('avoid = ["host:`a$0`"]', "`` host:`a` ``: the member with this host name", ""),
        (WASM + "nodes = 2\nmem_mb = $08", "8 MiB a node, so 16 MiB are reserved", ""),
        ('feeds = ["si$0nk:sample"]', "`sink`: the program in `sink/program.toml`", "`sample`"),
        ('feeds = ["sink:sam$0ple"]', "`sample`: a record type; taken by `sink`; sent by", ""),
    ],
)
def test_hover(lines, first_line, rest):
    text = Fixture(f"{TICK}{lines}\n{SINK}").hover()
    assert text.startswith(first_line)
    assert rest in text


@pytest.mark.parametrize("line", ["nodes = 2  # no$0te", "col$0our = 1", "$0"])
def test_no_hover(line):
    assert Fixture(HEAD + line).hover() is None


def test_lenses_sum_up_the_program():
    fixture = Fixture(HEAD + PLACED + "nodes = 4\nwarps = 2\nfanout = 2\nmigrate = oops\n")
    lenses = fixture.editor.lenses(fixture.all_lines)
    assert [(fixture.source.text_at(lens.span), lens.title) for lens in lenses] == [
        ("view_bytes", "view: 464 bytes of 4 KiB declared"),
        ("place", "pin: 2 parts of 32 bytes a frame, 16 bytes of state"),
        ("nodes", "4 nodes × 64 threads"),
    ]
    assert {lens.action for lens in lenses} == {Show("view-map")}
    assert len(fixture.editor.lenses(range(3))) == 1


@pytest.mark.parametrize(
    ("lines", "key", "title"),
    [
        ("", "abi", "1 node × 32 threads"),
        ("shared_bytes = 0x1e00", "shared_bytes", "1 node × 32 threads, 8 KiB shared"),
        (WASM, "backends", "1 node × 64 MiB, wasm"),
        (WASM + "mem_mb = 5000", "backends", "1 node, wasm"),
        ('nodes = "fit"\nbackends = ["wams"]', "nodes", "up to 32 nodes"),
    ],
)
def test_the_node_shape_is_short_and_says_only_what_is_known(lines, key, title):
    fixture = Fixture(HEAD + lines)
    (lens,) = fixture.editor.lenses(fixture.all_lines)
    assert (fixture.source.text_at(lens.span), lens.title) == (key, title)


def test_a_rate_out_of_range_is_not_shown_as_sound():
    fixture = Fixture(HEAD + 'policy = "periodic"\nhz = 60$000')
    assert fixture.hover() == "`0x1770` = 6000"
    assert dict(fixture.editor.view("view-map").facts)["policy"] == "periodic, 1 task a batch"
    assert [finding.related for finding in fixture.findings()] == [()]


def test_the_snapshot_has_a_row_only_when_it_passes_the_view():
    chart = Fixture(HEAD + VIEW + "snap_bytes = 64").editor.view("view-map")
    assert dict(chart.facts)["snapshot"] == "copies 0x0..0x40, 64 bytes"
    assert [row.label for row in chart.rows] == ["(gap)"]
    chart = Fixture(HEAD + VIEW + "snap_bytes = 0x2000").editor.view("view-map")
    assert chart.rows[0].fault == "outside the view"


def test_lenses_lead_to_who_feeds_and_reads_the_program():
    fixture = Fixture(f'{SINK}{TICK}feeds = ["sink:sample"]\nreads = ["sink"]\n')
    actions = {lens.title: lens.action for lens in fixture.editor.lenses(fixture.all_lines)}
    for title, line in ("fed by tick", 2), ("read by tick", 3):
        assert isinstance(actions[title], GoTo)
        ((path, span),) = actions[title].locations
        assert (path, span.line) == (path_of("tick/program.toml"), line)
    assert len(fixture.editor.view(actions["catalog of 2 programs"].view).edges) == 2


def test_the_view_map_shows_regions_gaps_parts_and_overlaps():
    lines = PLACED + 'fanout = 2\nfields = ["frame:u32:4"]\nrequest = "0x200:4,0x800:0x800"\n'
    chart = Fixture(HEAD + lines).editor.view("view-map")
    assert [(row.depth, row.label, row.bars[0].style) for row in chart.rows] == [
        (0, "state region 1", "solid"),
        (1, "field frame", "light"),
        (0, "(gap)", "empty"),
        (0, "output region 1", "solid"),
        (1, "part 0", "striped"),
        (1, "part 1", "striped"),
        (0, "(gap)", "empty"),
        (0, "request window", "fault"),
        (0, "show area", "fault"),
        (0, "(gap)", "empty"),
        (0, "response window", "solid"),
    ]
    assert chart.rows[-1].bars[0][:2] == (0.5, 1.0)
    assert chart.rows[7].fault == "overlaps the show area"
    assert all(row.target for row in chart.rows)


def test_tokens_pick_a_field_apart():
    fixture = Fixture(HEAD + 'fields = ["a:u32:0x4"]  # note\n')
    line = fixture.source.lines[2]
    assert [
        (line[start:end], kind) for _, start, end, kind in fixture.editor.tokens(range(2, 3))
    ] == [
        ("fields", "property"),
        ("a", "variable"),
        ("u32", "type"),
        ("0x4", "number"),
    ]


def test_hints_give_hidden_sizes_and_ends():
    fixture = Fixture(HEAD + INBOX + "input = 64\nwarps = 2\n")
    assert [(hint.at.line, hint.label) for hint in fixture.editor.hints(fixture.all_lines)] == [
        (2, "(4 KiB)"),
        (3, "(512 bytes, ends 0x300)"),
        (5, "(80 bytes at 0xfb0..0x1000)"),
        (6, "(64 threads)"),
    ]


def test_symbols_and_exports():
    editor = Fixture(HEAD + INBOX + 'fields = ["a:u32:0"]\n').editor
    *_, fields = editor.symbols()
    assert [(child.name, child.detail) for child in fields.children] == [("a", "u32:0")]
    assert [symbol.name for symbol in editor.exports()] == ["tick", "sample"]


def test_folds():
    editor = Fixture(f"# one\n# two\n{HEAD}\nnodes = 1\n\nwarps = 1\nhz = 1").editor
    assert editor.folds() == [Fold(0, 1, True), Fold(2, 3), Fold(7, 8)]


def test_a_backend_links_to_its_image():
    fixture = Fixture(f'{TICK}backends = ["cuda", "wasm"]\n--- tick/tick.wasm\n')
    ((span, path),) = fixture.editor.links()
    assert (fixture.source.text_at(span), path) == ("wasm", path_of("tick/tick.wasm"))


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_formatting(bom, newline):
    before = (
        '  name="tick"\nabi   =0x6#hex \n\n  # why \n # build-os: Darwin\nwarps = 1_0\n'
        'counters=[ "a" ,"#b", ]\n# in line\nhz       = 99999\n# not\nnodes    =  1\nsms=0\n\n'
    )
    after = (
        'name  = "tick"\nabi   = 0x6  #hex\n\n# why\n # build-os: Darwin\nwarps = 1_0\n'
        'counters = ["a", "#b"]\n# in line\nhz       = 99999\n# not\nnodes    = 1\nsms      = 0\n'
    )
    fixture = Fixture(bom + before.replace("\n", newline), exact=True)
    assert fixture.editor.formatted() == bom + after.replace("\n", newline)


def test_formatting_refuses_a_syntax_error():
    with pytest.raises(RefusedError):
        Fixture(HEAD + 'reads = [\n"a"]\n').editor.formatted()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name   = 1\nabi    = 6\nshared_bytes = 0\n# tile\nwarps  = 2\n", None),
        ("name = 1\nabi = 6\nview_bytes = 0\n\nhz   = 1\nnice = 1\n", None),
        ("name         = 1\nabi          = 6\nshared_bytes = 0\n# tile\nwarps = 2\n", None),
        ("name   = 1\nabi = 6\nhz     = 1\n", "name   = 1\nabi    = 6\nhz     = 1\n"),
        ("name = 1\nabi = 6\nwarps = 2\nhz=1\n", "name = 1\nabi = 6\nwarps = 2\nhz = 1\n"),
        ("name = 1\nabi = 6\nwarps = 2\nhz    = 1\n", "name = 1\nabi = 6\nwarps = 2\nhz = 1\n"),
        ("name=1\nabi=6\n", "name = 1\nabi  = 6\n"),
    ],
)
def test_formatting_keeps_the_authors_column(before, after):
    assert Fixture(before, exact=True).editor.formatted() == (after or before)
