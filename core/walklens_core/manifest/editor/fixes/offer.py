"""Which fixes a finding gets. Each is tried on a copy of the text before it is offered.

Importing a module of fixers attaches them to their rules.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from walklens_core.manifest.analysis import ManifestAnalysis, analysed
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.fixes import (  # noqa: F401
    alignment,
    catalog,
    layout,
    lines,
    pasted,
    rewrite,
    sources,
    values,
)
from walklens_core.manifest.editor.fixes.safety import comment_effects, is_understood
from walklens_core.manifest.editor.fixes.target import FIXERS, SAFE_FIXERS, Fixer, FixTarget
from walklens_core.manifest.syntax.ignores import ignore_comment
from walklens_core.text.edits import Edit, Fix, apply_edits, replace
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import on_line


def fixes_for(context: Context, finding: Finding) -> list[Fix]:
    proposed = _proposed(context, finding, FIXERS[finding.rule.id])
    found = [*_carried(context, finding), *_tried(context, finding, proposed)]
    found.sort(key=lambda fix: not fix.safe)
    first_with_edits: dict[frozenset[Edit], Fix] = {}
    for fix in found:
        first_with_edits.setdefault(frozenset(fix.edits), fix)
    found = list(first_with_edits.values())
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
    return next((fix for fix in chain(_carried(context, finding), tried) if fix.safe), None)


def _proposed(context: Context, finding: Finding, fixers: list[Fixer]) -> Iterator[Fix]:
    if fixers and bool(next(context.trials, 0)):
        target = FixTarget(context, finding)
        for fixer in fixers:
            yield from fixer(target)


def _carried(context: Context, finding: Finding) -> Iterator[Fix]:
    """Those that came with the finding. They may uncover errors, as mending line ends does."""
    for fix in finding.fixes:
        yield fix._replace(safe=fix.safe and is_understood(_after(context, fix)))


def _tried(context: Context, finding: Finding, candidates: Iterable[Fix]) -> Iterator[Fix]:
    """Those that remove the finding, each marked unsafe if it does anything else."""
    before, rule_id = context.analysis, finding.rule.id
    old = Counter(each.rule.id for each in before.findings)
    for fix in candidates:
        after = _after(context, fix)
        new = Counter(each.rule.id for each in after.findings)
        if new[rule_id] >= old[rule_id] > 0:
            continue
        errors = {each.rule.id for each in after.findings if each.severity == "error"}
        is_safe = (
            fix.safe
            and errors.isdisjoint(new - old)
            and is_understood(after)
            and comment_effects(after) == comment_effects(before)
        )
        yield fix._replace(safe=is_safe)


def _after(context: Context, fix: Fix) -> ManifestAnalysis:
    text = apply_edits(context.source, fix.edits)
    return analysed(Source.of(text, context.source.path), context.analysis)
