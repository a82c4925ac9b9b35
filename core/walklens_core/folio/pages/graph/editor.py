"""Editor answers for the L3 graph."""

from typing import Any

from walklens_core.folio.pages.graph.page import GraphPage
from walklens_core.folio.stages.editor import Id, StageEditor
from walklens_core.folio.stages.fields import OP, REGION
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Symbol
from walklens_core.text.spans import Span
from walklens_core.text.wording import code


class GraphEditor(StageEditor[GraphPage]):
    def definition_of(self, id: Id) -> Span | None:
        table = self.page.graph.by_role[id.role]
        at = table.first.get(id.number)
        return None if at is None else self.page.value_span(table, at, "id")

    def describe(self, id: Id) -> str | None:
        row = self.page.graph.by_role[id.role].get(id.number)
        if row is None or BROKEN in row:
            return None
        if id.role == OP:
            updates = "never updated" if row[3] is None else f"updated by effect {row[3]}"
            what = f"{code(row[1])} in region {row[2]}, {updates}"
        elif id.role != REGION:
            what = f"of {self._op(row[1])}, in region {row[2]}"
        elif None in row:
            what = "the root" if id.number == 0 else "not linked to the root"
        else:
            what = f"of {self._op(row[2])}, inside region {row[1]}"
        excerpt = self.origin(0).text(row[-1])
        source = f", from {code(excerpt)}" if excerpt else ""
        return f"{id.role.capitalize()} {id.number}: {what}{source}"

    def _op(self, number: int) -> str:
        row = self.page.graph.ops.get(number)
        return f"op {number} ({code(row[1])})" if row and row[1] is not BROKEN else f"op {number}"

    def entry_symbol(self, block: Block, line: int, row: Any) -> Symbol | None:
        is_edge = block.section is not None and block.section.name == "edges"
        return None if is_edge else super().entry_symbol(block, line, row)
