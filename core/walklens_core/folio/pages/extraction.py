"""The extraction page, which goes with an L3 graph."""

from typing import Annotated, NamedTuple

from walklens_core.folio.pages.placement import PLACEMENT
from walklens_core.folio.stages import rules
from walklens_core.folio.stages.fields import GraphOp, SourceSpan
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import BROKEN, I64, TEXT, U32, U64, Broken, Choice
from walklens_core.text.problems import LineProblem, line_change_to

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


def _change(key: str, measure: str) -> Field:
    return Field(key, I64, f"the trial's change to {_MEASURES[measure]}")


_KIND = Field("kind", Choice("outcome", _OUTCOMES), "whether it was kept")
_REASON = Field("reason", Choice("reason", _REASONS), "why it was kept or not")


class Trial(NamedTuple):
    op: GraphOp
    placement: Annotated[
        str | Broken, Field("placement", PLACEMENT, "the placement that was tried")
    ]
    kind: Annotated[str | Broken, _KIND]
    reason: Annotated[str | Broken, _REASON]
    span: SourceSpan
    size: Annotated[int | Broken, _change("size", "emitted_size")]
    edges: Annotated[int | Broken, _change("edges", "reactive_edges")]
    path: Annotated[int | Broken, _change("path", "update_path")]
    budget: Annotated[int | Broken, Field("budget", U32, "the budget left after this decision")]


class _TrialRecord(Record[Trial]):
    def parse(self, line: str, problems: list[LineProblem]) -> Trial:
        row = super().parse(line, problems)
        kind, reason = row.kind, row.reason
        fitting = "applied" if reason == "committed" else "missed"
        if BROKEN not in (kind, reason) and kind != fitting:
            columns = self.columns(line, "kind")
            fix = line_change_to(fitting, *columns, safe=False)
            message = f"the reason `{reason}` goes with `{fitting}`, not `{kind}`"
            problems.append(LineProblem(rules.KIND_REASON_CONFLICT, *columns, message, fix))
        return row


class ExtractionPage(StagePage):
    kind = "l3-extraction"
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
        [Section("decisions", _TrialRecord(Trial), "one record for each candidate")],
    )
