"""Editor answers for the pages that end in generated text."""

from collections.abc import Iterator, Sequence

from walklens_core.folio.pages.generated.page import GENERATED, LINKS, TextPage
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.stages.editor import StageEditor, label
from walklens_core.folio.syntax.grammar import LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Symbol
from walklens_core.text.spans import Location, Position
from walklens_core.text.wording import counted, fenced

_EXCERPT_BYTES = 400


class TextEditor(StageEditor[TextPage]):
    def explain(self, line: int, part: LinePart) -> str | None:
        if part.field is not GENERATED or part.value is BROKEN:
            return super().explain(line, part)
        if why := self.page.misfit(part.value):
            return f"Not in the text: {why}."
        start, end = part.value
        excerpt = fenced(self._excerpt(part.value))
        return f"{counted(end - start, 'byte')} of this page's text\n\n{excerpt}"

    def definitions(self, at: Position) -> Sequence[Location]:
        """A generated range leads into the page's own text."""
        part, source = self.part_at(at), self.page.source
        if part is None or part.field is not GENERATED or part.value is BROKEN:
            return super().definitions(at)
        data = source.text.encode(errors="replace")
        text = Origin("", source.path, data, len(data) - len(self.page.data), len(data))
        location = text.location(part.value) if self.page.text and self.page.is_accepted else None
        return [location] if location else []

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        if (generated := self.scan.row_at(LINKS, line).generated) is BROKEN:
            return None
        span = self.page.span(line)
        return Symbol(
            label(self._excerpt(generated)), "field", span, span, "{}:{}".format(*generated)
        )

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        yield "[text]", counted(len(self.page.data), "byte")

    def _excerpt(self, span: tuple[int, int]) -> str:
        start, end = span
        return self.page.data[start : min(end, start + _EXCERPT_BYTES)].decode(errors="ignore")
