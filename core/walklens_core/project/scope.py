"""The one decision about a path: which file it is, whether it is ours, and if it may be written.

A search, a named file, standard input, the server, the catalog and every writer ask here.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from walklens_core.language import limits
from walklens_core.project.files import Files, Stamp, is_within, split
from walklens_core.project.settings.model import Settings

if TYPE_CHECKING:
    from walklens_core.project.settings.file import SettingsFile
    from walklens_core.project.settings.table import RuleIds

SETTINGS_NAMES = ("walklens.toml", "pyproject.toml")


class Decision(NamedTuple):
    """What a path is to us. `path` is the file's real one, by which everything else knows it."""

    path: str
    is_claimed: bool  # Its name or its place says that it is ours.
    is_excluded: bool


class _Folder(NamedTuple):
    """What governs the files in one folder."""

    stamps: tuple[Stamp | None, ...] = ()  # Of its own `SETTINGS_NAMES`.
    settings_file: SettingsFile | None = None
    settings: Settings = Settings()
    doubtful_file: SettingsFile | None = None  # Here or above, with excludes that may be wrong.


class Scope:
    def __init__(self, files: Files, rule_ids: RuleIds, is_claimed: Callable[[str], bool]) -> None:
        self.rule_ids = rule_ids
        self.editor_settings = Settings()
        self._files, self._is_claimed = files, is_claimed
        self._folders: dict[str, _Folder] = {}

    def decide(self, path: str) -> Decision:
        """`path` is absolute, and spelled as the user reached it: through links or not."""
        real = self._files.resolve(path)
        if real == path:
            return Decision(path, self._is_claimed(path), self.settings(path).is_excluded(path))
        place = next(filter(self._is_claimed, self._places(path, real)), None)
        if place is None:
            return Decision(real, False, self.excludes(path))
        return Decision(place, True, self.excludes(path) or self.settings(place).is_excluded(place))

    def excludes(self, path: str, is_folder: bool = False) -> bool:
        """A link's own path counts only if it leads to where the patterns cannot reach."""
        real = self._files.resolve(path)
        if self.settings(real).is_excluded(real, is_folder):
            return True
        spelled = os.path.normpath(path)
        return real != spelled and any(
            patterns.covers(spelled, is_folder)
            and not is_within(real, self._files.resolve(patterns.base))
            for patterns in self.settings(spelled).excludes
        )

    def why_protected(self, path: str) -> str | None:
        """Why nothing may be written to a file, or None. An unsaved buffer has no path."""
        if path and self.decide(path).is_excluded:
            return "`exclude` in the settings covers it"
        if file := self.doubtful_settings_file(path):
            return f"the excludes in {file.source.path} cannot be relied on"
        if path and self.editor_settings.has_doubtful_excludes:
            return "`exclude` in the editor's settings cannot be read"
        return None

    def doubtful_settings_file(self, path: str) -> SettingsFile | None:
        """A settings file that may have been meant to exclude `path`, but has a slip."""
        routes = (self._files.resolve(path), os.path.normpath(path)) if path else ()
        doubtful = (self._folder(split(route)[0]).doubtful_file for route in routes)
        return next(filter(None, doubtful), None)

    def faulty_settings_files(self, paths: Iterable[str]) -> list[SettingsFile]:
        """The settings files that bear on any of `paths`, and have findings."""
        folders = {split(path)[0] for path in paths if path}
        governing = (self._folder(self._files.resolve(folder)) for folder in folders)
        files = (file for each in governing for file in (each.settings_file, each.doubtful_file))
        return list({file.source.path: file for file in files if file and file.findings}.values())

    def settings_file(self, path: str) -> SettingsFile | None:
        """The nearest one at or above the folder of `path`."""
        return self._folder(split(path)[0]).settings_file if path else None

    def settings(self, path: str) -> Settings:
        if not path:
            return self.editor_settings
        folder = self._folder(split(path)[0])
        if folder.settings_file is None:
            return self.editor_settings
        return folder.settings.under(self.editor_settings)

    def survey(self, folder: str, names: Collection[str]) -> None:
        """Learn from a listing that a folder has no settings file, which saves the lookups."""
        self._folder(folder, names)

    def refresh(self, path: str) -> bool:
        """Look again at the settings files that govern `path`. True if one has changed."""
        for folder in _ancestors_not_in((), split(path)[0]):
            known = self._folders.get(folder)
            if known and known.stamps != self._stamps(folder, SETTINGS_NAMES):
                self.forget()
                return True
        return False

    def forget(self) -> None:
        self._folders.clear()

    def _places(self, path: str, real: str) -> list[str]:
        """Where a file may count as lying. A link's name counts if the real one says nothing."""
        folder, name = split(path)
        parent, folder_name = split(folder)
        return [
            real,
            os.path.join(self._files.resolve(folder), name),
            os.path.normpath(os.path.join(self._files.resolve(parent), folder_name, name)),
        ]

    def _folder(self, folder: str, names: Collection[str] = SETTINGS_NAMES) -> _Folder:
        if folder not in self._folders:
            for each in _ancestors_not_in(self._folders, folder):
                stamps = self._stamps(each, names if each == folder else SETTINGS_NAMES)
                above = self._folders.get(split(each)[0]) or _Folder()
                self._folders[each] = self._read_folder(each, stamps, above)
        return self._folders[folder]

    def _read_folder(
        self, folder: str, stamps: tuple[Stamp | None, ...], above: _Folder
    ) -> _Folder:
        file = self._own_settings_file(folder, stamps) if any(stamps) else None
        if file is None:
            return above if above.stamps == stamps else above._replace(stamps=stamps)
        settings = file.settings
        # A folder that is excluded as a whole cannot lift that with settings of its own.
        if above.settings.is_excluded(os.path.join(folder, "\x01any name")):
            settings = settings._replace(excludes=above.settings.excludes + settings.excludes)
        doubtful_file = file if settings.has_doubtful_excludes else above.doubtful_file
        return _Folder(stamps, file, settings, doubtful_file)

    def _own_settings_file(
        self, folder: str, stamps: tuple[Stamp | None, ...]
    ) -> SettingsFile | None:
        name = next(name for name, stamp in zip(SETTINGS_NAMES, stamps, strict=True) if stamp)
        path = os.path.join(folder, name)
        try:
            data = self._files.read(path, limits.SETTINGS_BYTES + 1)
        except OSError as error:
            from walklens_core.project.settings.file import unreadable_settings

            return unreadable_settings(path, error)
        # Most of these are not about us, and cost no parse.
        if name == "pyproject.toml" and b"walklens" not in data.replace(b"\0", b""):
            return None
        from walklens_core.project.settings.file import read_settings

        return read_settings(data, path, self.rule_ids)

    def _stamps(self, folder: str, names: Collection[str]) -> tuple[Stamp | None, ...]:
        return tuple([self._stamp(folder, n) if n in names else None for n in SETTINGS_NAMES])

    def _stamp(self, folder: str, name: str) -> Stamp | None:
        path = os.path.join(folder, name)
        stamp = self._files.stamp(path)
        if stamp is None and self._files.is_link(path):
            return Stamp(False, 0, "a link to nothing")  # Settings that cannot be read.
        return stamp


def _ancestors_not_in(known: Collection[str], folder: str) -> list[str]:
    """`folder` and its ancestors up to the first that is `known`, outermost first."""
    chain: list[str] = []
    while folder not in known and folder not in chain[-1:]:
        chain.append(folder)
        folder = split(folder)[0]
    return chain[::-1]
