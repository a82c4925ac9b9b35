"""The disk as the server reads it: every path that is looked at is remembered, to be followed."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar

from walklens_core.language.analysis import Analysis
from walklens_core.project.files import Names, Stamp, split
from walklens_server.disk import Disk
from walklens_server.lsp.transport.jobs import Job

Result = TypeVar("Result")

# File times move in ticks, so what was written this recently can change again and keep its stamp.
_TICK_NANOSECONDS = 20_000_000


class DiskChange(NamedTuple):
    """How a path differs from when it was last looked at."""

    is_replaced: bool = False  # It came, it went, or it is a file with other content.
    names: tuple[str, ...] = ()  # Those that came or went, if it is a folder that was listed.
    is_relinked: bool = False


class ObservedDisk(Disk):
    """What is remembered of a path changes only in `compare`, so no change is ever overlooked."""

    def __init__(self) -> None:
        self.stamps: dict[str, Stamp | None] = {}
        # Paths to compare. True for one that is known to have changed, whatever its stamp says.
        self.suspects: dict[str, bool] = {}
        self._seen_too_soon: set[str] = set()
        self._listings: dict[str, str] = {}
        # By folder: names that a reader saw come or go. They may be back as they were by now.
        self._unsettled_names: dict[str, set[str]] = {}
        self._link_targets: dict[str, str] = {}
        self._real_folders: dict[str, str] = {}
        self._recorded: set[str] | None = None

    def stamp(self, path: str) -> Stamp | None:
        self.record(path)
        stamp = super().stamp(path)
        if path not in self.stamps:
            self._remember(path, stamp)
        elif (known := self.stamps[path]) != stamp:
            self.suspect(path, is_certain=not _are_folders(known, stamp))
        return stamp

    def read(self, path: str, limit: int) -> bytes:
        self.stamp(path)
        return super().read(path, limit)

    def list(self, folder: str) -> Names:
        self.stamp(folder)
        try:
            names = super().list(folder)
        except OSError:
            self._take_listing(folder, "")
            raise
        self._take_listing(folder, _packed(names))
        return names

    def _take_listing(self, folder: str, listing: str) -> None:
        known = self._listings.setdefault(folder, listing)
        if names := _differing_names(known, listing):
            self._unsettled_names.setdefault(folder, set()).update(names)
            self.suspect(folder, is_certain=True)

    def resolve(self, path: str) -> str:
        folder, name = split(path)
        if name in ("", os.curdir, os.pardir) or self.is_link(path):
            real = super().resolve(path)
        else:
            real = os.path.join(self.real_folder(folder), name)
        if real != path:
            self.stamp(path)
            self._link_targets.setdefault(path, real)
        return real

    def real_folder(self, folder: str) -> str:
        if folder not in self._real_folders:
            parent, name = split(folder)
            # Windows has junctions and short names besides links.
            if os.name != "posix" or name in ("", os.curdir, os.pardir) or self.is_link(folder):
                self._real_folders[folder] = super().resolve(folder)
            else:
                if parent not in self._real_folders:
                    self._real_folders[parent] = super().resolve(parent)
                self._real_folders[folder] = os.path.join(self._real_folders[parent], name)
        return self._real_folders[folder]

    def forget_real_folders(self) -> None:
        """They are kept until the disk may have changed, since many files share a few folders."""
        self._real_folders.clear()

    def suspect(self, path: str, *, is_certain: bool = False) -> None:
        """Have a path compared, if anything was made from it."""
        if path in self.stamps:
            self.suspects[path] = is_certain or self.suspects.get(path, False)

    def compare(self, path: str, *, is_certain: bool = False) -> DiskChange | None:
        """Look at a path again. None if it is as it was."""
        old, new = self.stamps[path], super().stamp(path)
        target = self._link_targets.get(path)
        is_relinked = target is not None and target != super().resolve(path)
        is_certain = is_certain or path in self._seen_too_soon
        if old == new and not is_certain and not is_relinked:
            return None
        self._remember(path, new)
        if is_relinked:
            del self._link_targets[path]
        found = DiskChange(not _are_folders(old, new), self._changed_names(path), is_relinked)
        return found if any(found) or old != new else None

    def _remember(self, path: str, stamp: Stamp | None) -> None:
        self.stamps[path] = stamp
        self._seen_too_soon.discard(path)
        if stamp and isinstance(stamp.version, tuple):
            _, changed_at = stamp.version
            if abs(time.time_ns() - changed_at) < _TICK_NANOSECONDS:
                self._seen_too_soon.add(path)

    def _changed_names(self, folder: str) -> tuple[str, ...]:
        if folder not in self._listings:
            return ()
        old, new = self._listings[folder], ""
        with suppress(OSError):
            new = _packed(super().list(folder))
        self._listings[folder] = new
        return tuple(_differing_names(old, new) | self._unsettled_names.pop(folder, set()))

    def vouches_for(self, stamps: Mapping[str, Stamp | None]) -> bool:
        """Whether no change to these paths has been noticed. If so, they count as looked at."""
        is_known = stamps.items() <= self.stamps.items()
        if is_known and self._recorded is not None:
            self._recorded.update(stamps)
        return is_known

    def record(self, path: str) -> None:
        if self._recorded is not None:
            self._recorded.add(path)

    @contextmanager
    def recording(self, paths: set[str]) -> Iterator[None]:
        """Add to `paths` each one that is looked at."""
        outer, self._recorded = self._recorded, paths
        try:
            yield
        finally:
            self._recorded = outer

    def recorded(self, job: Job[Result], paths: set[str]) -> Job[Result]:
        """Like `recording`, for a job: others run while it is paused."""
        try:
            while True:
                with self.recording(paths):
                    step = next(job)
                yield step
        except StopIteration as stop:
            result: Result = stop.value
            return result
        finally:
            job.close()


class RecordedBuffers(dict[str, Analysis]):
    """An open file is read with no look at the disk, and is depended on all the same."""

    def __init__(self, disk: ObservedDisk) -> None:
        self._disk = disk

    def __getitem__(self, path: str) -> Analysis:
        self._disk.record(path)
        return super().__getitem__(path)

    def __contains__(self, path: object) -> bool:
        self._disk.record(str(path))
        return super().__contains__(path)


def _are_folders(one: Stamp | None, other: Stamp | None) -> bool:
    return one is not None and other is not None and one.is_folder and other.is_folder


def _packed(names: Names) -> str:
    """A listing as one string, since those of the whole workspace are kept."""
    return "\0".join([f"{name}/{kind:d}{name in names.links:d}" for name, kind in names.items()])


def _differing_names(one: str, other: str) -> set[str]:
    if one == other:
        return set()
    entries = set(one.split("\0")) ^ set(other.split("\0"))
    return {entry.partition("/")[0] for entry in entries} - {""}
