"""The L2 op tree as a page."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from walklens_core.folio.pages.tree import rules
from walklens_core.folio.pages.tree.keywords import BINDING, EMPTY, NODE
from walklens_core.folio.pages.tree.lines import Line, TreeLine
from walklens_core.folio.pages.tree.nesting import ROOT, Nesting
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.opening import Opening
from walklens_core.folio.syntax.page import name_display_form
from walklens_core.folio.syntax.printer import print_page
from walklens_core.folio.syntax.values import U64
from walklens_core.text.problems import LineProblem
from walklens_core.text.source import Source
from walklens_core.text.wording import counted

_LINE = TreeLine()


class TreePage(StagePage):
    kind = "l2-tree"
    layout = Layout(
        "the template as a tree of L2 ops",
        [Field("ops", U64, "the number of nodes and bindings")],
        [Section("ops", _LINE, "one op on each line, indented under its owner")],
    )

    def __init__(self, source: Source, opening: Opening) -> None:
        super().__init__(source, opening)
        self.nesting = Nesting([], {})

    def line_problems(self) -> Mapping[int, Sequence[LineProblem]]:
        problems = dict(self.scan.problems)
        self.nesting = Nesting(self.scan.rows, self.scan.problems)
        self.nesting.walk(self.scan.entries("ops"))
        if self._is_display_form():
            start = next(iter(self.nesting.owners))
            name_display_form(problems, sorted(line for line in problems if line >= start))
        for line, slip in self.nesting.slips.items():
            is_blank = not self.scan.lines[line].strip(" ")
            problems[line] = (slip,) if is_blank else (slip, *problems.get(line, ()))
        return problems

    def _is_display_form(self) -> bool:
        rows = self.scan.rows
        return (
            sum(line in self.nesting.owners for line in self.scan.problems) > 1
            and all(rows[line].keyword for line in self.nesting.owners)
            and not any(re.search("@[0-9]", rows[line].text) for line in self.nesting.owners)
        )

    def check(self, previous: Self | None) -> None:
        # With a line out of place, the owners of the others may not be the ones that were meant.
        if not self.nesting.slips:
            self.report_problems(self.nesting.breaches)

    def advise(self) -> None:
        count = self.nesting.op_count
        self.check_count(rules.OPS_COUNT, "ops", count, f"the tree has {counted(count, 'op')}")

    @cached_property
    def order(self) -> list[int]:
        """The tree's lines in canonical order, where `empty` follows its loop's other children."""
        owners, rows = self.nesting.owners, self.scan.rows
        empties = {line for line in owners if category(rows[line]) == EMPTY}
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
        rows = self.scan.rows
        return [line for line in self.order if category(rows[line]) in (BINDING, NODE)]

    @cached_property
    def op_ids(self) -> dict[int, int]:
        """The id of each op, by line."""
        return {line: id for id, line in enumerate(self.op_lines)}

    def canonical(self) -> str:
        lines = [_LINE.write(self._printable(self.scan.rows[line])) for line in self.order]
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
        return row._replace(parts=[part for part in row.parts if part is not tag])


def category(row: Line) -> int | None:
    return row.keyword and row.keyword.category
