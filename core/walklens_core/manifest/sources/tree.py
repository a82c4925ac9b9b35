"""Finding the C files of a package in a mesh source tree, without ever leaving that tree."""

import os
from collections.abc import Iterator

from walklens_core.project.files import Stamp, is_within
from walklens_core.project.project import Project

MOST_FILES = 1_000  # Of one package, with all that it includes.
_MOST_FOLDERS = 1_000
_OWN_FOLDERS = ("include", "src")


def tree_root(package: str) -> str:
    """The folder that holds `programs/` and `packages/`, or else just the one with the programs."""
    catalog = os.path.dirname(package)
    return os.path.dirname(catalog) if os.path.basename(catalog) == "programs" else catalog


class SourceTree:
    """Every path that it gives is real, and lies in both the tree and the workspace.

    `stamps` has all that it looked at: while those stay the same, so do its answers.
    """

    def __init__(self, project: Project, package: str) -> None:
        self._project = project
        self._package = package = project.files.resolve(package)
        self._root = tree_root(package)
        # A manifest that was opened from elsewhere has no workspace to keep to.
        self._keeps_to_workspace = project.contains(package)
        self.stamps: dict[str, Stamp | None] = {}
        self._listings: dict[str, dict[str, bool]] = {}
        self._shared: dict[tuple[str, ...], dict[str, list[str]]] = {}

    def own_files(self) -> Iterator[str]:
        """The `.c` and `.h` files under `src/` and `include/`, in name order."""
        present = self._names(self._package)
        unread = [os.path.join(self._package, name) for name in _OWN_FOLDERS if name in present]
        seen: set[str] = set()
        while unread and len(seen) < _MOST_FOLDERS:
            folder = self._inside(unread.pop())
            if folder is None or folder in seen:
                continue
            seen.add(folder)
            for name, is_folder in sorted(self._names(folder).items()):
                path = os.path.join(folder, name)
                if is_folder and name != "tests":
                    unread.append(path)
                elif name.endswith((".c", ".h")) and (file := self._file(path)):
                    yield file

    def included(self, written: str, including_file: str) -> str | None:
        """The file that a quoted `#include` names: beside its file, in `include/`, or shared."""
        parts = tuple(os.path.normpath(written).split(os.sep))
        for folder in os.path.dirname(including_file), os.path.join(self._package, "include"):
            may_be_here = parts[0] == os.pardir or parts[0] in self._names(folder)
            if may_be_here and (file := self._file(os.path.join(folder, *parts))):
                return file
        for path in self._shared_names(parts[:-1]).get(parts[-1], ()):
            if file := self._file(path):
                return file
        return None

    def _shared_names(self, below: tuple[str, ...]) -> dict[str, list[str]]:
        """Each name in a folder below any `packages/*/include`, with the paths that have it.

        Listing folders once is far cheaper than trying each include in hundreds of packages.
        """
        if () not in self._shared:
            packages = os.path.join(self._root, "packages")
            names = sorted(name for name, is_folder in self._names(packages).items() if is_folder)
            self._shared[()] = self._merged([os.path.join(packages, n, "include") for n in names])
        merged = self._shared[()]
        for depth, name in enumerate(below, start=1):
            if name not in merged:
                return {}
            if below[:depth] not in self._shared:
                self._shared[below[:depth]] = self._merged(merged[name])
            merged = self._shared[below[:depth]]
        return merged

    def _merged(self, folders: list[str]) -> dict[str, list[str]]:
        merged: dict[str, list[str]] = {}
        for folder in folders:
            for name in self._names(folder):
                merged.setdefault(name, []).append(os.path.join(folder, name))
        return merged

    def _names(self, folder: str) -> dict[str, bool]:
        if folder not in self._listings:
            real = self._inside(folder)
            self._listings[folder] = self._project.names(real) if real else {}
        return self._listings[folder]

    def _file(self, path: str) -> str | None:
        real = self._inside(os.path.normpath(path))
        stamp = self.stamp(real) if real else None
        return real if stamp and not stamp.is_folder else None

    def _inside(self, path: str) -> str | None:
        """The real path of a file or folder that exists and may be read."""
        stamp = self.stamp(path) if self._may_read(path) else None
        if stamp is None:
            return None
        # Every package asks after the same hundreds of folders.
        project = self._project
        real = (
            project.cache.load(path, _real_path) if stamp.is_folder else _real_path(project, path)
        )
        return real if self._may_read(real) else None

    def _may_read(self, path: str) -> bool:
        is_in_workspace = not self._keeps_to_workspace or self._project.contains(path)
        return is_in_workspace and is_within(path, self._root)

    def stamp(self, path: str) -> Stamp | None:
        if path not in self.stamps:
            self.stamps[path] = self._project.files.stamp(path)
        return self.stamps[path]


def _real_path(project: Project, path: str) -> str:
    return project.files.resolve(path)
