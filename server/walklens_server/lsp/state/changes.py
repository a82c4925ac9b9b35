"""Finds out which files have changed, and tells whatever was made from them."""

import os
from collections.abc import Callable, Iterable

from walklens_core.project.files import split
from walklens_core.project.scope import SETTINGS_NAMES
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.state.diagnostics import Diagnostics
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.observed_disk import DiskChange
from walklens_server.lsp.state.refresher import Refresher
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.state.workspace_scan import WorkspaceScan
from walklens_server.lsp.transport.jobs import Job


class Changes:
    def __init__(
        self, session: Session, diagnostics: Diagnostics, scan: WorkspaceScan, refresher: Refresher
    ) -> None:
        self._session, self._disk = session, session.disk
        self._diagnostics, self._scan, self._refresher = diagnostics, scan, refresher
        # Told of each real path that the editor reports or that is found changed, read or not.
        self.listeners: list[Callable[[str], None]] = []
        self._unswept: list[str] = []
        self._is_sweep_due = False

    def reported(self, uris: Iterable[str]) -> None:
        """The editor says that these have changed. Those that nothing was made from cost little."""
        self._session.reported.extend(uris)
        self._disk.forget_real_folders()

    def sweep(self) -> None:
        """Compare every path that anything was made from."""
        self._is_sweep_due = True
        self._disk.forget_real_folders()

    def caught_up(self) -> Job[None]:
        self.sweep()
        while self.is_due or self in self._session.jobs:
            yield None

    def look_around(self, document: Document) -> None:
        """On open and save. Without a watcher, this is when the server catches up."""
        if self._session.project.scope.refresh(document.path):
            self.start_afresh()
        if not self._session.client.watches_files:
            self.sweep()
        # A watcher can be late, and does not see beyond the workspace.
        path = document.path
        while (folder := split(path)[0]) != path:
            self._disk.suspect(folder)
            path = folder

    def start_afresh(self) -> None:
        """For when settings, workspace folders or links have changed what anything means."""
        self._disk.forget_real_folders()
        self._session.forget_settings()
        self._diagnostics.recheck_all()
        self._scan.start_afresh()
        self._refresher.everything()

    @property
    def is_due(self) -> bool:
        return bool(
            self._session.reported or self._disk.suspects or self._unswept or self._is_sweep_due
        )

    def pass_on_buffers(self) -> None:
        session = self._session
        session.catch_up()
        while session.changed_buffers:
            path = session.changed_buffers.pop()
            if any(map(session.is_held_back, session.open_at(path))):
                self._refresher.changed(path, set())  # Only findings wait for the save.
            else:
                self._pass_on(path, session.take_affected(path))

    def follow_disk(self) -> Job[None]:
        disk, session = self._disk, self._session
        while self.is_due:
            if self._session.reported:
                self._take_report(path_of(self._session.reported.popleft()))
            elif disk.suspects:
                path, is_certain = disk.suspects.popitem()
                if difference := disk.compare(path, is_certain=is_certain):
                    # A change seldom comes alone: a moved folder is reported, but not its files.
                    if not (session.client.watches_files and session.open_at(path)):
                        self.sweep()
                    yield from self._take_difference(path, difference)
            elif self._unswept:
                path = self._unswept.pop()
                if difference := disk.compare(path):
                    yield from self._take_difference(path, difference)
            else:
                self._unswept, self._is_sweep_due = list(disk.stamps), False
            yield None

    def _take_report(self, spelled: str) -> None:
        if spelled:
            folder, name = split(spelled)
            real_folder = self._disk.real_folder(folder)
            self._disk.suspect(real_folder, is_certain=True)
            path = os.path.join(real_folder, name)
            self._disk.suspect(path, is_certain=True)
            self._disk.suspect(spelled, is_certain=True)
            self._suspect_nearest_known_folder(real_folder)
            for listener in self.listeners:
                listener(path)

    def _suspect_nearest_known_folder(self, folder: str) -> None:
        """A watcher may report a new file, but not the folders that were made for it."""
        while folder not in self._disk.stamps and (above := split(folder)[0]) != folder:
            folder = above
        self._disk.suspect(folder)

    def _take_difference(self, path: str, difference: DiskChange) -> Job[None]:
        if difference.is_relinked:
            self.start_afresh()
        if difference.is_replaced:
            self._replaced(path)
        for name in difference.names:
            self._replaced(os.path.join(path, name))
            yield None
        if difference.names:
            self._scan.changed_on_disk(path)
            self._pass_on(path, set())
            self._refresher.lenses_and_hints()

    def _replaced(self, path: str) -> None:
        session = self._session
        for listener in self.listeners:
            listener(path)
        if split(path)[1] in SETTINGS_NAMES:
            self.start_afresh()
        for document in session.open_at(path):
            session.look_at_disk(document)
        if not session.open_at(path):
            self._refresher.lenses_and_hints()
        self._scan.changed_on_disk(path)
        session.catch_up()
        self._pass_on(path, session.project.changed(path))

    def _pass_on(self, path: str, affected: set[str]) -> None:
        """`affected` is what an index knows to depend on `path`, without having read it again."""
        for each in {path} | affected | self._session.take_readers(path):
            if documents := self._session.open_at(each):
                self._diagnostics.recheck(documents)
            else:
                self._scan.recheck(each)
        self._refresher.changed(path, affected)
