"""The four lists of the L3 graph."""

from walklens_core.folio.pages.tree.rules import UNKNOWN_OP
from walklens_core.folio.stages.fields import EFFECT, OP, REGION, SPAN
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import U32, Choice, OrDash, Value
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


class _Phase(Value):
    token_kind = "enumMember"

    def __init__(self) -> None:
        self.meanings = {
            "built": "just lowered from L2",
            "partitioned": "static and dynamic ops are settled",
            "scheduled": "the order is final, so every edge must run forwards",
        }


class _Kind(Choice):
    token_kind = "function"

    def __init__(self, prefix: str) -> None:
        kinds = {prefix + name: meaning for name, meaning in _KINDS.items()}
        super().__init__("kind of op", kinds, UNKNOWN_OP)
        self.prefix = prefix

    def read(self, text: str) -> str:
        if text in self.meanings:
            return text
        if (better := self.prefix + text.rpartition(".")[2]) in self.meanings:
            message = f"on this page a kind starts with {code(self.prefix)}, as in {code(better)}"
            raise InvalidValueError(self.rule, message, better, safe=True)
        return str(super().read(text))


_LINK = OrDash(U32)
_REGION = Record(
    Field("id", U32, "the region's number; 0 is the root", REGION),
    Field("parent", _LINK, "the region that this one lies in; `-` for the root", REGION),
    Field("owner", _LINK, "the op that this region belongs to; `-` for the root", OP),
    SPAN,
)
_EDGE = Record(
    Field("from", U32, "the op that comes first", OP),
    Field("to", U32, "the op that comes after it", OP),
    Field("kind", Choice("kind of edge", _EDGE_KINDS), "why one op comes before the other"),
    Field("effect", _LINK, "the effect that the order holds in, or `-` for none", EFFECT),
)
_EFFECT = Record(
    Field("id", U32, "the effect's number", EFFECT),
    Field("owner", U32, "the op that this effect belongs to", OP),
    Field("region", U32, "the region that it updates", REGION),
    SPAN,
)


def graph_layout(prefix: str) -> Layout:
    op = Record(
        Field("id", U32, "the op's number, which is also its number in the L2 tree", OP),
        Field("kind", _Kind(prefix), "what the op does"),
        Field("region", U32, "the region that the op is in", REGION),
        Field("effect", _LINK, "the effect that updates it; `-` if it never updates", EFFECT),
        SPAN,
    )
    return Layout(
        "the template as a graph of L3 ops",
        [Field("phase", _Phase(), "how far the graph has come")],
        [
            Section("regions", _REGION, "groups of ops, each inside a parent and owned by an op"),
            Section("ops", op, "the operations"),
            Section("edges", _EDGE, "which op comes before which"),
            Section("effects", _EFFECT, "the scopes that run again on an update"),
        ],
    )
