"""The one registry of languages: which of them reads a file, with what editor and rules.

A language is imported when its first file turns up, which keeps start-up short.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from walklens_core.language import rules as file_rules
from walklens_core.language.analysis import Analysis
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.project.files import split
from walklens_core.project.project import Project, Registry
from walklens_core.text.findings import Rule
from walklens_core.text.source import Source

if TYPE_CHECKING:
    from walklens_core.language.comparison import Comparison, Sides
    from walklens_core.language.editor import Editor
    from walklens_core.language.registration import Registration
    from walklens_core.manifest.analysis import ManifestAnalysis
    from walklens_core.pictures.model import View

# What our editor plugins call the languages. They matter only where the path does not decide.
MANIFEST_ID = "mesh-manifest"
FOLIO_ID = "folio"

# Gives the analysis to run on a text, or None if the text turns out not to be ours.
Reader = Callable[[Source], Analysis | None]


def reader_for_path(path: str, is_file: Callable[[str], bool]) -> Reader | None:
    """The reader that a path calls for when nobody has said what the file is."""
    if path.endswith(".dump"):  # The commonest by far.
        return read_if_page
    folder, name = split(path)
    if name == MANIFEST_NAME:
        return read_manifest
    if name.lower().endswith((".snap", ".snap.new")):
        return read_if_snapshot
    suffix = os.path.splitext(name)[1].lower()
    if suffix == ".toml":
        parent, folder_name = os.path.split(folder)
        is_variant = folder_name == "variants" and is_file(os.path.join(parent, MANIFEST_NAME))
        return read_manifest if is_variant else None
    return {".folio": read_page, ".dump": read_if_page}.get(suffix)


def reader_for_buffer(path: str, language_id: str, is_file: Callable[[str], bool]) -> Reader | None:
    """For a text open in an editor: by its path, else by its language id, else by its header."""
    if path.lower().endswith(".vue") or path.endswith("-l1.parse.dump"):
        return _read_component
    if path.endswith("-l2.facts.dump"):
        return _read_facts
    if reader := reader_for_path(path, is_file):
        return reader
    if language_id == MANIFEST_ID or (language_id == "toml" and not path):
        return read_manifest
    if language_id == FOLIO_ID:
        return read_page
    return None if path.lower().endswith(".toml") else read_if_page


def read_manifest(source: Source) -> Analysis:
    return _manifest().analysis(source)


def read_page(source: Source) -> Analysis | None:
    from walklens_core.folio.pages.choice import choose_page

    page = choose_page(source, known_pages(), must_be_page=True)
    if page and not page.header and page.findings and page.findings[0].severity == "error":
        from walklens_core.kernel.logs.pasted import explained_as_log

        page.findings[0] = explained_as_log(source, page.findings[0])
    return page


def read_if_page(source: Source) -> Analysis | None:
    from walklens_core.folio.pages.choice import choose_page

    return choose_page(source, known_pages(), must_be_page=False)


def _read_component(source: Source) -> Analysis:
    from walklens_core.folio.component.analysis import ComponentAnalysis

    return ComponentAnalysis(source)


def _read_facts(source: Source) -> Analysis:
    from walklens_core.folio.component.facts_editor import FactsAnalysis

    return FactsAnalysis(source)


def read_if_snapshot(source: Source) -> Analysis | None:
    from walklens_core.folio.snapshots.analysis import read_snapshot

    return read_snapshot(source, known_pages())


@cache
def _manifest() -> Registration[ManifestAnalysis]:
    from walklens_core.manifest.registration import MANIFEST

    return MANIFEST


def _kernel_page() -> Registration[Any]:
    from walklens_core.kernel.registration import KERNEL_PAGE

    return KERNEL_PAGE


@cache
def known_pages() -> dict[str, Callable[[], Registration[Any]]]:
    """Every page that we know, by header."""
    from walklens_core.folio.registration import VIZE_PAGES

    pages = {**VIZE_PAGES, "kernel-folio": _kernel_page}
    return {header: cache(load) for header, load in pages.items()}


def editor_for(analysis: Analysis, project: Project) -> Editor:
    if analysis.language == "manifest":
        registration: Registration[Any] = _manifest()
    elif analysis.header in known_pages():
        registration = known_pages()[analysis.header]()
    elif analysis.language == "component":
        from walklens_core.folio.component.registration import BY_KIND

        registration = BY_KIND[analysis.kind]
    elif analysis.kind == "snapshot":
        from walklens_core.folio.snapshots.editor import SNAPSHOT

        registration = SNAPSHOT
    elif analysis.language == "folio":
        from walklens_core.folio.pages.unknown import UNKNOWN_PAGE

        registration = UNKNOWN_PAGE
    else:
        from walklens_core.language.editor import Editor

        return Editor()
    return registration.editor(analysis, project)


@cache
def all_rules() -> tuple[Rule, ...]:
    """Every rule of every language, for `explain`, settings and the rule reference."""
    from walklens_core.folio.component import rules as component_rules
    from walklens_core.folio.pages.unknown import UNKNOWN_PAGE
    from walklens_core.project.settings import rules as settings_rules

    registrations: list[Registration[Any]] = [
        _manifest(),
        UNKNOWN_PAGE,
        *(load() for load in known_pages().values()),
    ]
    books = [book for registration in registrations for book in registration.rule_books]
    books += component_rules.BOOK, file_rules.BOOK, settings_rules.BOOK
    return tuple(rule for book in dict.fromkeys(books) for rule in book.rules)


def rule_ids() -> set[str]:
    return {rule.id for rule in all_rules()}


def folder_views(project: Project, folder: str) -> list[View]:
    """What a folder means as a whole: the views of a run, the graph of a catalog, or nothing."""
    from walklens_core.folio.component.run_views import run_views
    from walklens_core.manifest.catalog.picture import catalog_graph

    if views := run_views(project, folder):
        return views
    graph = catalog_graph(project, folder)
    return [graph] if graph else []


def comparisons(project: Project, sides: Sides) -> list[Comparison]:
    """Compare two files or folders, once for each kind of thing that they hold.

    A language's function gives None if neither side is of its kind. Raises NotComparableError.
    """
    from walklens_core.folio.builds.comparison import compare_runs
    from walklens_core.language.comparison import NotComparableError

    found = [compare_runs(project, sides)]
    if _may_hold_manifests(project, sides.old) or sides.new.endswith(".toml"):
        from walklens_core.manifest.upgrades.compare import compare_manifests

        found.append(compare_manifests(project, sides))
    if not any(found):
        from walklens_core.kernel.logs.comparison import compare_logs

        found = [compare_logs(project, sides)]
    if not any(found):
        raise NotComparableError(
            "they are not two runs, manifests or kernel logs, or trees of them"
        )
    return [each for each in found if each]


def _may_hold_manifests(project: Project, path: str) -> bool:
    """A quick look, which saves a comparison of runs from loading all that manifests need."""
    from walklens_core.project.discovery import discover

    def pick(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name.endswith(".toml")]

    if project.is_file(path):
        return path.endswith(".toml")
    return any(listing.found or listing.skipped for listing in discover(project, path, pick))


REGISTRY = Registry(editor_for, all_rules, reader_for_path)
