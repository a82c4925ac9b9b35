"""A catalog as a graph of feeds, reads and colocation."""

import os

from walklens_core.manifest.catalog.index import Catalog, Catalogs
from walklens_core.manifest.catalog.links import check_mention
from walklens_core.manifest.catalog.program import Mention, Program
from walklens_core.manifest.model.derived import HEAP_PAGES
from walklens_core.pictures.model import Edge, Graph, Node
from walklens_core.project.project import Project
from walklens_core.text.wording import counted

_VERBS = {"feeds": "feeds", "reads": "reads", "colocate_with": "runs with"}


def catalog_graph(project: Project, folder: str) -> Graph | None:
    """None unless some child of `folder` holds a manifest."""
    catalog = project.index(Catalogs).at(folder).complete()
    roster = catalog.roster
    catalog.revalidate(list(roster.programs.values()))
    programs = [roster.holders(name)[0] for name in sorted(roster.named)]
    if not programs:
        return None
    edges = [_edge(catalog, each, mention) for each in programs for mention in each.mentions]
    missing = sorted({edge.sink for edge in edges} - {each.name for each in programs})
    nodes = [*map(_node, programs), *(Node(name, "not found", missing=True) for name in missing)]
    variants, load = sum(each.is_variant for each in programs), roster.load
    facts = (
        ("programs", f"{len(programs) - variants:,}, with {counted(variants, 'variant')}"),
        ("links", f"{len(edges):,}, {sum(bool(edge.fault) for edge in edges):,} broken"),
        ("autostart", f"{load.programs:,}, taking {load.pages:,} of {HEAP_PAGES:,} view pages"),
    )
    return Graph(f"Catalog {os.path.basename(folder)}", facts, tuple(nodes), tuple(edges))


def _node(program: Program) -> Node:
    notes = list(program.values["backends"] or ())
    if program.is_variant:
        notes.append(f"variant of {os.path.basename(program.folder.path)}")
    if program.values["inbox_type"]:
        notes.append(f"takes {program.values['inbox_type']}")
    return Node(program.name, ", ".join(notes), target=program.manifest.location("name", 0, 0))


def _edge(catalog: Catalog, program: Program, mention: Mention) -> Edge:
    finding = next(check_mention(catalog, program, mention), None)
    fault = finding.message.replace("`", "").partition(";")[0] if finding else ""
    target = program.manifest.location(mention.key, mention.item)
    return Edge(program.name, _VERBS[mention.key], mention.name, mention.type, fault, target)
