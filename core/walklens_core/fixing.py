"""Applying every safe fix, for `check --fix` and the editor's fix-all."""

from bisect import bisect_left, insort
from collections.abc import Iterable

from walklens_core.analysis import analyse
from walklens_core.claims import Reader
from walklens_core.language.analysis import Analysis
from walklens_core.project.project import Project
from walklens_core.text.edits import Edit, Fix, apply_edits
from walklens_core.text.source import Source
from walklens_core.text.spans import Span
from walklens_core.verdict import full_verdict

# A fix can uncover a finding that has a fix, but only a few times over.
_ROUNDS = 20


def fix_all(analysis: Analysis, reader: Reader, project: Project) -> Source:
    """The text when no safe fix is left. Findings that are ignored or off are not fixed."""
    for _ in range(_ROUNDS):
        findings = full_verdict(analysis, project)
        if not findings or analysis.is_read_only:
            break
        fixes = list(filter(None, map(analysis.editor(project).safe_fix, findings)))
        if not fixes:
            break
        source = _with_fixes(analysis.source, fixes)
        fixed = analyse(source, reader, analysis)
        # Fixes that are safe alone can clash, as when two slips are mended into the same key.
        if fixed and _errors(fixed) - _errors(analysis) and len(fixes) > 1:
            source = _with_fixes(analysis.source, fixes[:1])
            fixed = analyse(source, reader, analysis)
        if fixed is None:
            return source
        analysis = fixed
    return analysis.source


def _with_fixes(source: Source, fixes: list[Fix]) -> Source:
    return Source.of(apply_edits(source, _without_overlaps(fixes)), source.path)


def _errors(analysis: Analysis) -> set[str]:
    return {finding.rule.id for finding in analysis.findings if finding.severity == "error"}


def _without_overlaps(fixes: Iterable[Fix]) -> list[Edit]:
    """A fix that touches an earlier one waits for the next round, when it may not be needed."""
    edits: list[Edit] = []
    taken: list[Span] = []
    for fix in fixes:
        if not any(_touches(taken, span) for span, _ in fix.edits):
            edits += fix.edits
            for span, _ in fix.edits:
                insort(taken, span)
    return edits


def _touches(taken: list[Span], span: Span) -> bool:
    index = bisect_left(taken, span)
    near = taken[max(index - 1, 0) : index + 1]
    return any(other.touches_span(span) for other in near)
