import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.fixture import Fixture


@pytest.mark.parametrize(
    ("walks", "records", "marked"),
    [
        (2, ["0 a F", "0 b F", "1 c B"], []),
        (3, ["0 a F", "0 b F", "1 c B"], [("walks-count", "3")]),
        (2, ["1 a B", "2 b B"], [("walk-numbering", "1")]),
        (2, ["0 a B", "7 b B"], [("walk-numbering", "7")]),
        (2, ["0 a B", "0 b F"], [("barrier-shares-walk", "0")]),
        (1, ["0 a F", "1 b F"], [("fusable-split", "1")]),
        (1, ["0 a F", "5 b F"], [("walk-numbering", "5"), ("fusable-split", "5")]),
        (1, ["0 a X"], [("mandatory-fusable", "fusable")]),
        (1, ["0 v-slot X"], [("mandatory-fusable", "fusable")]),
        (1, ["0 a_b F"], [("pass-name-syntax", "a_b")]),
        (1, ["0 hoist-static B"], [("catalogue-mismatch", "barrier")]),
        (2, ["0 hoist-static F", "1 v-slot M"], [("catalogue-order", "v-slot")]),
        (3, ["0 v-slot M", "1 hoist-static F", "2 v-slot M"], []),
        (2, ["0 v-slot M", "1 codegen M"], [("catalogue-stage", "codegen")]),
    ],
)
def test_laws_and_advice(plan, walks, records, marked):
    assert plan(walks, *records).marked() == marked


def test_the_stage(plan):
    records = "0 v-slot M", "1 hoist-static F"
    assert plan(2, *records, stage="l2").marked() == []
    assert plan(2, *records, stage="s3").marked() == [("catalogue-stage", "s3")]
    assert plan(2, *records, stage="").marked() == [("stage-name-syntax", "stage=")]
    assert "stage=s2\n" in plan(2, *records, stage="s2 ").fixed("stage-name-syntax")


def test_a_law_on_neighbours_points_at_both(plan):
    (finding,) = plan(2, "0 a B", "", "0 b F").findings()
    assert (finding.span.line, finding.related[0].location.span.line) == (7, 5)


@pytest.mark.parametrize(
    ("middle", "rule"),
    [
        ("walk=1 pass=b kind=optional fusability=barier", "unknown-fusability"),
        ("walk=1 pass=b kind=optinal fusability=barrier", "unknown-pass-kind"),
        ("walk=x pass=b kind=optional fusability=barrier", "invalid-integer"),
        ("walk=1 pass= kind=optional fusability=barrier", "empty-pass-name"),
        ("walk=1 pass=b", "record-missing-field"),
        ("wal", "record-wrong-field"),
    ],
)
def test_one_slip_gives_one_finding(plan, middle, rule):
    assert plan(3, "0 a F", middle, "2 c F").rules() == [rule]


def test_three_unrelated_mistakes_give_three_findings(plan):
    fixture = plan("two", "walk=0 pass=a kind=opt fusability=fusable", "1 b B", "1 c F")
    assert fixture.rules() == ["invalid-integer", "unknown-pass-kind", "barrier-shares-walk"]


def test_the_numbering_laws_share_one_fix(plan):
    fixture = plan(9, "1 a F", "2 b F", "2 c B")
    fixes = {fixture.editor.fixes(finding)[0] for finding in fixture.findings()}
    assert len(set(fixture.rules())) == 4 and len(fixes) == 1 and fixes.pop().safe
    assert fixture.fixed("walks-count") == plan(2, "0 a F", "0 b F", "1 c B").source.text


def test_renumbering_is_not_safe_on_a_guess_and_mends_an_unreadable_count(plan):
    assert not plan(2, "4 a F", "walk=5 pass=b").fixes("walk-numbering")[0].safe
    assert plan("", "0 a F").fixed("invalid-integer") == plan(1, "0 a F").source.text


def test_a_mandatory_pass_is_made_a_barrier_or_optional_only_by_choice(plan):
    assert plan(1, "0 a X").fixed("mandatory-fusable") == plan(1, "0 a M").source.text
    assert not plan(1, "0 a X").fixes("mandatory-fusable")[0].safe
    known = plan(1, "0 hoist-static X")
    assert not known.fixes("mandatory-fusable")[0].safe
    assert known.fixed("mandatory-fusable", 1) == plan(1, "0 hoist-static F").source.text


def test_the_renamed_header_is_kept():
    fixture = Fixture("[fusion-plan-dump]\nwalks=+0\nstage=s2", "folio")
    assert fixture.editor.formatted() == "[fusion-plan-dump]\nstage=s2\nwalks=0\n\n"


@given(st.integers(0, 9), st.lists(st.tuples(st.integers(0, 4), st.sampled_from("FBMX"))))
def test_safe_fixes_settle_on_a_lawful_plan(plan, walks, records):
    fixture = plan(walks, *(f"{walk} p {shape}" for walk, shape in records))
    for _ in range(len(records) + 1):
        if "mandatory-fusable" in fixture.rules():
            fixture.write("page.folio", fixture.fixed("mandatory-fusable"))
    if rules := fixture.rules():
        fixture.write("page.folio", fixture.fixed(rules[0]))
    assert fixture.rules() == []
    assert sum(map(len, fixture.editor.summary()["walks"])) == len(records)


def test_a_long_plan_is_renumbered_with_few_edits(plan):
    wrong = plan(2500, *[f"{n + 1} p{n} B" for n in range(2500)])
    right = plan(2500, *[f"{n} p{n} B" for n in range(2500)])
    assert len(wrong.fixes("walk-numbering")[0].edits) == 502
    assert wrong.fixed("walk-numbering") == right.source.text
