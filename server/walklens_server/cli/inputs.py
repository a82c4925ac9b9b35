"""From the paths on the command line to analysed files."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.analysis import analyse_bytes, open_project
from walklens_core.claims import Reader, read_if_page, read_manifest, reader_for_path
from walklens_core.language import limits
from walklens_core.language.analysis import Analysis
from walklens_core.passes.runner import NO_OBSERVER, Observer
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_core.project.scope import SETTINGS_NAMES
from walklens_core.text.source import Source
from walklens_server.cli.console import say, with_progress
from walklens_server.disk import Snapshot, replace_file


class Input(NamedTuple):
    """`name` is the path as the user would write it. `stdin` is set if it came from there."""

    name: str
    path: str
    is_named: bool
    stdin: bytes | None = None


class Inputs:
    def __init__(self, arguments: Namespace, observer: Observer = NO_OBSERVER) -> None:
        self._failures: set[str] = set()
        self._excluded = False
        self.folders: list[str] = []
        self._observer = observer
        names = arguments.paths or ["."]
        # On the command line the user vouches for the whole disk.
        roots = {os.path.splitdrive(os.path.abspath(name))[0] + os.sep for name in names}
        self._disk = Snapshot()
        self.project = open_project(self._disk, roots, observer)
        unique: dict[str, Input] = {}
        for name in dict.fromkeys(names):
            for each in self._expand(name, arguments.stdin_filename):
                unique.setdefault(each.path, each)
        self.items = list(unique.values())
        if arguments.only_claimed:
            self.items = [each for each in self.items if self._is_claimed(each)]

    @property
    def failed(self) -> bool:
        """Whether some path could not be used, which makes the exit status 2."""
        return bool(self._failures)

    def analysed(self) -> Iterator[tuple[Input, Analysis]]:
        """The inputs that turn out to be ours, and are not excluded."""
        for each in with_progress(self.items):
            if each.is_named and self.project.scope.skips(each.path, False):
                self._excluded = True
                continue
            try:
                analysis = self._analyse(each)
            except OSError as error:
                self._unreadable(each, error)
            else:
                if analysis is not None:
                    yield each, analysis

    def reader(self, each: Input) -> Reader:
        """Naming a file settles what its path alone would not."""
        if reader := reader_for_path(each.path, self.project.is_file):
            return reader
        if each.path.lower().endswith(".toml"):
            return read_manifest
        return read_if_page if each.path else _page_or_manifest

    def rewrite(self, each: Input, old: Source, new: str) -> bool:
        """Replace a file's text, or say why not."""
        try:
            replace_file(each.path, old.text, new)
        except OSError as error:
            self.fail(f"{each.name} is left as it was: {_reason(error)}")
            return False
        self._disk.forget()
        self.project.changed(each.path)
        return True

    def echo(self, data: bytes) -> None:
        """Hand standard input back: whole, or not at all."""
        if len(data) <= limits.FILE_BYTES:
            sys.stdout.buffer.write(data)

    def fail(self, message: str) -> None:
        if message not in self._failures:
            say(message)
        self._failures.add(message)

    def report_if_empty(self, found: int, verb: str) -> None:
        if not found and not self.failed:
            where = f" in {', '.join(self.folders)}" if self.folders else ""
            reason = "no program.toml, variant, .folio or .dump page"
            say(f"nothing to {verb}{where}: {'excluded by settings' if self._excluded else reason}")

    def _expand(self, name: str, stdin_name: str | None) -> Iterator[Input]:
        if name == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
            yield Input(
                stdin_name or "-", os.path.abspath(stdin_name) if stdin_name else "", True, data
            )
        elif os.path.isdir(name):
            self.folders.append(name)
            yield from self._search(name)
        else:
            yield Input(name, os.path.abspath(name), True)

    def _search(self, name: str) -> list[Input]:
        root = os.path.abspath(name)
        skip, prefix = len(os.path.join(root, "")), "" if name == "." else os.path.join(name, "")
        found = []
        try:
            for folder, paths, error in discover(self.project, root):
                if error:
                    self.fail(f"cannot read {prefix + folder[skip:] or name}: {_reason(error)}")
                found += [Input(prefix + path[skip:], path, False) for path in paths]
        except TooManyFilesError as error:
            self.fail(f"{name}: {error}")
            return []
        return found

    def _is_claimed(self, each: Input) -> bool:
        return not each.is_named or reader_for_path(each.path, self.project.is_file) is not None

    def _analyse(self, each: Input) -> Analysis | None:
        if each.stdin is None and self._is_claimed(each):
            return self.project.load(each.path)
        data = each.stdin
        if data is None:
            data = self.project.files.read(each.path, limits.FILE_BYTES + 1)
        if os.path.basename(each.path) in SETTINGS_NAMES:
            return None
        analysis = analyse_bytes(data, each.path, self.reader(each), self._observer)
        if analysis is not None and each.stdin is not None and each.path:
            self.project.buffers[each.path] = analysis
        if analysis is None and not each.path.lower().endswith(".dump"):
            self.fail(f"{each.name} is neither a .toml manifest nor a page with a known header")
        return analysis

    def _unreadable(self, each: Input, error: OSError) -> None:
        if each.is_named or os.path.isfile(each.path):
            self.fail(f"cannot read {each.name}: {_reason(error)}")
        else:
            say(f"skipped {each.name}: it is not a regular file")


def _page_or_manifest(source: Source) -> Analysis:
    return read_if_page(source) or read_manifest(source)


def _reason(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
