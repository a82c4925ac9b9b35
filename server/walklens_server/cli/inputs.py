"""From the paths on the command line to analysed files."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from walklens_core.analysis import analyse_bytes, open_project
from walklens_core.claims import Reader, read_if_page, read_manifest, reader_for_path
from walklens_core.language import limits
from walklens_core.language.analysis import Analysis
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.passes.runner import NO_OBSERVER, Observer
from walklens_core.project.discovery import Picker, SkipReason, TooManyFilesError, discover
from walklens_core.project.files import split
from walklens_core.project.project import Project
from walklens_core.project.scope import SETTINGS_NAMES
from walklens_core.text.source import Source
from walklens_core.text.wording import listed
from walklens_server.cli.console import reason_for, say, with_progress
from walklens_server.cli.workers import map_in_workers
from walklens_server.disk import CommandDisk

STANDARD_INPUT = "-"

_SKIP_REASONS: dict[SkipReason, str] = {
    "excluded": "excluded by settings",
    "ignored": "ignored by .gitignore",
    "built-in": "dependencies or caches",
}


class Input(NamedTuple):
    """One file to work on."""

    name: str  # As the user would write it.
    path: str  # Its real path; empty for standard input that has no name.
    is_named: bool
    is_claimed: bool
    is_outside_search: bool = False  # A link led the search out of its folder.
    stdin: bytes | None = None


class Inputs:
    """The files that a command is about, and an account of what was left out."""

    def __init__(self, arguments: Namespace, observer: Observer = NO_OBSERVER) -> None:
        self.failures: dict[str, str] = {}  # Each message, and the name that it is about.
        self.folders: list[str] = []
        self.settings_paths: list[str] = []  # Whose settings to report on, besides the inputs'.
        self.stdin: bytes | None = None
        self._observer, self._only_claimed = observer, arguments.only_claimed
        self._skipped: dict[str, SkipReason] = {}
        self._by_file: dict[str, Input] = {}
        self._stdin_name: str | None = arguments.stdin_filename
        self.disk = CommandDisk()
        self.project = command_project(self.disk, arguments.paths, observer)

    def add(self, names: Iterable[str], pick: Picker | None = None) -> list[Input]:
        """Take in files, folders to search and `-`. Returns the files that are new."""
        known = len(self._by_file)
        for name in dict.fromkeys(names):
            self._add(name, pick)
        return list(islice(self._by_file.values(), known, None))

    @property
    def items(self) -> list[Input]:
        return list(self._by_file.values())

    def route_of(self, name: str) -> str:
        """A name made absolute. A `..` is followed on the disk, since it may come after a link."""
        route = os.path.join(self.project.current_folder, name)
        head, dots, tail = route.rpartition(os.sep + "..")
        if dots and tail[:1] in ("", os.sep):
            route = self.disk.resolve(head + dots) + tail
        return os.path.normpath(route)

    def analysed(self, items: list[Input]) -> Iterator[tuple[Input, Analysis]]:
        """The inputs that turn out to be ours."""
        for each in with_progress(items):
            if analysis := self.analysis(each):
                yield each, analysis

    def analysis(self, each: Input) -> Analysis | None:
        try:
            return self._analyse(each)
        except OSError as error:
            if each.is_named or os.path.isfile(each.path):
                self.fail(each.name, f"cannot read {each.name}: {reason_for(error)}")
            else:
                say(f"skipped {each.name}: it is not a regular file")
            return None

    def reader(self, each: Input) -> Reader:
        """Naming a file settles what its path alone would not."""
        if reader := reader_for_path(each.path, self.project.is_file):
            return reader
        if each.path.lower().endswith(".toml") or each.name.lower().endswith(".toml"):
            return read_manifest
        return read_if_page if each.path else _page_or_manifest

    def replace_stdin(self, data: bytes) -> None:
        self.stdin = data
        for file, each in self._by_file.items():
            if each.stdin is not None:
                self._by_file[file] = self._take_stdin(each._replace(stdin=data))

    def fail(self, name: str, message: str) -> None:
        """Say that some path could not be used, which makes the exit status 2."""
        if message not in self.failures:
            say(message)
        self.failures[message] = name

    def summarise(self, done: str, verb: str) -> None:
        """The last line: what was `done`, if anything, and what was skipped and why."""
        if not done and self.failures:
            return
        if not done:
            where = f" in {', '.join(self.folders)}" if self.folders else ""
            done = f"nothing to {verb}{where}"
            if not self._skipped:
                done += ": no program.toml or variant, and no page in a "
                done += (
                    ".folio or .dump file" if verb == "format" else ".folio, .dump or .snap file"
                )
        groups = []
        for reason, words in _SKIP_REASONS.items():
            if names := [name for name, its in self._skipped.items() if its == reason]:
                groups.append(f"{listed(names, limit=4)} ({words})")
        say(f"{done}; skipped {'; '.join(groups)}" if groups else done)

    def _add(self, name: str, pick: Picker | None) -> None:
        if name == STANDARD_INPUT:
            self.stdin = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
            if self._stdin_name:
                self._add_named(self._stdin_name, self.route_of(self._stdin_name), self.stdin)
            else:
                self._by_file[""] = Input(name, "", True, False, stdin=self.stdin)
            return
        route = self.route_of(name)
        folder, file_name = split(route)
        if file_name == MANIFEST_NAME and (names := self.project.names(folder)):
            # Its catalog lists the folder anyway, and the listing saves five lookups.
            self.project.scope.survey(folder, names)
        stamp = self.disk.stamp(route)
        if stamp and stamp.is_folder:
            self._search(name, pick)
        elif stamp or os.path.exists(name):
            self._add_named(name, route, None)
        else:
            self.fail(name, f"cannot read {name}: no such file or directory")

    def _add_named(self, name: str, route: str, stdin: bytes | None) -> None:
        path, is_claimed, is_excluded = self.project.scope.decide(route)
        each = Input(name, path, True, is_claimed, stdin=stdin)
        self.settings_paths.append(route)
        if is_excluded:
            self._skipped[name] = "excluded"
        elif os.path.basename(route) in SETTINGS_NAMES or (self._only_claimed and not is_claimed):
            return
        elif stdin is not None:
            self._by_file[self.disk.resolve(path)] = self._take_stdin(each)
        else:
            self._keep(self.disk.resolve(path), each)

    def _take_stdin(self, each: Input) -> Input:
        """The rest of its catalog sees the text from standard input, not the file on disk."""
        if each.path and each.stdin is not None:
            self.project.buffers.pop(each.path, None)
            if analysis := analyse_bytes(each.stdin, each.path, self.reader(each), self._observer):
                self.project.buffers[each.path] = analysis
            self.project.changed(each.path)
        return each

    def _search(self, name: str, pick: Picker | None) -> None:
        root = self.route_of(name)
        root_length = len(os.path.join(root, ""))
        inside = os.path.join(self.disk.resolve(root), "")
        prefix = "" if name == "." else os.path.join(name, "")
        self.folders.append(name)
        self.settings_paths.append(os.path.join(root, ""))
        if self.project.scope.excludes(root, is_folder=True):
            self._skipped[name] = "excluded"
            return
        try:
            listings = list(discover(self.project, root, pick))
        except TooManyFilesError as error:
            self.fail(name, f"{name}: {error}")
            return
        skipped: dict[str, SkipReason] = {}
        for listing in listings:
            if listing.folder == root:
                skipped.clear()  # The search has started again, without ignore files.
            if listing.error:
                folder = prefix + listing.folder[root_length:] or name
                self.fail(folder, f"cannot read {folder}: {reason_for(listing.error)}")
            skipped.update((prefix + route[root_length:], why) for route, why in listing.skipped)
            for path, route, file in listing.found:
                is_outside = not file.startswith(inside)
                self._keep(file, Input(prefix + route[root_length:], path, False, True, is_outside))
        self._skipped |= skipped

    def _keep(self, file: str, each: Input) -> None:
        if file not in self._by_file or self._by_file[file].is_outside_search:
            self._by_file[file] = each

    def _analyse(self, each: Input) -> Analysis | None:
        if each.is_claimed and (each.stdin is None or each.path in self.project.buffers):
            return self.project.load(each.path)
        data = each.stdin
        if data is None:
            data = self.disk.read(each.path, limits.FILE_BYTES + 1)
        analysis = analyse_bytes(data, each.path, self.reader(each), self._observer)
        if analysis is None and not each.is_claimed:
            message = f"{each.name} is neither a .toml manifest nor a page with a known header"
            if each.name.endswith((".vue", ".log", ".json")):
                message += "; `walklens show` reads components, stage feeds and kernel logs"
            self.fail(each.name, message)
        return analysis


def command_project(
    disk: CommandDisk, names: Iterable[str], observer: Observer = NO_OBSERVER
) -> Project:
    """On the command line the user vouches for the whole of each drive that is named."""
    paths = [os.getcwd(), *filter(os.path.isabs, names)]
    project = open_project(disk, {os.path.splitdrive(path)[0] + os.sep for path in paths}, observer)
    project.current_folder, project.map = os.getcwd(), map_in_workers
    return project


def _page_or_manifest(source: Source) -> Analysis:
    return read_if_page(source) or read_manifest(source)
