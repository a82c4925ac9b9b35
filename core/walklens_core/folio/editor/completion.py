"""Completion that follows from a page's declaration."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from walklens_core.folio.syntax.grammar import Field, MapEntry
from walklens_core.folio.syntax.records import WORD, Record
from walklens_core.language.answers import Completion, ItemKind
from walklens_core.text.spans import Position, Span

if TYPE_CHECKING:
    from walklens_core.folio.editor.page_editor import PageEditor


def complete(editor: PageEditor[Any], at: Position) -> Iterator[Completion]:
    scan, page, line = editor.scan, editor.page, at.line
    text, block = scan.lines[line], scan.block_at(line)
    column = at.column - page.indent(line)
    if line < scan.body or not 0 <= column <= len(text):
        return
    if scan.tail and line >= scan.tail.start:
        return
    grammar = block.section.grammar if block and block.section else None
    if not text.startswith("["):
        if block is None:
            yield from _scalars(editor, line, column)
        elif isinstance(grammar, Record):
            yield from _record(editor, grammar, line, column)
        elif isinstance(grammar, MapEntry):
            yield from _keyed(
                editor, line, column, editor.choices(line, grammar.key), grammar.value
            )
        elif (part := editor.part_at(at)) and part.field and not part.is_key:
            yield from _values(editor, line, part.field, page.span(line, part.start, part.end))
    if not text or text.startswith("["):
        opened = {each.section for each in scan.blocks if each.line != line}
        for section in scan.layout.sections:
            if section not in opened:
                label = scan.layout.section_line(scan.header, section)
                yield Completion(label, page.span(line), label, "namespace", "", section.meaning)


def _scalars(editor: PageEditor[Any], line: int, column: int) -> Iterator[Completion]:
    scan = editor.scan
    taken = {key for key, scalar in scan.scalars.items() if scalar.line != line}
    keys = {key: field.meaning for key, field in scan.layout.scalars.items() if key not in taken}
    field = scan.layout.scalars.get(scan.lines[line].partition("=")[0])
    return _keyed(editor, line, column, keys, field)


def _keyed(
    editor: PageEditor[Any], line: int, column: int, keys: Mapping[str, str], field: Field | None
) -> Iterator[Completion]:
    """For a line that is one `key=value`."""
    key, equals, _ = editor.scan.lines[line].partition("=")
    if column <= len(key):
        yield from _keys(keys, editor.page.span(line, 0, len(key)), has_equals=bool(equals))
    elif field:
        yield from _values(editor, line, field, editor.page.span(line, len(key) + 1))


def _record(
    editor: PageEditor[Any], record: Record[Any], line: int, column: int
) -> Iterator[Completion]:
    text = editor.scan.lines[line]
    words = list(WORD.finditer(text))
    here = next((word for word in words if word.start() <= column <= word.end()), None)
    start, end = here.span() if here else (column, column)
    key, equals, _ = text[start:end].partition("=")
    if column > start + len(key):
        span = editor.page.span(line, start + len(key) + 1, end)
        for field in record.fields:
            if field.key == key:
                yield from _values(editor, line, field, span)
        return
    others = {word[0].partition("=")[0] for word in words if word is not here}
    keys = {field.key: field.meaning for field in record.fields if field.key not in others}
    span = editor.page.span(line, start, start + len(key))
    yield from _keys(keys, span, has_equals=bool(equals))
    if not others and not equals:
        yield from editor.entry_completions(line, span)


def _keys(keys: Mapping[str, str], span: Span, *, has_equals: bool) -> Iterator[Completion]:
    for key, meaning in keys.items():
        yield Completion(key, span, key if has_equals else f"{key}=", "property", "", meaning)


def _values(editor: PageEditor[Any], line: int, field: Field, span: Span) -> Iterator[Completion]:
    kind: ItemKind = "function" if field.type.token_kind == "function" else "enumMember"
    for word, meaning in editor.choices(line, field).items():
        yield Completion(word, span, word, kind, "", meaning)
