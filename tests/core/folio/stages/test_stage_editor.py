import json
import os

import pytest

from support import stage_samples as s
from support.fixture import Fixture, whole_outline
from support.stage_samples import FACTS
from walklens_core.language import limits
from walklens_core.text.spans import Position

RUN = {
    "001-l2.lower.dump": s.TREE,
    "002-l2.provenance.dump": s.PROVENANCE,
    "003-l3.lower.dump": s.GRAPH,
    "004-l3.partition.dump": s.PARTITION,
    "005-l3.values.dump": s.VALUES,
}


def at(text, place, files=None):
    """A fixture with the cursor at the `$0` of `place`, in `text`."""
    marked = text.replace(place.replace("$0", ""), place, 1)
    files = files or {"page.folio": text}
    return Fixture(
        "".join(f"--- {name}\n{marked if body is text else body}" for name, body in files.items()),
        "folio",
    )


def places(fixture, locations):
    return [
        (os.path.basename(path)[:3], fixture.project.source(path).text_at(span))
        for path, span in locations
    ]


@pytest.mark.parametrize("name", s.SAMPLES)
def test_every_token_has_a_hover_and_every_page_an_outline_and_a_chart(name):
    fixture = Fixture(s.SAMPLES[name], "folio", exact=True)
    editor = fixture.editor
    tokens = list(editor.tokens(fixture.all_lines))
    assert len(tokens) > 5
    assert [token for token in tokens if not editor.hover(Position(*token[:2]))] == []
    assert any(symbol.children for symbol in whole_outline(editor.symbols())[1:])
    assert list(editor.folds())
    assert editor.view(editor.view_names()[0]).facts


@pytest.mark.parametrize(
    ("text", "place", "first_line"),
    [
        (s.TREE, "ui.$0on", "Op 2: `ui.on pick`"),
        (s.TREE, "multi$0-", "`multi-statement`: a handler made of statements"),
        (s.GRAPH, "to=$02", "Op 2: `l3.set-text` in region 2, updated by effect 1"),
        (s.GRAPH, "region=$03", "Region 3: of op 1 (`l3.if`), inside region 1"),
        (s.GRAPH, "effect=$02", "Effect 2: of op 3 (`l3.set-text`), in region 3"),
        (s.PROVENANCE, "conde$0nse", "`condense.drop-whitespace`: shrank or removed white space"),
        (s.PROJECTION, "row 1$0:8", "7 bytes of this page's text"),
        (s.VIR, "~0, !$00", "Scope `!0`: `client`, on the client"),
    ],
    ids=range(8),
)
def test_a_hover_starts_with_the_key_fact(text, place, first_line):
    assert at(text, place).hover().split("\n")[0] == first_line


def test_a_hover_on_an_id_says_what_the_op_is_from_the_pages_beside_it():
    assert at(s.PARTITION, "op=$02", RUN).hover().startswith("Op 2: `ui.on pick`")
    assert at(s.VALUES, "null,$02", RUN).hover().startswith("Region 2: of op 1")
    assert at(s.PARTITION, "op=$02").hover().startswith("Op 2\n")


@pytest.mark.parametrize(
    ("text", "place", "found"),
    [
        (s.GRAPH, "to=$02", [("003", "2")]),
        (s.GRAPH, "id=$02 kind", [("001", "ui.on")]),
        (s.TREE, "ui.$0on", [("003", "2")]),
        (s.PROVENANCE, "node=$02", [("001", "ui.on"), ("003", "2")]),
        (s.VALUES, "null,$02", [("003", "2")]),
    ],
    ids=range(5),
)
def test_an_id_leads_to_its_definition(text, place, found):
    fixture = at(text, place, RUN)
    assert places(fixture, fixture.editor.definitions(fixture.cursor)) == found


def test_references_cover_the_run_and_keep_the_kinds_of_id_apart():
    fixture = at(s.TREE, "ui.$0on", RUN)
    pages = [name for name, _ in places(fixture, fixture.editor.references(fixture.cursor))]
    assert pages == ["001", "003", "003", "003", "003", "002", "004", "005", "005"]
    fixture = at(s.GRAPH, "region=$02", RUN)
    assert [span.line for span in fixture.editor.highlights(fixture.cursor)] == [6, 12]


def test_fixtures_that_share_a_stem_share_ids_and_other_files_do_not():
    files = {"a.values.folio": s.VALUES, "a.s3.folio": s.GRAPH, "b.s2.folio": s.TREE}
    fixture = at(s.VALUES, "[$03", files)
    assert places(fixture, fixture.editor.definitions(fixture.cursor)) == [("a.s", "3")]


def test_a_span_leads_to_its_source():
    files = {"000-l1.parse.dump": "é" * 7 + "größe" + "." * 80 + "\n", **RUN}
    fixture = at(s.VALUES, ",1$04,", files)
    assert places(fixture, fixture.editor.definitions(fixture.cursor)) == [("000", "größ")]


def test_hints_give_ids_and_columns_for_the_lines_asked_for():
    assert [hint.label for hint in at(s.TREE, "$0").editor.hints(range(4, 8))] == ["%0", "%1", "%2"]
    labels = [hint.label for hint in at(s.VALUES, "$0").editor.hints(range(4, 5))]
    assert labels == ["op:", "role:", "region:", "kind:", "text:", "start:", "end:"]


def test_the_outline_and_folds_of_a_tree_nest():
    editor = at(s.TREE, "$0").editor
    (root,) = whole_outline(editor.symbols())[1].children
    assert (root.name, root.detail) == ("ui.component Shelf", "%0")
    assert [branch.name for branch in root.children[3].children] == ["branch n", "branch"]
    assert {(4, 20), (10, 15), (11, 13)} <= {fold[:2] for fold in editor.folds()}


def test_the_outline_of_the_deepest_tree_is_whole_and_can_be_encoded():
    size = limits.NESTING_DEPTH
    lines = "".join("  " * depth + "ui.element p @0:1\n" for depth in range(size))
    fixture = Fixture(f"[l2-dump-v2]\nops={size}\n[l2-dump-v2.ops]\n{lines}", "folio", exact=True)
    assert fixture.rules() == []
    assert json.dumps(whole_outline(fixture.editor.symbols())).count("ui.element p") == size


def test_the_preamble_of_facts_is_explained():
    page = Fixture(FACTS.replace("group=", "gro$0up="), "folio")
    assert page.hover() == "`group`: which facts the second page holds"
