"""Files and folders that change, and the findings of the whole workspace."""

from typing import Any, TypedDict

from lsprotocol import types

from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.workspace_scan import WorkspaceFiles
from walklens_server.lsp.transport.jobs import Job
from walklens_server.lsp.transport.json_text import Encoded, encoded_list

_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), "file")]
)


class FileEvent(TypedDict):
    uri: str


class FileEvents(TypedDict):
    """An install sends tens of thousands, which would be slow to make objects of."""

    changes: list[FileEvent]


def register(server: Server) -> None:
    session, changes = server.session, server.changes

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: FileEvents) -> None:
        changes.reported([str(each["uri"]) for each in params["changes"]])

    @server.feature(types.WORKSPACE_DID_CREATE_FILES, _ANY_FILE)
    def did_create_files(params: types.CreateFilesParams) -> None:
        changes.reported(each.uri for each in params.files)

    @server.feature(types.WORKSPACE_DID_DELETE_FILES, _ANY_FILE)
    def did_delete_files(params: types.DeleteFilesParams) -> None:
        changes.reported(each.uri for each in params.files)

    @server.feature(types.WORKSPACE_DID_RENAME_FILES, _ANY_FILE)
    def did_rename_files(params: types.RenameFilesParams) -> None:
        changes.reported(uri for each in params.files for uri in (each.old_uri, each.new_uri))

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_workspace_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = [path_of(folder.uri) for folder in params.event.removed]
        kept = [route for route in session.root_routes if route not in removed]
        session.set_roots(kept + [path_of(folder.uri) for folder in params.event.added])
        server.editor_settings.apply()  # Its patterns are relative to the folders.
        changes.sweep()

    @server.feature("walklens/catchUp")
    def catch_up(params: dict[str, Any]) -> None:
        """Our plugins send this when the editor regains the focus."""
        changes.sweep()

    @server.feature("walklens/check")
    def check(params: dict[str, Any]) -> Job[Encoded]:
        """What `walklens check` finds in the workspace, whatever `diagnosticMode` says."""
        yield from changes.caught_up()
        files = WorkspaceFiles()
        yield from files.search(session, list(session.project.roots))
        files.routes |= {each.path: each.route for each in session.documents.values() if each.path}
        reports: list[shapes.PublishedDiagnostics] = []
        for path in sorted(set(files)):
            if documents := session.open_at(path):
                found = yield from server.diagnostics.current(documents[-1])
            else:
                found = yield from files.diagnostics(session, path)
            if found:
                reports.append({"uri": session.uri_for(path), "diagnostics": found})
            yield None
        return (yield from encoded_list(reports))
