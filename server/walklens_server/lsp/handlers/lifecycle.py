"""The start and the end of a connection, and the editor's settings."""

from typing import Any, cast

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from walklens_core.project.settings.table import KEYS, read_table
from walklens_server.lsp.conversion.client import Client, LenientCapabilities, member_at
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.server import Server
from walklens_server.lsp.transport.pipes import exit_with_editor

_WATCHED = "**/{*.toml,*.json,*.dump,*.folio,*.vue,.gitignore}"


def register(server: Server) -> None:
    session, protocol, settings = server.session, server.protocol, _EditorSettings(server)

    @server.feature(types.INITIALIZE)
    def initialize(params: dict[str, Any]) -> types.InitializeResult:
        session.client = Client.of(params)
        folders = params.get("workspaceFolders")
        uris = [member_at(each, "uri") for each in folders] if isinstance(folders, list) else []
        uris = uris or [params.get("rootUri")]
        session.set_roots(path_of(uri) for uri in uris if isinstance(uri, str))
        settings.start_with(params.get("initializationOptions"))
        exit_with_editor(server.output, params.get("processId"))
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
            # Images and folders can have any name, but matter only by being there.
            comes_or_goes = types.WatchKind.Create | types.WatchKind.Delete
            watchers = [
                types.FileSystemWatcher(_WATCHED),
                types.FileSystemWatcher("**", comes_or_goes),
            ]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            registration = types.Registration("walklens-files", method, options)
            server.client_register_capability(types.RegistrationParams([registration]))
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


class _EditorSettings:
    """The section `walklens` of the editor's settings, laid over `initializationOptions`."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._initial: dict[str, Any] = {}
        self._current: dict[str, Any] = {}

    def start_with(self, options: Any) -> None:
        self._initial = _set_values(member_at(options, "walklens") or options)
        self.take(None)

    def fetch(self) -> None:
        if self._server.session.client.has_settings:
            self._server.workspace_configuration(
                types.ConfigurationParams([types.ConfigurationItem(section="walklens")]),
                lambda found: self.take(found[0] if found else None),
            )

    def take(self, section: Any) -> None:
        table = self._initial | _set_values(section)
        if table == self._current:
            return
        self._current, project = table, self._server.session.project
        project.scope.editor_settings, problems = read_table(
            table, project.roots, project.scope.rule_ids
        )
        for problem in problems[:3]:
            self._server.session.tell(f"walklens: {problem.message}", types.MessageType.Warning)
        self._server.diagnostics.start_afresh()


def _set_values(section: Any) -> dict[str, Any]:
    """Editors keep keys of their own in our section, and send null for what is not set."""
    return {key: value for key in KEYS if (value := member_at(section, key)) is not None}
