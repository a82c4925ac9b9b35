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
    "kernel.opt_rules",
    "kernel.rules",
    "language.rules",
    "settings.rules",
)


@cache
def all_rules() -> tuple[Rule, ...]:
    books = (import_module(f"walklens_core.{name}").BOOK for name in MODULES)
    return tuple(rule for book in books for rule in book.rules)


def rule_ids() -> set[str]:
    return {rule.id for rule in all_rules()}
