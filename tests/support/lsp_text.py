"""An editor's copy of a document, written apart from the server's so that each checks the other."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Edit(NamedTuple):
    """Replace a range, counted from 0, with `text`."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    @staticmethod
    def of(range, text=""):
        start, end = range["start"], range["end"]
        return Edit(start["line"], start["character"], end["line"], end["character"], text)

    @property
    def range(self):
        start = {"line": self.line, "character": self.column}
        return {"start": start, "end": {"line": self.end_line, "character": self.end_column}}


def split_lines(text):
    """Split at LF, CRLF and CR only, as the protocol does. Ends are kept; the last has none."""
    lines = _LINE.findall(text)
    if not lines or lines[-1].endswith(("\r", "\n")):
        lines.append("")
    return lines


@dataclass
class Document:
    uri: str
    lines: list[str]
    encoding: str = "utf-16"
    version: int = 1

    @property
    def text(self):
        return "".join(self.lines)

    @property
    def params(self):
        return {"textDocument": {"uri": self.uri}}

    def units(self, text):
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec)) // size

    def width(self, line):
        return self.units(self.lines[line].rstrip("\r\n"))

    def find(self, needle, text=""):
        """The edit that replaces the first `needle` with `text`."""
        line = next(n for n, each in enumerate(self.lines) if needle in each)
        start = self.units(self.lines[line].partition(needle)[0])
        return Edit(line, start, line, start + self.units(needle), text)

    def at(self, needle):
        """The parameters of a request at the start of the first `needle`."""
        return self.params | {"position": self.find(needle).range["start"]}

    def line_edit(self, line, text):
        return Edit(line, 0, line, self.width(line), text)

    def text_in(self, range):
        edit = Edit.of(range)
        (first, start), (last, end) = self._locate(*edit[:2]), self._locate(*edit[2:4])
        return ("".join(self.lines[first:last]) + self.lines[last][:end])[start:]

    def after(self, text_edits):
        """The text once a server's edits have been applied."""
        copy = Document(self.uri, self.lines.copy(), self.encoding)
        edits = [Edit.of(edit["range"], edit["newText"]) for edit in text_edits]
        for edit in sorted(edits, key=lambda edit: edit[:4])[::-1]:
            copy.apply(edit)
        return copy.text

    def apply(self, edit):
        first, start = self._locate(edit.line, edit.column)
        last, end = self._locate(edit.end_line, edit.end_column)
        text = self.lines[first][:start] + edit.text + self.lines[last][end:]
        if first:  # A CR that ends the line above joins a leading LF.
            first -= 1
            text = self.lines[first] + text
        at_end = last == len(self.lines) - 1
        self.lines[first : last + 1] = split_lines(text) if at_end else _LINE.findall(text)

    def _locate(self, line, column):
        if line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        codec, size = _CODECS[self.encoding]
        units = self.lines[line].rstrip("\r\n").encode(codec)
        return line, len(units[: size * column].decode(codec))
