"""Which manifest of the old side each one of the new side replaces."""

import os
from collections import Counter
from typing import NamedTuple

from walklens_core.language.comparison import NotComparableError
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.analysis import ManifestAnalysis
from walklens_core.manifest.catalog.index import Catalogs
from walklens_core.manifest.catalog.program import folder_of, is_foreign
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_core.project.files import is_within
from walklens_core.project.project import Project


class ManifestPair(NamedTuple):
    """Two versions of a manifest, by their path below the roots. A side that lacks it has None."""

    name: str
    old: str | None
    new: str | None


def pairs_of(project: Project, old: str, new: str) -> list[ManifestPair]:
    """Nothing if the sides are not manifests. Raises NotComparableError."""
    if project.is_file(old) or project.is_file(new):
        old_file, new_file = _one_manifest(project, old), _one_manifest(project, new)
        if old_file and new_file:
            return [ManifestPair(os.path.basename(new_file), old_file, new_file)]
        if any(path.endswith(".toml") for path in (old, new)):
            raise NotComparableError("only one of them is a manifest")
        return []
    olds = _manifests_below(project, old)
    news = _manifests_below(project, new) if olds else {}
    if not news:
        return []
    replaced = {name: name for name in news if name in olds}
    # A built catalog keeps variants elsewhere than a source tree, and may call a folder anything.
    old_leftovers = _by_program_name(project, {n: p for n, p in olds.items() if n not in news})
    new_leftovers = _by_program_name(project, {n: p for n, p in news.items() if n not in olds})
    for program, name in new_leftovers.items():
        if program in old_leftovers:
            replaced[name] = old_leftovers[program]
    pairs = [
        ManifestPair(name, olds.get(replaced.get(name, "")), path) for name, path in news.items()
    ]
    pairs += [ManifestPair(name, olds[name], None) for name in olds.keys() - replaced.values()]
    return sorted(pairs, key=lambda pair: pair.name)


def _one_manifest(project: Project, path: str) -> str | None:
    """Any `.toml` file, or the manifest of a program's folder."""
    if project.is_file(path):
        return path if path.endswith(".toml") else None
    inside = os.path.join(path, MANIFEST_NAME)
    return inside if project.is_file(inside) else None


def _manifests_below(project: Project, root: str) -> dict[str, str]:
    """The real path of each, by its path below `root`."""

    def pick(folder: str, names: list[str]) -> list[str]:
        paths = {name: os.path.join(folder, name) for name in names if name.endswith(".toml")}
        return [
            name for name, path in paths.items() if folder_of(path) and project.is_claimed(path)
        ]

    try:
        found = {
            each.path: each.route
            for listing in discover(project, root, pick)
            for each in listing.found
        }
    except TooManyFilesError as error:
        raise NotComparableError(str(error)) from error
    # A catalog has every program, even one that git ignores.
    catalogs = filter(None, map(project.index(Catalogs).around, list(found)))
    for catalog in set(catalogs):
        if is_within(catalog.path, root):
            found = {path: path for path in catalog.complete().roster.programs} | found
    return {
        os.path.relpath(route, root).replace(os.sep, "/"): path
        for path, route in found.items()
        if not _is_foreign(project, path)
    }


def _is_foreign(project: Project, path: str) -> bool:
    analysis = project.analysis(path)
    return isinstance(analysis, ManifestAnalysis) and is_foreign(analysis, project)


def _by_program_name(project: Project, paths: dict[str, str]) -> dict[str, str]:
    """Only where one manifest alone has the name."""
    programs = {
        name: program
        for name, path in paths.items()
        if isinstance(analysis := project.analysis(path), ManifestAnalysis)
        and (program := analysis.manifest.values["name"])
    }
    counts = Counter(programs.values())
    return {program: name for name, program in programs.items() if counts[program] == 1}
