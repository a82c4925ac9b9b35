"""Every rule of every language, for `explain`, settings and the rule reference."""

from functools import cache
from importlib import import_module

from walklens_core.text.findings import Rule

# Each holds a `BOOK`. They are named in text because a plain check needs only a few of them.
MODULES = (
    "language.rules",
    "settings.rules",
    "folio.rules",
)


@cache
def all_rules() -> tuple[Rule, ...]:
    books = (import_module(f"walklens_core.{name}").BOOK for name in MODULES)
    return tuple(rule for book in books for rule in book.rules)


def rule_ids() -> set[str]:
    return {rule.id for rule in all_rules()}
