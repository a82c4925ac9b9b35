"""Loading a manifest the way meshd is pointed at one: by its folder or by its file."""

import errno
import os

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.analysis import analysed
from walklens_core.manifest.catalog.images import image_name
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding


class RefusedManifestError(Exception):
    """mesh's parser would refuse the file, for the reasons in `findings`."""

    def __init__(self, path: str, findings: list[Finding]) -> None:
        super().__init__(f"{path}:{findings[0].span.line + 1}: {findings[0].message}")
        self.findings = findings


def load_manifest(project: Project, path: str) -> Manifest:
    """Raises OSError if the file cannot be read, and `RefusedManifestError` if it is refused."""
    stamp = project.files.stamp(path)
    if stamp and stamp.is_folder:
        path = os.path.join(path, MANIFEST_NAME)
    source = project.source(path)
    if source is None:
        project.files.read(path, 0)  # Says why, if the file cannot be opened.
        raise OSError(errno.EINVAL, "Not UTF-8, or too large", path)
    analysis = analysed(source)
    if not analysis.manifest.is_accepted:
        raise RefusedManifestError(path, analysis.findings)
    return analysis.manifest


def image_path(manifest: Manifest) -> str:
    """Where the GPU image belongs: beside the manifest, named after the program."""
    name = image_name(manifest.values["name"] or "", "cuda")
    return os.path.join(os.path.dirname(manifest.path), name)
