"""A plan's records, rebuilt as a pipeline and run under observers.

Grouping and the laws look no further than a record's neighbour. So any stretch of records can be
run as a pipeline of its own, and an edit costs only the stretch that it touches. Questions are
answered from what the run noted for each line.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import compress, count
from typing import NamedTuple

from walklens_core.folio.pages.plan import rules
from walklens_core.folio.pages.plan.layout import PassRecord
from walklens_core.folio.syntax.values import BROKEN, Broken
from walklens_core.passes.catalogue import CATALOGUE, described
from walklens_core.passes.description import Fusability, Kind, Pass, Preserved
from walklens_core.passes.names import is_identifier
from walklens_core.passes.pipeline import Pipeline
from walklens_core.passes.runner import Observer, PassEvent, run
from walklens_core.text.findings import Rule
from walklens_core.text.source import change_between

_NO_RECORD = PassRecord(BROKEN, BROKEN, BROKEN, BROKEN)
UNNAMED = "?"
_STRETCH = 4096  # Lines that are run at a time, so that a long plan is never built whole.
# One byte for each line makes a pass quick to find: 0 is no record, and 1 an unknown pass.
_CODES = {name: code for code, name in enumerate(CATALOGUE, 2)}


class PlannedWalk(NamedTuple):
    """A computed walk, with the name and line of each member."""

    number: int
    lead: Pass
    names: list[str]
    lines: Sequence[int]


@lru_cache(maxsize=1024)
def _description(name: str | Broken, kind: str | Broken, fusability: str | Broken) -> Pass:
    """What cannot be read is taken from the catalogue, so a half-typed plan keeps its shape."""
    usual = described(UNNAMED if name is BROKEN else name)
    return Pass(
        usual.name,
        usual.kind if kind is BROKEN else Kind(kind),
        usual.fusability if fusability is BROKEN else Fusability(fusability),
        usual.preserved,
    )


class Plan:
    """A plan's records and walks. Every list here has one item for each line of the page."""

    def __init__(self, rows: Sequence[PassRecord | None], previous: "Plan | None" = None) -> None:
        self.rows = rows
        start, old_end, new_end = change_between(previous.rows if previous else [], rows)
        fresh = new_end - start
        self.names: list[str | None] = previous.names.copy() if previous else []
        self.names[start:old_end] = [None] * fresh
        self.opens_walk: bytearray = previous.opens_walk.copy() if previous else bytearray()
        self.opens_walk[start:old_end] = bytes(fresh)
        self.codes: bytearray = previous.codes.copy() if previous else bytearray()
        self.codes[start:old_end] = bytes(fresh)
        self.broken_rules: list[tuple[Rule, ...]] = previous.broken_rules.copy() if previous else []
        self.broken_rules[start:old_end] = [()] * fresh
        after = self.record_after(new_end - 1)
        # The record after the change is judged again, as it has a new neighbour.
        stop = new_end if after is None else after + 1
        for first in range(start, stop, _STRETCH):
            self._judge(first, min(first + _STRETCH, stop))
        self.walk_count = self.opens_walk.count(1)

    @property
    def pass_count(self) -> int:
        return len(self.codes) - self.codes.count(0)

    def known_passes(self) -> list[tuple[int, str]]:
        """The line on which each pass of the catalogue first runs, in order."""
        found = ((self.codes.find(code), name) for name, code in _CODES.items())
        return sorted((line, name) for line, name in found if line >= 0)

    def is_record(self, line: int) -> bool:
        return self.rows[line] not in (None, _NO_RECORD)

    def record_before(self, line: int) -> int | None:
        return next(filter(self.is_record, range(line - 1, -1, -1)), None)

    def record_after(self, line: int) -> int | None:
        return next(filter(self.is_record, range(line + 1, len(self.rows))), None)

    def record(self, line: int) -> PassRecord:
        return self.rows[line] or _NO_RECORD

    def description(self, line: int) -> Pass:
        record = self.record(line)
        return _description(record.name, record.kind, record.fusability)

    def lines_of(self, name: str) -> Sequence[int]:
        """Where a pass is run; it may be more than once."""
        return self._lines_by_name.get(name, ())

    @cached_property
    def _lines_by_name(self) -> dict[str | None, list[int]]:
        lines: dict[str | None, list[int]] = {}
        for line, name in enumerate(self.names):
            lines.setdefault(name, []).append(line)
        return lines

    def lines_with_broken_rules(self) -> Iterator[int]:
        return compress(count(), self.broken_rules)

    def walk_at(self, line: int) -> PlannedWalk:
        """The walk of the record on `line`."""
        lead = self.opens_walk.rfind(1, 0, line + 1)
        return next(self.walks(range(lead, lead + 1)))

    def walks(self, leads: range | None = None) -> Iterator[PlannedWalk]:
        """The walks whose lead is on one of these lines; by default, all."""
        leads = range(len(self.rows)) if leads is None else leads
        start = self._next_lead(leads.start)
        number = self.opens_walk.count(1, 0, start)
        while start < min(leads.stop, len(self.rows)):
            end = self._next_lead(start + 1)
            names = list(filter(None, self.names[start:end]))
            lines = list(compress(range(start, end), self.codes[start:end]))
            yield PlannedWalk(number, self.description(start), names, lines)
            start, number = end, number + 1

    def preserved(self, walk: PlannedWalk) -> Preserved | None:
        """None unless every member is known, as the page does not print these sets."""
        if not all(name in CATALOGUE for name in walk.names):
            return None
        sets = (described(name).preserved for name in set(walk.names))
        return reduce(Preserved.intersection, sets)

    def _next_lead(self, line: int) -> int:
        found = self.opens_walk.find(1, line)
        return len(self.rows) if found < 0 else found

    def _judge(self, start: int, end: int) -> None:
        if lines := list(filter(self.is_record, range(start, end))):
            before = self.record_before(start)
            lines = lines if before is None else [before, *lines]
            judge = _Judge(self, lines, has_context=before is not None)
            run(Pipeline("", map(self.description, lines)), lambda event, emit: None, judge)


