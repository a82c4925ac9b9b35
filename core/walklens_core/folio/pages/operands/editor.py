"""Editor answers for the values page."""

from collections.abc import Iterator

from walklens_core.folio.pages.operands.page import COLUMNS, ValuesPage
from walklens_core.folio.stages.editor import StageEditor
from walklens_core.language.answers import Hint
from walklens_core.text.spans import Position


class ValuesEditor(StageEditor[ValuesPage]):
    def hints(self, lines: range) -> Iterator[Hint]:
        """Names each column that holds something."""
        for line in lines:
            for start, _, _, field, value, _ in self.parts(line):
                if field and field in COLUMNS and value not in (None, ""):
                    yield Hint(Position(line, start), f"{field.key}:", before=True)
