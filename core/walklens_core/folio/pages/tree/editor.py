"""Editor answers for the op tree. An op's id is not printed, so its keyword stands for it."""

from collections.abc import Iterator

from walklens_core.folio.pages.tree import keywords
from walklens_core.folio.pages.tree.lines import KEYWORD, OPS, Line
from walklens_core.folio.pages.tree.page import TreePage
from walklens_core.folio.pages.tree.terms import FORM, REASON
from walklens_core.folio.stages.editor import Id, label, tallied
from walklens_core.folio.stages.fields import OP
from walklens_core.folio.stages.indented import IndentedEditor
from walklens_core.folio.syntax.grammar import LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.language.answers import Hint, ItemKind, Symbol
from walklens_core.text.spans import Position, Span
from walklens_core.text.wording import code, counted

_KINDS: dict[int, ItemKind] = {keywords.NODE: "class", keywords.BINDING: "property"}


class TreeEditor(IndentedEditor[TreePage]):
    def id_of(self, line: int, part: LinePart) -> Id | None:
        number = self.page.op_ids.get(line) if part.field is KEYWORD else None
        return None if number is None else Id(OP, number)

    def definition_of(self, id: Id) -> Span | None:
        if id.role != OP or id.number >= len(self.page.op_lines):
            return None
        line = self.page.op_lines[id.number]
        keyword = self.page.row(line).parts[0]
        return self.page.span(line, keyword.start, keyword.end)

    def mentions(self, id: Id) -> Iterator[Span]:
        return filter(None, [self.definition_of(id)])

    def describe(self, id: Id) -> str | None:
        span = self.definition_of(id)
        return span and f"Op {id.number}: {code(_title(self.page.row(span.line)))}"

    def hints(self, lines: range) -> Iterator[Hint]:
        ids = self.page.op_ids
        for line in lines:
            if line in ids:
                yield Hint(Position(line, self.page.row(line).indent), f"%{ids[line]}", before=True)

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        row = self.page.row(line)
        if row.keyword is None or row.keyword.category == keywords.ATTRIBUTE:
            return None
        span, number = self.page.span(line, row.indent), self.page.op_ids.get(line)
        kind = _KINDS.get(row.keyword.category, "operator")
        return Symbol(label(_title(row)), kind, span, span, "" if number is None else f"%{number}")

    def facts(self) -> Iterator[tuple[str, str]]:
        rows = [self.page.row(line) for line in self.page.op_lines]
        yield "ops", f"{len(rows):,}"
        if rows:
            yield "depth", counted(max(row.indent for row in rows) // 2 + 1, "level")
            yield "by keyword", tallied(row.keyword.name for row in rows if row.keyword)
        parts = [part for _, row in self.scan.entries(OPS) for part in row.parts]
        for title, field in ("expressions", FORM), ("opaque because", REASON):
            if tally := tallied(part.value for part in parts if part.field is field):
                yield title, tally


def _title(row: Line) -> str:
    """The keyword and the first tag, name or text."""
    keyword, *parts = row.parts
    for part in parts:
        is_text = part.token_kind in ("class", "string") and isinstance(part.value, str)
        if is_text and not part.is_key:
            return f"{keyword.value} {part.value}"
    return str(keyword.value)
