"""Plans, budgets, remarks and repros against vize's own verdicts and output."""

import pytest

from support.corpus import cases, corpus_path
from support.fixture import Fixture
from walklens_core.folio.plan.rules import BOOK as PLAN_RULES
from walklens_core.passes.strings import PipelineSyntaxError, parse_pipelines, print_pipelines

LAWS = {rule.id for rule in PLAN_RULES.rules[3:10]}
# vize refuses these as plans. Read on their own, they are pages that we do not know.
OTHER_HEADERS = {"plan-header-shape-1", "plan-header-shape-4"}


def page(text):
    return Fixture(text, "folio", exact=True)


def assert_agrees(case):
    fixture = page(case["text"])
    findings, name = fixture.findings(), case["id"]
    errors = [
        (found.rule.id, found.span.line + 1)
        for found in findings
        if found.severity == "error" and found.rule.id not in LAWS
    ]
    if case["parses"]:
        assert errors == [], name
        assert sorted(set(fixture.rules()) & LAWS) == (case["violations"] or []), name
        assert fixture.editor.formatted() == case["canonical"], name
        assert fixture.editor.summary().get("walks") == case["walks"], name
    elif name in OTHER_HEADERS:
        assert fixture.rules() == ["unknown-page"], name
    elif case["text"].startswith("\ufeff"):
        assert fixture.rules() == ["byte-order-mark"], name
    elif "crlf" in name:
        assert fixture.rules() == ["crlf-line-ends"], name
    elif case["line"] == 0:
        assert case["rule"] in dict(errors), name
    else:
        assert (case["rule"], case["line"]) in errors, name
        # vize comes to a pipeline string, and to what is missing, only after the last line.
        early = [line for rule, line in errors if rule not in ("missing-field", "invalid-pipeline")]
        assert early[0] == case["line"], name


def test_every_verdict_agrees():
    verdicts = cases("folio/verdicts.jsonl")
    assert len(verdicts) == 247
    for case in verdicts:
        assert_agrees(case)


def test_a_refused_page_is_never_formatted():
    for case in cases("folio/verdicts.jsonl"):
        assert getattr(page(case["text"]).analysis, "is_accepted", False) == case["parses"]


def test_every_pipeline_string_agrees():
    for case in cases("folio/pipelines.jsonl"):
        if case["parses"]:
            assert print_pipelines(parse_pipelines(case["text"])) == case["text"]
        else:
            with pytest.raises(PipelineSyntaxError) as refusal:
                parse_pipelines(case["text"])
            assert (refusal.value.rule, refusal.value.offset) == (case["rule"], case["offset"])


@pytest.mark.parametrize("folder", ["plans", "budget", "remarks", "repro", "run"])
def test_real_pages_are_clean_and_canonical(folder):
    paths = [
        p for p in corpus_path(f"folio/real/{folder}").iterdir() if p.suffix in (".folio", ".dump")
    ]
    assert paths
    for path in paths:
        text = path.read_bytes().decode()
        fixture = page(text)
        assert [f for f in fixture.findings() if f.severity != "hint"] == [], path
        assert fixture.analysis.canonical() == text, path
