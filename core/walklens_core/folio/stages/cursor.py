"""Reading a line of the op tree or of provenance from left to right."""

import re
from collections.abc import Callable
from typing import Any

from walklens_core.folio.stages import rules
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field, LinePart
from walklens_core.folio.syntax.values import BROKEN, OFFSETS, Value, offsets_in
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Rule
from walklens_core.text.problems import InvalidValueError, LineProblem, line_fix
from walklens_core.text.spans import TokenKind
from walklens_core.text.wording import code

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_ESCAPED = str.maketrans(_ESCAPES)
_UNESCAPED = {escape: char for char, escape in _ESCAPES.items()}
_STRING = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)("?)')
_ESCAPE = re.compile(r"\\.")


class Quoted(Value):
    pattern = r'"[^"\\]*+(?:\\[\\"nrt][^"\\]*+)*+"'

    def converter(self) -> Callable[[str], Any]:
        from json import JSONDecoder

        # JSON has these five escapes too, and its reader is written in C.
        decode = JSONDecoder(strict=False).raw_decode
        return lambda text: decode(text)[0] if "\\" in text else text[1:-1]

    def write(self, value: str) -> str:
        return f'"{value.translate(_ESCAPED)}"'


class AtSpan(Value):
    """A span that is written `@start:end`. It may run backwards."""

    token_kind = "number"
    pattern = f"@{OFFSETS.pattern}"

    def converter(self) -> Callable[[str], Any]:
        return lambda text: offsets_in(text[1:])

    def read(self, text: str) -> tuple[int, int]:
        try:
            if text[:1] == "@":
                return OFFSETS.read(text[1:])
        except InvalidValueError:
            pass
        message = f"expected a span `@start:end` of two 32-bit offsets, found {code(text)}"
        is_bare = re.fullmatch("[0-9]{1,9}:[0-9]{1,9}", text)
        raise InvalidValueError(
            shared.INVALID_SPAN, message, f"@{text}" if is_bare else None, safe=True
        )

    def write(self, value: tuple[int, int]) -> str:
        return f"@{value[0]}:{value[1]}"


QUOTED = Quoted()
AT_SPAN = Field("", AtSpan(), "The source that it came from, in UTF-8 bytes.", SOURCE_SPAN)


class UnreadableRestError(Exception):
    """The rest of the line cannot be read."""


class Cursor:
    """Collects the parts of a line. It goes on after a bad value whose end is certain."""

    __slots__ = ("at", "is_spaced", "line", "parts", "problems")

    def __init__(self, line: str, at: int, problems: list[LineProblem]) -> None:
        self.line, self.at, self.problems = line, at, problems
        self.parts: list[LinePart] = []
        self.is_spaced = True  # Whether the space before the next field has been taken.

    def stop(
        self, rule: Rule, start: int, end: int, why: str, fix: Fix | None = None
    ) -> UnreadableRestError:
        """What looks wrong after an earlier problem may follow from it, and is not reported."""
        if not self.problems:
            if start >= len(self.line):
                start = self.line.rstrip(" ").rfind(" ") + 1
            self.problems.append(
                LineProblem(rule, start, min(max(end, start + 1), len(self.line)), why, fix)
            )
        return UnreadableRestError()

    def expected(self, rule: Rule, wanted: str, fix: Fix | None = None) -> UnreadableRestError:
        end = self.word_end()
        found = code(self.line[self.at : end]) if end > self.at else "a space"
        found = found if self.at < len(self.line) else "the end of the line"
        return self.stop(rule, self.at, end, f"expected {wanted}, found {found}", fix)

    def word_end(self) -> int:
        end = self.line.find(" ", self.at)
        return len(self.line) if end < 0 else end

    def take(self, field: Field, end: int, value: Any, is_key: bool = False) -> Any:
        token_kind: TokenKind = "property" if is_key else field.type.token_kind
        self.parts.append(LinePart(self.at, end, token_kind, field, value, is_key))
        self.at, self.is_spaced = end, False
        return value

    def take_space(self) -> None:
        self.at, self.is_spaced = min(self.at + 1, len(self.line)), True

    def value(self, field: Field, end: int) -> Any:
        return self.take(field, end, field.read(self.line[self.at : end], self.at, self.problems))

    def key(self, field: Field, suffix: str = "=") -> bool:
        """Take the field's key, if it comes next."""
        wanted = field.key + suffix
        if not self.line.startswith(wanted if self.is_spaced else " " + wanted, self.at):
            return False
        if not self.is_spaced:
            self.at += 1
        self.take(field, self.at + len(field.key), BROKEN, is_key=True)
        self.at += len(suffix)
        return True

    def missing_key(self, key: str) -> UnreadableRestError:
        if not self.is_spaced and self.line.startswith(" ", self.at):
            self.take_space()
        end = self.word_end()
        if self.line.startswith(f"{key}=", self.at):
            fix = line_fix("Add a space", self.at, self.at, " ", safe=True)
            return self.expected(rules.EXPECTED_FIELD, f"a space before `{key}=`", fix)
        if end > self.at and f" {key}=" in self.line[end:]:
            message = f"`{key}=` must come before {code(self.line[self.at : end])}"
            return self.stop(rules.EXPECTED_FIELD, self.at, end, message)
        return self.expected(rules.EXPECTED_FIELD, f"`{key}=`")

    def string(self, field: Field) -> str:
        text, end = self.peek_string()
        self.take(field, end, text)
        return text

    def peek_string(self) -> tuple[str, int]:
        """The string that comes next, and the column after it."""
        found = _STRING.match(self.line, self.at)
        if found is None:
            raise self.expected(rules.EXPECTED_STRING, "a string in double quotes")
        text = self._unescaped(found[1]) if "\\" in found[1] else found[1]
        if not found[2]:
            message = 'the string has no closing `"`'
            raise self.stop(shared.UNTERMINATED_STRING, self.at, len(self.line), message)
        return text, found.end()

    def _unescaped(self, text: str) -> str:
        try:
            return _ESCAPE.sub(lambda escape: _UNESCAPED[escape[0]], text)
        except KeyError:
            bad = next(each for each in _ESCAPE.finditer(text) if each[0] not in _UNESCAPED)
        start = self.at + 1 + bad.start()
        message = f'{code(bad[0])} is not an escape; use `\\\\`, `\\"`, `\\n`, `\\r` or `\\t`'
        fix = line_fix("Escape the backslash", start, start, "\\", safe=False)
        self.problems.append(LineProblem(shared.INVALID_ESCAPE, start, start + 2, message, fix))
        return text

    def reach_span(self) -> None:
        """Move to the text that is offered as the line's span."""
        line = self.line
        if not self.is_spaced and self.at < len(line):
            if line[self.at] != " ":
                fix = line_fix("Add a space", self.at, self.at, " ", safe=True)
                is_span = line[self.at] == "@"
                raise self.expected(rules.TRAILING_CONTENT, "a space", fix if is_span else None)
            self.take_space()
        if self.at == len(line):
            raise self.expected(rules.MISSING_SPAN, "a span `@start:end`")

    def last_span(self) -> Any:
        """After `reach_span`. The span takes all that is left."""
        line, end = self.line, self.word_end()
        if end == len(line):
            return self.value(AT_SPAN, end)
        if line[self.at] != "@":
            raise self.expected(shared.INVALID_SPAN, "the span `@start:end`")
        self.value(AT_SPAN, end)
        fix = line_fix("Remove the extra text", end, len(line), "", safe=not line[end:].strip(" "))
        message = "nothing may follow the span, not even a space"
        raise self.stop(shared.INVALID_SPAN, end, len(line), message, fix)


def reprinted(line: str, parts: list[LinePart]) -> str:
    """A sound line in canonical form. Its spacing is fixed, so only values can be respelled."""
    texts: list[str] = []
    done = 0
    for part in parts:
        if part.field and not part.is_key:
            texts += line[done : part.start], part.field.type.write(part.value)
            done = part.end
    return "".join(texts)
