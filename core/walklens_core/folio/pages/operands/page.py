"""The values page: the operands of L3 ops, each a JSON array."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from walklens_core.folio.pages.tree.terms import FORMS
from walklens_core.folio.stages import rules
from walklens_core.folio.stages.fields import OP, REGION
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import (
    SOURCE_SPAN,
    Field,
    Grammar,
    LinePart,
    fields_of,
    keyed_parts,
)
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.values import BROKEN, OFFSETS, TEXT, U32, Broken, Choice
from walklens_core.text.findings import Rule
from walklens_core.text.problems import InvalidValueError, LineProblem, line_fix
from walklens_core.text.spans import TokenKind
from walklens_core.text.wording import code

_TARGETED = {
    "binding-kind": "which kind of binding the op is",
    "value": "the bound value or handler",
    "modifier": "one modifier",
    "model-read": "the value that `v-model` shows",
    "model-write": "the place that `v-model` assigns",
    "model-attribute": "an attribute of `v-model`",
    "params": "the pattern that receives a slot's props",
}
_UNTARGETED = {
    "namespace": "the element's namespace",
    "attribute": "a fixed attribute",
    "text": "the text to show",
    "comment": "the text of a comment",
    "condition": "the condition of one branch",
    "for-source": "what a loop runs over",
    "for-value": "the first loop variable",
    "for-key": "the second loop variable",
    "for-index": "the third loop variable",
}
_EITHER = {
    "tag": "the tag of an element or component",
    "name": "the name of a slot or binding",
    "child-value": "a JSX child value",
}
_ROLES = _TARGETED | _UNTARGETED | _EITHER
_KINDS = FORMS | {
    "absent": "no value was written",
    "literal": "fixed text",
    "native.handler": "a handler stored elsewhere, under `handler-ref`",
}
_NEW_WORD = shared.UNKNOWN_VALUE._replace(severity="warning")  # These lists grow.

_ROLE = Field("role", Choice("role", _ROLES, _NEW_WORD), "what the operand is to its op")
_TARGET = Field("target", U32, "the op that a binding is attached to, or `null`", OP)
_REGION = Field("region", U32, "the region that a condition guards, or `null`", REGION)
_KIND = Field("kind", Choice("kind of value", _KINDS, _NEW_WORD), "what form the value has")
_QUALIFIER = Field("qualifier", TEXT, "why the value is opaque, or which language it is in")
_START = Field("start", OFFSETS, "where its source starts, in UTF-8 bytes", SOURCE_SPAN)
_END = Field("end", OFFSETS, "where its source ends, in UTF-8 bytes", SOURCE_SPAN)
_HANDLER_REF = Field("handler-ref", U32, "the op whose handler is stored elsewhere", OP)


class Operand(NamedTuple):
    """The items of the array, and the number that may follow it."""

    op: Annotated[int | Broken, Field("op", U32, "the op that has this operand", OP)]
    role: Annotated[str | Broken, _ROLE]
    target: Annotated[int | Broken | None, _TARGET]
    region: Annotated[int | Broken | None, _REGION]
    name: Annotated[str | Broken | None, Field("name", TEXT, "the name of an attribute, or `null`")]
    kind: Annotated[str | Broken, _KIND]
    text: Annotated[str | Broken, Field("text", TEXT, "the value's text")]
    qualifier: Annotated[str | Broken, _QUALIFIER]
    start: Annotated[int | Broken, _START]
    end: Annotated[int | Broken, _END]
    handler_ref: Annotated[int | Broken | None, _HANDLER_REF]


COLUMNS = tuple(field for field in fields_of(Operand) if field is not _HANDLER_REF)
_COLUMN_OF = {field.key: column for column, field in enumerate(COLUMNS)}
_UNREADABLE = Operand._make(BROKEN for _ in Operand._fields)
_OPERAND = Field("operand", TEXT, "an array of " + ", ".join(field.key for field in COLUMNS))
_NULLABLE = "target", "region", "name"
_PREFIX, _SUFFIX = "operand=", " handler-ref="
_SPACE = " \t\r"
# One item with the mark before it. It takes any word, so that a wrong one can be named.
_ITEM = re.compile(r'[ \t\r]*([\[,])[ \t\r]*("[^"\\]*(?:\\.[^"\\]*)*"|[^ \t\r,\[\]"]+)')


def _is_number(field: Field) -> bool:
    return field.type in (U32, OFFSETS)


def _item_pattern(field: Field) -> str:
    """The usual spellings of one item, all of them sound."""
    pattern = r'"(?:[^"\\\x00-\x1f\ud800-\udfff]++|\\[\\"nrt])*+"'
    if _is_number(field):
        pattern = "0|[1-9][0-9]{0,8}"
    elif field.type.meanings:
        pattern = "|".join(f'"{re.escape(word)}"' for word in field.type.meanings)
    return f"(?:null|{pattern})" if field.key in _NULLABLE else f"(?:{pattern})"


_USUAL_LINE = re.compile(rf"{_PREFIX}\[{','.join(map(_item_pattern, COLUMNS))}\]")
_DECODER = json.JSONDecoder()


def _items(line: str) -> list[re.Match[str]]:
    items: list[re.Match[str]] = []
    at, mark = len(_PREFIX), "["
    while len(items) < len(COLUMNS) and (item := _ITEM.match(line, at)) and item[1] == mark:
        items.append(item)
        at, mark = item.end(), ","
    return items


def _decoded(text: str) -> Any:
    """A JSON string, u32 or null; BROKEN for anything else."""
    if text[0] != '"':
        if (
            text.isdigit()
            and text.isascii()
            and len(text) <= 10
            and (text[0] != "0" or text == "0")
        ):
            number = int(text)
            return number if number <= U32.highest else BROKEN
        return None if text == "null" else BROKEN
    if "\\" not in text and text.isprintable():
        return text[1:-1]
    try:
        return json.loads(text).encode().decode()  # Encoding refuses half of a surrogate pair.
    except ValueError:
        return BROKEN


class _OperandLine(Grammar[Operand]):
    is_distinctive = True
    fields = fields_of(Operand)

    def parse(self, line: str, problems: list[LineProblem]) -> Operand:
        if _USUAL_LINE.fullmatch(line):
            array, _ = _DECODER.raw_decode(line, len(_PREFIX))
            row = tuple.__new__(Operand, (*array, None))
            if not any(_contradictions(row)):
                return row
        if not line.startswith(_PREFIX):
            message = f"expected `operand=`, found {code(line)}"
            problems.append(LineProblem(rules.EXPECTED_FIELD, 0, len(line), message))
            return _UNREADABLE
        items = _items(line)
        at = items[-1].end() if items else len(_PREFIX)
        rest = line[at:].lstrip(_SPACE)
        if len(items) < len(COLUMNS) or not rest.startswith("]"):
            problems.append(_misshapen(line, at, len(items)))
            return _UNREADABLE
        values = [
            _checked(field, item, problems) for field, item in zip(COLUMNS, items, strict=True)
        ]
        row = Operand._make([*values, _handler_ref(line, len(line) - len(rest) + 1, problems)])
        if not problems:
            problems += _unknown_words(row, items)
            for rule, key, message in _contradictions(row):
                problems.append(LineProblem(rule, *items[_COLUMN_OF[key]].span(2), message))
        return row

    def write(self, row: Operand) -> str:
        *array, handler_ref = row
        text = _PREFIX + json.dumps(array, ensure_ascii=False, separators=(",", ":"))
        return text if handler_ref is None else f"{text}{_SUFFIX}{handler_ref}"

    def parts(self, line: str, row: Operand) -> Iterator[LinePart]:
        if not line.startswith(_PREFIX):
            return
        yield LinePart(0, len(_OPERAND.key), "property", _OPERAND, is_key=True)
        span = BROKEN if BROKEN in (row.start, row.end) else (row.start, row.end)
        for field, item, value in zip(COLUMNS, _items(line), row, strict=False):
            token_kind: TokenKind = "keyword" if value is None else field.type.token_kind
            yield LinePart(
                *item.span(2), token_kind, field, span if field.type is OFFSETS else value
            )
        if isinstance(row.handler_ref, int):
            yield from keyed_parts(
                _HANDLER_REF, line.rindex(_SUFFIX) + 1, len(line), row.handler_ref
            )


def _checked(field: Field, item: re.Match[str], problems: list[LineProblem]) -> Any:
    """The value of an item, if it has its column's type."""
    value, is_number = _decoded(item[2]), _is_number(field)
    if isinstance(value, int if is_number else str) or (value is None and field.key in _NULLABLE):
        return value
    wanted = "a whole number of 32 bits" if is_number else "a JSON string"
    if field.key in _NULLABLE:
        wanted += " or `null`"
    message = f"`{field.key}` must be {wanted}, not {code(item[2])}"
    problems.append(LineProblem(rules.INVALID_OPERAND, *item.span(2), message))
    return BROKEN


