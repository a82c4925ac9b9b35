"""Which fixes a finding gets. Each is tried on a copy of the text before it is offered.

Importing a module of fixers attaches them to their rules.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from walklens_core.manifest.analysis import analysed
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.fixes import catalog, lines, rewrite, values  # noqa: F401
from walklens_core.manifest.editor.fixes.target import FIXERS, SAFE_FIXERS, Fixer, FixTarget
from walklens_core.manifest.syntax.ignores import ignore_comment
from walklens_core.text.edits import Fix, apply_edits, replace
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import on_line


def fixes_for(context: Context, finding: Finding) -> list[Fix]:
    proposed = _proposed(context, finding, FIXERS[finding.rule.id])
    found = [*finding.fixes, *_tried(context, finding, proposed)]
    found.sort(key=lambda fix: not fix.safe)
    if finding.severity != "error" and finding.rule.language == "manifest":
        # On its own line, since a comment after the name would hide it from mesh's build.
        comment = ignore_comment(finding.rule.id) + context.source.newline
        place = on_line(finding.span.line, 0, 0)
        found.append(replace(f"Ignore {finding.rule.id} here", place, comment, safe=False))
    return found


def safe_fix_for(context: Context, finding: Finding) -> Fix | None:
    """The first safe fix. No unsafe one is tried, and none that searches the catalog is built."""
    proposed = _proposed(context, finding, SAFE_FIXERS[finding.rule.id])
    tried = _tried(context, finding, (fix for fix in proposed if fix.safe))
    return next((fix for fix in chain(finding.fixes, tried) if fix.safe), None)


def _proposed(context: Context, finding: Finding, fixers: list[Fixer]) -> Iterator[Fix]:
    if fixers and bool(next(context.trials, 0)):
        target = FixTarget(context, finding)
        for fixer in fixers:
            yield from fixer(target)


def _tried(context: Context, finding: Finding, candidates: Iterable[Fix]) -> Iterator[Fix]:
    """Those that remove the finding. One that brings another error is not safe."""
    source, rule_id = context.source, finding.rule.id
    before = Counter(each.rule.id for each in context.analysis.findings)
    for fix in candidates:
        text = apply_edits(source, fix.edits)
        findings = analysed(Source.of(text, source.path), context.analysis).findings
        after = Counter(each.rule.id for each in findings)
        if rule_id not in before or after[rule_id] < before[rule_id]:
            new = after - before
            is_harmless = not any(
                each.severity == "error" and each.rule.id in new for each in findings
            )
            yield fix._replace(safe=fix.safe and is_harmless)
