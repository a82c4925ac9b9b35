"""The findings that a user gets to see: after settings, ignore comments and the limit."""

from collections.abc import Sequence

from walklens_core.analysis import neighbour_findings
from walklens_core.claims import all_rules
from walklens_core.language import limits, rules
from walklens_core.language.analysis import Analysis, Suppression
from walklens_core.passes.runner import NO_OBSERVER, Observer
from walklens_core.project.project import Project
from walklens_core.project.settings.model import Settings
from walklens_core.text.findings import SEVERITIES, Finding
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, counted


def full_verdict(
    analysis: Analysis, project: Project, observer: Observer = NO_OBSERVER
) -> list[Finding]:
    """What `walklens check` reports for a file, with the checks that read other files."""
    from_neighbours = neighbour_findings(analysis, project, observer)
    return verdict(analysis, from_neighbours, project.scope.settings(analysis.source.path))


def verdict(
    analysis: Analysis,
    from_neighbours: Sequence[Finding],
    settings: Settings,
    *,
    neighbours_are_current: bool = True,
) -> list[Finding]:
    """Sorted by position. Both front ends end here, so they agree."""
    path = analysis.source.path
    if settings.excludes and settings.is_excluded(path):
        return []
    findings = analysis.all_findings(from_neighbours)
    if suppressions := analysis.suppressions():
        findings = _suppress(findings, suppressions, neighbours_are_current)
    if findings and settings.overrides:
        findings = settings.regraded(path, findings)
    if len(findings) > limits.FINDINGS_PER_FILE:
        findings = _cap(findings)
    return sorted(findings, key=lambda finding: (finding.span.line, finding.span.start))


def _suppress(
    findings: list[Finding], suppressions: Sequence[Suppression], neighbours_are_current: bool
) -> list[Finding]:
    wanted = {(each.rule_id, each.line) for each in suppressions}
    present = {(finding.rule.id, finding.span.line) for finding in findings}
    kept = [finding for finding in findings if (finding.rule.id, finding.span.line) not in wanted]
    unused = [each for each in suppressions if (each.rule_id, each.line) not in present]
    if not unused:
        return kept
    across_files = {rule.id for rule in all_rules() if rule.across_files}
    known = {rule.id for rule in all_rules()}
    for rule_id, line, span, removal in unused[: limits.FINDINGS_PER_FILE + 1]:
        if rule_id in across_files and not neighbours_are_current:
            continue
        message = f"there is no {code(rule_id)} finding on line {line + 1} to ignore"
        if rule_id not in known:
            better = meant(rule_id, known) if len(unused) < 50 else None
            message = f"{code(rule_id)} is not a rule"
            message += f"; did you mean {code(better)}?" if better else ""
        # Another error can hide the finding for now, so the comment is not removed unasked.
        fixes = (removal._replace(safe=False),)
        kept.append(Finding(rules.UNUSED_IGNORE, span, message, fixes=fixes))
    return kept


def _cap(findings: list[Finding]) -> list[Finding]:
    findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
    kept, rest = findings[: limits.FINDINGS_PER_FILE], findings[limits.FINDINGS_PER_FILE :]
    if rest[0].rule.id == rules.TOO_MANY_FINDINGS.id:
        return [*kept, rest[0]]
    message = f"{counted(len(rest), 'more finding')} not shown; mend these first"
    summary = Finding(rules.TOO_MANY_FINDINGS, rest[0].span, message)
    return [*kept, summary.at_severity(rest[0].severity)]
