"""A slip that spoils more than one word or line still gives one finding."""

import pytest

from support import stage_samples as s
from support.fixture import Fixture

PLAN = """[fusion-plan-folio]
stage=s2
walks=1

[fusion-plan-folio.passes]
walk=0 pass=fold kind=optional fusability=fusable

"""
REMARKS = """[remarks]

[remarks.entries]
s2.fold missed shape @1:5 tag="p"
s2.fold applied shape @6:9

"""
REPRO = """[repro]
pipeline=s2(fold)
failed-stage=s2
failed-pass=
reason=it broke
artifact-stage=source

[repro.config]
inject-panic=fold
mode=dom

"""


def page(text):
    return Fixture(text, "folio", exact=True)


@pytest.mark.parametrize(
    ("text", "right", "wrong", "rule"),
    [
        (PLAN, "fold kind", "fold\x1ckind", "record-wrong-field"),
        (PLAN, "fold kind", "foldkind", "record-wrong-field"),
        (PLAN, "0 pass", "0,pass", "invalid-integer"),
        (PLAN, "walk=0", "walk= 0", "invalid-integer"),
        (PLAN, "walk=0 pass=", "walk = 0 pass = ", "record-wrong-field"),
        (PLAN, "pass=fold", "pass= fold", "empty-pass-name"),
        (PLAN, "=fusable", "=fus able", "unknown-fusability"),
        (s.REACTIVITY, "capture,", "capture, ", "unknown-value"),
        (PLAN, " kind", "\nkind", "record-missing-field"),
        (s.GRAPH, " span=5:80", "\n  span=5:80", "record-missing-field"),
        (s.TREE, " @100:108", "\n@100:108", "missing-span"),
        (REMARKS, " @1:5", "\n@1:5", "invalid-span"),
        (PLAN, "]\nstage", "]stage", "content-before-header"),
        (PLAN, "]\nstage", "] # mine\nstage", "content-before-header"),
        (s.VIR, "[vir]", "[VIR]", "content-before-header"),
        (s.VIR, "[bindings]", "[binding]", "invalid-entry"),
        (s.VIR, "[surface.props]", "[props]", "field-missing-equals"),
        (s.FACTS, "[fact-alpha]", "[fact-alpha] ", "invalid-fact-header"),
        (s.PROJECTION, "[projection]", "[projection] ", "wrong-first-section"),
        (s.PROJECTION, "[projection.rows]", "[projection.links]", "unknown-field"),
        (s.PROJECTION, "[projection.text]", "[projection.txt]", "missing-section"),
        (s.PROJECTION, "[projection.text]\n", "", "missing-section"),
        (s.SUMMARY, "summary.component", "summarycomponent", "unknown-section"),
        (s.SUMMARY, "[sfc-summary.component-signature]\n", "", "unknown-field"),
        (REPRO, "[repro.config]\n", "", "unknown-field"),
    ],
    ids=lambda value: value[:24],
)
def test_one_finding_whose_fix_restores_the_page(text, right, wrong, rule):
    fixture = page(text.replace(right, wrong, 1))
    assert fixture.rules() == [rule]
    assert fixture.fixed(rule) == text


@pytest.mark.parametrize(
    ("text", "right", "wrong", "rule"),
    [
        (PLAN, "walks=1", "[more]\nwalks=1", "unknown-section"),
        (PLAN, "stage=s2", "stages2", "field-missing-equals"),
        (PLAN, "stage=s2\nwalks=1", "walks=1stage=s2", "invalid-integer"),
        (
            PLAN,
            "[fusion-plan-folio]\nstage=s2",
            "stage=s2\n[fusion-plan-folio]",
            "content-before-header",
        ),
        (s.FACTS, "10=true\n2=false", "10=true2=false", "invalid-bool"),
        (s.FACTS, "10=true\n2=false\n", "", "fact-keys-differ"),
    ],
    ids=lambda value: value[:24],
)
def test_what_a_slip_hides_is_not_called_missing(text, right, wrong, rule):
    assert page(text.replace(right, wrong, 1)).rules() == [rule]


def test_a_bad_value_and_an_extra_word_are_two_slips():
    rules = page(PLAN.replace("=fusable", "=sometimes perhaps")).rules()
    assert rules == ["unknown-fusability", "record-extra-field"]


def test_a_guess_at_a_lost_section_line_is_not_a_safe_fix():
    (fix,) = page(REPRO.replace("[repro.config]\n", "")).fixes("unknown-field")
    assert not fix.safe


def test_a_mistyped_section_among_props_is_an_error_so_formatting_leaves_it():
    text = s.VIR.replace("[surface.expose]", "[surface.expos]")
    assert [finding.severity for finding in page(text).findings()] == ["error"]


@pytest.mark.parametrize(
    ("section", "text"),
    [("[fusion-plan-folio.passes]", PLAN), ("[scopes]", s.VIR)],
    ids=["plan", "vir"],
)
def test_a_section_line_above_the_header(section, text):
    assert page(f"{section}\n{text}").marked() == [("wrong-first-section", section)]


def test_the_display_form_of_remarks_is_named_once():
    (finding,) = page(REMARKS.replace(" @1:5", "").replace(" @6:9", "")).findings()
    assert finding.rule.id == "invalid-span" and "Display" in finding.message
    assert page(REMARKS.replace("@", "")).rules() == ["invalid-span"] * 2


def test_one_fix_escapes_every_control_character_of_a_string():
    fixture = page(REMARKS.replace('"p"', '"a\tb\\n\x01\x1fc"'))
    assert fixture.rules() == ["control-in-string"]
    escaped = REMARKS.replace('"p"', r'"a\tb\n\u0001\u001fc"')
    assert fixture.fixed("control-in-string") == escaped
