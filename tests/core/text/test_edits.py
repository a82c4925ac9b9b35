from hypothesis import example, given
from hypothesis import strategies as st

from walklens_core.text.edits import apply_edits, edits_between
from walklens_core.text.source import Source

TEXTS = st.lists(st.sampled_from(["a", "b", " ", "\n", "\r\n", "\r\n"]), max_size=8).map("".join)


@given(TEXTS, TEXTS)
@example("a\r\nb  ", "a\r\nb\r\n")
@example("a\r\nb", "a\r\n")
@example("a\r\n", "a")
def test_edits_give_the_new_text_and_never_split_a_line_end(old_text, new_text):
    old = Source.of(old_text)
    edits = edits_between(old, Source.of(new_text))
    assert apply_edits(old, edits) == new_text
    for span, _ in edits:
        for line, column in (span.line, span.start), (span.end_line, span.end):
            assert not old.lines[line][:column].endswith("\r")
