"""Renaming a name with every mention of it, from the text or from the editor's file tree."""

import os

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from walklens_core.language.answers import RefusedError, Rename
from walklens_core.manifest import MANIFEST_NAME
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.document_request import DocumentRequest, request_about
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job

_ANY_FOLDER = types.FileOperationPattern("**", types.FileOperationPatternKind.Folder)


def register(server: Server) -> None:
    session = server.session

    @server.document_feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(request: DocumentRequest, params: types.PrepareRenameParams) -> types.Range | None:
        span = request.editor.renamable(request.positions.inward(params.position))
        return span and request.positions.typed_range(span)

    @server.document_feature(types.TEXT_DOCUMENT_RENAME)
    def rename(request: DocumentRequest, params: types.RenameParams) -> Job[types.WorkspaceEdit]:
        # A mention that was written a moment ago must not be left behind.
        yield from server.changes.caught_up()
        yield from request.neighbours_read()
        now = request_about(session, request.document.uri)
        if now is None or now.positions is not request.positions:
            raise JsonRpcException("the text has changed", types.LSPErrorCodes.ContentModified)
        _refuse_if_protected(session, now.document.route)
        found = now.editor.rename(now.positions.inward(params.position), params.new_name)
        return _workspace_edit(session, found)

    @server.feature(
        types.WORKSPACE_WILL_RENAME_FILES,
        types.FileOperationRegistrationOptions([types.FileOperationFilter(_ANY_FOLDER, "file")]),
    )
    def will_rename_files(params: types.RenameFilesParams) -> Job[types.WorkspaceEdit | None]:
        """The editor moves the folder whatever we say, so a refusal can only be a warning."""
        whole = Rename({})
        try:
            for each in params.files:
                part = yield from _after_move(server, path_of(each.old_uri), path_of(each.new_uri))
                for path, edits in part.edits.items():
                    whole.edits.setdefault(path, []).extend(edits)
                whole = Rename(whole.edits, whole.moves + part.moves, whole.warning or part.warning)
            return _workspace_edit(session, whole) if whole.edits else None
        except RefusedError as refusal:
            warning = f"walklens did not rename the program in this folder: {refusal}"
            session.tell(warning, types.MessageType.Warning)
            return None


def _after_move(server: Server, old_route: str, new_route: str) -> Job[Rename]:
    project = server.session.project
    manifest = os.path.join(old_route, MANIFEST_NAME)
    # To rename a link leaves the folder that it leads to as it is.
    if not old_route or project.files.is_link(old_route) or not project.is_file(manifest):
        return Rename({})
    yield from server.changes.caught_up()
    path = project.scope.decide(manifest).path
    analysis = project.analysis(path)
    for _ in analysis.prepare(project) if analysis else ():
        yield None
    server.session.catch_up()
    analysis = project.analysis(path)
    if analysis is None:
        return Rename({})
    return analysis.editor(project).folder_renamed(project.files.resolve(new_route))


def _workspace_edit(session: Session, rename: Rename) -> types.WorkspaceEdit:
    """The whole rename, or RefusedError. Texts are edited first, by their old URIs."""
    edited: dict[str, types.TextDocumentEdit] = {}
    for path, edits in rename.edits.items():
        _refuse_if_protected(session, path)
        positions, documents = session.positions_for(path), session.open_at(path)
        if positions is None or any(each.disk_findings for each in documents):
            raise RefusedError(f"{path} cannot be read as UTF-8")
        uri, version = session.uri_for(path), documents[-1].version if documents else None
        identifier = types.OptionalVersionedTextDocumentIdentifier(uri, version)
        text_edits = Converter(session, uri, positions).typed_edits(edits)
        # Links can give one file two paths, and it must be edited once.
        edited.setdefault(
            session.disk.resolve(path), types.TextDocumentEdit(identifier, text_edits)
        )
    if rename.moves and not session.client.moves_files:
        raise RefusedError("this rename has to move a folder or file, which the editor cannot do")
    moved = []
    for old, new in rename.moves:
        _refuse_if_protected(session, old)
        moved.append(types.RenameFile(session.uri_for(old), session.uri_for(new)))
    if rename.warning:
        session.tell(rename.warning, types.MessageType.Warning)
    if session.client.takes_versioned_edits or moved:
        return types.WorkspaceEdit(document_changes=[*edited.values(), *moved])
    changes = {each.text_document.uri: each.edits for each in edited.values()}
    return types.WorkspaceEdit(changes)  # type: ignore[arg-type]


def _refuse_if_protected(session: Session, path: str) -> None:
    if reason := session.project.scope.why_protected(path):
        raise RefusedError(f"this would change {path}, but {reason}")
