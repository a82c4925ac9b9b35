"""One line of a manifest. A `Statement` does not know its line number, so versions share it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from walklens_core.manifest.rules import syntax_rules as rules
from walklens_core.manifest.syntax.numbers import Negative, integer, is_too_large
from walklens_core.text.problems import LineProblem
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spans import Span, on_line
from walklens_core.text.wording import code

if TYPE_CHECKING:
    from walklens_core.language.answers import Symbol, Token
    from walklens_core.manifest.editor.formatting import TidyLine
    from walklens_core.manifest.model.parts import ValueItem
    from walklens_core.manifest.model.values.reading import ValueReading

Raw = bool | int | float | str | tuple[str, ...]

_BEFORE_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+"?)*+')
_FLOAT = r"[+-]?(?:[0-9]++\.[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
_BOOLEANS = {"true": True, "false": False}

# A statement does not know what its key takes. Whoever does may put that in the place of this.
ANY_VALUE = "write a number, `true`, `false`, a string in double quotes or a list of strings"

# Most lines recur throughout a catalog. Very long ones would make the memory unbounded.
_SHARED_LENGTH = 400
_WIDEST_KEY = 40


class Statement:
    """Columns: `indent` key `equals` `start` value `end`, then `comment`.

    `equals` is -1 without an `=`, and then `key` is all of the code. `raw` is None unless the value
    could be read. `reading` and `items` are worked out by those who need them, and kept here.
    """

    __slots__ = (
        "comment",
        "end",
        "equals",
        "indent",
        "items",
        "key",
        "problem",
        "raw",
        "reading",
        "start",
        "text",
    )  # fmt: skip

    def __init__(self, text: str) -> None:
        self.text = text
        self.raw: Raw | None = None
        self.problem: LineProblem | None = None
        self.reading: ValueReading | None = None
        self.items: list[ValueItem] | None = None
        if "#" in text and (match := _BEFORE_COMMENT.match(text)):
            text = match[0]
        self.comment = len(text)
        text = text.rstrip(WHITE_SPACE)
        left, equals, right = text.partition("=")
        value = right.lstrip(WHITE_SPACE)
        self.key = left.strip(WHITE_SPACE)
        self.indent = left.find(self.key)
        self.equals = len(left) if equals else -1
        self.end = len(text)
        self.start = self.end - len(value)
        if equals:
            self.raw = self._value(value)

    @property
    def code(self) -> str:
        return self.text[self.indent : self.end]

    @property
    def written(self) -> str:
        """The value, as it is spelled."""
        return self.text[self.start : self.end]

    @property
    def key_width(self) -> int:
        """What a key is padded to for its `=` to line up with this one, within reason."""
        width = self.equals - self.indent - 1
        return width if 0 < width <= _WIDEST_KEY else 0

    @property
    def remark(self) -> str:
        """The comment with its `#`, or nothing."""
        return self.text[self.comment :].rstrip(WHITE_SPACE)

    def _value(self, text: str) -> Raw | None:
        if text.startswith('"'):
            return self._string(text)
        if text.startswith("["):
            return self._list(text)
        if text in _BOOLEANS:
            return _BOOLEANS[text]
        if (number := integer(text.removeprefix("-"))) is not None:
            return Negative(-number) if text[0] == "-" else number
        if re.fullmatch(_FLOAT, text) and abs(float(text)) != float("inf"):
            return float(text)
        start = self.start if text else self.equals
        self.problem = LineProblem(rules.BAD_VALUE, start, self.end, _why_not_a_value(text))
        return None

    def _string(self, text: str) -> str | None:
        content, quote, rest = text[1:].partition('"')
        if not quote:
            message = 'this string has no closing `"` on its line'
            self.problem = LineProblem(rules.UNTERMINATED_STRING, self.start, self.end, message)
        elif rest:
            junk = rest.lstrip(WHITE_SPACE)
            message = f"only a `#` comment may follow the string, not {code(junk)}"
            if text.startswith('"""'):
                message = 'mesh has no `"""` strings; write it on one line, in single `"` marks'
            elif content.endswith("\\"):
                message = 'mesh has no escapes, so the string ends at `\\"`; it cannot hold a quote'
            elif rest.startswith("\r"):
                message = "a CR alone does not end a line for mesh; save the file with LF"
            self.problem = LineProblem(
                rules.JUNK_AFTER_STRING, self.end - len(junk), self.end, message
            )
        return None if self.problem else content

    def _list(self, text: str) -> tuple[str, ...] | None:
        if not text.endswith("]"):
            message = "the line must end with the `]` that closes this list"
            self.problem = LineProblem(rules.UNCLOSED_LIST, self.start, self.end, message)
            return None
        # Items and the gaps around them take turns.
        parts = text[1:-1].split('"')
        last = len(parts) - 1
        for index in range(0, len(parts), 2):
            gap = parts[index].strip(WHITE_SPACE)
            if gap != ("," if index else "") and (gap or index < last):
                self.problem = self._gap_problem(parts, index)
                return None
        if last % 2:
            start = self.end - len(parts[-1]) - 2
            message = 'this item has no closing `"`'
            self.problem = LineProblem(rules.LIST_ITEM_NOT_STRING, start, self.end - 1, message)
            return None
        return tuple(parts[1::2])

    def _gap_problem(self, parts: list[str], index: int) -> LineProblem:
        gap = parts[index]
        end = self.start + 1 + index + sum(map(len, parts[: index + 1]))
        rest = gap.lstrip(WHITE_SPACE)
        if index and not rest.startswith(","):
            start = end - len(rest)
            message = "a comma is missing before this item"
            if rest:
                message = f"{code(rest.rstrip(WHITE_SPACE))} follows an item, where a comma belongs"
            return LineProblem(rules.LIST_MISSING_COMMA, start, max(end, start + 1), message)
        rest = (rest[1:] if index else rest).lstrip(WHITE_SPACE)
        start, item = end - len(rest), rest.partition(",")[0].rstrip(WHITE_SPACE)
        message = f"a list holds only strings in double quotes, and {code(item)} is not one"
        if not item:
            message = "there is no item before this comma"
        return LineProblem(rules.LIST_ITEM_NOT_STRING, start, start + (len(item) or 1), message)


