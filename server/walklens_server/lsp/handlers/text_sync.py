"""Documents that are opened, edited, saved and closed."""

from lsprotocol import types

from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.handlers.workspace import paths_changed
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.documents import Document


def register(server: Server) -> None:
    session, diagnostics = server.session, server.diagnostics

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        close(item.uri)
        document = session.open(item.uri, item.language_id)
        document.version = item.version
        document.replace_text(item.text)
        look_around(document)
        diagnostics.opened(document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if document := session.find(params.text_document.uri):
            diagnostics.typing(document)
            document.version, document.is_saved = params.text_document.version, False
            session.edited(document)
            for change in params.content_changes:
                document.apply(change)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE, types.SaveOptions(include_text=False))
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if document := session.find(params.text_document.uri):
            diagnostics.flush()  # Findings on the text need not wait for the disk.
            document.is_saved = True
            look_around(document)
            diagnostics.check(document)
        else:
            paths_changed(server, [path_of(params.text_document.uri)])

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        close(params.text_document.uri)

    def close(uri: str) -> None:
        if document := session.find(uri):
            session.close(document)
            diagnostics.closed(document)

    def look_around(document: Document) -> None:
        session.look_at_disk(document)
        # Not every editor watches files, so each open and save also looks at the settings.
        if document.path and session.project.scope.refresh(document.path):
            diagnostics.start_afresh()
