"""Everything that outlives one analysis: open buffers, analysed files and indexes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from walklens_core.language import limits
from walklens_core.project.files import Files, Stamp, is_within
from walklens_core.project.scope import Scope
from walklens_core.text.source import Source

if TYPE_CHECKING:
    from walklens_core.language.analysis import Analysis
    from walklens_core.language.editor import Editor
    from walklens_core.text.findings import Rule

# Analyses of closed files are kept for about this much text, which bounds the memory they take.
_CACHED_BYTES = 8 * 2**20


class Registry(NamedTuple):
    """What the layers below the languages may ask about them. `claims` has the answers."""

    editor_for: Callable[[Analysis, Project], Editor]
    all_rules: Callable[[], Iterable[Rule]]
    is_claimed: Callable[[str, Callable[[str], bool]], object]


class Index:
    """What a language remembers about many files. Each project has one of each subclass."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def changed(self, path: str) -> Iterable[str]:
        """Take in that a file or folder was opened, saved, closed, created or deleted.

        Returns the other files whose findings may depend on it, before or after the change.
        """
        return ()


IndexT = TypeVar("IndexT", bound=Index)


class Project:
    """Build one with `walklens_core.analysis.open_project`.

    `roots` are the workspace folders; a lone file has none. `buffers` holds the analysis of each
    open file by path, and wins over the disk.
    """

    def __init__(
        self,
        files: Files,
        roots: Iterable[str],
        scope: Scope,
        registry: Registry,
        load: Callable[[Project, str], Analysis | None],
    ) -> None:
        self.files = files
        self.roots = tuple(roots)
        self.buffers: dict[str, Analysis] = {}
        self.scope = scope
        self.registry = registry
        self._load = load
        self._indexes: dict[type[Index], Index] = {}
        self._cache: dict[str, tuple[Stamp, Analysis | None]] = {}
        self._cached_bytes = 0

    def contains(self, path: str) -> bool:
        """Whether `path` is in the workspace, so that what is not found there does not exist."""
        return any(is_within(path, root) for root in self.roots)

    def is_file(self, path: str) -> bool:
        if path in self.buffers:
            return True
        stamp = self.files.stamp(path)
        return stamp is not None and not stamp.is_folder

    def names(self, folder: str) -> dict[str, bool]:
        """Each name in `folder` and whether it is a folder; nothing if it cannot be listed."""
        try:
            return self.files.list(folder)
        except OSError:
            return {}

    def source(self, path: str) -> Source | None:
        """The text of any file, or None if it is unreadable, too large or not UTF-8."""
        if path in self.buffers:
            return self.buffers[path].source
        try:
            data = self.files.read(path, limits.FILE_BYTES + 1)
            return Source.of(data.decode(), path) if len(data) <= limits.FILE_BYTES else None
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
        stamp = self.files.stamp(path)
        if path in self._cache and self._cache[path][0] == stamp:
            return self._cache[path][1]
        self._forget(path)
        analysis = self._load(self, path)
        if stamp is not None:
            while self._cache and self._cached_bytes + stamp.size > _CACHED_BYTES:
                self._forget(next(iter(self._cache)))
            self._cache[path] = stamp, analysis
            self._cached_bytes += stamp.size
        return analysis

    def index(self, kind: type[IndexT]) -> IndexT:
        if kind not in self._indexes:
            self._indexes[kind] = kind(self)
        return cast(IndexT, self._indexes[kind])

    def changed(self, path: str) -> set[str]:
        """Tell every index about a change, and return the other files to check again."""
        self._forget(path)
        indexes = list(self._indexes.values())
        return {other for index in indexes for other in index.changed(path)} - {path}

    def reset(self) -> None:
        """Forget the indexes, as when settings have changed which files count."""
        self._indexes.clear()

    def _forget(self, path: str) -> None:
        if entry := self._cache.pop(path, None):
            self._cached_bytes -= entry[0].size
