"""Rules, and what breaking one looks like."""

from typing import Literal, NamedTuple

from walklens_core.text.edits import Fix
from walklens_core.text.spans import Location, Span

Severity = Literal["error", "warning", "info", "hint"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info", "hint")


class Rule(NamedTuple):
    """Something that a file can get wrong, declared once for findings, `explain` and the docs.

    `bad` breaks the rule and `good` is the same text mended; the tests run both. An example that
    needs several files starts each with a line `--- path`. A rule that no short text can break,
    such as a size limit, has neither.
    """

    language: str
    id: str
    severity: Severity
    why: str
    bad: str
    good: str
    across_files: bool


class RuleBook:
    """Declares rules of one language, and remembers them in order."""

    def __init__(self, language: str, *, across_files: bool = False) -> None:
        self.language = language
        self.across_files = across_files
        self.rules: list[Rule] = []

    def error(self, id: str, why: str, bad: str, good: str) -> Rule:
        return self._declare(id, "error", why, bad, good)

    def warning(self, id: str, why: str, bad: str, good: str) -> Rule:
        return self._declare(id, "warning", why, bad, good)

    def hint(self, id: str, why: str, bad: str, good: str) -> Rule:
        return self._declare(id, "hint", why, bad, good)

    def _declare(self, id: str, severity: Severity, why: str, bad: str, good: str) -> Rule:
        rule = Rule(self.language, id, severity, why, bad, good, self.across_files)
        self.rules.append(rule)
        return rule


class Related(NamedTuple):
    """Another place that takes part in a finding."""

    location: Location
    message: str


class Finding(NamedTuple):
    """One place that breaks a rule, with a line of plain text and any fixes that are cheap."""

    rule: Rule
    span: Span
    message: str
    related: tuple[Related, ...] = ()
    fixes: tuple[Fix, ...] = ()

    @property
    def severity(self) -> Severity:
        return self.rule.severity

    def at_severity(self, severity: Severity) -> "Finding":
        return self._replace(rule=self.rule._replace(severity=severity))
