"""A completion replaces its own word and nothing else, however half-written the line is."""

import pytest

from support.fixture import Fixture
from walklens_core.text.edits import Edit, apply_edits

HEAD = "[fusion-plan-folio]\n"
PASSES = HEAD + "stage=s2\nwalks=1\n\n[fusion-plan-folio.passes]\n"
TREE = "[l2-dump-v2]\nops=1\n\n[l2-dump-v2.ops]\n"
VALUES = "[s3-values-folio]\n\n[s3-values-folio.operands]\n"
PLACEMENTS = "[s3-placement-folio]\n\n[s3-placement-folio.placements]\n"
CONFIG = "[repro]\npipeline=s2(fold)\n\n[repro.config]\n"
OPERAND = 'operand=[1,"{}",null,null,null,"js","n","",6,7]'


def offers(text):
    fixture = Fixture(text + "\n", "folio")
    return fixture, list(fixture.editor.completions(fixture.cursor))


@pytest.mark.parametrize(
    ("above", "typed", "label", "result"),
    [
        ("", "[fus$0 stage=s2", "[fusion-plan-folio]", "[fusion-plan-folio] stage=s2"),
        (HEAD, "sta$0 s2", "stage", "stage= s2"),
        (HEAD, "st$0ag=s2", "stage", "stage=s2"),
        (HEAD, "sta$0walks=1", "stage", "stage=walks=1"),
        (HEAD, "stage=s$0 # why", "s2", "stage=s2 # why"),
        (HEAD, "[fus$0]walk=0", "[fusion-plan-folio.passes]", "[fusion-plan-folio.passes]walk=0"),
        (PASSES, "walk=0 pa$0 kind=optional", "pass", "walk=0 pass= kind=optional"),
        (PASSES, "walk=0 pa$0kind=optional", "pass", "walk=0 pass=kind=optional"),
        (PASSES, "walk=0 pass=$0kind=optional", "v-slot", "walk=0 pass=v-slotkind=optional"),
        (PASSES, "walk=0 kind=op$0tonal fus", "optional", "walk=0 kind=optional fus"),
        (TREE, "  ui.el$0 div @0:9", "ui.element", "  ui.element div @0:9"),
        (TREE, "  $0", "attr", "  attr"),
        (VALUES, OPERAND.format("te$0"), "text", OPERAND.format("text")),
        (PLACEMENTS, "op=1 alternatives=inline,h$0", "hoist", "op=1 alternatives=inline,hoist"),
        (CONFIG, "mo$0 dom", "mode", "mode= dom"),
        (CONFIG, "mode=s$0 or dom", "ssr", "mode=ssr or dom"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_word_at_the_cursor_is_replaced(above, typed, label, result, newline):
    fixture, found = offers(f"{above}{typed}\n".replace("\n", newline))
    [chosen] = [each for each in found if each.label == label]
    after = apply_edits(fixture.source, [Edit(chosen.span, chosen.text)])
    assert after == f"{above}{result}\n".replace("\n", newline) + "\n"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (TREE + "ui.slot$0", "ui.slot"),
        (PASSES + "walk=0 kind=optional$0", "optional"),
        (HEAD + "walks$0", "walks"),
        ("[repro]\npipeline=s2(template-complexity$0)", "template-complexity"),
    ],
)
def test_an_exact_match_comes_first(text, word):
    assert offers(text)[1][0].label == word


def test_a_key_opens_its_values_if_it_has_any():
    _, found = offers(PLACEMENTS + "$0")
    opening = {each.label: each.opens_values for each in found}
    assert opening == {"op": False, "alternatives": True, "leader": False, "chosen": True}


@pytest.mark.parametrize(
    "text", ["stage=s$0", HEAD + "# sta$0", HEAD + "stage=s2 and $0", PASSES + "walk=0 colour=$0"]
)
def test_nothing_is_offered_where_nothing_fits(text):
    assert offers(text)[1] == []


def test_a_value_gets_no_whole_record_or_section_line():
    _, found = offers(PASSES + "kind=$0")
    assert {each.kind for each in found} == {"enumMember"}
