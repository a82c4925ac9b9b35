"""Comparing our reading of an op tree or L3 graph with a verdict of vize."""

from support.fixture import Fixture
from walklens_core.folio.pages.graph import rules as graph_rules

VERIFIER_RULES = {rule.id for rule in graph_rules.BOOK.rules} | {
    "span-backwards",
    "span-escapes-owner",
    "if-without-branch",
    "leading-else",
    "else-not-last",
}


def disagreement(case):
    """None if we agree. `rule` may be absent, as vize itself has no rule ids."""
    page = Fixture(case["text"], "folio", exact=True)
    errors = [
        (each.span.line + 1, each.rule.id)
        for each in page.findings()
        if each.severity == "error" and each.rule.id not in VERIFIER_RULES
    ]
    if case["parses"]:
        if errors:
            return f"refused: {errors}"
        is_same = page.editor.formatted() == case["text"]
        return None if is_same == case["roundtrips"] else "the round trip differs"
    # We name these causes in our own way, and do not judge a page that we do not know.
    if {"byte-order-mark", "crlf-line-ends", "unknown-page", "header-typo"} & {*page.rules()}:
        return None
    if case["line"] is None:
        is_found = any(rule == case.get("rule", rule) for _, rule in errors)
    else:
        errors = [error for error in errors if error[1] != "missing-field"]
        is_found = errors and errors[0] == (case["line"], case.get("rule", errors[0][1]))
    return None if is_found else f"expected {case.get('rule')} on {case['line']}, found {errors}"
