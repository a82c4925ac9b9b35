"""Editor answers for facts that stand behind a preamble."""

from collections.abc import Iterable, Iterator

from walklens_core.folio.pages.facts.page import PREAMBLE, FactAlphaPage
from walklens_core.folio.stages.editor import StageEditor
from walklens_core.folio.syntax.grammar import LinePart, keyed_parts
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.wording import shortened


class FactAlphaEditor(StageEditor[FactAlphaPage]):
    def parts(self, line: int) -> Iterable[LinePart]:
        n, text = line - self.page.first_line, self.scan.lines[line]
        if n == 0:
            return [LinePart(0, len(text), "namespace")]
        if 0 < n <= len(PREAMBLE) and (value := self.page.preamble[n - 1]) is not BROKEN:
            return keyed_parts(PREAMBLE[n - 1], 0, len(text), value)
        return super().parts(line) if self.page.is_understood else ()

    def explain(self, line: int, part: LinePart) -> str | None:
        if line == self.page.first_line:
            return "`fact-alpha`: names a group of facts, whose own page follows"
        return super().explain(line, part)

    def facts(self) -> Iterator[tuple[str, str]]:
        for field, value in zip(PREAMBLE, self.page.preamble, strict=True):
            if value is not BROKEN:
                yield field.key, shortened(str(value))
        if self.page.is_understood:
            yield from super().facts()
