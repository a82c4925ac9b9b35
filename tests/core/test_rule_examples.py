import re
from importlib import import_module

import pytest

from support.corpus import REPOSITORY
from support.fixture import Fixture, path_of
from walklens_core import claims
from walklens_core.language.comparison import Sides
from walklens_core.language.explanation import example_files
from walklens_core.verdict import verdict

RULES = claims.all_rules()
WITH_EXAMPLES = [rule for rule in RULES if rule.bad or rule.good]


def found_in(text, language):
    fixture = Fixture(text, language, exact=True)
    project, found = fixture.project, []
    if text.startswith("--- old/"):
        (comparison,) = claims.comparisons(project, Sides(path_of("old"), path_of("new")))
        return [finding for each in comparison.differences for _, finding in each.findings]
    for name, path in zip(example_files(text, language), fixture.files.contents, strict=True):
        if analysis := project.analysis(path):
            across = [each for each in fixture.findings(name) if each not in analysis.findings]
            found += verdict(analysis, across, project.scope.settings(path))
    settings = project.scope.settings_file(fixture.path)
    return found + (settings.findings if settings else [])


@pytest.mark.parametrize("rule", WITH_EXAMPLES, ids=lambda rule: f"{rule.language}-{rule.id}")
def test_the_bad_example_breaks_the_rule_and_the_good_one_nothing(rule):
    bad = [(each.rule.id, each.severity) for each in found_in(rule.bad, rule.language)]
    assert (rule.id, rule.severity) in bad
    good = found_in(rule.good, rule.language)
    assert not [each for each in good if each.rule.id == rule.id or each.severity != "hint"]


def test_only_rules_that_no_short_text_can_break_lack_examples():
    assert {rule.id for rule in RULES if rule not in WITH_EXAMPLES} == {
        "not-utf8",
        "file-too-large",
        "line-too-long",
        "nesting-too-deep",
        "too-many-findings",
        "internal-error",
        "template-error",  # It takes a run of vize.
    }


def test_an_id_is_declared_once_in_its_language():
    keys = [(rule.language, rule.id) for rule in RULES]
    assert sorted(keys) == sorted(set(keys))


def test_every_rule_book_is_listed():
    package = REPOSITORY / "core/walklens_core"
    declared = {
        ".".join(path.relative_to(package).with_suffix("").parts)
        for path in package.rglob("*.py")
        if re.search(r"(?m)^\w+ = RuleBook\(", path.read_text("utf-8"))
    }
    for name in declared:
        assert set(import_module(f"walklens_core.{name}").BOOK.rules) <= set(RULES), name
