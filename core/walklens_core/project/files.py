"""The file system as the core sees it. Paths are absolute, normalised strings."""

import errno
import os
from collections.abc import Mapping
from typing import NamedTuple, Protocol


class Stamp(NamedTuple):
    """Differs whenever the content does. A folder's content is its list of names."""

    is_folder: bool
    size: int
    version: object


class Names(dict[str, bool]):
    """Each name in a folder, and whether it is a folder. `links` has those that are links."""

    links: frozenset[str] = frozenset()


class Files(Protocol):
    def stamp(self, path: str) -> Stamp | None:
        """None unless `path` is a regular file or a folder. Links are followed."""

    def read(self, path: str, limit: int) -> bytes:
        """The first `limit` bytes of a regular file. Never blocks; raises OSError."""

    def list(self, folder: str) -> Names:
        """Raises OSError."""

    def is_link(self, path: str) -> bool:
        """Whether the last part of `path` is a link, even one that leads nowhere."""

    def resolve(self, path: str) -> str:
        """`path` with every link followed."""


class MemoryFiles:
    """Files held in a mapping from path to content, for libraries, examples and tests."""

    def __init__(self, contents: Mapping[str, str | bytes]) -> None:
        self.contents = dict(contents)

    def stamp(self, path: str) -> Stamp | None:
        if path in self.contents:
            return Stamp(False, len(self._bytes(path)), self.contents[path])
        names = self._names(path)
        return Stamp(True, 0, tuple(names)) if names else None

    def read(self, path: str, limit: int) -> bytes:
        if path not in self.contents:
            raise _not_found(path)
        return self._bytes(path)[:limit]

    def list(self, folder: str) -> Names:
        if names := self._names(folder):
            return names
        raise _not_found(folder)

    def is_link(self, path: str) -> bool:
        return False

    def resolve(self, path: str) -> str:
        return os.path.normpath(path)

    def _bytes(self, path: str) -> bytes:
        content = self.contents[path]
        return content.encode() if isinstance(content, str) else content

    def _names(self, folder: str) -> Names:
        prefix = os.path.join(folder, "")
        below = (path.removeprefix(prefix) for path in self.contents if path.startswith(prefix))
        return Names({rest.partition(os.sep)[0]: os.sep in rest for rest in below})


def _not_found(path: str) -> OSError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def split(path: str) -> tuple[str, str]:
    """`os.path.split`, which a normalised POSIX path lets us do four times as fast."""
    folder, _, name = path.rpartition("/")
    return (folder, name) if len(folder) > 1 and os.sep == "/" else os.path.split(path)


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies beneath it, going by the names alone."""
    return path == folder or path.startswith(folder if folder.endswith(os.sep) else folder + os.sep)
