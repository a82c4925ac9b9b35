"""Which run is about a component: one that the editor made, or any dump that names the file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from walklens_core.folio.component.report import RunReport, report_of
from walklens_core.folio.runs.alignment import aligned
from walklens_core.folio.runs.compile_errors import CompileError
from walklens_core.folio.runs.feed import FEED_NAMES, Feed, FeedError, load_feed
from walklens_core.folio.runs.origin import Origin, span_of
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.source_files import files_named
from walklens_core.folio.runs.sources import feed_origin, file_origin
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_core.project.project import Index, Project
from walklens_core.text.spans import Span

# A question waits for the search of this many folders. The server lets it end beforehand.
_FOLDERS_PER_QUESTION = 50


class FailedRun(NamedTuple):
    """Why vize gave no run, and what the file held at the time."""

    errors: Sequence[CompileError]
    file: bytes

    def placed_in(self, file: bytes) -> Iterator[tuple[Span, str]]:
        """The errors that have a place, as far as their text is still there."""
        for error in self.errors:
            span = error.bytes_in(self.file)
            if span and file != self.file:
                span = aligned(self.file, file, is_whole_file=True).unchanged(span)
            if span:
                yield span_of(file, *span), error.message


class CompiledRun(NamedTuple):
    """A run that the editor made, and the folder that its pages are written to."""

    report: RunReport
    folder: str


class CompiledRuns(Index):
    """What the editor's own runs of vize gave, by component. The server fills it in."""

    outlives_reset = True

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.runs: dict[str, CompiledRun] = {}
        self.failures: dict[str, FailedRun] = {}


class DumpedRuns(Index):
    """The feeds in the workspace, by the name of the file that each is about."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._source_names: dict[str, str] = {}
        self._searched_roots: set[str] = set()
        self._changed_feeds: set[str] = set()
        self._searches: list[Iterator[None]] = []

    def changed(self, path: str) -> tuple[()]:
        if not (self._searched_roots and self.project.contains(path)):
            return ()
        if os.path.basename(path) in FEED_NAMES:
            self._changed_feeds.add(path)
        elif (stamp := self.project.files.stamp(path)) and stamp.is_folder:
            self._searches.append(self._search(path))
        return ()

    def search(self) -> Iterator[None]:
        """Look for feeds where that is still to do, pausing after each folder."""
        for root in set(self.project.roots) - self._searched_roots:
            self._searched_roots.add(root)
            self._searches.append(self._search(root))
        while self._changed_feeds or self._searches:
            if self._changed_feeds:
                self._read(self._changed_feeds.pop())
            elif next(self._searches[-1], self) is self:
                self._searches.pop()
            yield None

    def folders_naming(self, path: str) -> list[str]:
        """The dump folders whose source has the file's name, whichever folder it is in."""
        for _ in islice(self.search(), _FOLDERS_PER_QUESTION):
            pass
        name = os.path.basename(path)
        return [os.path.dirname(feed) for feed, each in self._source_names.items() if each == name]

    def _search(self, root: str) -> Iterator[None]:
        def feeds(folder: str, names: list[str]) -> list[str]:
            return [name for name in FEED_NAMES if name in names]

        # Dump folders are nearly always ignored by git.
        with suppress(TooManyFilesError):
            for listing in discover(self.project, root, feeds, with_ignored=True):
                for found in listing.found:
                    self._read(found.path)
                yield None

    def _read(self, path: str) -> None:
        self._source_names.pop(path, None)
        with suppress(FeedError):
            if source := load_feed(self.project.files, path).source:
                self._source_names[path] = os.path.basename(source.path)


class KnownRun(NamedTuple):
    """A run of a component, and where its spans are in the file as it is now."""

    run: Run
    report: RunReport
    origin: Origin

    @property
    def feed(self) -> Feed:
        return self.report.feed


def run_of(project: Project, path: str, file: bytes) -> KnownRun | None:
    """The most telling run of the component at `path`, which now holds `file`."""
    own = None
    if compiled := project.index(CompiledRuns).runs.get(path):
        origin = file_origin(compiled.report.feed, path, file)
        own = KnownRun(Run(project, compiled.folder), compiled.report, origin)
        if not origin.edited:
            return own
    folders = project.index(DumpedRuns).folders_naming(path)
    if not project.contains(path):
        folders += _folders_beside(project, path)
    # A page that is open may belong to a dump outside the workspace.
    folders += [os.path.dirname(each) for each in project.buffers if each.endswith(".dump")]
    others = set(folders) - {own.run.folder if own else None}
    candidates = (_known_run(project, folder, path, file) for folder in sorted(others))
    dumped = [each for each in candidates if each and _names(project, each, path)]

    def rank(known: KnownRun) -> tuple[bool, ...]:
        is_current = known.feed.template is not None and not known.origin.edited
        return is_current, known is own, known.feed.remarks is not None, bool(known.feed.timings)

    return max(filter(None, [own, *dumped]), key=rank, default=None)


def _folders_beside(project: Project, path: str) -> list[str]:
    """All that is searched for a file outside the workspace."""
    parent = os.path.dirname(path)
    names = sorted(name for name, is_folder in project.names(parent).items() if is_folder)
    folders = (os.path.join(parent, name) for name in names[:_FOLDERS_PER_QUESTION])
    return [
        folder
        for folder in (parent, *folders)
        if any(project.is_file(os.path.join(folder, name)) for name in FEED_NAMES)
    ]


def _known_run(project: Project, folder: str, path: str, file: bytes) -> KnownRun | None:
    run = Run(project, folder)
    feed = run.recorded
    return feed and KnownRun(run, report_of(run), file_origin(feed, path, file))


def _names(project: Project, known: KnownRun, path: str) -> bool:
    """Whether a dump is about this file, and not about another of the same name."""
    feed, folder = known.feed, known.run.folder
    if feed.source is None or os.path.basename(feed.source.path) != os.path.basename(path):
        return False
    found = feed_origin(project, folder, feed).source_path
    if not found:
        is_build = feed.command == "vize-build"
        named = files_named(project, folder, feed.source.path, is_build=is_build)
        found = next((each.path for each in named), "")
    return bool(found) and project.files.resolve(found) == project.files.resolve(path)
