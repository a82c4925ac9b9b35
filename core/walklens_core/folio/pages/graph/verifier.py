"""The checks of the L3 graph. Each record has one, run again when anything it names changes."""

from collections.abc import Callable, Iterable
from typing import Any

from walklens_core.folio.pages.graph import rules
from walklens_core.folio.pages.graph.ancestry import Ancestry, find_loops
from walklens_core.folio.pages.graph.table import Breach, Row, Table
from walklens_core.folio.stages.fields import EFFECT, OP, REGION
from walklens_core.folio.syntax.scan import Scan
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.findings import Rule
from walklens_core.text.wording import counted

_SPAN = -1  # The column of every record that has one.


class Graph:
    """With no earlier version, every record counts as changed."""

    def __init__(self, scan: Scan, old: "Graph | None") -> None:
        self.regions: Table = Table(scan, "regions", old.regions if old else None)
        self.ops: Table = Table(scan, "ops", old.ops if old else None)
        self.edges: Table = Table(scan, "edges", old.edges if old else None)
        self.effects: Table = Table(scan, "effects", old.effects if old else None)
        self.tables = self.regions, self.ops, self.edges, self.effects
        self.by_role = {REGION: self.regions, OP: self.ops, EFFECT: self.effects}
        self.is_scheduled: bool = scan.value("phase") == "scheduled"
        self._found: list[Breach] = []

        old_loops = old.loops if old else {}
        self.loops: dict[int, int] = find_loops(self.regions, [*old_loops, *self.regions.touched])
        self.regions.touched |= {id for id, _ in self.loops.items() ^ old_loops.items()}
        self.ancestry: Ancestry = Ancestry(self.regions)
        edges: Iterable[int] = ()
        effects: Iterable[int] = ()
        if old and all(self._parent(id) == old._parent(id) for id in self.regions.touched):
            self.ancestry = old.ancestry
        elif old:
            edges = [at for at, edge in enumerate(self.edges.rows) if edge[3] is not None]
            effects = self._effects_above_their_owners()
        if old and old.is_scheduled != self.is_scheduled:
            edges = range(len(self.edges.rows))

        self._verify(self.regions, self._region)
        self._verify(self.ops, self._op)
        self._verify(self.edges, self._edge, edges)
        self._verify(self.effects, self._effect, effects)

    def _parent(self, region: int) -> Row | None:
        row = self.regions.get(region)
        return row and row[1:2]

    def _effects_above_their_owners(self) -> list[int]:
        ops, first = self.ops.rows, self.ops.first
        return [
            at
            for at, (_, owner, region, _) in enumerate(self.effects.rows)
            if owner in first and ops[first[owner]][2] != region
        ]

    def _verify(self, table: Table, check: Callable[[Row], None], also: Iterable[int] = ()) -> None:
        due = {*table.changed, *also}
        for column, field in enumerate(table.fields):
            named = self.by_role.get(field.role)
            if named and named.touched and len(due) < len(table.rows):
                due.update(table.naming(column, named.touched))
        rows, first, breaches, found = table.rows, table.first, table.breaches, self._found
        for at in due & breaches.keys():
            del breaches[at]
        for at in due:
            row = rows[at]
            if first.get(row[0], at) != at:
                message = f"there is already {_a(table.fields[0].role)} {row[0]}"
                found.append(Breach(rules.DUPLICATE_ID, "id", message))
            check(row)
            if found:
                breaches[at] = found.copy()
                found.clear()

    def _find(self, role: str, id: Any, rule: Rule, key: str) -> Row | None:
        """The record that a field names. One that does not exist is a breach of `rule`."""
        table = self.by_role[role]
        if id in table.first:
            return table.rows[table.first[id]]
        if id is not None and id is not BROKEN:
            self._found.append(Breach(rule, key, f"there is no {role} {id}", role))
        return None

    def _is_within(self, row: Row, outer: Row | None, rule: Rule, called: str) -> bool:
        """A span that is not is a breach of `rule`."""
        if outer is None:
            return True
        span, bounds = row[_SPAN], outer[_SPAN]
        if span is BROKEN or bounds is BROKEN or (bounds[0] <= span[0] and span[1] <= bounds[1]):
            return True
        message = (
            f"the span {span[0]}:{span[1]} is not within {called} {outer[0]}, "
            f"{bounds[0]}:{bounds[1]}"
        )
        self._found.append(Breach(rule, "span", message))
        return False

    def _check_scope(self, op: Row | None, region: Any, key: str, whose: str) -> None:
        if op and op[2] != region and self.ancestry.is_outside(op[2], region):
            message = f"op {op[0]} is in region {op[2]}, outside {whose} region {region}"
            self._found.append(Breach(rules.EFFECT_SCOPE, key, message))

    def _region(self, row: Row) -> None:
        id, parent_id, owner_id, _ = row
        if id == 0 or (id is not BROKEN and (parent_id is None or owner_id is None)):
            self._check_links(row)
        if id == 0:
            return
        parent = self._find(REGION, parent_id, rules.UNRESOLVED_REGION_LINK, "parent")
        owner = self._find(OP, owner_id, rules.UNRESOLVED_REGION_LINK, "owner")
        if id in self.loops:
            size = counted(self.loops[id], "region")
            message = f"region {id} is its own ancestor, in a loop of {size}"
            self._found.append(Breach(rules.REGION_NESTING, "parent", message))
        elif parent and owner and owner[2] != parent_id and owner[2] is not BROKEN:
            message = f"the owner, op {owner_id}, is in region {owner[2]}, not in {parent_id}"
            self._found.append(Breach(rules.REGION_NESTING, "parent", message))
        elif self._is_within(row, parent, rules.REGION_NESTING, "its parent, region"):
            self._is_within(row, owner, rules.REGION_NESTING, "its owner, op")

    def _check_links(self, row: Row) -> None:
        links = {"parent": row[1], "owner": row[2]}
        if row[0] == 0:
            rule, message = rules.ROOT_REGION, "region 0 is the root, so it has no {}; write `-`"
            keys = [key for key, id in links.items() if id is not None and id is not BROKEN]
        else:
            rule, message = rules.UNRESOLVED_REGION_LINK, "only region 0 may have no {}"
            keys = [key for key, id in links.items() if id is None]
        if keys:
            self._found.append(Breach(rule, keys[0], message.format(" or ".join(keys))))

    def _op(self, row: Row) -> None:
        region = self._find(REGION, row[2], rules.UNRESOLVED_OP_REGION, "region")
        self._find(EFFECT, row[3], rules.EFFECT_SCOPE, "effect")
        self._is_within(row, region, rules.REGION_NESTING, "its region")

    def _edge(self, row: Row) -> None:
        source = self._find(OP, row[0], rules.UNRESOLVED_EDGE_END, "from")
        sink = self._find(OP, row[1], rules.UNRESOLVED_EDGE_END, "to")
        if row[3] is not None and (
            effect := self._find(EFFECT, row[3], rules.EFFECT_SCOPE, "effect")
        ):
            self._check_scope(source, effect[2], "from", f"effect {row[3]}'s")
            self._check_scope(sink, effect[2], "to", f"effect {row[3]}'s")
        order = self.ops.first
        if self.is_scheduled and source and sink and order[row[0]] >= order[row[1]]:
            message = f"the graph is scheduled, so op {row[0]} must be listed before op {row[1]}"
            self._found.append(Breach(rules.EDGE_BACKWARDS, "from", message))

    def _effect(self, row: Row) -> None:
        owner = self._find(OP, row[1], rules.EFFECT_SCOPE, "owner")
        region = self._find(REGION, row[2], rules.EFFECT_SCOPE, "region")
        self._check_scope(owner, row[2], "owner", "the effect's")
        self._is_within(row, region, rules.EFFECT_SCOPE, "its region")


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
