"""Telling mesh's manifests from the `program.toml` of some other tool."""

import os

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.program import PACKAGE_FILE, folder_of
from walklens_core.manifest.model.manifest import HasManifest
from walklens_core.project.project import Project


def is_foreign(analysis: HasManifest, project: Project) -> bool:
    """A variant goes by its program. Beside mesh's package file, whatever is there is mesh's."""
    folder = folder_of(analysis.source.path)
    if folder is None:
        return analysis.looks_foreign
    path = folder + os.sep + MANIFEST_NAME
    program = analysis if path == analysis.source.path else project.analysis(path)
    looks_foreign = isinstance(program, HasManifest) and program.looks_foreign
    return looks_foreign and not project.is_file(os.path.join(folder, PACKAGE_FILE))
