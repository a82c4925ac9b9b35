"""Plans, budgets, remarks and repros against vize's own verdicts and output."""

import pytest

from support.corpus import cases, corpus_path
from support.fixture import Fixture
from walklens_core.analysis import open_project
from walklens_core.folio.pages.plan.rules import BOOK as PLAN_RULES
from walklens_core.folio.pages.remarks.page import ENTRIES
from walklens_core.passes.strings import PipelineSyntaxError, parse_pipelines, print_pipelines
from walklens_core.text.spans import Position
from walklens_server.disk import Disk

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


def test_a_pipeline_error_is_shown_at_its_offset():
    rest = "\nfailed-stage=s2\nfailed-pass=\nreason=\nartifact-stage=source\n"
    for case in cases("folio/pipelines.jsonl"):
        found = page(f"[repro]\npipeline={case['text']}{rest}").findings()
        columns = [each.span.start for each in found if each.severity == "error"]
        assert columns == ([] if case["parses"] else [case["offset"] + 9 * bool(case["text"])])


def real_editor(relative):
    project = open_project(Disk())
    return project.analysis(str(corpus_path(f"folio/real/{relative}"))).editor(project)


def test_the_third_walk_of_the_real_run():
    lenses = real_editor("run/dump/002-l2.plan.dump").lenses(range(10))
    third = [lens.title for lens in lenses if lens.title.startswith("walk ")][2]
    assert third == "walk 2: hoist-static and template-complexity · 56 µs (62% of walks)"


def test_the_real_profile_times_its_plan():
    fixture = page(corpus_path("folio/real/plans/slot-and-model.plan.dump").read_text())
    fixture.write("walks.json", corpus_path("folio/real/json/walks.profile.json").read_text())
    times = [lens.title.split(" · ")[1] for lens in fixture.editor.lenses(fixture.all_lines)]
    assert times == [
        "79 µs measured",
        "9.0 µs (11% of walks)",
        "13 µs (16% of walks)",
        "57 µs (72% of walks)",
    ]


@pytest.mark.parametrize("name", ["Card.remarks.folio", "baseline.folio"])
def test_real_remarks_lead_to_their_elements(name):
    editor = real_editor(f"run/{name}")
    entries = list(editor.scan.entries(ENTRIES))
    assert len(entries) == 12
    for line, entry in entries:
        (place,) = editor.definitions(Position(line, editor.scan.lines[line].index("@")))
        text = editor.project.source(place.path).text_at(place.span)
        assert text.startswith(f"<{entry.arguments[0][1]}") and text.endswith(">")
