"""How many errors each program of a catalog has, for its graph and the lens that opens it."""

from walklens_core.manifest.catalog.index import Catalog
from walklens_core.manifest.model.manifest import HasManifest


def error_counts(catalog: Catalog) -> dict[str, int]:
    """By path, with the files that are too damaged to be members. Only changes are counted anew."""
    paths, catalog.uncounted = catalog.uncounted, set()
    for path in paths:
        count = _errors_in(catalog, path)
        if count or path in catalog.roster.programs:
            catalog.error_counts[path] = count
        else:
            catalog.error_counts.pop(path, None)
    return catalog.error_counts


def _errors_in(catalog: Catalog, path: str) -> int:
    """As `check` counts them, so ignore comments and settings apply."""
    project = catalog.project
    analysis = project.analysis(path) if catalog.holds(path) else None
    if analysis is None:
        return 0
    findings = analysis.findings
    if isinstance(analysis, HasManifest):
        findings = analysis.all_findings(list(analysis.check_neighbours(project, reads_c=False)))
    ignored = {(each.rule_id, each.line) for each in analysis.suppressions()}
    levels = project.scope.settings(path).levels(path)
    return sum(
        levels.get(each.rule.id, each.severity) == "error"
        for each in findings
        if (each.rule.id, each.span.line) not in ignored
    )
