"""Editor answers for the token tree."""

from collections.abc import Iterator

from walklens_core.folio.pages.token_tree.page import TREE, TokenTreePage
from walklens_core.folio.stages.editor import tallied
from walklens_core.folio.stages.indented import IndentedEditor
from walklens_core.folio.syntax.scan import Block
from walklens_core.language.answers import Symbol


class TokenTreeEditor(IndentedEditor[TokenTreePage]):
    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        row = self.scan.row_at(TREE, line)
        if row.role not in ("element", "attr", "interpolation"):
            return None
        span = self.page.span(line, row.indent)
        return Symbol(row.role, "property" if row.role == "attr" else "class", span, span)

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        rows = [row for _, row in self.scan.entries(TREE) if row.role]
        yield "by role", tallied(row.role for row in rows) or "none"
        yield "missing tokens", f"{sum(row.is_missing for row in rows):,}"
