"""What a pass added to a run. No pass is known to change the tree; its results lie beside it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from walklens_core.folio.pages.provenance.page import RECORDS, ProvenanceRow
from walklens_core.folio.runs.facts import Fact, Facts, entries_of
from walklens_core.folio.runs.feed import Feed
from walklens_core.folio.runs.run import Run
from walklens_core.text.spans import Location, on_line
from walklens_core.text.wording import counted, listed, shortened

# How static `hoist-static` finds an element, by vize's word for it.
LEVELS = {
    "fully-static": "fully static",
    "dynamic-text": "static but for text",
    "not-static": "not static",
}
# The table of `l2.facts` that each pass fills, and what one entry of it is.
_TABLES = {
    "legacy-sugar": ("filters", "filter"),
    "v-slot": ("slot_facts", "component with slots"),
    "v-model": ("model_faults", "fault"),
    "hoist-static": ("static_facts", "element"),
    "template-complexity": ("complexity", "contribution"),
}
_RECORD_NOUNS = {
    "default-name": "default slot name",
    "group": "slot group",
    "scope": "slot scope",
    "implicit-default": "implicit default slot",
}
_RULE_OF_PASS = re.compile(r"rule=(?:pass|normalize)\.([^. ]+)\.")


class Addition(NamedTuple):
    """What one pass added, as plain text, and the step and line at which that starts."""

    headline: str
    detail: str
    step: str
    line: int

    def describe(self) -> str:
        return f"{self.headline}: {self.detail}" if self.detail else self.headline

    def location(self, run: Run) -> Location | None:
        dump = run.dump("s2", self.step)
        return dump and Location(dump.path, on_line(self.line, 0, 0))


class Additions:
    """The provenance records and the facts of one run, by the pass that made them."""

    def __init__(self, provenance: str, facts: str) -> None:
        self._provenance, self._facts = provenance, facts

    @staticmethod
    def in_feed(feed: Feed) -> "Additions":
        return Additions(feed.text_of("s2", "provenance") or "", feed.text_of("s2", "facts") or "")

    @staticmethod
    def in_folder(run: Run) -> "Additions":
        provenance, facts = run.text_of_step("s2", "provenance"), run.text_of_step("s2", "facts")
        return Additions(provenance or "", facts or "")

    @cached_property
    def facts(self) -> Facts:
        return Facts(self._facts.split("\n"))

    @cached_property
    def _record_lines(self) -> list[tuple[int, str, str]]:
        """The number, pass and text of each line that a pass wrote."""
        lines = enumerate(self._provenance.split("\n"))
        return [(n, found[1], line) for n, line in lines if (found := _RULE_OF_PASS.match(line))]

    def decisions_about(self, op_id: int | None) -> Iterator[tuple[str, ProvenanceRow]]:
        """Each record about an op, with its pass."""
        for _, pass_name, line in self._record_lines:
            if f" node={op_id} " in line and (decision := _parsed(line)).node == op_id:
                yield pass_name, decision

    def of_pass(self, name: str) -> Addition | None:
        """None where the run does not tell."""
        lines = [(n, line) for n, pass_name, line in self._record_lines if pass_name == name]
        if lines:
            decisions = [_parsed(line) for _, line in lines]
            return Addition(*_described_records(decisions), "provenance", lines[0][0])
        table_name, noun = _TABLES.get(name, ("", ""))
        table = self.facts.table(table_name) if table_name else None
        return Addition(*_described_table(table, noun), "facts", table.line) if table else None


def level_in(decision: ProvenanceRow) -> str:
    """The `level` that a record of `hoist-static` gives its element."""
    found = re.match(r"level=(\S+)", str(decision.after))
    return shortened(found[1]) if found else ""


def _parsed(line: str) -> ProvenanceRow:
    assert RECORDS.grammar is not None
    return RECORDS.grammar.parse(line, [])


def _described_records(decisions: list[ProvenanceRow]) -> tuple[str, str]:
    if levels := Counter(LEVELS.get(level, level) for level in map(level_in, decisions) if level):
        rated = f"rated {counted(levels.total(), 'element')}"
        if len(levels) == 1:
            return f"{rated} as {next(iter(levels))}", ""
        return rated, listed([f"{count:,} {level}" for level, count in levels.most_common()])
    kinds = Counter(str(decision.rule).split(".", 2)[-1] for decision in decisions)
    added = [
        counted(count, _RECORD_NOUNS.get(kind) or f"{shortened(kind)} record")
        for kind, count in kinds.most_common()
    ]
    if len(added) == 1:
        return f"added {added[0]}", ""
    return f"added {counted(len(decisions), 'record')}", listed(added)


def _described_table(table: Fact, noun: str) -> tuple[str, str]:
    if table.child("cyclomatic"):
        cyclomatic, cognitive, nesting = (
            shortened(table.value_of(name)) for name in ("cyclomatic", "cognitive", "max_nesting")
        )
        return "added scores", f"cyclomatic {cyclomatic}, cognitive {cognitive}, nesting {nesting}"
    entries = entries_of(table)
    return f"found {counted(len(entries), noun) if entries else f'no {noun}'}", ""
