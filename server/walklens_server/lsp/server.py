"""Puts the server together, and says what it can do."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.io_ import run
from pygls.lsp.server import LanguageServer

from walklens_core import __version__
from walklens_server.lsp import requests
from walklens_server.lsp.actions import FIX_ALL, QUICK_FIX, code_actions
from walklens_server.lsp.asked import about_document
from walklens_server.lsp.client import Client
from walklens_server.lsp.convert import GO_TO, SHOW, TOKEN_TYPES
from walklens_server.lsp.diagnostics import Diagnostics
from walklens_server.lsp.notifications import Notifications
from walklens_server.lsp.pipes import Input, Output, exit_with_editor
from walklens_server.lsp.protocol import Json, Protocol, optional
from walklens_server.lsp.session import Session
from walklens_server.lsp.uris import path_of
from walklens_server.lsp.views import VIEW_REQUEST, execute_command, view
from walklens_server.lsp.workspace_symbols import workspace_symbols

_ANY_FILE = {"filters": [{"scheme": "file", "pattern": {"glob": "**"}}]}
_CAPABILITIES = {
    "textDocumentSync": {
        "openClose": True,
        "change": types.TextDocumentSyncKind.Incremental,
        "save": {"includeText": False},
    },
    "hoverProvider": True,
    "codeLensProvider": {"resolveProvider": False},
    "completionProvider": {"triggerCharacters": ["=", '"', ":", "[", "(", ","]},
    "definitionProvider": True,
    "referencesProvider": True,
    "documentHighlightProvider": True,
    "renameProvider": {"prepareProvider": True},
    "documentSymbolProvider": True,
    "workspaceSymbolProvider": True,
    "documentLinkProvider": {"resolveProvider": False},
    "inlayHintProvider": True,
    "semanticTokensProvider": {
        "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []},
        "full": True,
        "range": True,
    },
    "foldingRangeProvider": True,
    "documentFormattingProvider": True,
    "codeActionProvider": {"codeActionKinds": [QUICK_FIX, FIX_ALL]},
    "executeCommandProvider": {"commands": [SHOW, GO_TO]},
    "workspace": {
        "workspaceFolders": {"supported": True, "changeNotifications": True},
        "fileOperations": dict.fromkeys(("didCreate", "didRename", "didDelete"), _ANY_FILE),
    },
}


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, output: Output) -> None:
        super().__init__(
            "walklens", __version__, protocol_cls=Protocol, converter_factory=Converter
        )
        self._output = output
        self.protocol.set_writer(output)
        self.session = session = Session(self.protocol)
        self._diagnostics = Diagnostics(session)
        self._notifications = Notifications(session, self._diagnostics)
        # Diagnostics go out before the answer to any request that came after the edit.
        self.protocol.before_request = self._diagnostics.flush
        handlers: dict[str, Callable[[Json], Any]] = {
            **self._notifications.handlers(),
            **{name: about_document(session, each) for name, each in requests.HANDLERS.items()},
            types.INITIALIZE: self._initialize,
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_CODE_ACTION: about_document(session, code_actions),
            types.WORKSPACE_SYMBOL: partial(workspace_symbols, session),
            types.WORKSPACE_EXECUTE_COMMAND: partial(execute_command, session),
            VIEW_REQUEST: about_document(session, view, "uri"),
        }
        for method, handler in handlers.items():
            # pygls marks a handler with attributes, which a bound method cannot take.
            self.feature(method)(partial(handler))

    def idle(self) -> bool:
        """Do a little of what is due. True while there is more."""
        if self.protocol.phase != "running":
            return False
        try:
            if self._diagnostics.is_due:
                self._diagnostics.flush()
                return True
            self.session.catch_up()  # Now, so that the next request does not have to.
        except Exception:
            logging.getLogger(__name__).exception("Could not publish diagnostics")
        return self.protocol.jobs.step() or self._diagnostics.is_due

    def report_server_error(self, error: Exception, source: Any) -> None:
        self.protocol.send_error(None, types.ErrorCodes.ParseError, "the message is not valid JSON")

    def _initialize(self, params: Json) -> Json:
        session = self.session
        session.client = Client.of(params)
        folders = params.get("workspaceFolders")
        uris = [optional(each, "uri") for each in folders] if isinstance(folders, list) else []
        uris = uris or [params.get("rootUri")]
        session.set_roots(path_of(uri) for uri in uris if isinstance(uri, str))
        self._notifications.start_with(params.get("initializationOptions"))
        exit_with_editor(self._output, params.get("processId"))
        self.protocol.phase = "running"
        return {
            "capabilities": {"positionEncoding": session.client.encoding, **_CAPABILITIES},
            "serverInfo": {"name": self.name, "version": self.version},
        }

    def _shut_down(self, _: Json) -> None:
        self.protocol.jobs.cancel_all()
        self.protocol.phase = "shut down"


def serve() -> int:
    """Talk on standard input and output until the editor says `exit`, or goes away."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    server = Server(Output())
    reader = Input(sys.stdin.fileno(), server.idle, can_select=os.name == "posix")
    # What the imports made lives for ever; what edits leave behind must not pile up.
    gc.freeze()
    gc.set_threshold(10_000)
    try:
        run(Event(), reader, server.protocol, error_handler=server.report_server_error)
    except SystemExit as stop:
        return 1 if stop.code else 0
    finally:
        server.session.scratch.remove()
    return 0 if server.protocol.phase == "shut down" else 1