def _misshapen(line: str, at: int, count: int) -> LineProblem:
    rest = line[at:].lstrip(_SPACE)
    if not count and not rest.startswith("["):
        message = "expected a JSON array of ten items"
    elif count == len(COLUMNS):
        message = "the array must end with `]` after its ten items"
    elif rest.startswith("]"):
        message = f"the array has {count} of its ten items"
    else:
        message = f"expected the item `{COLUMNS[count].key}`{' after a comma' if count else ''}"
    return LineProblem(rules.INVALID_OPERAND, min(at, len(line) - 1), len(line), message)


def _handler_ref(line: str, at: int, problems: list[LineProblem]) -> Any:
    """What follows the array."""
    if not line[at:].strip(_SPACE):
        return None
    space, _, digits = line[at:].partition(_SUFFIX)
    number = _HANDLER_REF.read(digits, 0, []) if digits.isdigit() else BROKEN
    if number is not BROKEN and not space.strip(_SPACE):
        return number
    message = "only ` handler-ref=` and a number may follow the array"
    problems.append(LineProblem(rules.INVALID_OPERAND, at, len(line), message))
    return BROKEN


def _unknown_words(row: Operand, items: list[re.Match[str]]) -> Iterator[LineProblem]:
    for field, word in (_ROLE, row.role), (_KIND, row.kind):
        try:
            field.type.read(str(word))
        except InvalidValueError as error:
            columns, better = items[_COLUMN_OF[field.key]].span(2), error.better
            fix = (
                line_fix(f"Change to {better}", *columns, f'"{better}"', safe=False)
                if better
                else None
            )
            yield LineProblem(error.rule, *columns, error.message, fix)


