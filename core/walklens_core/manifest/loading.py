"""Loading a manifest the way meshd is pointed at one: by its folder or by its file."""

import os

from walklens_core import limits
from walklens_core.analysis import analyse_bytes
from walklens_core.claims import MANIFEST_NAME, read_manifest
from walklens_core.manifest.catalog.images import image_name
from walklens_core.manifest.model import HasManifest, Manifest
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
    analysis = project.buffers.get(path) or analyse_bytes(
        project.files.read(path, limits.FILE_BYTES + 1), path, read_manifest
    )
    if isinstance(analysis, HasManifest) and analysis.manifest.is_accepted:
        return analysis.manifest
    assert analysis is not None
    raise RefusedManifestError(path, analysis.findings)


def image_path(manifest: Manifest) -> str:
    """Where the GPU image belongs: beside the manifest, named after the program."""
    return os.path.join(os.path.dirname(manifest.path), image_name(manifest.values["name"], "cuda"))
