"""The budget page: what a `BudgetObserver` counted."""

from walklens_core.folio.pages.budget.rules import IMPOSSIBLE_BUDGET
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout
from walklens_core.folio.syntax.page import Page
from walklens_core.folio.syntax.values import BROKEN, U32


class BudgetPage(Page):
    kind = "budget-observer"
    layout = Layout(
        "counts of the work that one or more runs of the pass manager started",
        [
            Field("walks", U32, "traversals of the tree that were opened"),
            Field("passes", U32, "passes that were started, a failing one included"),
            Field("analyses", U32, "analyses that were started"),
            Field("pipelines", U32, "runs that were started"),
            Field("failures", U32, "runs that stopped early"),
        ],
    )

    def advise(self) -> None:
        self._at_most("walks", "passes", "each walk starts at least one pass")
        self._at_most("failures", "pipelines", "a run fails once at most")
        self._needs("passes", "walks", "every pass runs in a walk")
        self._needs("walks", "pipelines", "every walk belongs to a run")

    def _at_most(self, key: str, bound: str, why: str) -> None:
        value, limit = self.scan.value(key), self.scan.value(bound)
        if BROKEN not in (value, limit) and value > limit:
            message = f"`{key}` is {value} but `{bound}` only {limit}, though {why}"
            self.report(IMPOSSIBLE_BUDGET, self.scalar_span(key), message)

    def _needs(self, key: str, needed: str, why: str) -> None:
        value = self.scan.value(key)
        if value not in (0, BROKEN) and self.scan.value(needed) == 0:
            message = f"`{key}` is {value} but `{needed}` is 0, though {why}"
            self.report(IMPOSSIBLE_BUDGET, self.scalar_span(key), message)
