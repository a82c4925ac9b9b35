"""Taking a value apart: `"runs:u32:0x4"` is one item of three parts, each with its role."""

import re
from typing import NamedTuple

from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.values.reading import Role
from walklens_core.manifest.syntax.statement import KeyLine, Statement
from walklens_core.text.spans import Span, on_line


class ValuePart(NamedTuple):
    start: int
    end: int
    text: str
    role: Role


class ValueItem(NamedTuple):
    """A string with its quotes, or a bare value. A value that is not a list has one."""

    start: int
    end: int
    parts: list[ValuePart]


def items_of(statement: Statement) -> list[ValueItem]:
    """Works on half-typed lines too: a string may lack its closing quote."""
    if statement.items is None:
        statement.items = _items(statement)
    return statement.items


def part_at(statement: Statement, column: int) -> tuple[int, int] | None:
    """The item and the part that a column touches. A quote belongs to the part beside it."""
    for index, item in enumerate(items_of(statement)):
        if item.start <= column <= item.end:
            touched = (n for n, part in enumerate(item.parts) if column <= part.end)
            return index, next(touched, len(item.parts) - 1)
    return None


def part_span(key_line: KeyLine, item: int = -1, part: int = -1) -> Span:
    """Where a value is, one of its items, or a part of that. An empty part gives its item."""
    items = items_of(key_line.statement) if item >= 0 else []
    if not 0 <= item < len(items):
        return key_line.value_span
    start, end, parts = items[item]
    if 0 <= part < len(parts) and parts[part].text:
        start, end = parts[part].start, parts[part].end
    return on_line(key_line.line, start, end)


def _items(statement: Statement) -> list[ValueItem]:
    key = KEYS.get(statement.key)
    roles: tuple[Role, ...] = key.shape.roles if key else ("text",)
    start, written = statement.start, statement.written
    if not written.startswith(('"', "[")):
        role: Role = roles[-1] if roles[-1] in ("offset", "size") else "number"
        bare = ValueItem(start, statement.end, [ValuePart(start, statement.end, written, role)])
        return [bare] if written else []
    items = []
    for match in re.compile('"([^"]*)"?').finditer(statement.text, start, statement.end):
        texts = [match[1]]
        if len(roles) > 1:
            plain = match[1].replace(",", ":") if statement.key == "request" else match[1]
            texts = plain.split(":", len(roles) - 1)
        column, parts = match.start(1), []
        for text, role in zip(texts, roles, strict=False):
            parts.append(ValuePart(column, column + len(text), text, role))
            column += len(text) + 1
        items.append(ValueItem(match.start(), match.end(), parts))
    return items
