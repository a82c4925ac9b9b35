"""The L3 graph as a page."""

from typing import Any, Self

from walklens_core.folio.pages.graph import rules
from walklens_core.folio.pages.graph.layout import Effect, Op, Region, graph_layout
from walklens_core.folio.pages.graph.table import Table
from walklens_core.folio.pages.graph.verifier import Graph
from walklens_core.folio.stages.fields import ID_ROLES
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.opening import Opening
from walklens_core.folio.syntax.rules import RECORD_EXTRA_FIELD, RECORD_WRONG_FIELD
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.findings import Related
from walklens_core.text.source import Source
from walklens_core.text.spans import Location, Span

_SHAPE_RULES = RECORD_WRONG_FIELD, RECORD_EXTRA_FIELD


class GraphPage(StagePage):
    kind = "l3-graph"
    layout = graph_layout("l3.")

    def __init__(self, source: Source, opening: Opening) -> None:
        super().__init__(source, opening)
        self.graph = Graph(self.scan, None)

    def value_span(self, table: Table[Any], at: int, key: str) -> Span:
        line = table.lines[at]
        return self.span(line, *table.record.columns(self.scan.lines[line], key))

    def check(self, previous: Self | None) -> None:
        self.graph = graph = Graph(self.scan, previous.graph if previous else None)
        doubted = self._doubted_roles()
        if 0 not in graph.regions.first and self.is_readable:
            line = next((each.line for each in self.scan.blocks_of("regions")), self.opening.line)
            self.report(rules.ROOT_REGION, self.span(line), "there is no region 0, the root")
        for table in graph.tables:
            for at, failures in sorted(table.failures.items()):
                if self._is_misshapen(table.lines[at]):
                    continue
                for rule, key, message, absent in failures:
                    if absent not in doubted:
                        related = self._first_use(table, at) if rule is rules.DUPLICATE_ID else ()
                        self.report(rule, self.value_span(table, at, key), message, related)

    def _is_misshapen(self, line: int) -> bool:
        """Whether the line may be two records, or a record of another list."""
        return any(problem.rule in _SHAPE_RULES for problem in self.scan.problems.get(line, ()))

    def _first_use(self, table: Table[Any], at: int) -> tuple[Related]:
        span = self.value_span(table, table.first_with_same_id(at), "id")
        return (Related(Location(self.source.path, span), "the first record with this id"),)

    def _doubted_roles(self) -> set[str]:
        """The kinds of id of which a line that cannot be read may define one."""
        doubted: set[str] = set()
        for line in self.scan.problems:
            row, block = self.scan.rows[line], self.scan.block_at(line)
            if block is None:
                if "id=" in self.scan.lines[line]:
                    return set(ID_ROLES)
            elif row is None or block.section is None or self._is_misshapen(line):
                return set(ID_ROLES)
            elif _lacks_id(row) or self.scan.lines[line].count("id=") > 1:
                doubted.add(block.section.name.removesuffix("s"))
        return doubted


class OldGraphPage(GraphPage):
    layout = graph_layout("impeto.")


def _lacks_id(row: object) -> bool:
    return isinstance(row, Region | Op | Effect) and row.id is BROKEN
