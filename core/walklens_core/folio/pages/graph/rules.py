"""The checks of the L3 graph."""

from walklens_core.text.findings import Rule, RuleBook

BOOK = RuleBook("folio")

_GRAPH = """[l3-dump-v2]
phase=scheduled

[l3-dump-v2.regions]
id=0 parent=- owner=- span=0:20
id=1 parent=0 owner=0 span=3:16

[l3-dump-v2.ops]
id=0 kind=l3.insert-node region=0 effect=- span=0:20
id=1 kind=l3.set-text region=1 effect=0 span=3:10

[l3-dump-v2.edges]
from=0 to=1 kind=dom-order effect=-

[l3-dump-v2.effects]
id=0 owner=1 region=1 span=3:10
"""


def _error(id: str, why: str, right: str, wrong: str) -> Rule:
    return BOOK.error(id, why, _GRAPH.replace(right, wrong, 1), _GRAPH)


DUPLICATE_ID = _error(
    "duplicate-id",
    "Regions, ops and effects each use an id once. A repeated id means its first record (L3V001).",
    "id=0 owner=1",
    "id=0 owner=1 region=1 span=3:10\nid=0 owner=1",
)
ROOT_REGION = _error(
    "root-region",
    "Region 0 is the root: it exists, and has no parent or owner (L3V002).",
    "owner=-",
    "owner=0",
)
UNRESOLVED_OP_REGION = _error(
    "unresolved-op-region", "An op's region exists (L3V003).", "region=0", "region=7"
)
UNRESOLVED_EDGE_END = _error(
    "unresolved-edge-end", "Both ends of an edge are ops (L3V004).", "to=1", "to=7"
)
UNRESOLVED_REGION_LINK = _error(
    "unresolved-region-link",
    "Every region but the root has a parent and an owner, and both exist (L3V005).",
    "parent=0",
    "parent=7",
)
REGION_NESTING = _error(
    "region-nesting",
    "A region lies within its parent and its owner, the owner is in the parent, parents form no "
    "loop, and an op lies within its region (L3V006).",
    "span=3:16",
    "span=3:26",
)
EFFECT_SCOPE = _error(
    "effect-scope",
    "An effect that is named exists, as do its owner and region. It lies within that region, and "
    "its owner and the ends of its edges are in that region or below it (L3V007).",
    "effect=0",
    "effect=7",
)
EDGE_BACKWARDS = _error(
    "edge-backwards",
    "Once the phase is `scheduled`, an edge runs from an earlier op to a later one (L3V008).",
    "from=0 to=1",
    "from=1 to=0",
)
