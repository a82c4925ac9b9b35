"""Every case of the kernel corpus gets its verdict."""

from support.corpus import cases
from support.fixture import Fixture

MEMBERS = "ok", "failing_opt", "rule", "axes", "name"


def test_every_replay_agrees():
    all_cases = cases("kernel/verdicts.jsonl")
    assert len(all_cases) >= 300
    for case in all_cases:
        summary = Fixture(case["text"], "kernel", exact=True).editor.summary()
        assert [summary[key] for key in MEMBERS] == [case[key] for key in MEMBERS], case["id"]


def test_the_one_error_is_on_the_failing_opt():
    for case in cases("kernel/verdicts.jsonl"):
        fixture = Fixture(case["text"], "kernel", exact=True)
        errors = [(f.rule.id, f.span.line) for f in fixture.findings() if f.severity == "error"]
        expected = []
        if not case["ok"]:
            first = fixture.source.lines.index("[kernel-folio.opts]") + 1
            expected = [(case["rule"], first + case["failing_opt"])]
        assert errors == expected, case["id"]


def test_every_page_is_already_formatted():
    for case in cases("kernel/verdicts.jsonl"):
        assert Fixture(case["text"], "kernel", exact=True).editor.formatted() == case["text"]
