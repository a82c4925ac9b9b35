"""A catalog as a graph of feeds, reads and colocation, with the errors of each program."""

import os
from collections.abc import Iterator

from walklens_core.manifest.catalog.index import Catalog, Catalogs
from walklens_core.manifest.catalog.links import check_mention
from walklens_core.manifest.catalog.program import Mention, Program, stem_of
from walklens_core.manifest.model.derived import HEAP_PAGES
from walklens_core.manifest.model.manifest import HasManifest
from walklens_core.pictures.model import Edge, Graph, Node
from walklens_core.project.project import Project
from walklens_core.text.spans import FILE_START, Location
from walklens_core.text.wording import counted

_VERBS = {"feeds": "feeds", "reads": "reads", "colocate_with": "runs with"}


def catalog_graph(project: Project, folder: str) -> Graph | None:
    """The graph of the catalog in `folder`, or None if no child of it holds a manifest."""
    catalog = project.index(Catalogs).at(folder).complete()
    roster = catalog.roster
    catalog.revalidate(list(roster.programs.values()))
    programs = [roster.holders(name)[0] for name in sorted(roster.named)]
    catalog.uncounted.update(catalog.error_counts)
    errors = error_counts(catalog)
    if not errors:
        return None
    edges = [_edge(catalog, each, mention) for each in programs for mention in each.mentions]
    nodes = [
        _node(each, sum(errors.get(path, 0) for path in roster.named.get(each.name, ())))
        for each in programs
    ]
    for path in sorted(errors.keys() - roster.programs.keys()):
        place, fault = Location(path, FILE_START), counted(errors[path], "error")
        if stem_of(path) not in roster.named:
            nodes.append(Node(stem_of(path), "cannot be read", target=place, fault=fault))
    missing = sorted({edge.sink for edge in edges} - {node.name for node in nodes})
    nodes += (Node(name, "not found", missing=True) for name in missing)
    faulty = sum(map(bool, errors.values()))
    variants, load = sum(each.is_variant for each in programs), roster.load
    facts = (
        ("programs", f"{len(programs) - variants:,}, with {counted(variants, 'variant')}"),
        ("links", f"{len(edges):,}, {sum(bool(edge.fault) for edge in edges):,} broken"),
        ("autostart", f"{load.programs:,}, taking {load.pages:,} of {HEAP_PAGES:,} view pages"),
    )
    verdict = (("errors", f"in {counted(faulty, 'program')}"),) if faulty else ()
    return Graph(f"Catalog {os.path.basename(folder)}", facts + verdict, tuple(nodes), tuple(edges))


def _node(program: Program, errors: int) -> Node:
    notes = list(program.values["backends"] or ())
    if program.is_variant:
        notes.append(f"variant of {os.path.basename(program.folder.path)}")
    if program.values["inbox_type"]:
        notes.append(f"takes {program.values['inbox_type']}")
    place, fault = (
        program.manifest.location("name", 0, 0),
        counted(errors, "error") if errors else "",
    )
    return Node(program.name, ", ".join(notes), target=place, fault=fault)


def _edge(catalog: Catalog, program: Program, mention: Mention) -> Edge:
    finding = next(check_mention(catalog, program, mention), None)
    fault = finding.message.replace("`", "").partition(";")[0] if finding else ""
    target = program.manifest.location(mention.key, mention.item)
    return Edge(program.name, _VERBS[mention.key], mention.name, mention.type, fault, target)


def error_counts(catalog: Catalog) -> dict[str, int]:
    """By path, with the files that are too damaged to be members. Only changes are counted anew."""
    for _ in count_errors(catalog):
        pass
    return catalog.error_counts


def count_errors(catalog: Catalog) -> Iterator[None]:
    """One file at each step. A count that is dropped halfway is taken up by the next."""
    for path in list(catalog.uncounted):
        catalog.uncounted.discard(path)
        count = _errors_in(catalog, path)
        if count or path in catalog.roster.programs:
            catalog.error_counts[path] = count
        else:
            catalog.error_counts.pop(path, None)
        yield None


def _errors_in(catalog: Catalog, path: str) -> int:
    """As `check` counts them, so ignore comments and settings apply."""
    project = catalog.project
    is_held = path in catalog.roster.programs or catalog.holds(path)
    analysis = project.analysis(path) if is_held else None
    if analysis is None:
        return 0
    findings = analysis.findings
    if isinstance(analysis, HasManifest):
        findings = analysis.all_findings(list(analysis.check_neighbours(project, reads_c=False)))
    if not findings:
        return 0
    ignored = {(each.rule_id, each.line) for each in analysis.suppressions()}
    levels = project.scope.settings(path).levels(path)
    return sum(
        levels.get(each.rule.id, each.severity) == "error"
        for each in findings
        if (each.rule.id, each.span.line) not in ignored
    )
