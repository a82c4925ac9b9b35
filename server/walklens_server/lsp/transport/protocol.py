"""pygls's protocol, with the lifecycle enforced and exactly one reply to every request."""

import logging
from collections.abc import Callable
from types import GeneratorType
from typing import Any, Literal

from lsprotocol import types
from lsprotocol.types import ErrorCodes, LSPErrorCodes
from pygls.exceptions import JsonRpcException
from pygls.feature_manager import is_thread_function
from pygls.protocol import LanguageServerProtocol

from walklens_core.language.answers import RefusedError
from walklens_server.lsp.transport.jobs import Job, Jobs, result_of
from walklens_server.lsp.transport.json_text import encode, encoded_reply
from walklens_server.lsp.transport.pipes import give_way
from walklens_server.lsp.transport.typed_messages import with_type

logger = logging.getLogger(__name__)


class Protocol(LanguageServerProtocol):
    """Calls the handlers that were registered with pygls, but not pygls's own document store."""

    # pygls would give up on a message whose parameters do not fit, with no reply. So it hands us
    # plain JSON, and `_call` gives the parameters their type.
    structure_message = None  # type: ignore[assignment]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.jobs = Jobs()
        self.parameter_types: dict[str, Any] = {}
        self.before_request: Callable[[], object] = lambda: None
        self.phase: Literal["new", "running", "shut down"] = "new"

    def notify(self, method: str, params: Any = None) -> None:
        """Takes a TypedDict as well as an lsprotocol object."""
        self._write(encode({"jsonrpc": self.VERSION, "method": method, "params": params}))

    def send_error(self, id: object, code: int, message: str) -> None:
        error = {"code": code, "message": message}
        self._write(encode({"jsonrpc": self.VERSION, "id": id, "error": error}))

    def _write(self, body: str) -> None:
        assert self.writer is not None
        self.writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())

    def handle_message(self, message: Any) -> None:
        if not isinstance(message, dict):
            self.send_error(None, ErrorCodes.InvalidRequest, "a message must be an object")
            return
        id, method, params = message.get("id"), message.get("method"), message.get("params")
        has_id = isinstance(id, int | str)
        if isinstance(method, str) and isinstance(id, int | str):
            self.jobs.start(("request", id), self._answer(id, method, params))
        elif isinstance(method, str) and "id" not in message:
            self._notice(method, params)
        elif has_id and message.get("result") is not None:
            super().handle_message(super().structure_message(message))
        elif has_id and ("result" in message or "error" in message):
            self._handle_response(message["id"])  # A refusal counts as an empty answer.
        elif "error" not in message:
            reason = "a request needs a method, and a number or string as its id"
            self.send_error(id if has_id else None, ErrorCodes.InvalidRequest, reason)

    def _answer(self, id: int | str, method: str, params: Any) -> Job[None]:
        try:
            self._admit(method)
            self.before_request()
            result = self._call(method, params)
            if isinstance(result, GeneratorType):
                result = yield from result
            reply = encoded_reply(id, result)
        except GeneratorExit:
            self.send_error(id, LSPErrorCodes.RequestCancelled, "cancelled")
        except RefusedError as refusal:
            self.send_error(id, LSPErrorCodes.RequestFailed, str(refusal))
        except JsonRpcException as error:
            self.send_error(id, error.code, error.message)
        except Exception as error:
            logger.exception("Could not answer %s", method)
            self.send_error(id, ErrorCodes.InternalError, f"walklens failed: {error!r}")
        else:
            self._write(reply)
            give_way()

    def _admit(self, method: str) -> None:
        if self.phase == "new" and method != types.INITIALIZE:
            raise JsonRpcException("the server is not initialized", ErrorCodes.ServerNotInitialized)
        if self.phase == "shut down" or (self.phase == "running" and method == types.INITIALIZE):
            raise JsonRpcException(f"the server is already {self.phase}", ErrorCodes.InvalidRequest)
        if method not in self.fm.features:
            raise JsonRpcException(f"unknown method {method}", ErrorCodes.MethodNotFound)

    def _notice(self, method: str, params: Any) -> None:
        if method == types.EXIT:
            raise SystemExit(0 if self.phase == "shut down" else 1)
        try:
            if method == types.CANCEL_REQUEST:
                self.jobs.cancel(("request", params["id"]))
            elif self.phase == "running" and method in self.fm.features:
                result = self._call(method, params)
                if isinstance(result, GeneratorType):
                    self.jobs.start(result, result)
        except Exception:
            logger.exception("Could not handle %s", method)

    def _call(self, method: str, params: Any) -> Any:
        """A handler returns its result, or a job that does."""
        typed = with_type(params, method, self.parameter_types[method])
        handler = self.fm.features[method]
        if is_thread_function(handler):  # type: ignore[no-untyped-call]
            return result_of(self._server.thread_pool.submit(handler, typed))
        return handler(typed)
