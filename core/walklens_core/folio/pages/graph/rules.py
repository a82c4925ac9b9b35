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
    "No two regions, no two ops and no two effects may share an id. Where they do, the id is "
    "taken to mean the first. vize's verifier calls this L3V001.",
    "id=0 owner=1",
    "id=0 owner=1 region=1 span=3:10\nid=0 owner=1",
)
ROOT_REGION = _error(
    "root-region",
    "Region 0 is the root. It must exist, and have no parent or owner. vize's verifier calls "
    "this L3V002.",
    "owner=-",
    "owner=0",
)
UNRESOLVED_OP_REGION = _error(
    "unresolved-op-region",
    "The region that an op names must be on the page. vize's verifier calls this L3V003.",
    "region=0",
    "region=7",
)
UNRESOLVED_EDGE_END = _error(
    "unresolved-edge-end",
    "Both ends of an edge must be ops on the page. vize's verifier calls this L3V004.",
    "to=1",
    "to=7",
)
UNRESOLVED_REGION_LINK = _error(
    "unresolved-region-link",
    "Every region but the root needs a parent and an owner, and both must be on the page. "
    "vize's verifier calls this L3V005.",
    "parent=0",
    "parent=7",
)
REGION_NESTING = _error(
    "region-nesting",
    "A region must lie within its parent region, and within the op that owns it. That op must "
    "belong to the parent. Parents must not form a loop, and every op must lie within its own "
    "region. vize's verifier calls this L3V006.",
    "span=3:16",
    "span=3:26",
)
EFFECT_SCOPE = _error(
    "effect-scope",
    "An effect that is named must be on the page, and so must its owner and its region. The "
    "effect must lie within that region. Its owner, and the ends of its edges, must be in that "
    "region or below it. vize's verifier calls this L3V007.",
    "effect=0",
    "effect=7",
)
EDGE_BACKWARDS = _error(
    "edge-backwards",
    "Once the phase is `scheduled`, every edge must run from an earlier op to a later one. "
    "vize's verifier calls this L3V008.",
    "from=0 to=1",
    "from=1 to=0",
)
