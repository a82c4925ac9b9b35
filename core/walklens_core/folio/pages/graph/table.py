"""One list of the L3 graph, and how it differs from the version before."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain, compress, count
from operator import itemgetter
from typing import Generic, NamedTuple, cast

from walklens_core.folio.pages.graph.layout import Link
from walklens_core.folio.syntax.layout import Section
from walklens_core.folio.syntax.patterns import TupleT
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.scan import Scan
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.findings import Rule
from walklens_core.text.source import change_between

_first_value = itemgetter(0)  # The id, in a list whose records have one.


class FailedCheck(NamedTuple):
    """Shown on the value of `key`. `absent` is the role of an id that was not found."""

    rule: Rule
    key: str
    message: str
    absent: str = ""


class Table(Generic[TupleT]):
    """One list's records, known by their position, which edits to other lists leave alone.

    `first` is the position of each id's first record, and `touched` holds the ids whose first
    record may have changed. `failures` starts as the earlier version's, for the verifier to update.
    """

    def __init__(self, scan: Scan, section: Section[TupleT], old: "Table[TupleT] | None") -> None:
        assert isinstance(section.grammar, Record)
        self.record: Record[TupleT] = section.grammar
        self.has_ids = self.record.fields[0].key == "id"
        blocks = scan.blocks_of(section.name)
        self._starts = [block.start for block in blocks]
        self._blocks = cast(
            "list[list[TupleT | None]]", [scan.rows[block.start : block.end] for block in blocks]
        )
        before = old.rows if old else []
        self.rows: list[TupleT] = before
        start = old_end = new_end = 0
        if old is None or old._blocks != self._blocks:
            self.rows = list(filter(None, chain(*self._blocks)))
            start, old_end, new_end = change_between(before, self.rows)
        self.changed = range(start, new_end)
        self.failures: dict[int, list[FailedCheck]] = {
            at if at < start else at + new_end - old_end: failures
            for at, failures in (old.failures.items() if old else ())
            if not start <= at < old_end
        }
        self.first: dict[Link, int] = old.first if old else {}
        self.touched: set[Link] = set()
        if self.has_ids:
            gone, come = (
                list(map(_first_value, rows))
                for rows in (before[start:old_end], self.rows[start:new_end])
            )
            self.touched = {*gone, *come} - {BROKEN}
            if gone != come:
                ids = map(_first_value, reversed(self.rows))
                self.first = dict(zip(ids, count(len(self.rows) - 1, -1)))
                self.first.pop(BROKEN, None)

    @cached_property
    def lines(self) -> list[int]:
        """The line of each record."""
        return list(chain(*map(compress, map(count, self._starts), self._blocks)))

    def get(self, id: Link) -> TupleT | None:
        at = self.first.get(id)
        return None if at is None else self.rows[at]

    def first_with_same_id(self, at: int) -> int:
        return self.first.get(_first_value(self.rows[at]), at)

    def naming(self, column: int, ids: Collection[Link]) -> Iterator[int]:
        """The positions of the records that have one of `ids` in a column."""
        return compress(count(), map(ids.__contains__, map(itemgetter(column), self.rows)))
