"""Files and folders that change."""

import os

from lsprotocol import types

from walklens_core.project.scope import SCOPE_NAMES, SKIPPED_NAMES
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.server import Server

ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), "file")]
)


def register(server: Server) -> None:
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
        paths_changed(server, [path_of(each.uri) for each in params.changes])

    @server.feature(types.WORKSPACE_DID_CREATE_FILES, ANY_FILE)
    def did_create_files(params: types.CreateFilesParams) -> None:
        paths_changed(server, [path_of(each.uri) for each in params.files])

    @server.feature(types.WORKSPACE_DID_DELETE_FILES, ANY_FILE)
    def did_delete_files(params: types.DeleteFilesParams) -> None:
        paths_changed(server, [path_of(each.uri) for each in params.files])

    @server.feature(types.WORKSPACE_DID_RENAME_FILES, ANY_FILE)
    def did_rename_files(params: types.RenameFilesParams) -> None:
        uris = (uri for each in params.files for uri in (each.old_uri, each.new_uri))
        paths_changed(server, [path_of(uri) for uri in uris])

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_workspace_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = [path_of(folder.uri) for folder in params.event.removed]
        kept = [root for root in server.session.project.roots if root not in removed]
        server.session.set_roots(kept + [path_of(folder.uri) for folder in params.event.added])
        server.diagnostics.start_afresh()


def paths_changed(server: Server, paths: list[str]) -> None:
    session, diagnostics = server.session, server.diagnostics

    def matters(path: str) -> bool:
        """An install or a commit touches thousands of files that are nothing to us."""
        skipped = SKIPPED_NAMES.intersection(path.split(os.sep))
        return not skipped or any(skipped <= set(p.split(os.sep)) for p in session.documents)

    paths = [path for path in dict.fromkeys(paths) if path and matters(path)]
    for path in paths:
        if os.path.basename(path) in SCOPE_NAMES and session.project.scope.refresh(path):
            diagnostics.start_afresh()
        diagnostics.changed_on_disk(path)
    for document in session.documents.values():
        # A variant is one only while its parent's manifest exists.
        if session.settle_reader(document):
            diagnostics.check(document)
    if any(path not in session.documents for path in paths):
        session.refresh_lenses()
