"""The start and the end of a connection, and the editor's settings."""

from typing import Any, cast

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from walklens_server.lsp.conversion.client import Client, LenientCapabilities, member_at
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.server import Server
from walklens_server.lsp.transport.pipes import exit_with_editor


def register(server: Server) -> None:
    session, protocol, settings = server.session, server.protocol, server.editor_settings

    @server.feature(types.INITIALIZE)
    def initialize(params: dict[str, Any]) -> types.InitializeResult:
        session.client = Client.of(params)
        folders = params.get("workspaceFolders")
        uris = [member_at(each, "uri") for each in folders] if isinstance(folders, list) else []
        uris = uris or [params.get("rootUri")]
        session.set_roots(path_of(uri) for uri in uris if isinstance(uri, str))
        settings.start_with(params.get("initializationOptions"))
        exit_with_editor(server.output, params.get("processId") or server.process_id)
        declared = LenientCapabilities(params.get("capabilities"))
        protocol.client_capabilities = cast(types.ClientCapabilities, declared)
        protocol.server_capabilities = ServerCapabilitiesBuilder(
            protocol.client_capabilities,
            set(protocol.fm.features),
            protocol.fm.feature_options,
            list(protocol.fm.commands),
            types.TextDocumentSyncKind.Incremental,
            position_encoding=session.client.encoding,
        ).build()  # type: ignore[no-untyped-call]
        protocol.phase = "running"
        return types.InitializeResult(protocol.server_capabilities, protocol.server_info)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        if session.client.watches_files:
            session.watchers.start(reaches_outside=session.client.watches_any_folder)
        settings.fetch()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        sent = member_at(params.settings, "walklens")
        if isinstance(sent, dict):
            settings.take(sent)
        else:
            settings.fetch()

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        protocol.jobs.cancel_all()
        protocol.phase = "shut down"
