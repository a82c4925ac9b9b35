"""The L2 op tree as a page."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from walklens_core.folio.pages.tree import rules
from walklens_core.folio.pages.tree.keywords import BINDING, EMPTY, NODE
from walklens_core.folio.pages.tree.lines import LINE, OPS, Line
from walklens_core.folio.pages.tree.nesting import ROOT, Nesting
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout
from walklens_core.folio.syntax.opening import Opening
from walklens_core.folio.syntax.page import name_display_form
from walklens_core.folio.syntax.printer import print_page
from walklens_core.folio.syntax.values import U64
from walklens_core.text.problems import LineProblem
from walklens_core.text.source import Source
from walklens_core.text.wording import counted


class TreePage(StagePage):
    kind = "l2-tree"
    layout = Layout(
        "the template as a tree of L2 ops",
        [Field("ops", U64, "the number of nodes and bindings")],
        [OPS],
    )

    def __init__(self, source: Source, opening: Opening) -> None:
        super().__init__(source, opening)
        self.nesting = Nesting(self.scan)

    def row(self, line: int) -> Line:
        """The row on a line of the tree."""
        return self.scan.row_at(OPS, line)

    def line_problems(self) -> Mapping[int, Sequence[LineProblem]]:
        problems = dict(self.scan.problems)
        self.nesting = Nesting(self.scan)
        self.nesting.walk()
        if self._is_display_form():
            start = next(iter(self.nesting.owners))
            name_display_form(problems, sorted(line for line in problems if line >= start))
        for line, problem in self.nesting.misplaced.items():
            is_blank = not self.scan.lines[line].strip(" ")
            problems[line] = (problem,) if is_blank else (problem, *problems.get(line, ()))
        return problems

    def _is_display_form(self) -> bool:
        return (
            sum(line in self.nesting.owners for line in self.scan.problems) > 1
            and all(self.row(line).keyword for line in self.nesting.owners)
            and not any(re.search("@[0-9]", self.row(line).text) for line in self.nesting.owners)
        )

    def check(self, previous: Self | None) -> None:
        # With a line out of place, the owners of the others may not be the ones that were meant.
        if not self.nesting.misplaced:
            self.report_problems(self.nesting.failed_checks)

    def advise(self) -> None:
        count = self.nesting.op_count
        self.check_count(rules.OPS_COUNT, "ops", count, f"the tree has {counted(count, 'op')}")

    @cached_property
    def order(self) -> list[int]:
        """The tree's lines in canonical order, where `empty` follows its loop's other children."""
        owners = self.nesting.owners
        empties = {line for line in owners if category(self.row(line)) == EMPTY}
        if not empties:
            return list(owners)
        children: dict[int, list[int]] = {}
        for line in sorted(owners, key=empties.__contains__):
            children.setdefault(owners[line], []).append(line)
        order, pending = [], [ROOT]
        while pending:
            order.append(pending.pop())
            pending += reversed(children.get(order[-1], ()))
        return order[1:]

    @cached_property
    def op_lines(self) -> list[int]:
        """The line of each op, by id."""
        return [line for line in self.order if category(self.row(line)) in (BINDING, NODE)]

    @cached_property
    def op_ids(self) -> dict[int, int]:
        """The id of each op, by line."""
        return {line: id for id, line in enumerate(self.op_lines)}

    def canonical(self) -> str:
        lines = [LINE.write(self._printable(self.row(line))) for line in self.order]
        return print_page(self.scan, {"ops": self.nesting.op_count}, {"ops": lines})

    def _printable(self, row: Line) -> Line:
        return row


class OldTreePage(TreePage):
    def _printable(self, row: Line) -> Line:
        """This generation never puts a tag in quotes, so one that is bare stays as it is."""
        bare = (
            each for each in row.parts if each.token_kind == "class" and row.text[each.start] != '"'
        )
        tag = next(bare, None)
        parts = [part for part in row.parts if part is not tag]
        return Line(row.text, row.indent, row.keyword, row.span, parts)


def category(row: Line) -> int | None:
    return row.keyword and row.keyword.category
