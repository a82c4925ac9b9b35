"""`walklens diff` for two manifests or catalogs: what each upgrade would do."""

from collections.abc import Iterator

from walklens_core.language.comparison import Comparison, Difference, Sides
from walklens_core.manifest.analysis import ManifestAnalysis, analysed
from walklens_core.manifest.debug import debug
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.rules import upgrade_rules as rules
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.upgrades.checks import Upgrade
from walklens_core.manifest.upgrades.pairs import ManifestPair, pairs_of
from walklens_core.pictures.model import Chart, View
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding
from walklens_core.text.wording import counted, shortened

# By the name that `--format json` gives each.
_OUTCOMES = {
    "keeps-view": "the upgrade keeps the view",
    "resets-view": "the upgrade resets the view",
    "stale-view": "the upgrade would run new code on old bytes",
    "no-room": "the upgrade cannot fit",
    "refused": "mesh refuses the upgrade",
    "old-refused": "mesh refuses the old version, so there is nothing to upgrade",
}
_MAY_REFUSE = (rules.UPGRADE_BACKEND_PARTIAL.id, rules.UPGRADE_PIPE_TYPE.id, rules.UPGRADE_PEER.id)
_LONGEST_VALUE = 120
_SHORT_LIST = 4
_MOST_CHANGES = 100

Fact = tuple[str, str]


class _UnreadableError(Exception):
    pass


def compare_manifests(project: Project, sides: Sides) -> Comparison | None:
    pairs = pairs_of(project, sides.old, sides.new)
    if not pairs:
        return None
    differences: list[Difference] = []
    views: list[View] = []
    unreadable = []
    for pair in pairs:
        try:
            if compared := _compare(project, pair):
                difference, view = compared
                differences.append(difference)
                views.append(view)
        except _UnreadableError as error:
            unreadable.append(f"cannot read {error}: it is unreadable, too large or not UTF-8")
    verb = "differs" if len(differences) == 1 else "differ"
    summary = f"{len(differences):,} of {counted(len(pairs), 'manifest')} {verb}"
    return Comparison(differences, views, summary, unreadable)


def _compare(project: Project, pair: ManifestPair) -> tuple[Difference, View] | None:
    if pair.old is None or pair.new is None:
        difference = Difference(
            pair.name, "manifest", "added" if pair.new else "removed", findings=()
        )
        return difference, Chart(f"{pair.name}: {difference.change}")
    old, new = _analysis(project, pair.old), _analysis(project, pair.new)
    findings = [each for each in new.findings if each.severity == "error"]
    if old.manifest.is_accepted and new.manifest.is_accepted:
        upgrade = Upgrade(ProgramSource(project, old), ProgramSource(project, new))
        is_same = debug(old.manifest) == debug(new.manifest)
        changes = [] if is_same else list(_changed_keys(old.manifest, new.manifest))
        changes += [
            (after.name, f"{before.value:#x} → {after.value:#x}")
            for before, after in upgrade.moved_constants
        ]
        if not changes:
            return None
        findings += upgrade.findings()
        outcome = _outcome(upgrade, findings)
    elif old.source.text == new.source.text:
        return None
    else:
        changes, outcome = [], "old-refused" if new.manifest.is_accepted else "refused"
    findings = project.scope.settings(pair.new).regraded(pair.new, findings)
    findings.sort(key=lambda finding: finding.span)
    difference = Difference(
        pair.name,
        "manifest",
        "changed",
        any(each.severity in ("error", "warning") for each in findings),
        {"outcome": outcome, "changed": list(dict.fromkeys(name for name, _ in changes))},
        [(pair.new, each) for each in findings],
    )
    facts = *changes[:_MOST_CHANGES], *map(_finding_fact, findings)
    title = f"{pair.name}: {_OUTCOMES[outcome]}"
    if outcome.endswith("-view") and any(each.rule.id in _MAY_REFUSE for each in findings):
        title += ", where mesh does not refuse it"
    return difference, Chart(title, facts)


def _analysis(project: Project, path: str) -> ManifestAnalysis:
    """A file that the user named need not be called `program.toml`."""
    known = project.analysis(path)
    if isinstance(known, ManifestAnalysis):
        return known
    source = project.source(path)
    if source is None:
        raise _UnreadableError(path)
    return analysed(source)


def _outcome(upgrade: Upgrade, findings: list[Finding]) -> str:
    errors = {each.rule for each in findings if each.severity == "error"}
    if errors:
        return "no-room" if errors == {rules.UPGRADE_NO_ROOM} else "refused"
    if any(each.rule is rules.UPGRADE_STALE_VIEW for each in findings):
        return "stale-view"
    return "resets-view" if upgrade.changed_view_keys else "keeps-view"


def _changed_keys(old: Manifest, new: Manifest) -> Iterator[Fact]:
    """For a long list, only the items that went or came."""
    for key in KEYS:
        if old.value(key) == new.value(key):
            continue
        before, after = _written_items(old, key), _written_items(new, key)
        if max(len(before), len(after)) > _SHORT_LIST:
            common = set(before) & set(after)
            before, after = ([x for x in side if x not in common] for side in (before, after))
        if before != after:
            yield key, f"{_shown(before)} → {_shown(after)}"
        else:
            yield key, "in another order" if not before else f"{_shown(before)}, at another offset"


def _written_items(manifest: Manifest, key: str) -> list[str]:
    key_line = manifest.key_lines.get(key)
    if key_line is None:
        return []
    raw = key_line.statement.raw
    return [f'"{item}"' for item in raw] if isinstance(raw, tuple) else [key_line.statement.written]


def _shown(items: list[str]) -> str:
    return shortened(", ".join(items), _LONGEST_VALUE) or "(none)"


def _finding_fact(finding: Finding) -> Fact:
    return finding.severity, f"line {finding.span.line + 1}, {finding.rule.id}: {finding.message}"
