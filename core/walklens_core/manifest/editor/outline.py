"""Symbols, colours, inlay hints, folds and links."""

import os
from collections.abc import Iterator
from itertools import chain

from walklens_core.language.answers import Fold, Hint, ItemKind, Link, Symbol, Token
from walklens_core.manifest.catalog.images import image_paths
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.facts import amount
from walklens_core.manifest.model import derived
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import items_of
from walklens_core.manifest.model.values.reading import Region, Role
from walklens_core.manifest.syntax.scan import within
from walklens_core.manifest.syntax.statement import KeyLine
from walklens_core.text.spans import Position, Span, TokenKind
from walklens_core.text.wording import shortened

_TOKEN_KINDS: dict[Role, TokenKind] = {
    "text": "string", "number": "number", "offset": "number", "size": "number", "count": "number",
    "choice": "enumMember", "field": "variable", "type": "type", "program": "namespace",
    "pipe": "type", "term": "keyword", "arch": "enumMember",
}  # fmt: skip
_CHILD_KINDS: dict[str, ItemKind] = {"fields": "field", "feeds": "event", "reads": "module"}
# Their size is not written anywhere.
_HIDDEN_SIZES = ("input", "place_show", "inbox", "job_out", "job_payload")


def symbols(manifest: Manifest) -> Iterator[Symbol]:
    for key_line in manifest.key_lines.values():
        if key_line.symbol is None:
            key_line.symbol = _symbol(key_line)
        yield key_line.symbol


def _symbol(key_line: KeyLine) -> Symbol:
    key = key_line.statement.key
    children = tuple(_items(key_line, _CHILD_KINDS[key])) if key in _CHILD_KINDS else ()
    detail = "" if children else shortened(key_line.statement.written)
    return Symbol(key, "property", key_line.code_span, key_line.key_span, detail, children)


def _items(key_line: KeyLine, kind: ItemKind) -> Iterator[Symbol]:
    line, text = key_line.line, key_line.statement.text
    for start, end, parts in items_of(key_line.statement):
        name = parts[0]
        if name.text.strip():
            detail = shortened(text[name.end + 1 : parts[-1].end])
            selection = Span(line, name.start, line, name.end)
            yield Symbol(
                shortened(name.text), kind, Span(line, start, line, end), selection, detail
            )


def exports(manifest: Manifest) -> Iterator[Symbol]:
    name, record = manifest.values["name"], manifest.values["inbox_type"]
    if name:
        span = manifest.span("name", 0, 0)
        yield Symbol(name, "module", span, span, "program")
    if record:
        span = manifest.span("inbox_type", 0, 0)
        yield Symbol(record, "struct", span, span, f"inbox of {name}" if name else "inbox")


def tokens(context: Context, lines: range) -> Iterator[Token]:
    return chain.from_iterable(map(_kept_tokens, within(context.analysis.scanned, lines)))


def _kept_tokens(key_line: KeyLine) -> list[Token]:
    if key_line.tokens is None:
        key_line.tokens = list(_tokens_of(key_line))
    return key_line.tokens


def _tokens_of(key_line: KeyLine) -> Iterator[Token]:
    """Comments and punctuation are left to the editor's grammar."""
    statement, line = key_line.statement, key_line.line
    if statement.key not in KEYS:
        return
    yield line, statement.indent, statement.indent + len(statement.key), "property"
    if isinstance(statement.raw, bool):
        yield line, statement.start, statement.end, "keyword"
    elif statement.raw is not None or statement.written.startswith(('"', "[")):
        for item in items_of(statement):
            for start, end, _, role in item.parts:
                if start < end:
                    yield line, start, end, _TOKEN_KINDS[role]


def hints(manifest: Manifest, lines: range) -> list[Hint]:
    """In brackets, or `warps = 2` and `64 threads` would read as 264."""
    found = []
    for region in manifest.regions:
        key_line = manifest.key_lines[region.key]
        if key_line.line in lines and (label := _region_label(key_line, region)):
            span = manifest.region_span(region)
            found.append(Hint(Position(key_line.line, span.end), f"({label})"))
    for key, label in _value_labels(manifest):
        if (key_line := manifest.key_lines[key]).line in lines:
            found.append(Hint(Position(key_line.line, key_line.statement.end), f"({label})"))
    return sorted(found)


def _region_label(key_line: KeyLine, region: Region) -> str:
    if region.key == "input" and not isinstance(key_line.statement.raw, str):
        return f"{amount(region.size)} at {region.extent}"
    if region.key in _HIDDEN_SIZES:
        return f"{amount(region.size)}, ends {region.end:#x}"
    return f"ends {region.end:#x}" if region.key in ("request", "place_state", "place_out") else ""


def _value_labels(manifest: Manifest) -> Iterator[tuple[str, str]]:
    values = manifest.values
    for key in "view_bytes", "snap_bytes", "scratch_bytes":
        if isinstance(size := manifest.value(key), int) and size >= 1024:
            yield key, amount(size)
    if values["shared_bytes"]:
        total = derived.RUNTIME_SHARED_BYTES + values["shared_bytes"]
        yield "shared_bytes", f"{amount(total)} with the runtime's"
    if values["warps"] and "warps" in manifest.key_lines:
        yield "warps", f"{derived.WARP_THREADS * values['warps']} threads"


def folds(context: Context) -> list[Fold]:
    """Blocks of comments, paragraphs of keys, and lists that a TOML formatter has wrapped."""
    found = {Fold(first, last) for first, last in context.manifest.wrapped.items()}
    comment = paragraph = last_key = None
    for number, text in enumerate([*context.source.lines, ""]):
        text = text.lstrip()
        if text.startswith("#"):
            comment = number if comment is None else comment
            continue
        if comment is not None:
            found.add(Fold(comment, number - 1, is_comment=True))
            comment = None
        if text:
            paragraph, last_key = number if paragraph is None else paragraph, number
        elif paragraph is not None and last_key is not None:
            found.add(Fold(paragraph, last_key))
            paragraph = None
    return sorted(fold for fold in found if fold.first < fold.last)


def links(context: Context) -> Iterator[Link]:
    """Each backend leads to its image. With no `backends` line, the name does."""
    manifest, values = context.manifest, context.manifest.values
    if not manifest.path or not values["name"]:
        return
    folder = os.path.dirname(manifest.path)
    for index, backend in enumerate(values["backends"] or ()):
        for path in image_paths(context.project, folder, values["name"], backend):
            key = "backends" if "backends" in manifest.key_lines else "name"
            yield Link(manifest.span(key, index, 0), path)
            break
