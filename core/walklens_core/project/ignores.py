"""What git would ignore, for pruning a search. In doubt, a file is kept."""

from __future__ import annotations

import os
from bisect import bisect_left
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from walklens_core.language import limits
from walklens_core.project.files import Files, split
from walklens_core.project.git_index import tracked_paths
from walklens_core.project.patterns import Patterns, is_read_as_git_does

IGNORE_FILE = ".gitignore"


class Repository:
    def __init__(self, files: Files, folder: str) -> None:
        self._files, self._folder = files, folder

    @cached_property
    def _tracked(self) -> list[str]:
        return sorted(tracked_paths(self._files, self._folder))

    def tracks(self, path: str, is_folder: bool) -> bool:
        """Whether git tracks this file, or anything in this folder, such as a submodule."""
        relative = _relative(path, self._folder).replace(os.sep, "/")
        if self._first_from(relative) == relative:
            return True
        return is_folder and self._first_from(relative + "/").startswith(relative + "/")

    def _first_from(self, name: str) -> str:
        place = bisect_left(self._tracked, name)
        return self._tracked[place] if place < len(self._tracked) else ""


class Ignores(NamedTuple):
    """The ignore files that bear on the entries of one folder."""

    nearest_first: tuple[Patterns, ...] = ()
    repository: Repository | None = None
    is_inside_ignored: bool = False

    def entering(self, files: Files, folder: str, has_git: bool, has_file: bool) -> Ignores:
        """Those for the entries of `folder`, given those of its parent."""
        ignores = self
        if has_git:
            ignores = Ignores(repository=Repository(files, folder))
        elif self._match(folder, is_folder=True):
            ignores = self._replace(is_inside_ignored=True)
        if has_file:
            own = Patterns(folder, _patterns_in(files, os.path.join(folder, IGNORE_FILE)))
            ignores = ignores._replace(nearest_first=(own, *ignores.nearest_first))
        return ignores

    def hide(self, path: str, is_folder: bool) -> bool:
        if not self._match(path, is_folder):
            return False
        return not (self.repository and self.repository.tracks(path, is_folder))

    def _match(self, path: str, is_folder: bool) -> bool:
        if self.is_inside_ignored:
            return True
        for patterns in self.nearest_first:
            # git matches bytes, so a `?` does not stand for an `é`.
            relative = os.fsencode(_relative(path, patterns.base)).decode("latin-1")
            if (verdict := patterns.verdict(relative, is_folder)) is not None:
                return verdict
        return False


def ignores_above(files: Files, folder: str) -> Ignores:
    """Those that bear on `folder` itself, from the top of its repository down."""
    ancestors: list[str] = []
    while not files.stamp(os.path.join(folder, ".git")) and split(folder)[0] != folder:
        folder = split(folder)[0]
        ancestors.append(folder)
    ignores = Ignores()
    for each in reversed(ancestors):
        has_git, has_file = (files.stamp(os.path.join(each, n)) for n in (".git", IGNORE_FILE))
        ignores = ignores.entering(files, each, bool(has_git), bool(has_file))
    return ignores


def _patterns_in(files: Files, path: str) -> Iterator[str]:
    try:
        data = files.read(path, limits.SETTINGS_BYTES + 1)
    except OSError:
        return
    if files.resolve(path) != path:
        return  # git does not follow a link to an ignore file.
    if len(data) > limits.SETTINGS_BYTES:
        data = b"!*"
    for ended in data.removeprefix(BOM_UTF8).decode("latin-1").split("\n"):
        line = ended.removesuffix("\r")
        if is_read_as_git_does(line):
            yield line
        elif line.startswith("!") and line.strip() != "!":
            yield "!*"  # It may take anything back.


def _relative(path: str, folder: str) -> str:
    return path[len(folder) :].lstrip(os.sep)
