"""What an editor can ask about a budget page."""

from collections.abc import Iterator

from walklens_core.folio.editor.page_editor import FACTS, PageEditor
from walklens_core.folio.pages.budget.page import BudgetPage
from walklens_core.folio.syntax.grammar import LinePart
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Lens, Show
from walklens_core.passes.names import passes_in_walks
from walklens_core.passes.observers import fusion_ratio


class BudgetEditor(PageEditor[BudgetPage]):
    def explain(self, line: int, part: LinePart) -> str | None:
        declared, fusion = super().explain(line, part), self._fusion()
        if fusion and part.field and part.field.key in ("walks", "passes"):
            return f"{declared}\n\n{fusion}."
        return declared

    def lenses(self, lines: range) -> Iterator[Lens]:
        if self.page.opening.line in lines and (fusion := self._fusion()):
            yield Lens(self.page.span(self.page.opening.line), fusion, Show(FACTS))

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        if fusion := self._fusion():
            yield "fusion", fusion

    def _fusion(self) -> str:
        passes, walks = self.scan.value("passes"), self.scan.value("walks")
        if BROKEN in (passes, walks):
            return ""
        ratio = fusion_ratio(passes, walks)
        text = passes_in_walks(passes, walks)
        if ratio is None:
            return f"{text}, so there is no fusion ratio"
        return f"{text}, a fusion ratio of {ratio // 100}.{ratio % 100:02}"
