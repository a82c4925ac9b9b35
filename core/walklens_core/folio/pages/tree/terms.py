"""The terms of a tree line: expressions, names, modifiers, tags and keys."""

import re
from collections.abc import Callable

from walklens_core.folio.pages.tree import rules
from walklens_core.folio.stages.cursor import AT_SPAN, QUOTED, Cursor, Quoted
from walklens_core.folio.stages.rules import MISSING_SPAN, TRAILING_CONTENT
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.values import BROKEN, TEXT, U32, Choice, Value
from walklens_core.text.problems import InvalidValueError, LineProblem, line_fix
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spans import TokenKind
from walklens_core.text.wording import code

FORMS = {
    "js": "one whole JavaScript or TypeScript expression, which the compiler understands",
    "vue.filter": "a Vue 2 filter chain, in which `|` is a pipe",
    "opaque": "text that the compiler cannot analyse, so it is never hoisted, cached or merged",
    "foreign": "an expression in another language",
}
_REASONS = {
    "compound": "neighbouring text and interpolations were joined, which is routine",
    "multi-statement": "a handler made of statements",
    "for-value": "a loop head that is not an expression",
    "parse-rejected": "not one expression; valid slot patterns get this too",
    "nesting-refused": "nested too deeply to be given to the parser",
    "source-coordinates": "its place in the source could not be vouched for",
}
_OPENERS = tuple(f"{form}(" for form in FORMS)


class Name(Quoted):
    """A word, in quotes only if it is empty or holds white space or one of `marks`."""

    def __init__(self, marks: str, token_kind: TokenKind) -> None:
        self._special, self.token_kind = frozenset(marks + WHITE_SPACE), token_kind

    def write(self, value: str) -> str:
        return value if value and self._special.isdisjoint(value) else super().write(value)


class Modifiers(Value):
    def write(self, value: list[str]) -> str:
        if any(re.search(r'[,"\\\n\r]', item) for item in value):
            return f"[{','.join(map(QUOTED.write, value))}]"
        return f'"{",".join(value)}"'


class Reference(Value):
    token_kind = "number"

    def read(self, text: str) -> int:
        try:
            return U32.read(text)
        except InvalidValueError as error:
            raise InvalidValueError(rules.INVALID_REFERENCE, error.message) from None


class Namespace(Choice):
    def read(self, text: str) -> object:
        if text == "html":
            raise InvalidValueError(
                self.rule, "HTML is the default, and is never written; remove `ns=html`"
            )
        return super().read(text)


FORM = Field("", Choice("form of expression", FORMS, token_kind="function"))
REASON = Field("", Choice("reason", _REASONS, rules.UNKNOWN_OPAQUE_REASON))
_DIALECT = Field("", TEXT, "The language that the expression is in.")
_ATTRIBUTE_VALUE = Field("", QUOTED, "The attribute's fixed value.")


def expression(cursor: Cursor, field: Field) -> None:
    line = cursor.line
    if not line.startswith(_OPENERS, cursor.at):
        wanted = "`js(…)`, `opaque(…)`, `foreign(…)` or `vue.filter(…)`"
        raise cursor.expected(rules.EXPECTED_EXPRESSION, wanted)
    start, end = cursor.at, line.index("(", cursor.at)
    form = cursor.take(FORM, end, line[start:end])
    cursor.at += 1
    if form in ("opaque", "foreign"):
        _qualifier(cursor, form)
    cursor.string(field)
    if not line.startswith(" ", cursor.at):
        raise cursor.expected(MISSING_SPAN, "a space and the expression's span")
    cursor.take_space()
    close = line.find(")", cursor.at)
    if close < 0 or cursor.word_end() < close:
        end = cursor.word_end()
        rule = rules.UNTERMINATED_EXPRESSION if close < 0 else shared.INVALID_SPAN
        if not line.startswith("@", cursor.at):
            raise cursor.expected(rule, "the expression's span `@start:end`, then `)`")
        is_open = close < 0 or "(" in line[end:close]
        fix = line_fix("Close the expression", end, end, ")", safe=False) if is_open else None
        raise cursor.stop(rule, cursor.at, end, "a `)` must follow the expression's span", fix)
    if close == cursor.at:
        raise cursor.expected(MISSING_SPAN, "the expression's span `@start:end`")
    cursor.value(AT_SPAN, close)
    cursor.at += 1


