"""insta snapshots that hold pages are checked and explained, and never changed."""

from random import Random

import pytest

from support import flat_samples, stage_samples
from support.fixture import Fixture, path_of, whole_outline
from support.flat_samples import PLAN, REPRO
from support.mutations import mutate
from support.stage_samples import GRAPH, PARTITION, TREE, VALUES
from walklens_core.analysis import analyse
from walklens_core.claims import read_if_snapshot
from walklens_core.fixing import fix_all
from walklens_core.language.answers import RefusedError
from walklens_core.text.source import Source
from walklens_core.text.spans import Position

FRONT = "---\nsource: tests/lower.rs\nexpression: page\n---\n"
SAMPLES = flat_samples.SAMPLES | stage_samples.SAMPLES


def snapshot(body, name="a.snap", front=FRONT):
    fixture = Fixture("", "folio")
    fixture.path = path_of(name)
    fixture.write(name, front + body.rstrip("\n") + "\n")
    return fixture


def place(fixture, text, after=0):
    """The position of `text`, and `after` columns on."""
    return Position(*Source.of(fixture.source.text[: fixture.source.text.index(text) + after]).end)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_sound_page_has_no_findings_wherever_it_stands(name, newline):
    for body in (PLAN + SAMPLES[name], SAMPLES[name].removesuffix("\n") + "\n" + PLAN):
        fixture = snapshot(body.replace("\n", newline), front=FRONT.replace("\n", newline))
        assert fixture.rules() == []
        assert len(fixture.analysis.pages) == (1 if body == REPRO + PLAN else 2)


@pytest.mark.parametrize("name", ["a.snap", "a.snap.new"])
def test_findings_stand_on_the_lines_of_the_file_and_have_no_fixes(name):
    fixture = snapshot(PARTITION + PLAN.replace("walks=2", "walks=7").replace("=b", "=B"), name)
    assert fixture.marked() == [("unknown-fusability", "Barrier")]
    assert fixture.fixes("unknown-fusability") == ()
    assert fix_all(fixture.analysis, read_if_snapshot, fixture.project) == fixture.source
    with pytest.raises(RefusedError, match="insta compares"):
        fixture.editor.formatted()


@pytest.mark.parametrize(
    ("front", "body"),
    [
        (FRONT, "Descriptor {\n  template: None,\n}"),
        (FRONT, "[\n  1,\n]"),
        (FRONT, "[dependencies]\nserde = 1"),
        (FRONT, "[fusion-plan-folo]\nstage=s2"),
        (FRONT, ""),
        ("", PLAN),
        ("---\n", PLAN),
        ("// Jest Snapshot v1\n", PLAN),
        (FRONT.replace("\n", "\r"), PLAN.replace("\n", "\r")),
    ],
)
def test_other_snapshots_get_nothing(front, body):
    assert snapshot(body, front=front).analysis is None


def test_a_page_that_we_do_not_know_is_a_hint_and_the_rest_are_checked():
    fixture = snapshot(PLAN + "[liveness]\nops=1\n\n" + PARTITION.replace("static", "still", 1))
    assert fixture.rules() == ["unknown-page", "unknown-value"]


def test_pages_share_ids_until_a_kind_comes_again():
    fixture = snapshot(GRAPH + PARTITION + GRAPH + PARTITION)
    at, second_graph = place(fixture, "op=2 kind", 3), fixture.analysis.starts[2]
    assert fixture.editor.hover(at).markdown.startswith("Op 2: `l3.")
    [definition] = fixture.editor.definitions(at)
    assert fixture.source.lines[definition.span.line].startswith("id=2 kind=l3.")
    lines = [span.line for span in fixture.editor.highlights(at)]
    assert {at.line, definition.span.line} <= set(lines)
    assert max(lines) < second_graph
    assert fixture.editor.hover(Position(1, 0)) is None


def test_each_page_has_its_outline_lenses_and_views():
    fixture = snapshot(TREE + PLAN)
    editor = fixture.editor
    pages = [each.name for each in whole_outline(editor.symbols()) if each.kind == "module"]
    assert pages == ["l2-dump-v2", "fusion-plan-folio"]
    lens = next(iter(editor.lenses(fixture.all_lines)))
    assert editor.view(lens.action.view).title == "Walks of stage s2"
    assert next(iter(editor.hints(fixture.all_lines))).label == "%0"
    assert editor.summary()["pages"][1]["walks"] == [["lift"], ["fold", "tally"]]


def test_spaces_at_line_ends_do_not_hide_a_page():
    fixture = snapshot(PLAN.replace("folio]", "folio] "), front=FRONT.replace("\n", " \n"))
    assert fixture.rules() == ["content-before-header"]


def test_limits():
    assert snapshot("[remarks]\n" * 4000).rules() == ["file-too-large"]
    assert snapshot((PLAN + "?\n" * 600) * 2).rules()[-1] == "too-many-findings"


def test_a_damaged_snapshot_reads_the_same_after_an_edit_and_is_answered():
    random, previous = Random(16), None
    for _ in range(150):
        pages = random.sample(sorted(SAMPLES.values()), 2)
        fixture = snapshot(PLAN + mutate("".join(pages), random))
        findings, editor = fixture.analysis.findings, fixture.editor
        assert "internal-error" not in fixture.rules()
        if type(fixture.analysis) is type(previous):
            assert analyse(fixture.source, read_if_snapshot, previous).findings == findings
        previous = fixture.analysis
        tokens = list(editor.tokens(fixture.all_lines))
        assert tokens == sorted(tokens)
        for line, start, _, _ in tokens[::9]:
            editor.hover(Position(line, start))
        whole_outline(editor.symbols())


@pytest.mark.parametrize("suffix", ["dump", "folio"])
def test_fixtures_with_one_stem_share_ids(suffix):
    values = VALUES.replace("operand=[", "operand=[$0", 1)
    files = {"a.values.dump": values, f"a.s3.{suffix}": GRAPH, "a.b.s3.dump": GRAPH}
    fixture = Fixture("".join(f"--- {name}\n{text}" for name, text in files.items()), "folio")
    [definition] = fixture.editor.definitions(fixture.cursor)
    assert definition.path == path_of(f"a.s3.{suffix}")
