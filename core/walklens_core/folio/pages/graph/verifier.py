"""The checks of the L3 graph. Each record has one, run again when anything it names changes."""

from collections.abc import Callable, Iterable
from typing import Any

from walklens_core.folio.pages.graph import rules
from walklens_core.folio.pages.graph.ancestry import Ancestry, find_loops
from walklens_core.folio.pages.graph.layout import (
    EDGES,
    EFFECTS,
    OPS,
    REGIONS,
    Edge,
    Effect,
    Link,
    Op,
    Region,
)
from walklens_core.folio.pages.graph.table import FailedCheck, Table
from walklens_core.folio.stages.fields import EFFECT, OP, REGION
from walklens_core.folio.syntax.patterns import TupleT
from walklens_core.folio.syntax.scan import Scan
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.findings import Rule
from walklens_core.text.wording import counted


class Graph:
    """The four lists and their failed checks. With no `old`, every record counts as changed."""

    def __init__(self, scan: Scan, old: "Graph | None") -> None:
        self.regions: Table[Region] = Table(scan, REGIONS, old.regions if old else None)
        self.ops: Table[Op] = Table(scan, OPS, old.ops if old else None)
        self.edges: Table[Edge] = Table(scan, EDGES, old.edges if old else None)
        self.effects: Table[Effect] = Table(scan, EFFECTS, old.effects if old else None)
        self.tables: tuple[Table[Any], ...] = self.regions, self.ops, self.edges, self.effects
        self.by_role: dict[str, Table[Any]] = {
            REGION: self.regions,
            OP: self.ops,
            EFFECT: self.effects,
        }
        self.is_scheduled: bool = scan.value("phase") == "scheduled"
        self._found: list[FailedCheck] = []

        old_loops = old.loops if old else {}
        self.loops: dict[Link, int] = find_loops(self.regions, [*old_loops, *self.regions.touched])
        self.regions.touched |= {id for id, _ in self.loops.items() ^ old_loops.items()}
        self.ancestry: Ancestry = Ancestry(self.regions)
        edges: Iterable[int] = ()
        effects: Iterable[int] = ()
        if old and all(self._parent(id) == old._parent(id) for id in self.regions.touched):
            self.ancestry = old.ancestry
        elif old:
            edges = [at for at, edge in enumerate(self.edges.rows) if edge.effect is not None]
            effects = self._effects_above_their_owners()
        if old and old.is_scheduled != self.is_scheduled:
            edges = range(len(self.edges.rows))

        self._verify(self.regions, self._region)
        self._verify(self.ops, self._op)
        self._verify(self.edges, self._edge, edges)
        self._verify(self.effects, self._effect, effects)

    def _parent(self, region: Link) -> tuple[Link] | None:
        row = self.regions.get(region)
        return (row.parent,) if row else None

    def _effects_above_their_owners(self) -> list[int]:
        ops, first = self.ops.rows, self.ops.first
        return [
            at
            for at, (_, owner, region, _) in enumerate(self.effects.rows)
            if owner in first and ops[first[owner]].region != region
        ]

    def _verify(
        self, table: Table[TupleT], check: Callable[[TupleT], None], also: Iterable[int] = ()
    ) -> None:
        due = {*table.changed, *also}
        for column, field in enumerate(table.record.fields):
            named = self.by_role.get(field.role)
            if named and named.touched and len(due) < len(table.rows):
                due.update(table.naming(column, named.touched))
        rows, failures, found = table.rows, table.failures, self._found
        for at in due & failures.keys():
            del failures[at]
        has_repeated_ids = table.has_ids and len(table.first) < len(rows)
        for at in due:
            if has_repeated_ids and table.first_with_same_id(at) != at:
                message = f"there is already {_a(table.record.fields[0].role)} {rows[at][0]}"
                self._fail(rules.DUPLICATE_ID, "id", message)
            check(rows[at])
            if found:
                failures[at] = found.copy()
                found.clear()

    def _fail(self, rule: Rule, key: str, message: str, absent: str = "") -> None:
        self._found.append(FailedCheck(rule, key, message, absent))

    def _find(self, table: Table[TupleT], id: Link, rule: Rule, key: str) -> TupleT | None:
        """The record that a field names. One that does not exist breaks `rule`."""
        if id in table.first:
            return table.rows[table.first[id]]
        if id is not None and id is not BROKEN:
            role = table.record.fields[0].role
            self._fail(rule, key, f"there is no {role} {id}", role)
        return None

    def _is_within(
        self, row: Region | Op | Effect, outer: Region | Op | None, rule: Rule, called: str
    ) -> bool:
        """Whether one record's span lies within another's. If not, it breaks `rule`."""
        if outer is None or row.span is BROKEN or outer.span is BROKEN:
            return True
        (start, end), (low, high) = row.span, outer.span
        if low <= start and end <= high:
            return True
        message = f"the span {start}:{end} is not within {called} {outer.id}, {low}:{high}"
        self._fail(rule, "span", message)
        return False

    def _check_scope(self, op: Op | None, region: Link, key: str, whose: str) -> None:
        if op and op.region != region and self.ancestry.is_outside(op.region, region):
            message = f"op {op.id} is in region {op.region}, outside {whose} region {region}"
            self._fail(rules.EFFECT_SCOPE, key, message)

    def _region(self, region: Region) -> None:
        if region.id is not BROKEN:
            self._check_links(region)
        if region.id == 0:
            return
        parent = self._find(self.regions, region.parent, rules.UNRESOLVED_REGION_LINK, "parent")
        owner = self._find(self.ops, region.owner, rules.UNRESOLVED_REGION_LINK, "owner")
        if region.id in self.loops:
            size = counted(self.loops[region.id], "region")
            message = f"region {region.id} is its own ancestor, in a loop of {size}"
            self._fail(rules.REGION_NESTING, "parent", message)
        elif parent and owner and owner.region not in (parent.id, BROKEN):
            message = f"the owner, op {owner.id}, is in region {owner.region}, not in {parent.id}"
            self._fail(rules.REGION_NESTING, "parent", message)
        elif self._is_within(region, parent, rules.REGION_NESTING, "its parent, region"):
            self._is_within(region, owner, rules.REGION_NESTING, "its owner, op")

    def _check_links(self, region: Region) -> None:
        links = {"parent": region.parent, "owner": region.owner}
        if region.id == 0:
            rule, message = rules.ROOT_REGION, "region 0 is the root, so it has no {}; write `-`"
            keys = [key for key, id in links.items() if id is not None and id is not BROKEN]
        else:
            rule, message = rules.UNRESOLVED_REGION_LINK, "only region 0 may have no {}"
            keys = [key for key, id in links.items() if id is None]
        if keys:
            self._fail(rule, keys[0], message.format(" or ".join(keys)))

    def _op(self, op: Op) -> None:
        region = self._find(self.regions, op.region, rules.UNRESOLVED_OP_REGION, "region")
        if op.effect is not None:
            self._find(self.effects, op.effect, rules.EFFECT_SCOPE, "effect")
        self._is_within(op, region, rules.REGION_NESTING, "its region")

    def _edge(self, edge: Edge) -> None:
        order = self.ops.first
        has_both_ends = edge.earlier in order and edge.later in order
        if has_both_ends and edge.effect is None and not self.is_scheduled:
            return  # Most edges are such, and have nothing more to check.
        earlier = self._find(self.ops, edge.earlier, rules.UNRESOLVED_EDGE_END, "from")
        later = self._find(self.ops, edge.later, rules.UNRESOLVED_EDGE_END, "to")
        if effect := self._find(self.effects, edge.effect, rules.EFFECT_SCOPE, "effect"):
            self._check_scope(earlier, effect.region, "from", f"effect {effect.id}'s")
            self._check_scope(later, effect.region, "to", f"effect {effect.id}'s")
        if self.is_scheduled and earlier and later and order[earlier.id] >= order[later.id]:
            message = (
                f"the graph is scheduled, so op {earlier.id} must be listed before op {later.id}"
            )
            self._fail(rules.EDGE_BACKWARDS, "from", message)

    def _effect(self, effect: Effect) -> None:
        owner = self._find(self.ops, effect.owner, rules.EFFECT_SCOPE, "owner")
        region = self._find(self.regions, effect.region, rules.EFFECT_SCOPE, "region")
        self._check_scope(owner, effect.region, "owner", "the effect's")
        self._is_within(effect, region, rules.EFFECT_SCOPE, "its region")


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
