"""Times one server on one file. A time counts only if the answer is the right one."""

import json
import re
from contextlib import suppress
from time import perf_counter

from benchmarks.tools import PEER_FILES, WALKLENS
from support.lsp_client import Client, ResponseError
from support.lsp_text import Document, split_lines

_INTEGER = re.compile(r"^(\s*[\w-]+\s*=\s*)\d\w*")
_BURST = 50

REQUESTS = {
    "hover": "textDocument/hover",
    "completion": "textDocument/completion",
    "symbols": "textDocument/documentSymbol",
    "formatting": "textDocument/formatting",
    "tokens": "textDocument/semanticTokens/full",
    "visible tokens": "textDocument/semanticTokens/range",
    "visible hints": "textDocument/inlayHint",
    "lenses": "textDocument/codeLens",
    "actions": "textDocument/codeAction",
    "definition": "textDocument/definition",
    "references": "textDocument/references",
    "highlights": "textDocument/documentHighlight",
    "folds": "textDocument/foldingRange",
    "links": "textDocument/documentLink",
    "prepare rename": "textDocument/prepareRename",
}


class Probe:
    """Breaks and mends the last line that sets an integer, or else the last with content."""

    def __init__(self, path, command=(WALKLENS, "server"), root=None):
        self.root = root or path.parent
        self.path, self.command, self.text = path, command, path.read_bytes().decode()
        lines = split_lines(self.text)
        content = [n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
        integers = [n for n in content if _INTEGER.match(lines[n])]
        is_late = len(integers) > 1 and (path.suffix == ".toml" or integers[-1] == content[-1])
        self.decoy, self.line = (integers if is_late else content)[-2:]
        self.good = {n: lines[n].rstrip("\r\n") for n in (self.decoy, self.line)}
        self.client = self.document = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self.client:
            self.client.shutdown()
        self.client = None

    def bad(self, line):
        """A string for an integer, which takes more than a TOML parser to catch."""
        good = self.good[line]
        return _INTEGER.sub(r'\1"oops"', good) if _INTEGER.match(good) else "[oops"

    def is_flagged(self, diagnostics):
        errors = (each for each in diagnostics if each.get("severity", 1) == 1)
        return any(each["range"]["start"]["line"] == self.line for each in errors)

    def launch(self):
        root = self.root
        settings = (PEER_FILES / "settings.json").read_text().replace("${root}", root.as_uri())
        self.client = Client(
            self.command, root=root, settings=json.loads(settings), timeout=30, validates=False
        )
        # Given a workspace folder, taplo fetches catalogs before it reads that it should not.
        self.client.initialize(folders=False)
        with suppress(ResponseError):  # A round trip, for the server to ask for its settings.
            self.client.request("race/ping", {})

    def open(self, text=None):
        uri = self.path.as_uri()
        self.document = self.client.open(uri, text or self.text, self.path.suffix[1:])

    def ready(self, text=None):
        """An idle server that has just seen an edit, so that no cached answer is timed."""
        if not self.client:
            self.launch()
            self.open()
        self._set(self.line, text or self.good[self.line])
        if text is None:
            self.client.diagnostics(self.document, lambda found: not self.is_flagged(found))
        self.client.settle()

    def time_start(self):
        broken = Document("", split_lines(self.text))
        broken.apply(broken.line_edit(self.line, self.bad(self.line)))
        with self:
            began = perf_counter()
            self.launch()
            self.open(broken.text)
            return self._until_flagged(began)

    def time_edit(self, text=None):
        self.ready()
        began = perf_counter()
        self._set(self.line, text or self.bad(self.line))
        return self._until_flagged(began)

    def time_save(self):
        self.ready()
        saved = Document("", self.document.lines.copy())
        saved.apply(saved.line_edit(self.line, self.bad(self.line)))
        self.path.write_bytes(saved.text.encode())
        try:
            began = perf_counter()
            self._set(self.line, self.bad(self.line))
            self.client.save(self.document)
            return self._until_flagged(began)
        finally:
            self.path.write_bytes(self.text.encode())

    def time_burst(self):
        """An error comes and goes on another line, and only the last edit breaks ours."""
        self.ready()
        document, began = self.document, perf_counter()
        for n in range(_BURST - 1):
            self._set(self.decoy, self.good[self.decoy] if n % 2 else self.bad(self.decoy))
        mend = document.line_edit(self.decoy, self.good[self.decoy])
        self.client.edit(document, mend, document.line_edit(self.line, self.bad(self.line)))
        return self._until_flagged(began)

    def time_request(self, name, *, may_be_empty=False):
        good = self.good[self.line]
        self.ready(good.replace(" ", "   ", 1) + "  " if name == "formatting" else None)
        for params in self._attempts(name):
            began = perf_counter()
            result = self.client.request(REQUESTS[name], self.document.params | params)
            spent = 1000 * (perf_counter() - began)
            if isinstance(result, dict):
                result = result.get("items", result.get("data", result))
            if result:
                return spent
        if may_be_empty:
            return spent
        raise RuntimeError(f"{self.command[0]} gave an empty answer to {name}")

    def _attempts(self, name):
        value = self.good[self.line].rfind("=") + 1
        spots = [(self.line, 1), (self.line, value)]
        if name == "completion":
            spots = [(len(self.document.lines) - 1, 0), *reversed(spots)]
        top = self.line if name == "actions" else max(self.line - 60, 0)
        window = {
            "start": {"line": top, "character": 0},
            "end": {"line": self.line, "character": 1},
        }
        if name.startswith("visible"):
            return [{"range": window}]
        if name == "actions":
            return [{"range": window, "context": {"diagnostics": []}}]
        if name == "formatting":
            return [{"options": {"tabSize": 4, "insertSpaces": True}}]
        if name in ("symbols", "tokens", "lenses", "folds", "links"):
            return [{}]
        return [{"position": {"line": line, "character": column}} for line, column in spots]

    def _set(self, line, text):
        self.client.edit(self.document, self.document.line_edit(line, text))

    def _until_flagged(self, began):
        self.client.diagnostics(self.document, self.is_flagged)
        spent = 1000 * (perf_counter() - began)
        self.client.settle()
        return spent
