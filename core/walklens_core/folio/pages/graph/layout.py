"""The four lists of the L3 graph."""

from typing import Annotated, NamedTuple

from walklens_core.folio.pages.tree.rules import UNKNOWN_OP
from walklens_core.folio.stages.fields import EFFECT, OP, REGION, SourceSpan
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import U32, Broken, Choice, OrDash, Text
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.wording import code

_KINDS = {
    "insert-node": "creates the node of an element or comment",
    "create-component": "creates a component",
    "set-text": "sets text, for fixed text, an interpolation or `v-text`",
    "set-child-value": "renders a JSX child value",
    "set-prop": "sets one property, for a named `v-bind`, `v-model` or `.sync`",
    "set-dynamic-props": "sets many properties, for a bare `v-bind` or one in a style block",
    "set-event": "attaches a listener",
    "set-html": "sets raw HTML",
    "directive": "applies a custom directive, `v-show`, `v-once`, `v-memo` or `v-cloak`",
    "if": "picks one of its regions",
    "for": "repeats its region",
    "slot-outlet": "renders or supplies a slot",
    "set-template-ref": "publishes a template ref",
    "prepend-node": "creates a node ahead of the insertion point",
    "get-text-child": "finds an existing text child",
    "child-ref": "finds the first child",
    "next-ref": "finds the next sibling",
}
_EDGE_KINDS = {
    "dom-order": "the order in the source",
    "effect-order": "the order of updates",
    "data-dependency": "the later op uses what the earlier one makes",
}
_PHASES = {
    "built": "just lowered from L2",
    "partitioned": "static and dynamic ops are settled",
    "scheduled": "the order is final, so every edge must run forwards",
}


class _Kind(Choice):
    def __init__(self, prefix: str) -> None:
        kinds = {prefix + name: meaning for name, meaning in _KINDS.items()}
        super().__init__("kind of op", kinds, UNKNOWN_OP, "function")
        self.prefix = prefix

    def read(self, text: str) -> str:
        if text in self.meanings:
            return text
        if (better := self.prefix + text.rpartition(".")[2]) in self.meanings:
            message = f"on this page a kind starts with {code(self.prefix)}, as in {code(better)}"
            is_sure = text.rpartition(".")[0] in ("", "l3", "impeto")
            raise InvalidValueError(self.rule, message, better, safe=is_sure)
        return str(super().read(text))


Id = int | Broken
Link = int | Broken | None  # None is written `-`.
_LINK = OrDash(U32)
_KIND = Field("kind", _Kind("l3."), "what the op does")
_EDGE_KIND = Choice("kind of edge", _EDGE_KINDS)


class Region(NamedTuple):
    id: Annotated[Id, Field("id", U32, "the region's number; 0 is the root", REGION)]
    parent: Annotated[
        Link, Field("parent", _LINK, "the region that this one lies in; `-` for the root", REGION)
    ]
    owner: Annotated[
        Link, Field("owner", _LINK, "the op that this region belongs to; `-` for the root", OP)
    ]
    span: SourceSpan


class Op(NamedTuple):
    id: Annotated[
        Id, Field("id", U32, "the op's number, which is also its number in the L2 tree", OP)
    ]
    kind: Annotated[str | Broken, _KIND]
    region: Annotated[Id, Field("region", U32, "the region that the op is in", REGION)]
    effect: Annotated[
        Link, Field("effect", _LINK, "the effect that updates it; `-` if it never updates", EFFECT)
    ]
    span: SourceSpan


class Edge(NamedTuple):
    earlier: Annotated[Id, Field("from", U32, "the op that comes first", OP)]
    later: Annotated[Id, Field("to", U32, "the op that comes after it", OP)]
    kind: Annotated[str | Broken, Field("kind", _EDGE_KIND, "why one op comes before the other")]
    effect: Annotated[
        Link, Field("effect", _LINK, "the effect that the order holds in, or `-` for none", EFFECT)
    ]


class Effect(NamedTuple):
    id: Annotated[Id, Field("id", U32, "the effect's number", EFFECT)]
    owner: Annotated[Id, Field("owner", U32, "the op that this effect belongs to", OP)]
    region: Annotated[Id, Field("region", U32, "the region that it updates", REGION)]
    span: SourceSpan


REGIONS = Section(
    "regions", Record(Region), "groups of ops, each inside a parent and owned by an op"
)
OPS = Section("ops", Record(Op), "the operations")
EDGES = Section("edges", Record(Edge), "which op comes before which")
EFFECTS = Section("effects", Record(Effect), "the scopes that run again on an update")


def graph_layout(kind_prefix: str) -> Layout:
    ops = OPS._replace(grammar=Record(Op, _KIND._replace(type=_Kind(kind_prefix))))
    return Layout(
        "the template as a graph of L3 ops",
        [Field("phase", Text("enumMember", _PHASES), "how far the graph has come")],
        [REGIONS, ops, EDGES, EFFECTS],
    )
