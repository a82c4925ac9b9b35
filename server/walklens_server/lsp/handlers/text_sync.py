"""Documents that are opened, edited, saved and closed."""

from lsprotocol import types

from walklens_server.lsp.server import Server
from walklens_server.lsp.state.documents import Document


def register(server: Server) -> None:
    session, diagnostics, changes = server.session, server.diagnostics, server.changes

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        close(item.uri)
        document = session.open(item.uri, item.language_id)
        document.version = item.version
        document.replace_text(item.text)
        take_as_saved(document)
        diagnostics.opened(document)
        server.scan.opened_or_closed(document.path)
        for callback in server.on_open:
            callback(document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if document := session.find(params.text_document.uri):
            diagnostics.typing(document)
            document.version, document.is_saved = params.text_document.version, False
            session.edited(document)
            if not document.path:
                server.refresher.changed(document.uri, set())
            for change in params.content_changes:
                document.apply(change)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE, types.SaveOptions(include_text=False))
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if document := session.find(params.text_document.uri):
            diagnostics.flush()  # Findings on the text need not wait for the disk.
            take_as_saved(document)
            diagnostics.check(document)
            for callback in server.on_save:
                callback(document)
        else:
            changes.reported([params.text_document.uri])
            changes.sweep()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        close(params.text_document.uri)

    def close(uri: str) -> None:
        if document := session.find(uri):
            session.close(document)
            diagnostics.closed(document)
            server.scan.opened_or_closed(document.path)
            server.refresher.closed(document.path, document.uri)
            for callback in server.on_close:
                callback(document)

    def take_as_saved(document: Document) -> None:
        document.is_saved = True
        if document.path:
            changes.look_around(document)
            session.edited(document)
        session.settle_reader(document)
        session.look_at_disk(document)
