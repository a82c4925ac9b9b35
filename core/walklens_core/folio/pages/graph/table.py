"""One list of the L3 graph, and how it differs from the version before."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain, compress, count
from operator import itemgetter
from typing import Any, NamedTuple

from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.scan import Scan
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.findings import Rule
from walklens_core.text.source import change_between

Row = tuple[Any, ...]


class Breach(NamedTuple):
    """A broken check, shown on the value of `key`. `absent` is the role of an id not found."""

    rule: Rule
    key: str
    message: str
    absent: str = ""


class Table:
    """Records are known by their position in the list, which edits to other lists leave alone.

    `first` is the position of each id's first record, and `touched` holds the ids whose first
    record may have changed. `breaches` starts as the earlier version's, for the verifier to mend.
    """

    def __init__(self, scan: Scan, name: str, old: "Table | None") -> None:
        record = next(each.grammar for each in scan.layout.sections if each.name == name)
        assert isinstance(record, Record)
        self.record = record
        self._starts = [each.start for each in scan.blocks_of(name)]
        self._blocks: list[list[Row | None]] = [
            scan.rows[each.start : each.end] for each in scan.blocks_of(name)
        ]
        before = old.rows if old else []
        self.rows: list[Row] = before
        start = old_end = new_end = 0
        if old is None or old._blocks != self._blocks:
            self.rows = list(filter(None, chain(*self._blocks)))
            start, old_end, new_end = change_between(before, self.rows)
        self.changed = range(start, new_end)
        self.breaches: dict[int, list[Breach]] = {
            at if at < start else at + new_end - old_end: breaches
            for at, breaches in (old.breaches.items() if old else ())
            if not start <= at < old_end
        }
        self.first: dict[int, int] = old.first if old else {}
        self.touched: set[int] = set()
        if record.fields[0].key == "id":
            gone, come = (
                [row[0] for row in rows]
                for rows in (before[start:old_end], self.rows[start:new_end])
            )
            self.touched = {*gone, *come} - {BROKEN}
            if gone != come:
                ids = map(itemgetter(0), reversed(self.rows))
                self.first = dict(zip(ids, count(len(self.rows) - 1, -1)))
                self.first.pop(BROKEN, None)

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.record.fields

    @cached_property
    def lines(self) -> list[int]:
        """The line of each record."""
        return list(chain(*map(compress, map(count, self._starts), self._blocks)))

    def get(self, id: int) -> Row | None:
        at = self.first.get(id)
        return None if at is None else self.rows[at]

    def naming(self, column: int, ids: Collection[int]) -> Iterator[int]:
        """The positions of the records that have one of `ids` in a column."""
        return compress(count(), map(ids.__contains__, map(itemgetter(column), self.rows)))
