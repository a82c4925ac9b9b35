"""What has been made of the files beside a page, kept until they change."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from walklens_core.language import limits
from walklens_core.project.files import Stamp
from walklens_core.project.project import Index, Project

T = TypeVar("T")

_MOST_BYTES = 32 * 2**20
_MOST_ENTRIES = 512


class FileCache(Index):
    """Least recently used first out. Entries are checked against the file's stamp on every use."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._kept: dict[tuple[str, object], tuple[Stamp, Any, int]] = {}
        self._bytes = 0

    def made(self, path: str, make: Callable[[Project, str], T]) -> T | None:
        """`make` applied to a file or folder; None if it is missing, special or unreadable."""
        stamp, key = self.project.files.stamp(path), (path, make)
        kept = self._forget(key)
        if stamp is None:
            return None
        if kept is None or kept[0] != stamp:
            try:
                value = make(self.project, path)
            except OSError:
                return None
            kept = stamp, value, _weight(value)
        while self._kept and (
            len(self._kept) >= _MOST_ENTRIES or self._bytes + kept[2] > _MOST_BYTES
        ):
            self._forget(next(iter(self._kept)))
        self._kept[key] = kept
        self._bytes += kept[2]
        return cast(T, kept[1])

    def changed(self, path: str) -> tuple[()]:
        for key in [key for key in self._kept if key[0] == path]:
            self._forget(key)
        return ()

    def _forget(self, key: tuple[str, object]) -> tuple[Stamp, Any, int] | None:
        kept = self._kept.pop(key, None)
        self._bytes -= kept[2] if kept else 0
        return kept


def _weight(value: object) -> int:
    return len(value) if isinstance(value, bytes) else getattr(value, "weight", 0)


def content(project: Project, path: str) -> bytes:
    data = project.files.read(path, limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise OSError(f"it is larger than {limits.FILE_BYTES >> 20} MiB")
    return data