def _qualifier(cursor: Cursor, form: str) -> None:
    end = cursor.word_end()
    if end in (cursor.at, len(cursor.line)):
        if form == "opaque":
            raise cursor.expected(rules.UNKNOWN_OPAQUE_REASON, "a reason and a space")
        raise cursor.expected(rules.MISSING_DIALECT, "the name of a language and a space")
    cursor.value(REASON if form == "opaque" else _DIALECT, end)
    cursor.take_space()


def name(cursor: Cursor, field: Field) -> None:
    if cursor.line.startswith('"', cursor.at):
        cursor.string(field)
    elif cursor.line.startswith(_OPENERS, cursor.at):
        expression(cursor, field)
    else:
        end = cursor.word_end()
        word = cursor.line[cursor.at : end]
        fix = line_fix("Quote the name", cursor.at, end, f'"{word}"', safe=False)
        wanted = "a name in double quotes or an expression"
        raise cursor.expected(rules.EXPECTED_NAME, wanted, fix if word.isalnum() else None)


def modifiers(cursor: Cursor, field: Field) -> None:
    line, start = cursor.line, cursor.at
    if line.startswith("[", start):
        items: list[str] = []
        while not items or line.startswith(",", cursor.at):
            cursor.at += 1
            item, cursor.at = cursor.peek_string()
            items.append(item)
            if not item:
                break
        if item and not line.startswith("]", cursor.at):
            raise cursor.expected(rules.INVALID_MODIFIERS, "`,` or `]`")
        end = cursor.at + 1
    else:
        text, end = cursor.peek_string()
        items = text.split(",")
    if not all(items):
        raise cursor.stop(rules.INVALID_MODIFIERS, start, end, "a modifier cannot be empty")
    cursor.at = start
    cursor.take(field, end, items)


def word(cursor: Cursor, field: Field) -> None:
    cursor.value(field, cursor.word_end())
    cursor.take_space()


def tag(cursor: Cursor, field: Field) -> None:
    line, start, end = cursor.line, cursor.at, cursor.word_end()
    if line.startswith('"', start):
        cursor.string(field)
        if line[cursor.at : cursor.at + 1] not in ("", " "):
            raise cursor.expected(TRAILING_CONTENT, "a space")
    elif end == start:
        raise cursor.expected(rules.MISSING_NAME, "a tag")
    elif end == len(line) and "@" in line[start:]:
        message = f"{code(line[start:])} is read as the tag; write the tag, a space and the span"
        raise cursor.stop(MISSING_SPAN, start, end, message)
    else:
        cursor.value(field, end)
    cursor.take_space()


def attribute(cursor: Cursor, field: Field) -> None:
    line, start = cursor.line, cursor.at
    if line.startswith('"', start):
        key, end = cursor.peek_string()
    else:
        key = line[start : cursor.word_end()].partition("=")[0]
        end = start + len(key)
    if not key:
        raise cursor.expected(rules.MISSING_NAME, "the attribute's name")
    cursor.take(field, end, key)
    if line.startswith("=", end):
        cursor.at += 1
        cursor.string(_ATTRIBUTE_VALUE)


def reference(cursor: Cursor, field: Field) -> None:
    cursor.value(field, cursor.word_end())


def handler_reference(cursor: Cursor, field: Field) -> None:
    start = cursor.at - len(field.key) - 1
    if cursor.word_end() == len(cursor.line):
        message = "`handler-ref=` takes a node number, and the span must follow it"
        raise cursor.stop(rules.INVALID_REFERENCE, start, len(cursor.line), message)
    if cursor.value(field, cursor.word_end()) is BROKEN:
        return
    if any(part.field and part.field.key == "handler" for part in cursor.parts):
        message = "a listener has `handler=` or `handler-ref=`, not both"
        fix = line_fix("Remove handler-ref=", start - 1, cursor.at, "", safe=False)
        cursor.problems.append(LineProblem(rules.HANDLER_CONFLICT, start, cursor.at, message, fix))


def usual_pattern(read: Callable[[Cursor, Field], object], field: Field) -> str | None:
    """The usual spellings of what a reader takes, all of them sound. A rare term has none."""
    string = QUOTED.pattern
    opener = rf"js\(|opaque\((?:{'|'.join(_REASONS)}) "
    whole_expression = rf"(?:{opener}){string} {AT_SPAN.type.pattern}\)"
    patterns: dict[object, str] = {
        Cursor.string: string,
        expression: whole_expression,
        name: f"(?:{string}|{whole_expression})",
        modifiers: r'"[^"\\,]++(?:,[^"\\,]++)*+"',
        word: f"(?:{'|'.join(field.type.meanings)})",
        tag: '[^ "]++',
        attribute: f'[^ "=]++(?:={string})?',
    }
    return patterns.get(read)
