"""Advice on a budget page."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("folio")

_BUDGET = "[budget-observer]\nwalks=2\npasses=3\nanalyses=0\npipelines=1\nfailures=0\n"

IMPOSSIBLE_BUDGET = BOOK.hint(
    "impossible-budget",
    "No run of the pass manager could give these counts. Every walk has at least one pass, "
    "every pass belongs to a walk, and every walk to a run. A run fails once at most.",
    _BUDGET.replace("walks=2", "walks=4"),
    _BUDGET,
)
