"""The state of one connection: the editor, its open documents and the project around them."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from walklens_core.analysis import open_project
from walklens_core.claims import reader_for_buffer
from walklens_core.language import limits
from walklens_core.project.files import is_within
from walklens_core.project.settings.model import Settings
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.client import Client
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.conversion.positions import Positions, has_lone_cr
from walklens_server.lsp.conversion.uris import path_of, uri_of
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.observed_disk import ObservedDisk, RecordedBuffers
from walklens_server.lsp.state.scratch import Scratch
from walklens_server.lsp.state.watchers import Watchers
from walklens_server.lsp.transport.jobs import Jobs


class Session:
    """Files are known by their real paths. A *route* is a path as the editor spells it."""

    def __init__(self, server: LanguageServer, jobs: Jobs) -> None:
        self.server, self.jobs = server, jobs
        self.client = Client()
        self.editor_section: dict[str, Any] = {}  # The editor's `walklens` settings, as they came.
        self.scratch = Scratch()
        self.disk = ObservedDisk()
        self.project = open_project(self.disk)
        self.project.buffers = RecordedBuffers(self.disk)
        self.project.vouches_for = self.disk.vouches_for
        self.watchers = Watchers(server, self.project, self.disk)
        self.documents: dict[str, Document] = {}  # By URI.
        self.root_routes: dict[str, str] = {}
        self.routes: dict[str, str] = {}  # How the search of the workspace got to each file.
        self.changed_buffers: set[str] = set()  # Whose dependants have yet to be told.
        self.reported: deque[str] = deque()  # URIs that the editor says have changed on disk.
        self._open_at: dict[str, list[Document]] = {}
        self._edited: dict[Document, None] = {}
        self._affected: dict[str, set[str]] = {}
        self._readers: dict[str, set[str]] = {}
        self._told: set[str] = set()

    # Documents

    def find(self, uri: str) -> Document | None:
        if uri in self.documents:
            return self.documents[uri]
        route = path_of(uri)
        return next((each for each in self.documents.values() if each.route == route != ""), None)

    def open_at(self, path: str) -> Sequence[Document]:
        """Links let one file be open more than once. The last is the one that others see."""
        return self._open_at.get(path, ())

    def real_path(self, uri: str) -> str:
        route = path_of(uri)
        return route and self.project.scope.decide(route).path

    def open(self, uri: str, language_id: str) -> Document:
        self.disk.forget_real_folders()
        document = Document(uri, self.real_path(uri), language_id, self.client.encoding)
        self.documents[uri] = document
        if document.path:
            self._open_at.setdefault(document.path, []).append(document)
        return document

    def close(self, document: Document) -> None:
        del self.documents[document.uri]
        self._edited.pop(document, None)
        self.project.buffers.pop(document.path, None)
        if document.path:
            self.changed_buffers.add(document.path)
            self._tell_project(document.path)
        if others := [
            each for each in self._open_at.pop(document.path, ()) if each is not document
        ]:
            self._open_at[document.path] = others
            self.edited(others[-1])

    def settings(self, document: Document) -> Settings:
        return self.project.scope.settings(document.path)

    def is_protected(self, document: Document) -> bool:
        """Whether the settings forbid any change to it. A new exclude counts at once."""
        scope = self.project.scope
        may_be_behind = self.reported or self.disk.suspects or not self.client.watches_files
        if may_be_behind and document.path:
            scope.refresh(document.path)
        if may_be_behind or document.is_protected is None:
            document.is_protected = scope.why_protected(document.route) is not None
        return document.is_protected

    def forget_settings(self) -> None:
        self.project.reset()
        for document in self.documents.values():
            document.is_protected = None

    def is_held_back(self, document: Document) -> bool:
        """Whether `validateOn` says to keep quiet about the text as it is now."""
        if document.is_saved or self.settings(document).validate_on != "save":
            return False
        if document.path:
            self.disk.stamp(document.path)  # The edit may be a reload that nobody has reported.
        return not document.matches_disk()

    def settle_reader(self, document: Document) -> None:
        """Decide what a document is read as. A variant is one only while its program exists."""
        reader = reader_for_buffer(document.path, document.language_id, self.project.is_file)
        if document.path:
            document.is_excluded = self.project.scope.decide(document.route).is_excluded
        if reader is not document.reader:
            document.read_as(reader)
            self.edited(document)

    def look_at_disk(self, document: Document) -> None:
        try:
            data = self.disk.read(document.path, limits.FILE_BYTES) if document.path else None
        except OSError:
            data = None
        if document.take_saved_bytes(data):
            self.edited(document)

    def edited(self, document: Document) -> None:
        if document.path:
            self._edited[document] = None
            self.changed_buffers.add(document.path)

    def catch_up(self) -> None:
        """Let the project see the open buffers as they are now, before it is asked anything."""
        if not self._edited:
            return
        edited, self._edited = self._edited, {}
        for document in edited:
            self._open_at[document.path].sort(key=lambda each: each is document)
            if analysis := document.analysis():
                self.project.buffers[document.path] = analysis
            else:
                self.project.buffers.pop(document.path, None)
        for document in edited:
            self._tell_project(document.path)

    # What depends on what

    def take_affected(self, path: str) -> set[str]:
        """The files to check again, for all that happened to a buffer since this was last asked."""
        return self._affected.pop(path, set())

    def _tell_project(self, path: str) -> None:
        self._affected.setdefault(path, set()).update(self.project.changed(path))

    @contextmanager
    def reading_for(self, checked_path: str) -> Iterator[set[str]]:
        """Note that the findings of a file depend on each path that is looked at."""
        paths: set[str] = set()
        with self.disk.recording(paths):
            yield paths
        for path in paths:
            self._readers.setdefault(path, set()).add(checked_path)

    def take_readers(self, path: str) -> set[str]:
        """The files whose checks have looked at `path`. Each is noted anew by its next check."""
        return self._readers.pop(path, set())

    # Speaking to the editor

    def tell(self, text: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code turns `[text](target)` in a message into a link.
        self.server.window_show_message(types.ShowMessageParams(kind, text.replace("](", "] (")))

    def tell_once(self, text: str, kind: types.MessageType) -> None:
        if text not in self._told:
            self._told.add(text)
            self.tell(text, kind)

    def set_roots(self, routes: Iterable[str]) -> None:
        self.root_routes = {route: self.disk.resolve(route) for route in routes if route}
        self.project.roots = tuple(dict.fromkeys(self.root_routes.values()))
        self.watchers.covered.clear()

    def uri_for(self, path: str) -> str:
        """As the editor knows the file, which is through a link if its workspace folder is one."""
        if documents := self.open_at(path):
            return documents[-1].uri
        route = self.routes.get(path, path)
        for root_route, root in self.root_routes.items():
            if is_within(route, root):
                return uri_of(os.path.normpath(root_route + os.sep + route[len(root) :]))
        return uri_of(route)

    def positions_for(self, path: str) -> Positions | None:
        """For any file, open or not; None if it cannot be read."""
        if documents := self.open_at(path):
            self.disk.record(path)
            return documents[-1].positions
        source = self.project.source(path)
        return source and self._closed_positions(source)

    def diagnostics_of(
        self, source: Source, findings: Sequence[Finding]
    ) -> list[shapes.Diagnostic]:
        """For a closed file."""
        if not findings:
            return []
        convert = Converter(self, self.uri_for(source.path), self._closed_positions(source))
        return [convert.diagnostic(finding) for finding in findings]

    def _closed_positions(self, source: Source) -> Positions:
        """An editor hides the byte order mark of a file that it opens, so it takes no column."""
        lone_cr = has_lone_cr(source.text)
        return Positions(source._replace(has_bom=False), self.client.encoding, lone_cr)
