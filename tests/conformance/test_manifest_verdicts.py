"""Agreement with the verdicts of mesh's own parser."""

from collections import Counter

import pytest

from support.corpus import cases
from support.fixture import Fixture
from walklens_core.text.edits import apply_edits

REFUSED_AT_LOAD = {"abi-unsupported", "sms-unsupported"}


def verdicts(ok):
    return [case for case in cases("manifest/verdicts.jsonl") if case["ok"] is ok]


def errors(fixture):
    return [finding for finding in fixture.findings() if finding.severity == "error"]


def comments(fixture):
    scanned = fixture.analysis.scanned
    whole = [line.strip() for line in fixture.source.lines if line.lstrip().startswith("#")]
    return whole + [each.statement.remark for each in scanned if each.statement.end]


def test_every_refusal_is_reported_with_its_rule_on_one_of_its_lines():
    refused = verdicts(ok=False)
    assert len(refused) == 887
    for case in refused:
        fixture = Fixture(case["text"], exact=True)
        rule = "byte-order-mark" if case["text"].startswith("\ufeff") else case["rule"]
        lines = {found.span.line + 1 for found in errors(fixture) if found.rule.id == rule}
        assert lines & set(case["lines"] or [1]), case["id"]
        assert fixture.editor.summary() == {"debug": None, "derived": None}


def test_accepted_manifests_have_no_parser_error_and_the_same_meaning():
    accepted = verdicts(ok=True)
    assert len(accepted) == 608
    for case in accepted:
        fixture = Fixture(case["text"], exact=True)
        assert {found.rule.id for found in errors(fixture)} <= REFUSED_AT_LOAD, case["id"]
        assert fixture.editor.summary() == {"debug": case["debug"], "derived": case["derived"]}


@pytest.mark.parametrize("prefix", ["type-", "drop-", "typo-", "edge-", "overlap-"])
def test_one_slip_gives_one_error(prefix):
    slips = [case for case in verdicts(ok=False) if case["id"].startswith(prefix)]
    assert slips
    for case in slips:
        assert len(errors(Fixture(case["text"], exact=True))) == 1, case["id"]


def test_formatting_keeps_the_meaning_and_the_comments_and_settles():
    for case in verdicts(ok=True):
        before = Fixture(case["text"], exact=True)
        text = before.editor.formatted()
        after = Fixture(text, exact=True)
        assert after.editor.summary()["debug"] == case["debug"], case["id"]
        assert comments(after) == comments(before), case["id"]
        assert after.editor.formatted() == text, case["id"]


def test_every_fix_removes_its_finding_and_safe_ones_bring_no_error():
    with_a_fix = 0
    for case in verdicts(ok=False):
        fixture = Fixture(case["text"], exact=True)
        before = Counter(found.rule.id for found in errors(fixture))
        offered = [(found, fix) for found in errors(fixture) for fix in fixture.editor.fixes(found)]
        with_a_fix += bool(offered)
        for finding, fix in offered:
            fixed = Fixture(apply_edits(fixture.source, fix.edits), exact=True)
            after = Counter(found.rule.id for found in errors(fixed))
            assert after[finding.rule.id] < before[finding.rule.id], (case["id"], fix.title)
            assert not (fix.safe and after - before), (case["id"], fix.title)
    assert with_a_fix >= 350
