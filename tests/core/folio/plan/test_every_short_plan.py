"""The laws of a plan, held against every short plan and on both sides of each bound."""

from itertools import product

import pytest

from support.fixture import Fixture
from walklens_core.text.spans import Position

FIRST_RECORD_LINE = 5


def plan_page(records, walks, stage="s2"):
    lines = ["[fusion-plan-folio]", f"stage={stage}", f"walks={walks}", ""]
    return Fixture("\n".join([*lines, "[fusion-plan-folio.passes]", *records, "", ""]), "folio")


def record(walk, name="tidy", kind="optional", fusability="barrier"):
    return f"walk={walk} pass={name} kind={kind} fusability={fusability}"


def broken_laws(page):
    """Each law with the index of the record that breaks it."""
    return {(each.rule.id, each.span.line - FIRST_RECORD_LINE) for each in page.findings()}


def lettered_records(numbers, letters):
    """`F` is a fusable pass and `B` a barrier. They are called a, b, c and so on."""
    fusabilities = {"F": "fusable", "B": "barrier"}
    return [
        record(number, name, fusability=fusabilities[letter])
        for number, letter, name in zip(numbers, letters, "abcde", strict=False)
    ]


@pytest.mark.parametrize(
    ("letters", "numbers", "walks"),
    [
        ("", [], []),
        ("F", [0], ["a"]),
        ("B", [0], ["a"]),
        ("FFF", [0, 0, 0], ["abc"]),
        ("FFB", [0, 0, 1], ["ab", "c"]),
        ("FBF", [0, 1, 2], ["a", "b", "c"]),
        ("BFF", [0, 1, 1], ["a", "bc"]),
        ("BBF", [0, 1, 2], ["a", "b", "c"]),
        ("FFBFF", [0, 0, 1, 2, 2], ["ab", "c", "de"]),
    ],
)
def test_the_count_is_that_of_the_computed_walks(letters, numbers, walks):
    records = lettered_records(numbers, letters)
    page = plan_page(records, len(walks))
    assert page.rules() == []
    assert page.editor.summary()["walks"] == [list(walk) for walk in walks]
    for count in {len(walks) + 1, abs(len(walks) - 1)}:
        assert plan_page(records, count).marked() == [("walks-count", str(count))]


@pytest.mark.parametrize(
    ("letters", "walks"),
    {"FFF": 1, "FFB": 2, "BFF": 2, "FBF": 3, "FBB": 3, "BFB": 3, "BBF": 3, "BBB": 3}.items(),
)
def test_each_numbering_law_is_judged_on_its_own(letters, walks):
    for numbers in product(range(2), range(4), range(4)):
        expected = {("walk-numbering", 0)} if numbers[0] != 0 else set()
        for later in 1, 2:
            step = numbers[later] - numbers[later - 1]
            are_both_fusable = letters[later - 1] == letters[later] == "F"
            if step not in (0, 1):
                expected.add(("walk-numbering", later))
            if step == 0 and not are_both_fusable:
                expected.add(("barrier-shares-walk", later))
            if step != 0 and are_both_fusable:
                expected.add(("fusable-split", later))
        page = plan_page(lettered_records(numbers, letters), walks)
        assert broken_laws(page) == expected, numbers


@pytest.mark.parametrize("kind", ["mandatory-diagnostic", "mandatory-lowering", "optional"])
def test_only_an_optional_pass_may_be_fusable(kind):
    assert plan_page([record(0, kind=kind)], 1).marked() == []
    expected = [] if kind == "optional" else [("mandatory-fusable", "fusable")]
    assert plan_page([record(0, kind=kind, fusability="fusable")], 1).marked() == expected


@pytest.mark.parametrize("name", ["a", "0", "a-b", "a--9"])
def test_identifiers(name):
    assert plan_page([record(0, name)], 1, name).marked() == []


@pytest.mark.parametrize("name", ["-", "-a", "a-", "A", "a_b", "a.b", "é"])
def test_names_that_are_not_identifiers(name):
    page = plan_page([record(0, name)], 1, name)
    assert page.marked() == [("stage-name-syntax", name), ("pass-name-syntax", name)]
    of_stage, of_pass = page.findings()
    assert "stage name" in of_stage.message and "pass name" in of_pass.message


def test_a_walk_number_has_32_bits():
    assert plan_page([record(2**32 - 1)], 1).rules() == ["walk-numbering"]
    assert plan_page([record(2**32)], 1).rules() == ["invalid-integer"]


@pytest.mark.parametrize(
    ("letters", "numbers", "walks", "words"),
    [
        ("BB", [0, 2], 2, "it must be 0 or 1"),
        ("FF", [0, 1], 1, "both fusable"),
        ("BF", [0, 0], 2, "`a` is a barrier"),
        ("FB", [0, 0], 2, "`b` is a barrier"),
    ],
)
def test_a_broken_law_names_its_own_cause(letters, numbers, walks, words):
    (finding,) = plan_page(lettered_records(numbers, letters), walks).findings()
    assert words in finding.message


@pytest.mark.parametrize(("stage", "is_safe"), [("s2 ", True), ("S2", False), ("s_2", False)])
def test_mending_a_name_is_safe_only_if_it_drops_spaces(stage, is_safe):
    (fix,) = plan_page([], 0, stage).fixes("stage-name-syntax")
    assert fix.safe == is_safe


@pytest.mark.parametrize(("stray_line", "is_counted"), [("colour=red", True), (record(0), False)])
def test_walks_are_not_counted_while_a_record_is_outside_its_section(stray_line, is_counted):
    page = Fixture(f"[fusion-plan-folio]\nstage=s2\nwalks=1\n{stray_line}\n", "folio")
    assert ("walks-count" in page.rules()) == is_counted


def test_a_plan_still_answers_when_errors_stop_its_checks_early():
    page = plan_page([record(0), *["?"] * 20_000], 1)
    assert "too-many-findings" in page.rules()
    assert "barrier" in page.editor.hover(Position(FIRST_RECORD_LINE, 14)).markdown


@pytest.mark.parametrize(
    ("names", "is_known"),
    [
        (["hoist-static", "template-complexity"], True),
        (["hoist-static", "tidy"], False),
        (["tidy"], False),
    ],
)
def test_what_a_walk_preserves_is_told_only_if_all_its_passes_are_known(names, is_known):
    page = plan_page([record(0, name, fusability="fusable") for name in names], 1)
    on_walk_number = page.editor.hover(Position(FIRST_RECORD_LINE, 5))
    assert ("It preserves" in on_walk_number.markdown) == is_known
