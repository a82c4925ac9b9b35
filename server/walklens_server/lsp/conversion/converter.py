"""The core's answers about one version of one file, as the protocol's types."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Protocol, get_args

from lsprotocol import types

from walklens_core.language import answers
from walklens_core.text.edits import Edit, edits_between
from walklens_core.text.findings import SEVERITIES, Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import BOM_SPAN, Location, Span
from walklens_core.text.wording import shortened, visible
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.client import Client
from walklens_server.lsp.conversion.end_of_file import from_inside_the_text
from walklens_server.lsp.conversion.positions import Positions, range_between
from walklens_server.lsp.transport import json_text
from walklens_server.lsp.transport.jobs import ITEMS_PER_STEP, Job
from walklens_server.lsp.transport.json_text import Encoded

SHOW, GO_TO = "walklens.show", "walklens.goTo"
TOKEN_TYPES: tuple[str, ...] = get_args(answers.TokenKind)

_SEVERITIES = {severity: n for n, severity in enumerate(SEVERITIES, 1)}
_TOKEN_NUMBERS = {kind: n for n, kind in enumerate(TOKEN_TYPES)}
_KINDS = {kind: kind[0].upper() + kind[1:] for kind in get_args(answers.ItemKind)}
_ITEM_KINDS = {
    kind: types.CompletionItemKind.__members__.get(name, types.CompletionItemKind.Module).value
    for kind, name in _KINDS.items()
}
_SYMBOL_KINDS = {
    kind: types.SymbolKind.__members__.get(name, types.SymbolKind.Key).value
    for kind, name in _KINDS.items()
}
_TITLE_CHARACTERS = 300


class EditorFiles(Protocol):
    """How the editor names a file, and counts its columns."""

    client: Client

    def uri_for(self, path: str) -> str: ...

    def positions_for(self, path: str) -> Positions | None: ...


class Converter:
    def __init__(self, files: EditorFiles, uri: str, positions: Positions) -> None:
        self.uri, self.positions, self.range = uri, positions, positions.range
        self._files, self._client = files, files.client
        self._others: dict[str, Converter | None] = {positions.source.path: self}

    def for_path(self, path: str) -> "Converter | None":
        if path not in self._others:
            positions, uri = self._files.positions_for(path), self._files.uri_for(path)
            self._others[path] = Converter(self._files, uri, positions) if positions else None
        return self._others[path]

    def location(self, location: Location) -> shapes.Location:
        path, span = location
        other = self.for_path(path)
        if other and span.end_line < len(other.positions.source.lines):
            return {"uri": other.uri, "range": other.range(span)}
        # The file cannot be read, or has changed under us: its start is the best we know.
        start: shapes.Position = {"line": 0, "character": 0}
        return {"uri": self._files.uri_for(path), "range": {"start": start, "end": start}}

    def diagnostic(self, finding: Finding) -> shapes.Diagnostic:
        diagnostic: shapes.Diagnostic = {
            "range": self.range(finding.span),
            "severity": _SEVERITIES[finding.rule.severity],
            "code": finding.rule.id,
            "source": "walklens",
            "message": finding.message,
        }
        if finding.related:
            diagnostic["relatedInformation"] = [
                {"location": self.location(location), "message": message}
                for location, message in finding.related
            ]
        return diagnostic

    def edits(self, edits: Iterable[Edit]) -> list[shapes.TextEdit]:
        edits = from_inside_the_text(self.positions.source, edits)
        return [{"range": self.range(span), "newText": text} for span, text in edits]

    def edits_to(self, new: Source) -> list[shapes.TextEdit]:
        old = self.positions.source
        bom = [Edit(BOM_SPAN, "")] if old.has_bom and not new.has_bom else []
        return self.edits(bom + edits_between(old, new))

    def hover(self, hover: answers.Hover) -> types.Hover:
        return types.Hover(_markup(hover.markdown), self.positions.typed_range(hover.span))

    def lens(self, lens: answers.Lens) -> shapes.CodeLens:
        return {"range": self.range(lens.span), "command": self.command(lens)}

    def command(self, lens: answers.Lens) -> shapes.Command:
        # VS Code would draw `$(name)` as an icon.
        title = shortened(lens.title, _TITLE_CHARACTERS).replace("$(", "$\u200b(")
        if isinstance(lens.action, answers.Show):
            return self.show(title, lens.action.view)
        target = {
            "uri": self.uri,
            "position": self.positions.position(lens.span.line, lens.span.start),
            "locations": [self.location(location) for location in lens.action.locations],
        }
        return {"title": title, "command": GO_TO, "arguments": [target]}

    def show(self, title: str, view: str) -> shapes.Command:
        return {"title": title, "command": SHOW, "arguments": [{"uri": self.uri, "view": view}]}

    def completions(self, completions: Sequence[answers.Completion]) -> Encoded:
        head: shapes.CompletionListHead = {"isIncomplete": False}
        shared = completions[0].span if completions and self._client.default_edit_range else None
        if shared:
            head["itemDefaults"] = types.CompletionItemDefaults(
                edit_range=self.positions.typed_range(shared)
            )
        items = []
        for rank, each in enumerate(completions):
            corners = None if each.span == shared else self.positions.corners(each.span)
            offer = each.label, each.text, each.kind, each.detail, each.markdown, each.snippet
            items.append(_completion_item(offer, rank, corners, self._client.snippets))
        return json_text.with_member(head, "items", json_text.joined_list(items))

    def symbols(self, symbols: Iterable[answers.Symbol]) -> Job[Encoded]:
        if not self._client.nested_symbols:
            flat = (self.flat_symbol(each, parent) for each, parent, _ in _parents_first(symbols))
            return json_text.encoded_list(flat)
        corners = self.positions.corners
        return json_text.encoded_outline(
            (
                depth,
                shortened(name, _TITLE_CHARACTERS),
                _SYMBOL_KINDS[kind],
                detail and shortened(detail, _TITLE_CHARACTERS),
                corners(span),
                corners(selection),
            )
            for (name, kind, span, selection, detail, _), _, depth in _parents_first(symbols)
        )

    def flat_symbol(self, symbol: answers.Symbol, container: str) -> shapes.SymbolInformation:
        return {
            "name": shortened(symbol.name, _TITLE_CHARACTERS),
            "kind": _SYMBOL_KINDS[symbol.kind],
            "location": {"uri": self.uri, "range": self.range(symbol.span)},
            "containerName": shortened(container),
        }

    def hint(self, hint: answers.Hint) -> shapes.InlayHint:
        position, label = (
            self.positions.position(*hint.at),
            shortened(hint.label, _TITLE_CHARACTERS),
        )
        if hint.before:
            return {"position": position, "label": label, "paddingRight": True}
        return {"position": position, "label": label, "paddingLeft": True}

    def link(self, link: answers.Link) -> shapes.DocumentLink:
        return {"range": self.range(link.span), "target": self._files.uri_for(link.path)}

    def fold(self, fold: answers.Fold) -> shapes.FoldingRange:
        first, _ = self.positions.outward(fold.first, 0)
        last, _ = self.positions.outward(fold.last, 0)
        if fold.is_comment:
            return {"startLine": first, "endLine": last, "kind": "comment"}
        return {"startLine": first, "endLine": last}

    def highlight(self, span: Span) -> shapes.Highlight:
        return {"range": self.range(span)}

    def tokens(self, tokens: Iterable[answers.Token]) -> Job[Encoded]:
        numbers = chain.from_iterable(self._relative_tokens(tokens))
        data = yield from json_text.encoded_list(numbers, 5 * ITEMS_PER_STEP)
        return json_text.with_member({}, "data", data)

    def _relative_tokens(self, tokens: Iterable[answers.Token]) -> Iterator[tuple[int, ...]]:
        """Five numbers for each token, counted from the one before."""
        positions = self.positions
        seen, is_plain = -1, False
        last_line = last_start = 0
        for line, start, end, kind in tokens:
            if line != seen:
                seen, is_plain = line, positions.is_plain(line)
            if not is_plain:
                line, start = positions.outward(seen, start)
                end_line, end = positions.outward(seen, end)
                if end_line != line:  # A lone CR has cut it in two.
                    continue
            offset = start - last_start if line == last_line else start
            yield line - last_line, offset, end - start, _TOKEN_NUMBERS[kind], 0
            last_line, last_start = line, start


def _parents_first(symbols: Iterable[answers.Symbol]) -> Iterator[tuple[answers.Symbol, str, int]]:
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


@lru_cache(maxsize=512)
def _completion_item(
    offer: tuple[str, ...], rank: int, corners: json_text.Corners | None, has_snippets: bool
) -> str:
    """As JSON, and kept, since encoding the documentation anew would take half of the time."""
    label, text, kind, detail, markdown, snippet = offer
    item: shapes.CompletionItem = {
        "label": visible(label),
        "kind": _ITEM_KINDS[kind],
        "sortText": f"{rank:05}",
    }
    if snippet and has_snippets:
        text, item["insertTextFormat"] = snippet, types.InsertTextFormat.Snippet.value
    if detail:
        item["detail"] = visible(detail)
    if markdown:
        item["documentation"] = _markup(markdown)
    if corners:
        item["textEdit"] = {"range": range_between(corners), "newText": text}
    else:
        item["textEditText"] = text
    return json_text.encode(item)


def _markup(markdown: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, markdown)
