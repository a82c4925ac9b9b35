"""The record pages that go with an L3 graph: partition, reactivity, placement and extraction."""

from typing import Any

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.fields import OP, SPAN, Words
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import BROKEN, I64, TEXT, U32, U64, Choice, OrDash
from walklens_core.text.problems import InvalidValueError, LineProblem, line_fix

_OP = Field("op", U32, "the L3 op", OP)
_PARTS = {"static": "built once and never updated", "dynamic": "may change when the state does"}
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
_PLACEMENT = Choice(
    "placement",
    {
        "inline": "emitted in place",
        "hoist": "built once, outside the render",
        "cache": "a handler that is made once",
        "group": "shares its leader's update",
    },
)
_OUTCOMES = {"applied": "the placement was kept", "missed": "the placement was not used"}
_REASONS = {
    "committed": "the trial was an improvement",
    "regressed-reactive-edge": "the trial added reactive edges",
    "regressed-update-path": "the trial lengthened the update path",
    "regressed-emitted-size": "the trial made the output larger",
    "no-improvement": "the trial made nothing better",
    "budget-exhausted": "no budget was left for a trial",
    "not-contiguous": "the ops to group are not next to each other",
    "subsumed": "another decision already covers it",
}
_MEASURES = {
    "emitted_size": "the size of the output",
    "reactive_edges": "the number of reactive edges",
    "update_path": "the length of the update path",
}


class _Alternatives(Words):
    def read(self, text: str) -> tuple[str, ...]:
        words = super().read(text)
        if (ordered := self.write(words)) != text:
            message = f"alternatives come once each and in a fixed order: `{ordered}`"
            raise InvalidValueError(rules.ALTERNATIVES_ORDER, message, ordered, safe=True)
        return words


class _Decision(Record):
    def parse(self, line: str, problems: list[LineProblem]) -> tuple[Any, ...]:
        row = super().parse(line, problems)
        kind, reason = row[2:4]
        fitting = "applied" if reason == "committed" else "missed"
        if BROKEN not in (kind, reason) and kind != fitting:
            columns = self.columns(line, "kind")
            fix = line_fix(f"Change to {fitting}", *columns, fitting, safe=False)
            message = f"the reason `{reason}` goes with `{fitting}`, not `{kind}`"
            problems.append(LineProblem(rules.KIND_REASON_CONFLICT, *columns, message, fix))
        return row


class PartitionPage(StagePage):
    kind = "l3-partition"
    _record = Record(_OP, Field("kind", Choice("part", _PARTS), "whether the op updates"), SPAN)
    layout = Layout(
        "which L3 ops are static and which dynamic",
        sections=[Section("ops", _record, "one record for each op")],
    )


class ReactivityPage(StagePage):
    kind = "l3-reactivity"
    _record = Record(
        Field("id", U32, "the binding's number"),
        Field("class", Choice("class", _CLASSES), "when the binding can change"),
        Field("verdict", Choice("verdict", _VERDICTS), "how sure the class is"),
        Field("origin", Choice("origin", _ORIGINS), "where the binding comes from"),
        Field("effects", Words(Choice("effect", _EFFECTS), {"-": ()}), "what it does, or `-`"),
        Field("escape", Choice("escape", _ESCAPES), "how far its value travels"),
        SPAN,
    )
    layout = Layout(
        "how reactive each binding is",
        sections=[Section("bindings", _record, "one record for each binding")],
    )


class PlacementPage(StagePage):
    kind = "l3-placement"
    _record = Record(
        _OP,
        Field("alternatives", _Alternatives(_PLACEMENT, {"-": ()}), "the placements on offer"),
        Field("leader", OrDash(U32), "the op whose update it can share, or `-`", OP),
        Field("chosen", _PLACEMENT, "the placement that it has"),
    )
    layout = Layout(
        "where the optimiser may put each op, and where it did",
        sections=[Section("placements", _record, "one record for each op that has a choice")],
    )


class ExtractionPage(StagePage):
    kind = "l3-extraction"
    _record = _Decision(
        _OP,
        Field("placement", _PLACEMENT, "the placement that was tried"),
        Field("kind", Choice("outcome", _OUTCOMES), "whether it was kept"),
        Field("reason", Choice("reason", _REASONS), "why it was kept or not"),
        SPAN,
        Field("size", I64, "the trial's change to the size of the output"),
        Field("edges", I64, "the trial's change to the number of reactive edges"),
        Field("path", I64, "the trial's change to the length of the update path"),
        Field("budget", U32, "the budget left after this decision"),
    )
    layout = Layout(
        "the placements that the optimiser tried",
        [
            Field("tier", TEXT, "the level of optimisation"),
            Field("candidate_budget", U32, "how many trials were allowed"),
            Field("budget_left", U32, "how many of them were not used"),
            *[
                Field(f"{key}_{when}", U64, f"{meaning} {when} the decisions")
                for key, meaning in _MEASURES.items()
                for when in ("before", "after")
            ],
        ],
        [Section("decisions", _record, "one record for each candidate")],
    )
