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
            for part in self.parts(line):
                if part.field and part.field in COLUMNS and part.value not in (None, ""):
                    yield Hint(Position(line, part.start), f"{part.field.key}:", before=True)
