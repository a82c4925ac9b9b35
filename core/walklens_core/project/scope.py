"""Which files and folders a scan leaves out."""

import os

from walklens_core.project.files import Files


class Scope:
    def __init__(self, files: Files) -> None:
        self._files = files

    def skips(self, path: str, is_folder: bool) -> bool:
        """Whether a scan that has reached the parent of `path` should leave it out."""
        return is_folder and os.path.basename(path) in ("node_modules", ".git", ".venv")

    def changed(self, path: str) -> bool:
        return False
