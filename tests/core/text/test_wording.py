import pytest

from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, fenced, listed, visible


def test_unseen_characters_are_spelled_out():
    assert visible("é\t\x1b[0m\u202e😀") == "é\\t\\u{1b}[0m\\u{202e}😀"


def test_quoted_text_cannot_leave_its_backticks():
    assert code("a`` [b](c)") == "``` a`` [b](c) ```"
    assert fenced("```\n<b>") == "````\n```\n<b>\n````"
    assert code("x" * 100).endswith("x…`")


def test_a_long_list_is_cut_short():
    assert listed(list("abc")) == "a, b and c"
    assert listed(list("abcde"), limit=3) == "a, b and 3 more"


@pytest.mark.parametrize(
    ("word", "expected"),
    [("wraps", "warps"), ("WARPS", "warps"), ("wrp", None), ("nide", None), ("colour", None)],
)
def test_a_word_is_corrected_only_when_one_known_word_is_nearest(word, expected):
    assert meant(word, ["warps", "nice", "node"]) == expected
