"""The one cache of what has been made from files: analyses, feeds, listings and the like."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from walklens_core.language import limits
from walklens_core.project.files import Stamp

if TYPE_CHECKING:
    from walklens_core.project.project import Project

Made = TypeVar("Made")

_MOST_WEIGHT = 32 * 2**20
_LEAST_BYTES = 256  # Even an empty file's entry takes room.


class _CachedFile:
    __slots__ = ("made", "stamp", "weight")

    def __init__(self, stamp: Stamp) -> None:
        self.stamp, self.weight = stamp, 0
        self.made: dict[object, Any] = {}


class FileCache:
    """Keeps what was made from a file until its stamp changes. The least recent goes first."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._entries: dict[str, _CachedFile] = {}
        self._weight = 0

    def made(self, path: str, make: Callable[[Project, str], Made]) -> Made | None:
        """`make` applied to a file or folder; None if it is missing, special or unreadable."""
        try:
            return self.load(path, make)
        except OSError:
            return None

    def load(self, path: str, make: Callable[[Project, str], Made], weight: int = 1) -> Made:
        """Like `made`, but raises OSError. `weight` is the room that each byte comes to take."""
        stamp, entry = self._project.files.stamp(path), self._entries.get(path)
        if entry is not None and entry.stamp == stamp and make in entry.made:
            self._entries[path] = self._entries.pop(path)
            return cast(Made, entry.made[make])
        value = make(self._project, path)
        entry = self.forget(path)
        if stamp is not None:
            if entry is None or entry.stamp != stamp:
                entry = _CachedFile(stamp)
            entry.made[make] = value
            entry.weight += weight * max(stamp.size, _LEAST_BYTES)
            self._weight += entry.weight
            while self._entries and self._weight > _MOST_WEIGHT:
                self.forget(next(iter(self._entries)))
            self._entries[path] = entry
        return value

    def forget(self, path: str) -> _CachedFile | None:
        entry = self._entries.pop(path, None)
        if entry is not None:
            self._weight -= entry.weight
        return entry


def content(project: Project, path: str) -> bytes:
    """The bytes of a file, as something to make."""
    data = project.files.read(path, limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise OSError(f"it is larger than {limits.FILE_BYTES >> 20} MiB")
    return data
