"""The real file system: reading without blocking, and replacing without loss."""

import errno
import os
import stat
from contextlib import suppress
from functools import cache

from walklens_core.project.files import Stamp

# Opening a FIFO would otherwise wait for a writer, and Windows would translate line ends.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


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
        return Stamp(is_folder, info.st_size, version, (info.st_dev, info.st_ino))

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

    def list(self, folder: str) -> dict[str, bool]:
        with os.scandir(_checked(folder)) as entries:
            return {
                entry.name: os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()
                for entry in entries
            }

    def resolve(self, path: str) -> str:
        try:
            return os.path.realpath(path)
        except ValueError:
            return path


class Snapshot:
    """The disk for a command, which looks at each path once: a search and a catalog ask alike."""

    def __init__(self) -> None:
        disk = Disk()
        self.read, self.resolve = disk.read, disk.resolve
        self.stamp, self.list = cache(disk.stamp), cache(disk.list)

    def forget(self) -> None:
        self.stamp.cache_clear()
        self.list.cache_clear()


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
            with suppress(PermissionError):
                os.chown(temporary, info.st_uid, info.st_gid)
        os.chmod(temporary, stat.S_IMODE(info.st_mode))
        expected = old.encode()
        if Disk().read(target, len(expected) + 1) != expected:
            raise OSError(errno.EBUSY, "The file changed after it was read", path)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
