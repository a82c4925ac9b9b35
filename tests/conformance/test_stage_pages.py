"""The stage pages against vize's own files and verdicts."""

import re

from support.corpus import cases, corpus_path
from support.fixture import Fixture
from support.stage_pages import VERIFIER_RULES, disagreement

CODES = {
    "001": "span-backwards",
    "002": "span-escapes-owner",
    "004": "if-without-branch",
    "005": "leading-else",
    "006": "else-not-last",
}


def opened(path):
    return Fixture(f"--- {path.name}\n" + path.read_bytes().decode(), "folio", exact=True)


def real_pages():
    folders = [corpus_path(f"folio/stages/{name}") for name in ("valid", "generated")]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.*"))]
    return [path for path in paths if path.suffix in (".folio", ".dump")]


def test_every_verdict_agrees():
    verdicts = cases("folio/stages/verdicts.jsonl")
    assert len(verdicts) > 400
    assert [(case["id"], why) for case in verdicts if (why := disagreement(case))] == []


def test_real_pages_have_no_findings():
    paths = real_pages()
    assert len(paths) > 50
    assert [(path.name, rules) for path in paths if (rules := opened(path).rules())] == []


def test_real_pages_print_as_they_are():
    changed = [
        path.name
        for path in real_pages()
        if (page := opened(path)).analysis and page.editor.formatted() != page.source.text
    ]
    # These were committed without their closing empty line.
    assert all(
        name.endswith((".s3.folio", ".values.folio", "excerpt.folio")) for name in changed
    ), changed


def test_invalid_pages_break_the_expected_checks():
    paths = sorted(corpus_path("folio/stages/invalid").glob("*.folio"))
    assert paths
    for path in paths:
        page = opened(path)
        expected = re.findall(r"(?m)^.2V(\d+) (@\S+)", path.with_suffix(".expected").read_text())
        found = [
            (each.rule.id, page.source.lines[each.span.line].split()[-1])
            for each in page.analysis.findings
        ]
        assert found == [(CODES[code], span) for code, span in expected], path.name
        assert {rule for rule, _ in found} <= VERIFIER_RULES
