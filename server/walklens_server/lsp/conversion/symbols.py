"""Outlines, nested or flat."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import get_args

from lsprotocol import types

from walklens_core.language.answers import ItemKind, Symbol
from walklens_core.language.steps import finish
from walklens_core.text.spans import Span
from walklens_core.text.wording import shortened
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.converter import TITLE_CHARACTERS, Converter
from walklens_server.lsp.transport import json_text
from walklens_server.lsp.transport.jobs import ITEMS_PER_STEP, Job
from walklens_server.lsp.transport.json_text import Corners, Encoded

_SYMBOL_KINDS = {
    kind: types.SymbolKind.__members__.get(kind[0].upper() + kind[1:], types.SymbolKind.Key).value
    for kind in get_args(ItemKind)
}


def outline(symbols: Iterable[Symbol], convert: Converter) -> Job[Encoded]:
    known, positions = convert.client.symbol_kinds, convert.positions
    if not convert.client.nested_symbols:
        flat = (
            flat_symbol(each, parent, known, convert) for each, parent, _ in _parents_first(symbols)
        )
        return (yield from json_text.encoded_list(flat))
    parts = []
    for symbol in symbols:
        if _is_one_short_line(symbol) and positions.is_plain(symbol.span.line):
            parts.append(_encoded_line(symbol, known))
            if len(parts) % ITEMS_PER_STEP:
                continue
        else:
            rows = _rows(symbol, known, positions.corners)
            parts.append((yield from json_text.encoded_symbol(rows)))
        yield None
    return json_text.joined_list(parts)


def _is_one_short_line(symbol: Symbol) -> bool:
    """Children that are made as they are read can be no part of a cache's key."""
    span, children = symbol.span, symbol.children
    if span.line != span.end_line or not isinstance(children, tuple):
        return False
    return not children or (
        len(children) < ITEMS_PER_STEP and all(child.children == () for child in children)
    )


@lru_cache(maxsize=256)  # An edit leaves the other lines' symbols as they were.
def _encoded_line(symbol: Symbol, known: frozenset[int]) -> Encoded:
    """For a line whose columns need no conversion."""
    return finish(json_text.encoded_symbol(_rows(symbol, known, lambda span: span)))


def _rows(
    root: Symbol, known: frozenset[int], corners_of: Callable[[Span], Corners]
) -> Iterator[json_text.OutlineRow]:
    """Nearly every symbol needs no conversion, and the calls would be most of the time."""
    kinds = _symbol_kinds(known)
    for (name, kind, span, selection, detail, _), _, depth in _parents_first([root]):
        words = name + detail
        if len(words) > TITLE_CHARACTERS or not words.isprintable():
            name = shortened(name, TITLE_CHARACTERS)
            detail = shortened(detail, TITLE_CHARACTERS)
        corners = corners_of(span)
        selected = selection if corners is span else corners_of(selection)
        yield depth, name, kinds[kind], detail, corners, selected


def flat_symbol(
    symbol: Symbol, container: str, known: frozenset[int], convert: Converter
) -> shapes.SymbolInformation:
    return {
        "name": shortened(symbol.name, TITLE_CHARACTERS),
        "kind": _symbol_kinds(known)[symbol.kind],
        "location": {"uri": convert.uri, "range": convert.range(symbol.span)},
        "containerName": shortened(container),
    }


@cache
def _symbol_kinds(known: frozenset[int]) -> dict[str, int]:
    fallback = types.SymbolKind.Property.value
    return {kind: number if number in known else fallback for kind, number in _SYMBOL_KINDS.items()}


def _parents_first(symbols: Iterable[Symbol]) -> Iterator[tuple[Symbol, str, int]]:
    """Each symbol before its children, with its parent's name and its depth. Trees can be deep."""
    pending = [(iter(symbols), "")]
    while pending:
        rest, container = pending[-1]
        for symbol in rest:
            yield symbol, container, len(pending) - 1
            if symbol.children:
                pending.append((iter(symbol.children), symbol.name))
                break
        else:
            pending.pop()
