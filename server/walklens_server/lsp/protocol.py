"""pygls's protocol, with the lifecycle enforced and exactly one reply to every request."""

import logging
from collections.abc import Callable
from types import GeneratorType
from typing import Any, Literal

from lsprotocol import types
from lsprotocol.types import ErrorCodes, LSPErrorCodes
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol

from walklens_core.language.answers import RefusedError
from walklens_server.lsp.jobs import Job, Jobs
from walklens_server.lsp.json_text import Encoded, encode

Json = dict[str, Any]

logger = logging.getLogger(__name__)


class Protocol(LanguageServerProtocol):
    """Messages stay plain JSON in both directions.

    Building lsprotocol objects costs more than our analysis of a manifest does, and one value
    that their types do not know, such as a new symbol kind, would lose the whole message.
    pygls's built-in handlers keep a document store of their own, so only ours are called.
    """

    # pygls passes this to `json.loads` as the hook; with none, no decoder is built per message.
    structure_message = None  # type: ignore[assignment]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.jobs = Jobs()
        self.before_request: Callable[[], object] = lambda: None
        self.phase: Literal["new", "running", "shut down"] = "new"

    def get_message_type(self, method: str) -> None:
        return None

    def get_result_type(self, method: str) -> None:
        return None

    def notify(self, method: str, params: Any = None) -> None:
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
        if isinstance(method, str) and has_id:
            self.jobs.start(("request", id), self._answer(id, method, params))
        elif isinstance(method, str) and "id" not in message:
            self._notice(method, params)
        elif has_id and ("result" in message or "error" in message):
            # To our few requests, a refusal means the same as an empty answer.
            response = JsonRPCResponseMessage(message["id"], self.VERSION, message.get("result"))
            super().handle_message(response)
        elif "error" not in message:
            reason = "a request needs a method, and a number or string as its id"
            self.send_error(id if has_id else None, ErrorCodes.InvalidRequest, reason)

    def _answer(self, id: object, method: str, params: Any) -> Job[None]:
        """A handler returns its result, or a job that does."""
        try:
            result = self._handler_for(method)({} if params is None else _object(params))
            if isinstance(result, GeneratorType):
                result = yield from result
            body = result if isinstance(result, Encoded) else encode(result)
            reply = f'{{"jsonrpc":"{self.VERSION}","id":{encode(id)},"result":{body}}}'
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

    def _handler_for(self, method: str) -> Callable[[Json], Any]:
        if self.phase == "new" and method != types.INITIALIZE:
            raise JsonRpcException("the server is not initialized", ErrorCodes.ServerNotInitialized)
        if self.phase == "shut down" or (self.phase == "running" and method == types.INITIALIZE):
            raise JsonRpcException(f"the server is already {self.phase}", ErrorCodes.InvalidRequest)
        if method not in self.fm.features:
            raise JsonRpcException(f"unknown method {method}", ErrorCodes.MethodNotFound)
        self.before_request()
        handler: Callable[[Json], Any] = self.fm.features[method]
        return handler

    def _notice(self, method: str, params: Any) -> None:
        if method == types.EXIT:
            raise SystemExit(0 if self.phase == "shut down" else 1)
        try:
            if method == types.CANCEL_REQUEST:
                self.jobs.cancel(("request", params["id"]))
            elif self.phase == "running" and (handler := self.fm.features.get(method)):
                handler({} if params is None else _object(params))
        except Exception:
            logger.exception("Could not handle %s", method)


def _object(params: object) -> Json:
    if not isinstance(params, dict):
        raise JsonRpcInvalidParams("the parameters must be an object")
    return params


def member(value: Any, path: str, kind: type) -> Any:
    """The member at a dotted `path` of a request's parameters, which must be of this kind."""
    found = optional(value, path)
    if not isinstance(found, kind):
        raise JsonRpcInvalidParams(f"{path} is missing, or of the wrong type")
    return found


def optional(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
