"""Editor answers for `[vir]`, where scopes are what has an id."""

from collections.abc import Iterator, Sequence

from walklens_core.folio.pages.vir.entries import PARENT, SCOPE, SIDES
from walklens_core.folio.pages.vir.page import SCOPES, VirPage
from walklens_core.folio.stages.editor import Id, StageEditor, label
from walklens_core.folio.syntax.grammar import Field, LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import TEXT
from walklens_core.language.answers import Symbol
from walklens_core.text.spans import Span
from walklens_core.text.wording import code, shortened

_MACRO = Field("", TEXT, "A compiler macro that the script calls.")


class VirEditor(StageEditor[VirPage]):
    def id_of(self, line: int, part: LinePart) -> Id | None:
        """The side of a scope serves as its role, as each side is numbered on its own."""
        return Id(*part.value) if part.field is SCOPE or part.field is PARENT else None

    def mentions(self, id: Id) -> Iterator[Span]:
        for line, part in self.page.scope_ids():
            if part.value == id:
                yield self.page.span(line, part.start, part.end)

    def definition_of(self, id: Id) -> Span | None:
        return next((span for span in self.mentions(id) if span.start == 0), None)

    def describe(self, id: Id) -> str | None:
        if id.role not in SIDES or (span := self.definition_of(id)) is None:
            return None
        kind = self.scan.row_at(SCOPES, span.line).parts[1].value
        return f"Scope {code(SCOPE.type.write(id))}: {code(kind)}, {SIDES[id.role]}"

    def parts(self, line: int) -> Sequence[LinePart]:
        parts, block = list(super().parts(line)), self.scan.block_at(line)
        text = self.scan.lines[line]
        if block and block.section and block.section.name == "macros" and text.startswith("@"):
            end = len(text.partition("<")[0].partition(" ")[0])
            parts.insert(0, LinePart(0, end, "macro", _MACRO, text[:end]))
        return parts

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        parts, span = self.parts(line), self.page.span(line)
        if not parts:
            return None
        end, text = parts[0].end, self.scan.lines[line]
        return Symbol(label(text[:end]), "variable", span, span, shortened(text[end:]))
