import pytest

from walklens_core.text.edits import apply_edits, edits_between
from walklens_core.text.source import Source
from walklens_server.lsp.conversion.converter import from_inside_the_text


@pytest.mark.parametrize(
    ("old", "new"),
    [("a\n", "a\n\n"), ("a\r\n", "a\r\nb\r\n"), ("a\nb\n", "x\nb\nc\n"), ("a\n\n", "a\n")],
)
def test_no_edit_starts_after_the_last_line_end(old, new):
    source = Source.of(old)
    edits = from_inside_the_text(source, edits_between(source, Source.of(new)))
    assert apply_edits(source, edits) == new
    assert all(edit.span.line < len(source.lines) - 1 for edit in edits)
