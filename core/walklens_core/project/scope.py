"""What a folder's surroundings say: which settings apply, and what a scan leaves out."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from walklens_core.language import limits
from walklens_core.project.files import Files, Stamp, split
from walklens_core.project.settings.model import Patterns, Settings

if TYPE_CHECKING:
    from walklens_core.project.settings.file import SettingsFile
    from walklens_core.project.settings.table import RuleIds

SETTINGS_NAMES = ("walklens.toml", "pyproject.toml")
SCOPE_NAMES = (*SETTINGS_NAMES, ".gitignore")
SKIPPED_NAMES = frozenset(
    {".git", ".hg", ".jj", ".svn", "node_modules", "vendor", "site-packages", "__pycache__"}
    | {".venv", "venv", ".tox", ".nox", ".direnv"}
)
# A virtual environment, a conda environment, and a build cache such as Cargo's `target`.
_MARKERS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})


class _Folder(NamedTuple):
    stamps: tuple[Stamp | None, ...]  # Of its own `SCOPE_NAMES`.
    settings_file: SettingsFile | None


class Scope:
    def __init__(self, files: Files, rule_ids: RuleIds) -> None:
        self.rule_ids = rule_ids
        self.editor_settings = Settings()
        self._files = files
        self._folders: dict[str, _Folder] = {}
        self._is_marked: dict[str, bool] = {}
        self._ignores: dict[str, tuple[Patterns, ...]] = {}

    def settings_file(self, path: str) -> SettingsFile | None:
        """The nearest one at or above the folder of `path`."""
        return self._folder(split(path)[0]).settings_file if path else None

    def settings(self, path: str) -> Settings:
        found = self.settings_file(path)
        return found.settings.under(self.editor_settings) if found else self.editor_settings

    def skips(self, path: str, is_folder: bool) -> bool:
        """Whether a scan that has reached the parent of `path` should leave it out."""
        if self.skips_by_name(path, is_folder):
            return True
        if is_folder and path not in self._is_marked:
            markers = (self._files.stamp(os.path.join(path, name)) for name in _MARKERS)
            self._is_marked[path] = any(markers)
        return is_folder and self._is_marked[path]

    def skips_by_name(self, path: str, is_folder: bool) -> bool:
        """The part of `skips` that needs no look inside."""
        if is_folder:
            parent, name = split(path)
            if name in SKIPPED_NAMES or _is_ignored(self._ignores_in(parent), path):
                return True
        settings = self.settings(path)
        return bool(settings.excludes) and settings.is_excluded(path, is_folder)

    def survey(self, folder: str, names: Collection[str]) -> bool:
        """Learn from a listing what would take six lookups. True if it marks a folder to skip."""
        self._folder(folder, names)
        self._is_marked[folder] = not _MARKERS.isdisjoint(names)
        return self._is_marked[folder]

    def refresh(self, path: str) -> bool:
        """Look again at what governs `path`. True if it has changed."""
        for folder in _not_in((), split(path)[0]):
            known = self._folders.get(folder)
            if known and known.stamps != self._stamps(folder, SCOPE_NAMES):
                self._folders.clear()
                self._ignores.clear()
                return True
        return False

    def _folder(self, folder: str, names: Collection[str] = SCOPE_NAMES) -> _Folder:
        if folder not in self._folders:
            for each in _not_in(self._folders, folder):
                stamps = own, shared, _ = self._stamps(
                    each, names if each == folder else SCOPE_NAMES
                )
                found = self._read_settings(each, bool(own)) if own or shared else None
                above = self._folders.get(split(each)[0])
                self._folders[each] = _Folder(
                    stamps, found or (above.settings_file if above else None)
                )
        return self._folders[folder]

    def _ignores_in(self, folder: str) -> tuple[Patterns, ...]:
        """The `.gitignore` files that bear on a folder's children, nearest first."""
        for each in _not_in(self._ignores, folder):
            ignores = self._ignores.get(split(each)[0], ())
            # Whoever is inside an ignored folder came on purpose; and a repository starts afresh.
            if ignores and (
                _is_ignored(ignores, each) or self._files.stamp(os.path.join(each, ".git"))
            ):
                ignores = ()
            if self._folder(each).stamps[-1]:
                lines = self._read(each, ".gitignore").decode("utf-8-sig", "replace").splitlines()
                ignores = (Patterns(each, filter(Patterns.is_valid, lines)), *ignores)
            self._ignores[each] = ignores
        return self._ignores[folder]

    def _stamps(self, folder: str, names: Collection[str]) -> tuple[Stamp | None, ...]:
        stamp = self._files.stamp
        return tuple([stamp(os.path.join(folder, n)) if n in names else None for n in SCOPE_NAMES])

    def _read_settings(self, folder: str, is_own: bool) -> SettingsFile | None:
        name = SETTINGS_NAMES[not is_own]
        data = self._read(folder, name)
        if not is_own and b"tool.walklens" not in data:
            return None
        from walklens_core.project.settings.file import read_settings

        return read_settings(data, os.path.join(folder, name), self.rule_ids)

    def _read(self, folder: str, name: str) -> bytes:
        try:
            return self._files.read(os.path.join(folder, name), limits.SETTINGS_BYTES + 1)
        except OSError:
            return b""


def _not_in(known: Collection[str], folder: str) -> list[str]:
    """`folder` and its ancestors up to the first that is `known`, outermost first."""
    chain: list[str] = []
    while folder not in known and folder not in chain[-1:]:
        chain.append(folder)
        folder = split(folder)[0]
    return chain[::-1]


def _is_ignored(ignores: tuple[Patterns, ...], folder: str) -> bool:
    for patterns in ignores:
        if (verdict := patterns.verdict(folder, True)) is not None:
            return verdict
    return False
