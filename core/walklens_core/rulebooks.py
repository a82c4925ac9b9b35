"""Every rule of every language, for `explain`, settings and the rule reference."""

from functools import cache
from importlib import import_module

from walklens_core.text.findings import Rule

# Each holds a `BOOK`. They are named in text because a plain check needs only a few of them.
MODULES = (
    "folio.budget_rules",
    "folio.plan.rules",
    "folio.remarks.rules",
    "folio.repro.rules",
    "folio.rules",
    "folio.stages.graph.rules",
    "folio.stages.rules",
    "folio.stages.tree.rules",
    "kernel.opt_rules",
    "kernel.rules",
    "language.rules",
    "manifest.rules.advice_rules",
    "manifest.rules.catalog_rules",
    "manifest.rules.pairing_rules",
    "manifest.rules.syntax_rules",
    "manifest.rules.value_rules",
    "manifest.rules.view_rules",
    "settings.rules",
)


@cache
def all_rules() -> tuple[Rule, ...]:
    books = (import_module(f"walklens_core.{name}").BOOK for name in MODULES)
    return tuple(rule for book in books for rule in book.rules)


def rule_ids() -> set[str]:
    return {rule.id for rule in all_rules()}