class _Judge(Observer):
    """Holds each record against the run. With `has_context`, the first is only a lead-in."""

    def __init__(self, plan: Plan, lines: list[int], *, has_context: bool) -> None:
        self._plan, self._lines, self._first = plan, lines, int(has_context)

    def before_pass(self, event: PassEvent) -> None:
        plan, position = self._plan, event.position
        if position < self._first:
            return
        line, is_entry, description = self._lines[position], event.is_entry, event.description
        row = plan.record(line)
        before = plan.record(self._lines[position - 1]) if position else None
        plan.names[line], plan.opens_walk[line] = description.name, is_entry
        plan.codes[line] = _CODES.get(description.name, 1)
        broken = _misnumbered(row, before, is_entry) + _misdescribed(row, description)
        plan.broken_rules[line] = broken and _shared(broken)


@cache
def _shared(broken: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """One tuple for all the lines that break the same rules."""
    return broken


def _misnumbered(row: PassRecord, before: PassRecord | None, is_entry: bool) -> tuple[Rule, ...]:
    if row.walk is BROKEN:
        return ()
    if before is None:
        return (rules.WALK_NUMBERING,) if row.walk else ()
    if before.walk is BROKEN:
        return ()
    step = row.walk - before.walk
    broken = () if step in (0, 1) else (rules.WALK_NUMBERING,)
    if row.fusability is BROKEN or before.fusability is BROKEN or is_entry == bool(step):
        return broken
    return (*broken, rules.BARRIER_SHARES_WALK if is_entry else rules.FUSABLE_SPLIT)


def _misdescribed(row: PassRecord, description: Pass) -> tuple[Rule, ...]:
    _, name, kind, fusability = row
    broken = () if name is BROKEN or is_identifier(name) else (rules.PASS_NAME_SYNTAX,)
    if description.is_mandatory_yet_fusable and BROKEN not in (kind, fusability):
        return (*broken, rules.MANDATORY_FUSABLE)
    if name in CATALOGUE and description != CATALOGUE[description.name].description:
        return (rules.CATALOGUE_MISMATCH,)
    return broken
