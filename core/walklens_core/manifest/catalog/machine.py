"""What stops meshd from loading a catalog's programs together."""

import os
from collections.abc import Iterator
from heapq import nsmallest

from walklens_core.manifest.catalog.images import image_name, image_paths
from walklens_core.manifest.catalog.index import Catalog
from walklens_core.manifest.catalog.program import Program
from walklens_core.manifest.catalog.roster import FEW, MOST_COUNTED, MOST_PROGRAMS, Groups, few
from walklens_core.manifest.model.derived import HEAP_PAGES, pages
from walklens_core.manifest.rules import catalog_rules as rules
from walklens_core.text.findings import Finding
from walklens_core.text.wording import code, listed, one_of


def check_namesakes(catalog: Catalog, program: Program) -> Iterator[Finding]:
    roster, name, is_source = catalog.roster, program.name, program.folder.is_source
    if not (program.is_at_home if is_source else program.autostarts):
        return
    group = roster.at_home if is_source else roster.starting
    catalog.revalidate([each for each in few(group, name) if each.path != program.path])
    rivals = [each for each in few(group, name) if _clash(program, each)]
    if rivals:
        where = code(os.path.relpath(rivals[0].path, catalog.path))
        effect = "one overwrites the other in the catalog"
        if not is_source:
            effect = "both autostart, and only one can be loaded"
        related = tuple(each.related("name", "the same name") for each in rivals)
        message = f"{where} is also called `{name}`; {effect}"
        yield Finding(rules.DUPLICATE_NAME, program.manifest.span("name", 0, 0), message, related)


def _clash(program: Program, other: Program) -> bool:
    if other.values["name"] is None or program.path == other.path:
        return False
    if program.folder.is_source:
        return other.folder.is_source and (program.is_variant or other.is_variant)
    is_loaded = (each.folder.may_be_built and not each.is_variant for each in (program, other))
    return all(is_loaded)


def check_images(catalog: Catalog, program: Program) -> Iterator[Finding]:
    backends, folder, name = program.values["backends"], program.folder, program.name
    if not backends or program.is_variant or not folder.may_be_built:
        return
    if not any(any(image_paths(catalog.project, folder.path, name, each)) for each in backends):
        wanted = one_of(image_name(name, each) for each in backends)
        span = program.manifest.span(
            "backends" if "backends" in program.manifest.key_lines else "name"
        )
        message = f"this built catalog has no image for the program; its folder needs {wanted}"
        yield Finding(rules.IMAGE_MISSING, span, message)


def check_load(catalog: Catalog, program: Program) -> Iterator[Finding]:
    roster, manifest = catalog.roster, program.manifest
    if not any(roster.load.excesses):
        return
    # A program that has stopped starting on disk must not be held against this one.
    if roster.load.is_spelled_out:
        catalog.revalidate(_others(roster.starting, program, MOST_COUNTED))
    load = roster.load
    too_many, too_large, too_many_locksteps = load.excesses
    if too_many:
        count = load.programs if load.is_spelled_out else f"more than {MOST_COUNTED}"
        message = f"{count} programs autostart, but meshd holds {MOST_PROGRAMS}"
        yield Finding(rules.TOO_MANY_PROGRAMS, manifest.span("autostart"), message)
    if too_large and (own := pages(program.values["view_bytes"])):
        total = f"{load.pages:,}" if load.is_spelled_out else "too many"
        message = (
            f"the programs that autostart need {total} view pages, {own:,} of them for this "
            f"one, but the heap has {HEAP_PAGES:,}"
        )
        others = [] if too_many else _others(roster.starting, program, MOST_PROGRAMS)
        sizes = sorted(others, key=lambda each: (-(each.values["view_bytes"] or 0), each.path))
        related = tuple(
            each.related("view_bytes", f"takes {pages(each.values['view_bytes']):,} of them")
            for each in sizes[:5]
        )
        yield Finding(rules.VIEW_HEAP_FULL, manifest.span("view_bytes"), message, related)
    if too_many_locksteps and program.values["peer"] == "lockstep":
        others = _others(roster.locksteps, program, FEW)
        names = listed([f"`{each.name}`" for each in others], limit=4)
        message = f"a machine runs one lockstep program, but this one autostarts with {names}"
        related = tuple(each.related("peer", "also in lockstep") for each in others)
        yield Finding(rules.LOCKSTEP_MULTIPLE, manifest.span("peer"), message, related)


def _others(by_name: Groups[str], program: Program, most: int) -> list[Program]:
    return [few(by_name, name)[0] for name in nsmallest(most, by_name.keys() - {program.name})]
