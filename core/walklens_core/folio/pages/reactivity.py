"""The reactivity page, which goes with an L3 graph."""

from typing import Annotated, NamedTuple

from walklens_core.folio.stages.fields import SourceSpan, Words
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import U32, Broken, Choice

_CLASSES = {
    "static": "never changes",
    "props-stable": "changes only when the props do",
    "reactive": "changes with tracked state",
    "unstable": "may change at any time",
}
_VERDICTS = {
    "proven": "the class holds; the compiler relies on no other verdict",
    "refuted": "the class is known not to hold",
    "unknown": "the analysis could not tell",
}
_ORIGINS = {
    "local": "declared in this component",
    "prop": "passed in as a prop",
    "provide-inject": "injected from an ancestor",
    "template-ref": "a template ref",
}
_EFFECTS = {
    "freeze": "freezes a value",
    "capture": "captures a value in a closure",
    "read-prop": "reads a prop",
    "read-reactive": "reads reactive state",
    "mutate-local": "changes local state",
    "mutate-global": "changes global state",
    "call-unknown": "calls code that is not analysed",
    "allocate": "makes a new object",
}
_ESCAPES = {
    "none": "the value stays where it is made",
    "returned": "the value is returned",
    "stored": "the value is stored in another",
    "global": "the value reaches global state",
}
_CLASS = Field("class", Choice("class", _CLASSES), "when the binding can change")
_VERDICT = Field("verdict", Choice("verdict", _VERDICTS), "how sure the class is")
_ORIGIN = Field("origin", Choice("origin", _ORIGINS), "where the binding comes from")
_DOES = Field("effects", Words(Choice("effect", _EFFECTS), {"-": ()}), "what it does, or `-`")
_ESCAPE = Field("escape", Choice("escape", _ESCAPES), "how far its value travels")


class Binding(NamedTuple):
    id: Annotated[int | Broken, Field("id", U32, "the binding's number")]
    reactivity_class: Annotated[str | Broken, _CLASS]
    verdict: Annotated[str | Broken, _VERDICT]
    origin: Annotated[str | Broken, _ORIGIN]
    effects: Annotated[tuple[str, ...] | Broken, _DOES]
    escape: Annotated[str | Broken, _ESCAPE]
    span: SourceSpan


class ReactivityPage(StagePage):
    kind = "l3-reactivity"
    layout = Layout(
        "how reactive each binding is",
        sections=[Section("bindings", Record(Binding), "one record for each binding")],
    )
