"""Which fixes a finding gets. Each is tried on a copy of the text before it is offered."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from walklens_core.manifest.analysis import analysed
from walklens_core.manifest.checks.conditions import CONDITIONS
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.fixes import catalog, lines, rewrite, values
from walklens_core.manifest.editor.fixes.target import FixTarget
from walklens_core.manifest.syntax.ignores import ignore_comment
from walklens_core.text.edits import Fix, apply_edits, replace
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import on_line

Fixer = Callable[[FixTarget], Iterable[Fix]]

# fmt: off
_RULES_OF: dict[Fixer, str] = {
    lines.not_key_value: "expected-key-value",
    lines.unknown_key: "unknown-key",
    lines.duplicate_key: "duplicate-key",
    lines.missing_key: "missing-key",
    lines.add_required: "hz-range place-key-missing inbox-type-format",
    lines.does_not_apply: " ".join(condition.rule.id for condition in CONDITIONS),
    rewrite.rewrite_value: """unterminated-string junk-after-string unclosed-list bad-value
        list-item-not-string list-missing-comma""",
    rewrite.split_items: """wrong-type unknown-choice reads-name field-format place-region-format
        feed-type term-format term-separator""",
    rewrite.recast: """wrong-type input-format mem-mb-value cpu-value job-base-value replicas-value
        arch-value colocate-value group-value priority-value""",
    values.respell: """unknown-choice wrong-type name-format arg-format arg-offset reads-name
        field-format field-name inbox-format inbox-type-format feed-consumer feed-type
        replicas-value term-format colocate-value group-value""",
    values.align: """arg-align input-align request-window field-align place-region-align
        place-frame-in-state place-show-align inbox-align job-base-value job-out-range
        job-payload-range""",
    values.grow_view: "outside-view input-too-big",
    values.move_region: """outside-view request-overlap place-overlap inbox-overlap job-overlap
        region-overlap field-overlap""",
    values.remove_item: """backends-duplicate feed-duplicate reads-name reads-wildcard native-alone
        duplicate-item term-never-matches prefer-avoid-conflict field-duplicate
        variant-backend-missing feed-no-inbox""",
    lines.remove_key: """sms-odd sms-unsupported backends-empty ieee-lockstep ieee-needs-wasm-only
        job-arg replicas-place input-empty no-effect scratch-without-gpu colocate-cycle""",
    lines.remove_either: "colocate-conflict lockstep-shape native-lockstep job-lockstep",
    values.supported_abi: "abi-unsupported",
    values.known_architecture: "arch-unknown",
    values.without_zeros: "leading-zero",
    values.wasm_last: "backend-unreachable",
    values.grow_snapshot: "field-outside-snapshot",
    catalog.line_ends: "crlf-line-ends",
    catalog.plain_line: "name-line-unreadable backends-line-unreadable",
    catalog.name_after_place: "name-directory-mismatch variant-name-mismatch",
    catalog.other_ends_type: "feed-type-mismatch",
    catalog.known_program: "unknown-program",
    catalog.follow_consumer: "pipe-not-colocated",
}
# fmt: on
FIXERS: dict[str, list[Fixer]] = {}
for _fixer, _ids in _RULES_OF.items():
    for _id in _ids.split():
        FIXERS.setdefault(_id, []).append(_fixer)


def fixes_for(context: Context, finding: Finding) -> list[Fix]:
    found = list(finding.fixes)
    if finding.rule.id in FIXERS and next(context.trials, 0):
        target = FixTarget(context, finding)
        candidates = (fix for fixer in FIXERS[finding.rule.id] for fix in fixer(target))
        found += sorted(_tried(context, finding, candidates), key=lambda fix: not fix.safe)
    if finding.severity != "error" and finding.rule.language == "manifest":
        # On its own line, since a comment after the name would hide it from mesh's build.
        comment = ignore_comment(finding.rule.id) + context.source.newline
        place = on_line(finding.span.line, 0, 0)
        found.append(replace(f"Ignore {finding.rule.id} here", place, comment, safe=False))
    return found


_SOMETIMES_SAFE = (
    lines.not_key_value, lines.unknown_key, lines.duplicate_key, rewrite.rewrite_value,
    rewrite.recast, values.respell, values.remove_item, values.without_zeros, catalog.line_ends,
    catalog.plain_line,
)  # fmt: skip


def safe_fix_for(context: Context, finding: Finding) -> Fix | None:
    """The first safe fix. No unsafe one is tried, and none that searches the catalog is built."""
    if finding.fixes:
        return next((fix for fix in finding.fixes if fix.safe), None)
    fixers = [each for each in FIXERS.get(finding.rule.id, ()) if each in _SOMETIMES_SAFE]
    if not fixers or not next(context.trials, 0):
        return None
    target = FixTarget(context, finding)
    candidates = (fix for fixer in fixers for fix in fixer(target) if fix.safe)
    return next((fix for fix in _tried(context, finding, candidates) if fix.safe), None)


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