def _contradictions(row: Operand) -> Iterator[tuple[Rule, str, str]]:
    """What a readable row cannot be, with the key to show it on: one value and one link at most."""
    op, role, target, region, name, kind, text, qualifier, start, end, handler = row
    assert start is not BROKEN
    assert end is not BROKEN
    rule, is_handler = rules.OPERAND_VALUE, kind == "native.handler"
    if start > end:
        yield rule, "start", f"the span runs backwards: it starts at {start} and ends at {end}"
    elif text and (is_handler or kind == "absent"):
        yield rule, "text", f"a value of kind `{kind}` has no text"
    elif kind in _KINDS and bool(qualifier) != (kind in ("opaque", "foreign")):
        yield rule, "qualifier", f"a value of kind `{kind}` {_needs(not qualifier)} qualifier"
    elif kind in _KINDS and is_handler != (handler is not None):
        yield rule, "kind", f"a value of kind `{kind}` {_needs(is_handler)} `handler-ref=`"
    elif is_handler and handler != op:
        yield rule, "op", f"`handler-ref=` must be the operand's op, {op}, not {handler}"
    elif is_handler and role != "value" and role in _ROLES:
        yield rule, "role", "a `native.handler` must have the role `value`"
    rule = rules.OPERAND_LINKS
    if role in (_TARGETED if target is None else _UNTARGETED):
        yield rule, "target", f"the role `{role}` {_needs(target is None)} target"
    elif role in _ROLES and (region is None) == (role == "condition"):
        yield rule, "region", f"the role `{role}` {_needs(region is None)} region"
    elif role in _ROLES and (name is None) == (role in ("attribute", "model-attribute")):
        yield rule, "name", f"the role `{role}` {_needs(name is None)} name"


def _needs(is_needed: bool) -> str:
    return "needs a" if is_needed else "takes no"


class ValuesPage(StagePage):
    kind = "l3-values"
    layout = Layout(
        "the operands of the L3 ops",
        sections=[Section("operands", _OperandLine(), "one JSON array for each operand")],
    )
