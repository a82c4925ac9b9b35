import pytest

from support.fixture import Fixture

RECORD = "walk=0 pass=a kind=optional fusability=fusable\n"
BODY = "\nstage=s2\nwalks=1\n\n[fusion-plan-folio.passes]\n" + RECORD
PLAN = "[fusion-plan-folio]" + BODY


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("[Fusion-Plan-Folio]" + BODY, "wrong-first-section"),
        ("[ fusion-plan-folio ]" + BODY, "wrong-first-section"),
        ("[fusion-plan-folio] " + BODY, "content-before-header"),
        ("[fusion-plan-folio" + BODY, "content-before-header"),
        ("# mine\n" + PLAN, "content-before-header"),
        (BODY[1:], "content-before-header"),
        ("[fusion-plam-folio]" + BODY, "header-typo"),
        (PLAN.replace("plan", "plam"), "header-typo"),
        ("\ufeff" + PLAN, "byte-order-mark"),
        (PLAN.replace("\n", "\r\n"), "crlf-line-ends"),
    ],
)
def test_a_spoiled_start_gets_one_finding_and_a_fix(text, rule):
    fixture = Fixture(text, "folio", exact=True)
    assert fixture.rules() == [rule]
    assert fixture.fixed(rule) == PLAN


def test_an_unknown_header_is_only_a_hint():
    assert [f.severity for f in Fixture("[liveness]\nx\n", "folio").findings()] == ["hint"]


@pytest.mark.parametrize("text", ["", "<p>hi</p>", "[a, b]", "remarks", "L2Analyses {", "import a"])
def test_a_dump_need_not_be_a_page_but_a_folio_must(text):
    assert Fixture(f"--- 000-l1.parse.dump\n{text}").analysis is None
    assert Fixture(f"--- page.folio\n{text}").rules()


@pytest.mark.parametrize("typed", ["", "[", "[fusion-pl", "[liveness]"])
def test_an_unknown_or_half_typed_header_is_completed(typed):
    fixture = Fixture(f"{typed}$0", "folio")
    items = {item.label: item for item in fixture.editor.completions(fixture.cursor)}
    assert {"[fusion-plan-folio]", "[remarks]", "[vir]"} <= items.keys()
    assert fixture.source.text_at(items["[remarks]"].span) == typed


def test_no_header_is_offered_below_the_first_line():
    fixture = Fixture("[liveness]\n$0", "folio")
    assert not list(fixture.editor.completions(fixture.cursor))
