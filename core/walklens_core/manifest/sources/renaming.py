"""The changes to C that go with a program's new name."""

import os
from typing import NamedTuple

from walklens_core.manifest.catalog.program import is_package
from walklens_core.manifest.sources.c.calls import Lookup
from walklens_core.manifest.sources.c.file import CFile
from walklens_core.manifest.sources.package import package_source
from walklens_core.project.project import Project
from walklens_core.text.edits import Edit
from walklens_core.text.spans import Location
from walklens_core.text.wording import code, listed

_MOST_LISTED = 5


class RenamedLookups(NamedTuple):
    """A rename's edits in C. `warning` names any places that may still look for the old name."""

    edits: dict[str, list[Edit]]
    warning: str


def lookups_of(project: Project, catalog: str, name: str) -> list[Location]:
    """The strings by which any package of a catalog looks a program up."""
    calls = (file.calls for file in _files_naming(project, catalog, name))
    return [lookup.location for each in calls for lookup in each.lookups if lookup.name == name]


def renamed_lookups(project: Project, catalog: str, old: str, new: str) -> RenamedLookups:
    edits: dict[str, list[Edit]] = {}
    left: list[Location] = []
    for file in _files_naming(project, catalog, old):
        # An editor that saved a file in another encoding as UTF-8 would spoil the rest of it.
        may_edit = file.is_utf8 and not project.scope.why_protected(file.path)
        strings = file.text.strings_equal_to(old)
        lookups = [each for each in file.calls.lookups if may_edit and each.name == old]
        its_edits = [edit for lookup in lookups for edit in _edits(lookup, new)]
        if its_edits:
            edits[file.path] = its_edits
        left += _not_edited(strings, its_edits)
    if not left:
        return RenamedLookups(edits, "")
    places = [f"{os.path.relpath(path, catalog)}:{span.line + 1}" for path, span in left]
    where = listed([code(place, 200) for place in dict.fromkeys(places)], limit=_MOST_LISTED)
    warning = (
        f'The rename did not change the string "{old}" at {where}. '
        "If it names this program, change it and any length that goes with it."
    )
    return RenamedLookups(edits, warning)


def _files_naming(project: Project, catalog: str, name: str) -> list[CFile]:
    """Of packages that look programs up, with or without a manifest."""
    found: dict[str, CFile] = {}
    for child, is_folder in sorted(project.names(catalog).items()):
        folder = os.path.join(catalog, child)
        if not is_folder or not is_package(project, folder):
            continue
        source = package_source(project, folder)
        # A computed name may come from a macro in any header.
        files = source.files.values() if source.has_computed_lookup else source.own_files
        if source.lookups or source.has_computed_lookup:
            found |= {file.path: file for file in files if f'"{name}"' in file.text.written}
    return list(found.values())


def _edits(lookup: Lookup, new: str) -> list[Edit]:
    """The string and its length together, or neither."""
    string = Edit(lookup.location.span, new)
    length_code, place = lookup.length_code, lookup.length_location
    if place is None:
        return [string]
    if lookup.length is not None:
        suffix = length_code[len(length_code.rstrip("uUlL")) :]
        return [string, Edit(place.span, f"{len(new)}{suffix}")]
    quoted = f'"{lookup.name}"'
    if quoted in length_code and length_code.isprintable():  # As in `sizeof "cam" - 1`.
        return [string, Edit(place.span, length_code.replace(quoted, f'"{new}"'))]
    return [string] if len(new) == len(lookup.name) else []


def _not_edited(strings: list[Location], edits: list[Edit]) -> list[Location]:
    edited = {(span.line, column) for span, _ in edits for column in range(span.start, span.end)}
    return [each for each in strings if (each.span.line, each.span.start) not in edited]