def _why_not_a_value(text: str) -> str:
    if not text:
        return "a value must follow the `=`"
    if is_too_large(text.removeprefix("-")):
        return f"{code(text)} does not fit in 32 bits; the largest integer is 4294967295"
    if text[0] in "'“‘":
        advice = 'a string goes in plain double quotes, `"`'
    elif text.lower() in _BOOLEANS:
        advice = f"write `{text.lower()}`"
    elif text[0] in "0123456789+-.":
        advice = "a number is decimal or `0x` hex, with no unit or arithmetic"
    else:
        advice = ANY_VALUE
    return f"mesh cannot read {code(text)} as a value; {advice}"


_shared = lru_cache(maxsize=1024)(Statement)


def statement_of(text: str) -> Statement:
    return _shared(text) if len(text) <= _SHARED_LENGTH else Statement(text)


class KeyLine:
    """A line that sets a key or tries to, or that holds a comment for walklens.

    Versions share it until it is edited or moves, so its answers are kept here once asked for.
    """

    __slots__ = ("line", "statement", "symbol", "tidy", "tokens")

    def __init__(self, line: int, statement: Statement) -> None:
        self.line = line
        self.statement = statement
        self.symbol: Symbol | None = None
        self.tokens: list[Token] | None = None
        self.tidy: TidyLine | None = None

    @property
    def key_span(self) -> Span:
        start = self.statement.indent
        return on_line(self.line, start, start + len(self.statement.key))

    @property
    def code_span(self) -> Span:
        return on_line(self.line, self.statement.indent, self.statement.end)

    @property
    def value_span(self) -> Span:
        return on_line(self.line, self.statement.start, self.statement.end)
