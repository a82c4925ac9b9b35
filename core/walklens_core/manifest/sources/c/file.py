"""What one C file defines, includes and calls."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from walklens_core.manifest.sources.c.calls import Calls, read_calls
from walklens_core.manifest.sources.c.expression import tokens_of
from walklens_core.manifest.sources.c.text import CText
from walklens_core.text.spans import Location

_DEFINE = re.compile(r"^[ \t]*+#[ \t]*+define[ \t]++([A-Za-z_]\w*+)(?!\()(.*)", re.MULTILINE)
_INCLUDE = re.compile(r'^[ \t]*+#[ \t]*+include[ \t]*+"( *+)"', re.MULTILINE)
_ENUM = re.compile(r"enum(?<!\wenum)\b[\w\s:]{0,200}+\{([^{}]*+)\}")
_STATIC_CONST = re.compile(
    r"^(?:static[ \t]++)?const(?:expr)?[ \t]++(?:u?int\d++_t|size_t|unsigned(?: int)?|int)[ \t]++"
    r"([A-Z_][A-Z0-9_]*+)[ \t]*+=([^;,{\n]*+);.*",
    re.MULTILINE,
)
_MEMBER = re.compile(r"\s*+([A-Za-z_]\w*+)\s*+(?:=(.*))?", re.DOTALL)
_DIRECTIVE = re.compile(r"#.*")
_LONGEST_MEMBER_LINE = 400


class Definition(NamedTuple):
    """A macro without parameters, an enum member, or a `const` integer outside any function.

    `start` is the offset of its name, and `end` that of the end of its line.
    """

    name: str
    body: str
    text: CText
    start: int
    end: int

    @property
    def location(self) -> Location:
        return self.text.location(self.start, self.start + len(self.name))

    @property
    def words(self) -> list[str]:
        return tokens_of(self.body)

    @property
    def is_hexadecimal(self) -> bool:
        return "0x" in self.body.lower()

    @property
    def trailing_comment(self) -> str:
        return self.text.comment_between(self.start, self.end)

    @property
    def comment(self) -> str:
        return self.trailing_comment or self.text.comment_above(self.start)


class CFile:
    """Bytes that are not UTF-8 can only be in comments and strings, so they spoil nothing."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.text = text = CText(path, data.decode("utf-8-sig", errors="replace"))
        self.includes = [
            text.written[match.start(1) : match.end(1)] for match in _INCLUDE.finditer(text.code)
        ]
        self.definitions = [
            Definition(match[1], match[2].strip(), text, match.start(1), match.end())
            for match in _DEFINE.finditer(text.code)
        ]
        self.definitions += [
            Definition(match[1], f"({match[2].strip()})", text, match.start(1), match.end())
            for match in _STATIC_CONST.finditer(text.code)
        ]
        for match in _ENUM.finditer(text.code):
            self.definitions += _members(text, match)

    @property
    def is_utf8(self) -> bool:
        return "\ufffd" not in self.text.written

    @cached_property
    def by_name(self) -> dict[str, Definition]:
        """The first definition of each name, in the file's order."""
        found: dict[str, Definition] = {}
        for definition in self.definitions:
            found.setdefault(definition.name, definition)
        return found

    @cached_property
    def calls(self) -> Calls:
        """Read on demand, since only a package's own files are asked."""
        return read_calls(self.text)


def _members(text: CText, enum: re.Match[str]) -> Iterator[Definition]:
    """A member without `=` is one more than the last, unless an `#if` may have come between."""
    is_conditional = "#" in enum[1]
    members = _DIRECTIVE.sub(lambda match: " " * len(match[0]), enum[1])
    offset, implied = enum.start(1), "0"
    for written in members.split(","):
        match = _MEMBER.fullmatch(written)
        if match:
            name, start = match[1], offset + match.start(1)
            # The parentheses make it one value, as an enum member is, and not text to paste.
            body = f"({match[2].strip()})" if match[2] else "" if is_conditional else implied
            end = text.code.find("\n", start, start + _LONGEST_MEMBER_LINE)
            yield Definition(name, body, text, start, max(end, start))
            implied = f"({name} + 1)"
        else:
            implied = ""
        offset += len(written) + 1
