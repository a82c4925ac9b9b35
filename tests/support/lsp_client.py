"""A synchronous stdio LSP client for tests and benchmarks (POSIX).

It uses no threads: the server's output is read whenever the client waits or writes, so a
burst of edits cannot deadlock on a full pipe.
"""

from __future__ import annotations

import json
import os
import re
import select
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from support.lsp_capabilities import editor_capabilities
from support.lsp_text import Document, Edit, split_lines
from support.lsp_validation import validate

Json = dict[str, Any]

METHOD_NOT_FOUND = -32601
RETRYABLE = {-32800, -32801, -32802}  # RequestCancelled, ContentModified, ServerCancelled

_CONTENT_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)
_ACKNOWLEDGED = re.compile(
    r"client/(un)?registerCapability|workspace/\w+/refresh"
    r"|workspace/applyEdit|window/(workDoneProgress/create|showMessageRequest|showDocument)"
)


class ResponseError(Exception):
    """The server answered a request with an error."""

    def __init__(self, error: Json) -> None:
        super().__init__(f"{error['code']}: {error['message']}")
        self.code: int = error["code"]


class ServerExited(Exception):
    """The server closed its end of a pipe."""


class Client:
    """One server process. `settings` answers `workspace/configuration`, by section."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        root: Path | None = None,
        settings: Mapping[str, Any] | None = None,
        timeout: float = 10.0,
        stderr: int | IO[Any] | None = subprocess.DEVNULL,
        validates: bool = True,
    ) -> None:
        self.root = (root or Path.cwd()).resolve()
        self.settings = settings or {}
        self.timeout = timeout
        self.capabilities: Json = {}
        self.registered: set[str] = set()  # Methods the server registered dynamically.
        self.notifications: list[Json] = []  # And requests; all but publishDiagnostics.
        self.process = subprocess.Popen(
            command, cwd=self.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr
        )
        assert self.process.stdin and self.process.stdout
        self._stdin, self._stdout = self.process.stdin, self.process.stdout
        os.set_blocking(self._stdin.fileno(), False)
        self._inbox, self._outbox = bytearray(), bytearray()
        self.responses: dict[int, Json] = {}
        self.published: dict[str, Json] = {}
        self._folders: list[Json] | None = None
        self._last_id = 0
        self._validates = validates
        self._methods: dict[int, str] = {}

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()

    # Lifecycle

    def initialize(
        self, capabilities: Json | None = None, *, options: Any = None, folders: bool = True
    ) -> Json:
        """Shake hands. Without `folders`, announce `rootUri` but no workspace folder."""
        self._folders = [{"uri": self.root.as_uri(), "name": self.root.name}] if folders else None
        result: Json = self.request(
            "initialize",
            {
                "processId": os.getpid(),
                "clientInfo": {"name": "lsp_client"},
                "rootUri": self.root.as_uri(),
                "workspaceFolders": self._folders,
                "initializationOptions": options,
                "capabilities": editor_capabilities() if capabilities is None else capabilities,
            },
        )
        self.capabilities = result["capabilities"]
        self.notify("initialized", {})
        return result

    def shutdown(self, timeout: float = 2.0) -> int:
        """Send `shutdown` and `exit`, kill a server that lingers, and return its exit status."""
        if not self._stdin.closed:
            try:
                self.request("shutdown", timeout=timeout)
                self.notify("exit")
            except (ResponseError, ServerExited, TimeoutError):
                pass
            self._stdin.close()
        try:
            self.process.wait(timeout)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self._stdout.close()
        return self.process.wait()

    def offers(self, provider: str, method: str) -> bool:
        """Whether the server announced `provider` or registered `method`."""
        return self.capabilities.get(provider) not in (None, False) or method in self.registered

    # Messages

    def notify(self, method: str, params: Any = None) -> None:
        self.send_bytes(frame({"method": method} | _params(params)))

    def request(self, method: str, params: Any = None, *, timeout: float | None = None) -> Any:
        return self.result(self.send_request(method, params), timeout=timeout)

    def send_request(self, method: str, params: Any = None) -> int:
        """Send a request without waiting; hand the returned id to `result`."""
        self._last_id += 1
        self._methods[self._last_id] = method
        self.send_bytes(frame({"id": self._last_id, "method": method} | _params(params)))
        return self._last_id

    def result(self, request_id: int, *, timeout: float | None = None) -> Any:
        self.wait(lambda: request_id in self.responses, timeout, f"response {request_id}")
        response = self.responses.pop(request_id)
        if response.get("error"):
            raise ResponseError(response["error"])
        return response.get("result")

    def send_bytes(self, data: bytes) -> None:
        """Write raw bytes, well-formed or not."""
        self._outbox += data
        self.wait(lambda: not self._outbox, None, "the server to read its input")

    # Documents

    def open(self, uri: str, text: str, language_id: str) -> Document:
        doc = Document(uri, split_lines(text), self.capabilities.get("positionEncoding", "utf-16"))
        self.published.pop(uri, None)
        item = {"uri": uri, "languageId": language_id, "version": doc.version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return doc

    def edit(self, doc: Document, *edits: Edit) -> None:
        """Apply `edits` in order as one version: as ranges if the server takes them, else whole."""
        for edit in edits:
            doc.apply(edit)
        doc.version += 1
        sync = self.capabilities.get("textDocumentSync")
        incremental = (sync.get("change") if isinstance(sync, dict) else sync) == 2
        changes = (
            [{"range": edit.range, "text": edit.text} for edit in edits]
            if incremental
            else [{"text": doc.text}]
        )
        self.published.pop(doc.uri, None)
        self.notify(
            "textDocument/didChange",
            {"textDocument": {"uri": doc.uri, "version": doc.version}, "contentChanges": changes},
        )

    def save(self, doc: Document) -> None:
        """Announce a save. Writing the file is up to the caller."""
        sync = self.capabilities.get("textDocumentSync")
        save = sync.get("save") if isinstance(sync, dict) else None
        text = {"text": doc.text} if isinstance(save, dict) and save.get("includeText") else {}
        self.notify("textDocument/didSave", doc.params | text)

    def close(self, doc: Document) -> None:
        self.notify("textDocument/didClose", doc.params)

    # Diagnostics

    @property
    def pulls(self) -> bool:
        return self.offers("diagnosticProvider", "textDocument/diagnostic")

    def diagnostics(
        self,
        doc: Document,
        accept: Callable[[list[Json]], bool] = lambda _: True,
        *,
        timeout: float | None = None,
    ) -> list[Json]:
        """Diagnostics for the current version that satisfy `accept`: pulled if offered."""
        if not self.pulls:
            return self.wait_published(doc.uri, doc.version, accept, timeout=timeout)
        deadline = time.monotonic() + (self.timeout if timeout is None else timeout)
        while (left := deadline - time.monotonic()) > 0:
            try:
                report = self.request("textDocument/diagnostic", doc.params, timeout=left)
                items: list[Json] = report.get("items", [])
                if accept(items):
                    return items
            except ResponseError as error:
                if error.code not in RETRYABLE:
                    raise
            self.pump(0.001)
        raise TimeoutError(f"timed out waiting for diagnostics of {doc.uri}")

    def wait_published(
        self,
        uri: str,
        version: int,
        accept: Callable[[list[Json]], bool] = lambda _: True,
        *,
        timeout: float | None = None,
    ) -> list[Json]:
        """Wait until the latest publishDiagnostics is for `version` and satisfies `accept`.

        A publication without a version matches any, so only `accept` can tell a stale one.
        """

        def arrived() -> bool:
            latest = self.published.get(uri)
            if latest is None or latest.get("version") not in (None, version):
                return False
            return accept(latest["diagnostics"])

        self.wait(arrived, timeout, f"diagnostics of {uri} version {version}")
        items: list[Json] = self.published[uri]["diagnostics"]
        return items

    # The process (Linux; child processes are not counted)

    def memory(self, field: str = "VmHWM") -> float:
        """In MiB: the peak of resident memory or, with `VmRSS`, its present size."""
        status = _read(Path(f"/proc/{self.process.pid}/status"))
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(_read(task).split()[0]) for task in tasks) / 1e9

    def settle(self, quiet: float = 0.002) -> None:
        """Read until the server is silent and none of its threads is running."""
        deadline = time.monotonic() + self.timeout
        while time.monotonic() < deadline:
            # Between two looks it can write and go to sleep, or hand work to another thread.
            if not (self.pump(quiet) or self._running() or self._running() or self.pump(0)):
                return

    def _running(self) -> bool:
        stats = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
        try:
            return any(_read(stat).rpartition(") ")[2][:1] in ("R", "D") for stat in stats)
        except OSError:  # A thread ended while it was being listed.
            return True

    # Transport

    def wait(self, done: Callable[[], bool], timeout: float | None, what: str) -> None:
        deadline = time.monotonic() + (self.timeout if timeout is None else timeout)
        while not done():
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError(f"timed out waiting for {what}")
            self.pump(left)

    def pump(self, timeout: float) -> bool:
        """Move bytes in both directions once; return whether any moved."""
        writers = [self._stdin] if self._outbox else []
        readable, writable, _ = select.select([self._stdout], writers, [], timeout)
        if writable:
            try:
                del self._outbox[: os.write(self._stdin.fileno(), self._outbox)]
            except BrokenPipeError:
                raise ServerExited("the server closed its input") from None
        if readable:
            data = os.read(self._stdout.fileno(), 1 << 16)
            if not data:
                raise ServerExited("the server closed its output")
            self._inbox += data
            while (message := self._next_message()) is not None:
                self._dispatch(message)
        return bool(readable or writable)

    def _next_message(self) -> Json | None:
        header_end = self._inbox.find(b"\r\n\r\n")
        if header_end < 0:
            return None
        length = _CONTENT_LENGTH.search(bytes(self._inbox[:header_end]))
        if not length:
            raise ValueError(f"not an LSP header: {bytes(self._inbox[:80])!r}")
        start = header_end + 4
        end = start + int(length[1])
        if len(self._inbox) < end:
            return None
        message: Json = json.loads(self._inbox[start:end])
        del self._inbox[:end]
        return message

    def _dispatch(self, message: Json) -> None:
        method, params = message.get("method"), message.get("params") or {}
        if self._validates:
            validate(message, self._methods.get(message.get("id", 0)))
        if method is None:
            self.responses[message.get("id") or 0] = message
        elif "id" in message:
            self.notifications.append(message)
            self._outbox += frame({"id": message["id"]} | self._answer(method, params))
        elif method == "textDocument/publishDiagnostics":
            self.published[params["uri"]] = params
        else:
            self.notifications.append(message)

    def _answer(self, method: str, params: Json) -> Json:
        if method == "workspace/configuration":
            return {"result": [self._setting(item.get("section")) for item in params["items"]]}
        if method == "workspace/workspaceFolders":
            return {"result": self._folders}
        if method == "client/registerCapability":
            self.registered.update(item["method"] for item in params["registrations"])
        if _ACKNOWLEDGED.fullmatch(method):
            return {"result": {"applied": True} if method == "workspace/applyEdit" else None}
        return {"error": {"code": METHOD_NOT_FOUND, "message": method}}

    def _setting(self, section: str | None) -> Any:
        value: Any = self.settings
        for key in section.split(".") if section else ():
            value = value.get(key) if isinstance(value, Mapping) else None
        return value


def _params(params: Any) -> Json:
    return {} if params is None else {"params": params}


def frame(message: Json) -> bytes:
    body = json.dumps({"jsonrpc": "2.0"} | message).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
