"""Our own store of open documents. An edit costs the lines it touches."""

import re

from lsprotocol import types

from walklens_core.analysis import analyse
from walklens_core.claims import Reader
from walklens_core.language.analysis import Analysis
from walklens_core.language.rules import not_utf8
from walklens_core.text.findings import Finding
from walklens_core.text.source import BOM, Source
from walklens_server.lsp.conversion.positions import Positions, has_lone_cr
from walklens_server.lsp.conversion.uris import path_of
from walklens_server.lsp.state import line_ends

_SURROGATE = re.compile("[\ud800-\udfff]")


class Document:
    """An open text. `uri` and `route` are the client's spelling; `path` is the real one, if any."""

    def __init__(self, uri: str, path: str, language_id: str, encoding: str) -> None:
        self.uri, self.path, self.language_id = uri, path, language_id
        self.route = path_of(uri)
        self.version = 0
        self.positions = Positions(Source([""], path), encoding, lone_cr=False)
        self.reader: Reader | None = None
        self.is_excluded = False
        self.is_protected: bool | None = None  # None until the settings have been asked.
        self.is_saved = True  # Not edited since it was opened or saved.
        self._saved_hash: int | None = None
        # What the editor hides about the file on disk.
        self.hidden_bom = False
        self.disk_findings: list[Finding] = []
        self._saved_mixed_lines: list[str] = []
        self._shows_mixed_line_ends = False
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
            source = self._source_as_saved()
            self._analysis = analyse(source, self.reader, self._reusable) if self.reader else None
            if self._analysis and self._analysis.ran_through:
                self._reusable = self._analysis
            self._is_analysed = True
        return self._analysis

    def read_as(self, reader: Reader | None) -> None:
        self.reader, self._is_analysed = reader, False

    def take_saved_bytes(self, data: bytes | None) -> bool:
        """Editors hide a byte order mark, other encodings and mixed line ends; upstream does not.

        Returns whether the text has to be analysed again.
        """
        text, self.disk_findings = None, []
        try:
            text = None if data is None else data.decode()
        except UnicodeDecodeError as error:
            self.disk_findings = [not_utf8(error)]
        self._saved_hash = None if text is None else _hash_of_text(text)
        text = text or ""
        is_mixed = 0 < text.count("\r\n") < text.count("\n")
        hidden = (
            text.startswith(BOM) and not self.source.has_bom,
            Source.of(text).lines if is_mixed else [],
        )
        if hidden == (self.hidden_bom, self._saved_mixed_lines):
            return False
        self.hidden_bom, self._saved_mixed_lines = hidden
        self._is_analysed = False
        return True

    def matches_disk(self) -> bool:
        return _hash_of_text(self.source.text) == self._saved_hash

    @property
    def hides_line_ends(self) -> bool:
        """Whether the file has both kinds, and the editor has made them one."""
        if self._saved_mixed_lines and not self._shows_mixed_line_ends:
            self._shows_mixed_line_ends = line_ends.are_mixed(self.source.lines)
            return not self._shows_mixed_line_ends
        return False

    def _source_as_saved(self) -> Source:
        source = self.source._replace(has_bom=True) if self.hidden_bom else self.source
        if not self.hides_line_ends:
            return source
        lines = line_ends.with_line_ends_of(self._saved_mixed_lines, source.lines)
        return source._replace(lines=lines)

    def _set(self, source: Source, lone_cr: bool) -> None:
        self.positions = Positions(source, self.positions.encoding, lone_cr)
        self._is_analysed = False


def _hash_of_text(text: str) -> int:
    """Of what every editor shows."""
    return hash(text.removeprefix(BOM).replace("\r\n", "\n"))


def _encodable(text: str) -> str:
    """JSON can carry half a surrogate pair. It takes as many units as what replaces it."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
