"""Renaming a name, with every mention of it."""

from lsprotocol import types

from walklens_core.language.answers import RefusedError
from walklens_server.lsp.conversion.uris import uri_of
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.document_request import DocumentRequest
from walklens_server.lsp.transport.jobs import Job


def register(server: Server) -> None:
    @server.document_feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(request: DocumentRequest, params: types.PrepareRenameParams) -> types.Range | None:
        span = request.editor.renamable(request.positions.inward(params.position))
        return span and request.positions.typed_range(span)

    @server.document_feature(types.TEXT_DOCUMENT_RENAME)
    def rename(request: DocumentRequest, params: types.RenameParams) -> Job[types.WorkspaceEdit]:
        yield from request.neighbours_read()
        at = request.positions.inward(params.position)
        edits, moves, warning = request.editor.rename(at, params.new_name)
        if warning:
            request.session.tell(warning, types.MessageType.Warning)
        changes = {}
        for path, its_edits in edits.items():
            if (convert := request.convert.for_path(path)) is None:
                raise RefusedError(f"{path} cannot be read")
            place = convert.positions.typed_range
            changes[convert.uri] = [types.TextEdit(place(span), text) for span, text in its_edits]
        if not moves:
            return types.WorkspaceEdit(changes)
        if not request.session.client.moves_files:
            raise RefusedError(
                "this rename has to move a folder or file, which the editor cannot do"
            )
        edited = [
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri), its_edits)
            for uri, its_edits in changes.items()
        ]
        moved = [types.RenameFile(request.session.uri_for(old), uri_of(new)) for old, new in moves]
        return types.WorkspaceEdit(document_changes=[*edited, *moved])
