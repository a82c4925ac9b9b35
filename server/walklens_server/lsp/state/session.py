"""The state of one connection: the editor, its open documents and the project around them."""

from collections.abc import Iterable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from walklens_core.analysis import open_project
from walklens_core.claims import reader_for_buffer
from walklens_core.language import limits
from walklens_core.language.rules import not_utf8
from walklens_core.project.settings.model import Settings
from walklens_core.text.source import BOM
from walklens_server.disk import Disk
from walklens_server.lsp.conversion.client import Client
from walklens_server.lsp.conversion.positions import Positions, has_lone_cr
from walklens_server.lsp.conversion.uris import path_of, uri_of
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.scratch import Scratch
from walklens_server.lsp.transport.jobs import Jobs


class Session:
    def __init__(self, server: LanguageServer, jobs: Jobs) -> None:
        self.server, self.jobs = server, jobs
        self.client = Client()
        self.scratch = Scratch()
        self.project = open_project(Disk())
        # By path or, for what is not a file, by URI.
        self.documents: dict[str, Document] = {}
        self._by_uri: dict[str, Document] = {}
        self._edited: set[Document] = set()
        self._affected: dict[str, set[str]] = {}

    def find(self, uri: str) -> Document | None:
        return self._by_uri.get(uri) or self.documents.get(path_of(uri))

    def open(self, uri: str, language_id: str) -> Document:
        document = Document(uri, path_of(uri), language_id, self.client.encoding)
        self.documents[document.path or uri] = self._by_uri[uri] = document
        return document

    def close(self, document: Document) -> None:
        del self.documents[document.path or document.uri], self._by_uri[document.uri]
        self._edited.discard(document)
        self.project.buffers.pop(document.path, None)

    def settings(self, document: Document) -> Settings:
        return self.project.scope.settings(document.path)

    def settle_reader(self, document: Document) -> bool:
        """Decide what a document is read as. True if that has changed."""
        reader = reader_for_buffer(document.path, document.language_id, self.project.is_file)
        if reader is document.reader:
            return False
        document.read_as(reader, document.hidden_bom)
        self.edited(document)
        return True

    def look_at_disk(self, document: Document) -> None:
        """Editors hide a byte order mark and decode other encodings; upstream does neither."""
        self.settle_reader(document)
        hidden_bom, document.disk_findings = False, []
        if document.reader and document.path:
            try:
                saved = self.project.files.read(document.path, limits.FILE_BYTES).decode()
                hidden_bom = saved.startswith(BOM) and not document.source.has_bom
            except UnicodeDecodeError as error:
                document.disk_findings = [not_utf8(error)]
            except OSError:
                pass
        document.read_as(document.reader, hidden_bom)
        self.edited(document)

    def edited(self, document: Document) -> None:
        if document.path:
            self._edited.add(document)

    def catch_up(self) -> None:
        """Let the project see the open buffers as they are now, before it is asked anything."""
        if not self._edited:
            return
        edited, self._edited = self._edited, set()
        for document in edited:
            if analysis := document.analysis():
                self.project.buffers[document.path] = analysis
            else:
                self.project.buffers.pop(document.path, None)
        for document in edited:
            affected = self.project.changed(document.path)
            self._affected.setdefault(document.path, set()).update(affected)

    def affected_by(self, path: str) -> set[str]:
        """The files to check again, for all that happened to `path` since this was last asked."""
        self.catch_up()
        return self.project.changed(path) | self._affected.pop(path, set())

    def refresh_lenses(self) -> None:
        if self.client.refreshes_lenses and self.documents:
            self.server.workspace_code_lens_refresh(None)

    def tell(self, text: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code turns `[text](target)` in a message into a link.
        self.server.window_show_message(types.ShowMessageParams(kind, text.replace("](", "] (")))

    def set_roots(self, roots: Iterable[str]) -> None:
        self.project.roots = tuple(dict.fromkeys(filter(None, roots)))

    def uri_for(self, path: str) -> str:
        return self.documents[path].uri if path in self.documents else uri_of(path)

    def positions_for(self, path: str) -> Positions | None:
        """For any file, open or not; None if it cannot be read."""
        if path in self.documents:
            return self.documents[path].positions
        source = self.project.source(path)
        return source and Positions(source, self.client.encoding, has_lone_cr(source.text))
