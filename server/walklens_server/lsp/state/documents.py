"""Our own store of open documents. An edit costs the lines it touches."""

import re

from lsprotocol import types

from walklens_core.analysis import analyse
from walklens_core.claims import Reader
from walklens_core.language.analysis import Analysis
from walklens_core.text.findings import Finding
from walklens_core.text.source import BOM, Source
from walklens_server.lsp.conversion.positions import Positions, has_lone_cr

_SURROGATE = re.compile("[\ud800-\udfff]")


class Document:
    """`uri` is the client's spelling. `path` is empty if it is not a file."""

    def __init__(self, uri: str, path: str, language_id: str, encoding: str) -> None:
        self.uri, self.path, self.language_id = uri, path, language_id
        self.version: int | None = None
        self.positions = Positions(Source([""], path), encoding, lone_cr=False)
        self.reader: Reader | None = None
        self.is_saved = True
        # What the editor hides about the file on disk.
        self.hidden_bom = False
        self.disk_findings: list[Finding] = []
        self._analysis: Analysis | None = None
        self._reusable: Analysis | None = None
        self._is_analysed = False

    @property
    def source(self) -> Source:
        return self.positions.source

    def replace_text(self, text: str) -> None:
        text = _encodable(text)
        self._set(Source.of(text, self.path), has_lone_cr(text))

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            self.replace_text(change.text)
            return
        old, _, has_bom = self.source
        line, start, end_line, end = self.positions.span(change.range, before_bom=True)
        text = old[line][: max(start, 0)] + _encodable(change.text)
        # Column -1 is before the mark.
        if has_bom and line == 0 and start >= 0:
            text = BOM + text
        text += BOM + old[end_line] if end < 0 else old[end_line][end:]
        if line == 0:
            has_bom, text = text.startswith(BOM), text.removeprefix(BOM)
        lines = old.copy()
        lines[line : end_line + 1] = text.split("\n")
        if self.positions.has_lone_cr:
            lone_cr = has_lone_cr("\n".join(lines))
        else:
            lone_cr = has_lone_cr(text if end_line == len(old) - 1 else text + "\n")
        self._set(Source(lines, self.path, has_bom), lone_cr)

    def analysis(self) -> Analysis | None:
        """Of the current text; None if it is not ours."""
        if not self._is_analysed:
            source = self.source._replace(has_bom=True) if self.hidden_bom else self.source
            self._analysis = analyse(source, self.reader, self._reusable) if self.reader else None
            if self._analysis and self._analysis.ran_through:
                self._reusable = self._analysis
            self._is_analysed = True
        return self._analysis

    def read_as(self, reader: Reader | None, hidden_bom: bool) -> None:
        if (reader, hidden_bom) != (self.reader, self.hidden_bom):
            self.reader, self.hidden_bom, self._is_analysed = reader, hidden_bom, False

    def _set(self, source: Source, lone_cr: bool) -> None:
        self.positions = Positions(source, self.positions.encoding, lone_cr)
        self._is_analysed = False


def _encodable(text: str) -> str:
    """JSON can carry half a surrogate pair. It takes as many units as what replaces it."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
