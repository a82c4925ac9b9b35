"""The pygls server that handlers are registered with."""

import logging
from collections.abc import Callable
from functools import wraps
from inspect import iscoroutinefunction
from typing import Any, TypeVar, is_typeddict

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from walklens_core import __version__
from walklens_server.lsp.state.changes import Changes
from walklens_server.lsp.state.diagnostics import Diagnostics
from walklens_server.lsp.state.document_request import DocumentRequest, request_about
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.editor_settings import EditorSettings
from walklens_server.lsp.state.refresher import Refresher
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.state.workspace_scan import WorkspaceScan
from walklens_server.lsp.transport.pipes import Output, give_way
from walklens_server.lsp.transport.protocol import Protocol
from walklens_server.lsp.transport.typed_messages import LSP_TYPES

Handler = TypeVar("Handler", bound=Callable[..., Any])
DocumentHandler = TypeVar("DocumentHandler", bound=Callable[[DocumentRequest, Any], Any])


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, output: Output) -> None:
        super().__init__(
            "walklens", __version__, protocol_cls=Protocol, converter_factory=lambda: LSP_TYPES
        )
        self.output = output
        self.protocol.set_writer(output)
        self.session = Session(self, self.protocol.jobs)
        self.diagnostics = Diagnostics(self.session)
        self.scan = WorkspaceScan(self.session, self.diagnostics)
        self.refresher = Refresher(self.session)
        self.changes = Changes(self.session, self.diagnostics, self.scan, self.refresher)
        self.editor_settings = EditorSettings(self.session, self._settings_changed)
        self.on_open: list[Callable[[Document], None]] = []
        self.on_save: list[Callable[[Document], None]] = []
        self.on_close: list[Callable[[Document], None]] = []
        self.on_settings: list[Callable[[], None]] = []
        # Diagnostics go out before the answer to any request that came after the edit.
        self.protocol.before_request = self.diagnostics.flush

    def feature(self, feature_name: str, options: Any = None) -> Callable[[Handler], Handler]:
        """As in pygls. The parameters get the type that the handler's `params` is annotated with.

        Without an annotation it is lsprotocol's. With a `dict` or TypedDict they stay as they came.
        """

        def register(handler: Handler) -> Handler:
            if iscoroutinefunction(handler):
                raise TypeError("there is no event loop: write a job, or use @server.thread()")
            _, _, usual, _ = types.METHOD_TO_TYPES.get(feature_name, (None,) * 4)
            kind: Any = handler.__annotations__.get("params", usual)
            is_plain = kind is None or is_typeddict(kind) or kind == dict[str, Any]
            self.protocol.parameter_types[feature_name] = Any if is_plain else kind
            return self.protocol.fm.feature(feature_name, options)(handler)

        return register

    def document_feature(
        self, method: str, options: Any = None
    ) -> Callable[[DocumentHandler], DocumentHandler]:
        """Like `feature`, for a request about an open document of ours. Any other gets null."""

        def register(handler: DocumentHandler) -> DocumentHandler:
            @self.feature(method, options)
            @wraps(handler)
            def answer(params: Any) -> Any:
                request = request_about(self.session, params.text_document.uri)
                return request and handler(request, params)

            return handler

        return register

    def idle(self) -> bool:
        """Do a little of what is due. True while there is more."""
        if self.protocol.phase != "running":
            return False
        try:
            return self._do_the_most_urgent()
        except Exception:
            logging.getLogger(__name__).exception("Could not bring the editor up to date")
            return self.protocol.jobs.step()

    def _do_the_most_urgent(self) -> bool:
        jobs, changes, scan = self.protocol.jobs, self.changes, self.scan
        if self.diagnostics.is_due:
            self.diagnostics.flush()
            give_way()
            return True
        changes.pass_on_buffers()
        if changes.is_due and changes not in jobs:
            jobs.start(changes, changes.follow_disk())
            return True
        if self.diagnostics.recheck_one():
            return True
        if changes not in jobs:
            self.refresher.flush()
        if scan.is_due and scan not in jobs and self.editor_settings.are_known:
            jobs.start(scan, scan.run())
            return True
        return jobs.step()

    def _settings_changed(self) -> None:
        self.changes.start_afresh()
        for callback in self.on_settings:
            callback()
