"""Completion that follows from a page's declaration. It replaces the word at the cursor alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from walklens_core.folio.syntax.grammar import Field, MapEntry
from walklens_core.folio.syntax.layout import AnySection
from walklens_core.folio.syntax.records import WORD, Record
from walklens_core.folio.syntax.safety import is_comment
from walklens_core.language.answers import Completion, ItemKind
from walklens_core.text.source import Source
from walklens_core.text.spans import Position, Span, on_line

if TYPE_CHECKING:
    from walklens_core.folio.editor.page_editor import PageEditor

_VALUE_WORD = re.compile(r'[^\s,"]+')
_BRACKET_WORD = re.compile(r"\s*(\[[^\s\]=]*\]?|[\w.-]*)")


def exact_first(completions: Iterable[Completion], source: Source) -> list[Completion]:
    return sorted(completions, key=lambda each: each.label != source.text_at(each.span))


def bracket_word(source: Source, at: Position) -> Span | None:
    """The start of a line, if the cursor is in it and it may become a header or section line."""
    word = _BRACKET_WORD.match(source.lines[at.line].removesuffix("\r"))
    assert word is not None
    if not word.string.strip():
        return on_line(at.line, at.column, at.column)
    span = on_line(at.line, *word.span(1))
    is_key = word.string.startswith("=", span.end)
    return span if word[1] and span.touches(at) and not is_key else None


class Completer:
    """The completions at one cursor. A page with entries of its own overrides `entry`.

    Columns are the source's, not the scan's, since a cursor may be in trimmed space.
    """

    def __init__(self, editor: PageEditor[Any], at: Position) -> None:
        self.editor, self.scan, self.at = editor, editor.scan, at
        self.source: Source = editor.page.source
        self.text = self.source.lines[at.line].removesuffix("\r")

    def completions(self) -> list[Completion]:
        line, tail = self.at.line, self.scan.tail
        if line < self.scan.body or (tail and line >= tail.start) or is_comment(self.text):
            return []
        if self.at.column > len(self.text):
            return []
        block, found = self.scan.block_at(line), list[Completion]()
        is_bracket = self.text.lstrip().startswith("[")
        if block is None and not is_bracket:
            found += self.scalars()
        elif block and block.section and not is_bracket:
            found += self.entry(block.section)
        if is_bracket or not self.text.strip():
            found += self.sections()
        return exact_first(found, self.source)

    def sections(self) -> Iterator[Completion]:
        opened = {block.section for block in self.scan.blocks if block.line != self.at.line}
        span = bracket_word(self.source, self.at)
        for section in self.scan.layout.sections:
            if span and section not in opened:
                label = self.scan.layout.section_line(self.scan.header, section)
                yield Completion(label, span, label, "namespace", "", section.meaning)

    def scalars(self) -> Iterator[Completion]:
        """Those that the page needs come first."""
        layout, line = self.scan.layout, self.at.line
        taken = {key for key, scalar in self.scan.scalars.items() if scalar.line != line}
        free = [field for field in layout.scalars.values() if field.key not in taken]
        free.sort(key=lambda field: field.key not in layout.required())
        if self._is_in_first_word():
            yield from self._keyed_word(list(layout.scalars.values()), free)

    def entry(self, section: AnySection) -> Iterator[Completion]:
        grammar = section.grammar
        if isinstance(grammar, Record):
            yield from self.record(grammar.fields)
        elif isinstance(grammar, MapEntry):
            keys = self.editor.choices(self.at.line, grammar.key)
            fields = [grammar.value._replace(key=key, meaning=why) for key, why in keys.items()]
            start, end = self._word(fields)
            if not self._is_in_first_word():
                return
            if "=" in self.text[start : self.at.column]:
                yield from self.values(grammar.value, self.text.index("=") + 1, end)
            else:
                yield from self._keys(fields, start, end)
        elif grammar and grammar.leading_field and self._is_in_first_word():
            yield from self.values(grammar.leading_field, *self._word(()))
        elif (part := self.editor.part_at(self.at)) and part.field and not part.is_key:
            span = self.editor.page.span(self.at.line, part.start, part.end)
            yield from self.values(part.field, span.start, span.end)

    def record(self, fields: Sequence[Field]) -> Iterator[Completion]:
        """For a line of `key=value` words."""
        start, end = self._word(fields)
        others = WORD.findall(f"{self.text[:start]} {self.text[end:]}")
        taken = {word.partition("=")[0] for word in others}
        yield from self._keyed_word(fields, [field for field in fields if field.key not in taken])
        if not others and "=" not in self.text:
            yield from self.editor.entry_completions(self.at.line, self._span(start, end))

    def values(self, field: Field, start: int, end: int) -> Iterator[Completion]:
        """For a value in these columns, which may be a list or in quotes."""
        span = self._span(*self._touched(_VALUE_WORD, start, end))
        kind: ItemKind = "function" if field.type.token_kind == "function" else "enumMember"
        for word, meaning in self.editor.choices(self.at.line, field).items():
            yield Completion(word, span, word, kind, "", meaning)

    def _keyed_word(self, fields: Sequence[Field], free: Sequence[Field]) -> Iterator[Completion]:
        """The value of one of `fields` after its `=`, or else the key of one that is `free`."""
        start, end = self._word(fields)
        key, equals, _ = self.text[start : self.at.column].partition("=")
        if not equals:
            yield from self._keys(free, start, end)
        for field in fields:
            if equals and field.key == key:
                yield from self.values(field, start + len(key) + 1, end)

    def _keys(self, fields: Sequence[Field], start: int, end: int) -> Iterator[Completion]:
        written, equals, _ = self.text[start:end].partition("=")
        span = self._span(start, start + len(written))
        for field in fields:
            text = field.key if equals else f"{field.key}="
            has_values = not equals and bool(self.editor.choices(self.at.line, field))
            yield Completion(
                field.key, span, text, "property", "", field.meaning, opens_values=has_values
            )

    def _word(self, fields: Sequence[Field]) -> tuple[int, int]:
        """The columns of the word at the cursor. One being typed may run into the next field."""
        start, end = self._touched(WORD, 0, len(self.text))
        keys = tuple(f"{field.key}=" for field in fields)
        if not self.text.startswith(keys, start) or "=" in self.text[start : self.at.column]:
            end = self.at.column if self.text.startswith(keys, self.at.column) else end
        return start, end

    def _touched(self, pattern: re.Pattern[str], start: int, end: int) -> tuple[int, int]:
        column = self.at.column
        words = (word.span() for word in pattern.finditer(self.text, start, end))
        return next(((a, b) for a, b in words if a <= column <= b), (column, column))

    def _is_in_first_word(self) -> bool:
        start, _ = self._word(())
        return not self.text[:start].strip()

    def _span(self, start: int, end: int) -> Span:
        return on_line(self.at.line, start, end)
