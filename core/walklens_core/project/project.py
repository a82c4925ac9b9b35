"""Everything that outlives one analysis: open buffers, analysed files and indexes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from walklens_core.language.analysis import Analysis
from walklens_core.language.steps import Mapper, map_here
from walklens_core.project.cache import FileCache, content
from walklens_core.project.files import Files, Names, Stamp, is_within
from walklens_core.project.scope import Scope
from walklens_core.text.findings import Rule
from walklens_core.text.source import Source

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor

# An analysis takes several times the room of the text that it was made from.
_ANALYSIS_WEIGHT = 4


class Registry(NamedTuple):
    """What the layers below the languages may ask about them. `claims` has the answers."""

    editor_for: Callable[[Analysis, Project], Editor]
    all_rules: Callable[[], Iterable[Rule]]
    reader_for_path: Callable[[str, Callable[[str], bool]], object]


class Index:
    """What a language remembers about many files. Each project has one of each subclass."""

    outlives_reset = False  # For what cannot be made again from the files.

    def __init__(self, project: Project) -> None:
        self.project = project

    def changed(self, path: str) -> Iterable[str]:
        """Take in that a file or folder was opened, saved, closed, created or deleted.

        Returns the other files whose findings may depend on it, before or after the change.
        """
        return ()


IndexT = TypeVar("IndexT", bound=Index)


class Project:
    """The files around an analysis. Build one with `walklens_core.analysis.open_project`.

    `roots` are the workspace folders; a lone file has none. `buffers` holds the analysis of each
    open file by path, and wins over the disk.
    """

    def __init__(
        self,
        files: Files,
        roots: Iterable[str],
        registry: Registry,
        load: Callable[[Project, str], Analysis | None],
    ) -> None:
        self.files = files
        self.roots = tuple(roots)
        # Whether many paths still have these stamps, if the host can tell without looking.
        self.vouches_for: Callable[[Mapping[str, Stamp | None]], bool] = lambda stamps: False
        self.current_folder = ""  # A command's: paths are shown, and sources sought, from here.
        self.map: Mapper = map_here  # A command shares long work among processes instead.
        self.buffers: dict[str, Analysis] = {}
        self.scope = Scope(files, self._rule_ids, self.is_claimed)
        self.cache = FileCache(self)
        self.registry = registry
        self._load = load
        self._indexes: dict[type[Index], Index] = {}

    def is_claimed(self, path: str) -> bool:
        """Whether a path's spelling says that it is ours. `scope.decide` gives the whole answer."""
        return self.registry.reader_for_path(path, self.is_file) is not None

    def claimed_among(self, folder: str, names: list[str]) -> list[str]:
        prefix = os.path.join(folder, "")
        return [name for name in names if self.is_claimed(prefix + name)]

    def contains(self, path: str) -> bool:
        """Whether `path` is in the workspace, so that what is not found there does not exist."""
        return any(is_within(path, root) for root in self.roots)

    def is_file(self, path: str) -> bool:
        if path in self.buffers:
            return True
        stamp = self.files.stamp(path)
        return stamp is not None and not stamp.is_folder

    def names(self, folder: str) -> Names:
        """Each name in `folder` and whether it is a folder; nothing if it cannot be listed."""
        try:
            return self.files.list(folder)
        except OSError:
            return Names()

    def source(self, path: str) -> Source | None:
        """The text of any file, or None if it is unreadable, too large or not UTF-8."""
        if path in self.buffers:
            return self.buffers[path].source
        try:
            return Source.of(content(self, path).decode(), path)
        except (OSError, UnicodeDecodeError):
            return None

    def analysis(self, path: str) -> Analysis | None:
        """The analysis of a file as it is now, or None if it is unreadable or not one of ours."""
        try:
            return self.load(path)
        except OSError:
            return None

    def load(self, path: str) -> Analysis | None:
        """Like `analysis`, but raises OSError for a file that cannot be read."""
        if path in self.buffers:
            return self.buffers[path]
        if not self.is_claimed(path):  # A variant is one only while its program is there.
            return None
        return self.cache.load(path, self._load, _ANALYSIS_WEIGHT)

    def index(self, kind: type[IndexT]) -> IndexT:
        if kind not in self._indexes:
            self._indexes[kind] = kind(self)
        return cast(IndexT, self._indexes[kind])

    def changed(self, path: str) -> set[str]:
        """Tell every index about a change, and return the other files to check again."""
        self.cache.forget(path)
        indexes = list(self._indexes.values())
        return {other for index in indexes for other in index.changed(path)} - {path}

    def reset(self) -> None:
        """Forget the settings files and the indexes, as when which files count has changed."""
        self.scope.forget()
        self._indexes = {kind: each for kind, each in self._indexes.items() if each.outlives_reset}

    def _rule_ids(self) -> set[str]:
        return {rule.id for rule in self.registry.all_rules()}
