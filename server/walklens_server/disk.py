"""The real file system: reading without blocking, and replacing without loss."""

import errno
import os
import stat
from contextlib import suppress

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.project.files import Names, Stamp, split

# Opening a FIFO would otherwise wait for a writer, and Windows would translate line ends.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_KEPT_LISTINGS = 2_000


class Disk:
    def stamp(self, path: str) -> Stamp | None:
        try:
            info = os.stat(path)
        except (OSError, ValueError):
            return None
        is_folder = stat.S_ISDIR(info.st_mode)
        if not is_folder and not stat.S_ISREG(info.st_mode):
            return None
        version = info.st_mtime_ns, info.st_ctime_ns
        return Stamp(is_folder, info.st_size, version)

    def read(self, path: str, limit: int) -> bytes:
        descriptor = os.open(_checked(path), _READ_FLAGS)
        try:
            info = os.fstat(descriptor)
            if not stat.S_ISREG(info.st_mode):
                raise OSError(errno.EINVAL, "Not a regular file", path)
            size = min(info.st_size, limit)
            data = os.read(descriptor, size)
            while len(data) < size and (more := os.read(descriptor, size - len(data))):
                data += more
            return data
        finally:
            os.close(descriptor)

    def list(self, folder: str) -> Names:
        names = Names()
        with os.scandir(_checked(folder)) as entries:
            links = []
            for entry in entries:
                if entry.is_symlink():
                    links.append(entry.name)
                    names[entry.name] = os.path.isdir(entry.path)
                else:
                    names[entry.name] = entry.is_dir()
        names.links = frozenset(links)
        return names

    def is_link(self, path: str) -> bool:
        return os.path.islink(path)

    def resolve(self, path: str) -> str:
        try:
            return os.path.realpath(path)
        except ValueError:
            return path


class CommandDisk(Disk):
    """The disk for a command, which looks at each path once: a search and a catalog ask alike."""

    def __init__(self) -> None:
        self.stamped: set[str] = set()  # The paths asked about since a caller emptied this.
        self._stamps: dict[str, Stamp | None] = {}
        self._listings: dict[str, Names] = {}
        self._real_paths: dict[str, str] = {}

    def stamp(self, path: str) -> Stamp | None:
        self.stamped.add(path)
        if path not in self._stamps:
            self._stamps[path] = super().stamp(path)
        return self._stamps[path]

    def list(self, folder: str) -> Names:
        if folder in self._listings:
            return self._listings[folder]
        names = super().list(folder)
        # A catalog is read again and again, but a huge tree of runs need not stay in memory.
        if len(self._listings) < _KEPT_LISTINGS or MANIFEST_NAME in names:
            self._listings[folder] = names
        return names

    def is_link(self, path: str) -> bool:
        folder, name = split(path)
        names = self._listings.get(folder)
        return super().is_link(path) if names is None else name in names.links

    def resolve(self, path: str) -> str:
        if path not in self._real_paths:
            folder, name = split(path)
            # Windows has junctions and short names besides links.
            if os.name != "posix" or name in ("", ".", "..") or self.is_link(path):
                self._real_paths[path] = super().resolve(path)
            else:
                self._real_paths[path] = f"{self.resolve(folder).removesuffix('/')}/{name}"
        return self._real_paths[path]

    def forget(self, path: str) -> None:
        """Take in that a file has been written."""
        self._stamps.pop(path, None)
        self._stamps.pop(self.resolve(path), None)


def _checked(path: str) -> str:
    """A path from inside a dump can hold what no file name does; callers expect only OSError."""
    try:
        if b"\0" not in os.fsencode(path):
            return path
    except UnicodeEncodeError:
        pass
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


def replace_file(path: str, old: str, new: str) -> None:
    """Swap the text of a file in one step, keeping its mode, its owner and links to it.

    Raises OSError, leaving the file as it was, if it is read-only or no longer holds `old`.
    """
    from tempfile import mkstemp

    target = os.path.realpath(path)
    info = os.stat(target)
    # A rename would get past both, and root is not stopped by mode bits.
    if not info.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", path)
    descriptor, temporary = mkstemp(".tmp", ".walklens-", os.path.dirname(target))
    try:
        with open(descriptor, "wb") as file:
            file.write(new.encode())
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            # Apart, since only root may give a file away, but any member may keep the group.
            for owner, group in (-1, info.st_gid), (info.st_uid, -1):
                with suppress(OSError):
                    os.chown(temporary, owner, group)
        os.chmod(temporary, stat.S_IMODE(info.st_mode))
        expected = old.encode()
        if Disk().read(target, len(expected) + 1) != expected:
            raise OSError(errno.EBUSY, "The file changed after it was read", path)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
