"""Taking a value apart: `"runs:u32:0x4"` is one item of three pieces, each with its role."""

import re
from typing import NamedTuple

from walklens_core.manifest.keys import KEYS
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.manifest.values.reading import Role


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    role: Role


class Item(NamedTuple):
    """A string with its quotes, or a bare value. A value that is not a list has one."""

    start: int
    end: int
    pieces: list[Piece]


def items_of(statement: Statement) -> list[Item]:
    """Works on half-typed lines too: a string may lack its closing quote."""
    if statement.items is None:
        statement.items = _items(statement)
    return statement.items


def piece_at(statement: Statement, column: int) -> tuple[int, int] | None:
    """The item and the part that a column touches. A quote belongs to the piece beside it."""
    for index, item in enumerate(items_of(statement)):
        if item.start <= column <= item.end:
            touched = (n for n, piece in enumerate(item.pieces) if column <= piece.end)
            return index, next(touched, len(item.pieces) - 1)
    return None


def _items(statement: Statement) -> list[Item]:
    key = KEYS.get(statement.key)
    roles: tuple[Role, ...] = key.shape.roles if key else ("text",)
    start, written = statement.start, statement.written
    if not written.startswith(('"', "[")):
        role: Role = roles[-1] if roles[-1] in ("offset", "size") else "number"
        bare = Item(start, statement.end, [Piece(start, statement.end, written, role)])
        return [bare] if written else []
    items = []
    for match in re.compile('"([^"]*)"?').finditer(statement.text, start, statement.end):
        texts = [match[1]]
        if len(roles) > 1:
            plain = match[1].replace(",", ":") if statement.key == "request" else match[1]
            texts = plain.split(":", len(roles) - 1)
        column, pieces = match.start(1), []
        for text, role in zip(texts, roles, strict=False):
            pieces.append(Piece(column, column + len(text), text, role))
            column += len(text) + 1
        items.append(Item(match.start(), match.end(), pieces))
    return items
