import pytest
from hypothesis import given
from hypothesis import strategies as st

from walklens_core.passes.names import as_identifier, level_spelling, page_spelling
from walklens_core.passes.strings import PipelineSyntaxError, parse_pipelines, print_pipelines


def test_segments():
    assert parse_pipelines("s2(a,b),-x()") == (("s2", ("a", "b")), ("-x", ()))


@pytest.mark.parametrize(
    ("text", "rule", "offset"),
    [
        ("", "empty", 0),
        ("a(),", "expected-stage", 4),
        ("(x)", "unexpected-character", 0),
        ("a(b--)", "trailing-hyphen", 4),
        ("ab", "expected-open-paren", 2),
        ("a(b,", "unterminated", 4),
        ("a(bé)", "unterminated", 3),
        ("a(b,)", "expected-pass", 4),
        ("a()b()", "expected-comma", 3),
    ],
)
def test_the_first_error_wins(text, rule, offset):
    with pytest.raises(PipelineSyntaxError) as refusal:
        parse_pipelines(text)
    assert (refusal.value.rule, refusal.value.offset) == (f"pipeline-{rule}", offset)


@given(st.lists(st.sampled_from(["a(", "b", ",", ")", "),", "-", " ", "c()"])).map("".join))
def test_an_accepted_string_is_canonical(text):
    try:
        assert print_pipelines(parse_pipelines(text)) == text
    except PipelineSyntaxError as error:
        assert 0 <= error.offset <= len(text)


@pytest.mark.parametrize(
    ("page", "level"), [("s2", "l2"), ("s2-to-s3", "l2-to-l3"), ("template",) * 2, ("s9",) * 2]
)
def test_stage_spellings(page, level):
    assert (level_spelling(page), page_spelling(level), page_spelling(page)) == (level, page, page)


def test_a_name_is_respelled_only_without_loss():
    assert as_identifier("HoistStatic") == as_identifier("hoist_static") == "hoist-static"
    assert as_identifier("pliér") is None
