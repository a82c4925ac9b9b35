"""Keeps the findings of the workspace's closed files on show, as `walklens check` gives them."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from walklens_core.analysis import analyse_bytes
from walklens_core.claims import all_rules, reader_for_path
from walklens_core.language import limits
from walklens_core.language.analysis import Analysis
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_core.verdict import full_verdict
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.state.diagnostics import Diagnostics
from walklens_server.lsp.state.progress import Progress
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job, result_of

if TYPE_CHECKING:
    from walklens_core.project.settings.file import SettingsFile

# An analysis cannot be paused, so one that would take more than a slice runs in a thread.
_LONG_FILE_BYTES = 8_000


class WorkspaceFiles:
    """What a search of the workspace finds, by real path."""

    def __init__(self) -> None:
        self.routes: dict[str, str] = {}
        self.faulty_settings: dict[str, SettingsFile] = {}

    def search(self, session: Session, roots: list[str]) -> Job[None]:
        scope = session.project.scope
        for root in roots:
            self.add_settings_of(session, [os.path.join(root, "")])
            if scope.excludes(root, is_folder=True):
                continue
            try:
                for listing in discover(session.project, root):
                    self.routes.update((each.path, each.route) for each in listing.found)
                    self.add_settings_of(session, listing.paths)
                    yield None
            except TooManyFilesError as error:
                session.tell_once(f"walklens: {root}: {error}", types.MessageType.Warning)

    def add_settings_of(self, session: Session, paths: list[str]) -> None:
        for file in session.project.scope.faulty_settings_files(paths):
            self.faulty_settings[file.source.path] = file

    def __iter__(self) -> Iterator[str]:
        return iter([*self.routes, *self.faulty_settings])

    def diagnostics(self, session: Session, path: str) -> Job[list[shapes.Diagnostic]]:
        """Of a closed file. The paths that they are made from are noted."""
        if file := self.faulty_settings.get(path):
            return session.diagnostics_of(file.source, file.findings)
        analysis = (yield from _analysis(session, path)) if path in self.routes else None
        session.catch_up()
        for _ in analysis.prepare(session.project) if analysis else ():
            yield None
        with session.reading_for(path):
            if analysis is None:
                session.project.is_claimed(path)  # A variant is ours again with its program.
                return []
            return session.diagnostics_of(analysis.source, full_verdict(analysis, session.project))


class WorkspaceScan:
    def __init__(self, session: Session, diagnostics: Diagnostics) -> None:
        self._session, self._diagnostics = session, diagnostics
        self._files = WorkspaceFiles()
        self._around_open_files = WorkspaceFiles()
        self._searched: set[str] = set()  # The paths that the last search looked at.
        self._is_search_due = True
        self._have_open_files_changed = False
        self._unchecked: dict[str, None] = {}

    @property
    def is_due(self) -> bool:
        return self._is_search_due or self._have_open_files_changed or bool(self._unchecked)

    def start_afresh(self) -> None:
        self._is_search_due = self._have_open_files_changed = True
        self._unchecked |= dict.fromkeys(self._files)

    def opened_or_closed(self, path: str) -> None:
        self._have_open_files_changed = True
        # A program that exists only as a buffer still makes its variants ours.
        if path in self._searched and self._session.disk.stamp(path) is None:
            self._is_search_due = True

    def changed_on_disk(self, path: str) -> None:
        # What one of our own files holds does not change which files there are.
        if path in self._searched and not self._session.project.is_claimed(path):
            self._is_search_due = True

    def recheck(self, path: str) -> None:
        if self._files_with(path):
            self._unchecked[path] = None

    def run(self) -> Job[None]:
        session, done = self._session, 0
        with Progress(session, "Checking the workspace") as progress:
            while self.is_due:
                if self._is_search_due:
                    for _ in self._search():
                        progress.report(0, 0)
                        yield None
                if self._have_open_files_changed:
                    self._look_around_open_files()
                # One whole round, so that a build that keeps writing cannot starve the checks.
                for path in list(self._unchecked):
                    del self._unchecked[path]
                    yield from self._check(path)
                    done += 1
                    progress.report(done, done + len(self._unchecked))
                    yield None

    def _search(self) -> Job[None]:
        session, found = self._session, WorkspaceFiles()
        self._is_search_due, self._searched = False, set()
        roots = [root for root in session.project.roots if self._is_shown(os.path.join(root, ""))]
        yield from session.disk.recorded(found.search(session, roots), self._searched)
        old, self._files, session.routes = self._files, found, found.routes
        moved = {path for path, _ in old.routes.items() ^ found.routes.items()}
        self._unchecked |= dict.fromkeys([*sorted(moved), *old.faulty_settings])
        self._unchecked |= dict.fromkeys(found.faulty_settings)

    def _look_around_open_files(self) -> None:
        """A slip in the settings of an open file is shown, wherever that file is."""
        session, found = self._session, WorkspaceFiles()
        self._have_open_files_changed = False
        paths = [document.path for document in session.documents.values() if document.analysis()]
        found.add_settings_of(session, paths)
        self._unchecked |= dict.fromkeys([*self._around_open_files, *found])
        self._around_open_files = found

    def _check(self, path: str) -> Job[None]:
        session, files = self._session, self._files_with(path)
        if session.open_at(path):
            return
        found = (yield from files.diagnostics(session, path)) if files else []
        if not session.open_at(path):
            self._diagnostics.show_closed(path, found)

    def _files_with(self, path: str) -> WorkspaceFiles | None:
        if path in self._around_open_files.faulty_settings:
            return self._around_open_files
        is_found = path in self._files.routes or path in self._files.faulty_settings
        return self._files if is_found and self._is_shown(path) else None

    def _is_shown(self, path: str) -> bool:
        return self._session.project.scope.settings(path).diagnostic_mode != "openFiles"


def _analysis(session: Session, path: str) -> Job[Analysis | None]:
    project, stamp = session.project, session.disk.stamp(path)
    if not path.endswith(".toml") and not all_rules.cache_info().currsize:
        # This imports every kind of page, which would otherwise hold up an edit.
        yield from result_of(session.server.thread_pool.submit(all_rules))
    if stamp is None or stamp.size < _LONG_FILE_BYTES:
        return project.analysis(path)
    reader = reader_for_path(path, project.is_file)
    if reader is None:
        return None
    try:
        data = session.disk.read(path, limits.FILE_BYTES + 1)
    except OSError:
        return None
    return (
        yield from result_of(session.server.thread_pool.submit(analyse_bytes, data, path, reader))
    )
