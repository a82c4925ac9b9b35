"""Editor answers for the L3 graph."""

from walklens_core.folio.pages.graph.layout import EDGES, Effect, Link, Op, Region
from walklens_core.folio.pages.graph.page import GraphPage
from walklens_core.folio.stages.editor import Id, StageEditor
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
        row: Region | Op | Effect | None = self.page.graph.by_role[id.role].get(id.number)
        if row is None or row.span is BROKEN or BROKEN in row:
            return None
        if isinstance(row, Op):
            updates = "never updated" if row.effect is None else f"updated by effect {row.effect}"
            what = f"{code(str(row.kind))} in region {row.region}, {updates}"
        elif isinstance(row, Effect):
            what = f"of {self._op(row.owner)}, in region {row.region}"
        elif None in row:
            what = "the root" if id.number == 0 else "not linked to the root"
        else:
            what = f"of {self._op(row.owner)}, inside region {row.parent}"
        excerpt = self.origin(0).text(row.span)
        source = f", from {code(excerpt)}" if excerpt else ""
        return f"{id.role.capitalize()} {id.number}: {what}{source}"

    def _op(self, number: Link) -> str:
        row = self.page.graph.ops.get(number)
        return (
            f"op {number} ({code(row.kind)})" if row and row.kind is not BROKEN else f"op {number}"
        )

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        return None if block.section is EDGES else super().entry_symbol(block, line)
