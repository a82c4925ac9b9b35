"""The core's plain data as the protocol's JSON. No other module knows these shapes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, get_args

from lsprotocol import types

from walklens_core.language import answers
from walklens_core.text.edits import Edit
from walklens_core.text.findings import SEVERITIES, Finding
from walklens_core.text.spans import Location, Span
from walklens_core.text.wording import shortened, visible
from walklens_server.lsp.jobs import ITEMS_PER_STEP, Job
from walklens_server.lsp.json_text import Encoded, encode, encoded_list
from walklens_server.lsp.positions import Positions
from walklens_server.lsp.protocol import Json
from walklens_server.lsp.session import Session

SHOW, GO_TO = "walklens.show", "walklens.goTo"
TOKEN_TYPES: tuple[str, ...] = get_args(answers.TokenKind)

_SEVERITIES = {severity: n for n, severity in enumerate(SEVERITIES, 1)}
_TOKEN_NUMBERS = {kind: str(n) for n, kind in enumerate(TOKEN_TYPES)}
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
_LINES_PER_STEP = 64


class Converter:
    """For answers about one version of one file."""

    def __init__(self, session: Session, uri: str, positions: Positions) -> None:
        self.uri, self.positions, self.range = uri, positions, positions.range
        self._session = session
        self._others: dict[str, Converter | None] = {positions.source.path: self}

    def for_path(self, path: str) -> "Converter | None":
        if path not in self._others:
            positions = self._session.positions_for(path)
            uri = self._session.uri_for(path)
            self._others[path] = Converter(self._session, uri, positions) if positions else None
        return self._others[path]

    def location(self, location: Location) -> Json:
        path, span = location
        other = self.for_path(path)
        if other and span.end_line < len(other.positions.source.lines):
            return {"uri": other.uri, "range": other.range(span)}
        # The file cannot be read, or has changed under us: its start is the best we know.
        start = {"line": 0, "character": 0}
        return {"uri": self._session.uri_for(path), "range": {"start": start, "end": start}}

    def diagnostic(self, finding: Finding) -> Json:
        diagnostic = {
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

    def edits(self, edits: Iterable[Edit]) -> list[Json]:
        return [{"range": self.range(span), "newText": text} for span, text in edits]

    def hover(self, hover: answers.Hover) -> Json:
        return {"contents": _markdown(hover.markdown), "range": self.range(hover.span)}

    def lens(self, lens: answers.Lens) -> Json:
        return {"range": self.range(lens.span), "command": self.command(lens)}

    def command(self, lens: answers.Lens) -> Json:
        # VS Code would draw `$(name)` as an icon.
        title = shortened(lens.title, _TITLE_CHARACTERS).replace("$(", "$\u200b(")
        if isinstance(lens.action, answers.Show):
            return self.show(title, lens.action.view)
        target = {
            "uri": self.uri,
            "position": self.positions.position(*lens.span[:2]),
            "locations": [self.location(location) for location in lens.action.locations],
        }
        return {"title": title, "command": GO_TO, "arguments": [target]}

    def show(self, title: str, view: str) -> Json:
        return {"title": title, "command": SHOW, "arguments": [{"uri": self.uri, "view": view}]}

    def completions(self, completions: Sequence[answers.Completion]) -> Encoded:
        """Joined as text, since encoding the documentation anew would take half of the time."""
        client = self._session.client
        shared = completions[0].span if completions and client.default_edit_range else None
        items = []
        for n, each in enumerate(completions):
            members, text = _item(each[0], each[2:], client.snippets)
            if each.span == shared:
                edit = f'"textEditText":{text}'
            else:
                place = self.positions.encoded_range(each.span)
                edit = f'"textEdit":{{"range":{place},"newText":{text}}}'
            items.append(f'{{{members},"sortText":"{n:05}",{edit}}}')
        defaults = f'"itemDefaults":{encode({"editRange": self.range(shared)})},' if shared else ""
        return Encoded(f'{{"isIncomplete":false,{defaults}"items":[{",".join(items)}]}}')

    def symbols(self, symbols: Iterable[answers.Symbol]) -> Job[Encoded]:
        if self._session.client.nested_symbols:
            return self._nested(symbols)
        return encoded_list(_outline(symbols), lambda each: self.flat_symbol(*each[:2]))

    def _nested(self, symbols: Iterable[answers.Symbol]) -> Job[Encoded]:
        place, parts, open_lists, last_depth = self.positions.encoded_range, [], 0, -1
        for (name, kind, span, selection, detail, children), _, depth in _outline(symbols):
            detail = detail and f',"detail":{encode(shortened(detail, _TITLE_CHARACTERS))}'
            end = ',"children":[' if children else "}"
            parts.append(
                f"{']}' * (open_lists - depth)}{',' * (depth <= last_depth)}"
                f'{{"name":{encode(shortened(name, _TITLE_CHARACTERS))},'
                f'"kind":{_SYMBOL_KINDS[kind]},"range":{place(span)},'
                f'"selectionRange":{place(selection)}{detail}{end}'
            )
            open_lists, last_depth = depth + bool(children), depth
            if not len(parts) % ITEMS_PER_STEP:
                yield
        return Encoded(f"[{''.join(parts)}{']}' * open_lists}]")

    def flat_symbol(self, symbol: answers.Symbol, container: str = "") -> Json:
        return {
            "name": shortened(symbol.name, _TITLE_CHARACTERS),
            "kind": _SYMBOL_KINDS[symbol.kind],
            "location": {"uri": self.uri, "range": self.range(symbol.span)},
            "containerName": shortened(container),
        }

    def hint(self, hint: answers.Hint) -> Json:
        padding = "paddingRight" if hint.before else "paddingLeft"
        label = shortened(hint.label, _TITLE_CHARACTERS)
        return {"position": self.positions.position(*hint.at), "label": label, padding: True}

    def link(self, link: answers.Link) -> Json:
        return {"range": self.range(link.span), "target": self._session.uri_for(link.path)}

    def fold(self, fold: answers.Fold) -> Json:
        first, last = (self.positions.outward(line, 0)[0] for line in fold[:2])
        return {"startLine": first, "endLine": last} | (
            {"kind": "comment"} if fold.is_comment else {}
        )

    def highlight(self, span: Span) -> Json:
        return {"range": self.range(span)}

    def tokens(self, tokens: Iterable[answers.Token]) -> Job[Encoded]:
        """Five numbers for each token, relative to the one before."""
        positions = self.positions
        data: list[str] = []
        seen, is_plain = -1, False
        last_line = last_start = 0
        for line, start, end, kind in tokens:
            if line != seen:
                if line // _LINES_PER_STEP > seen // _LINES_PER_STEP >= 0:
                    yield
                seen, is_plain = line, positions.is_plain(line)
            if not is_plain:
                line, start = positions.outward(seen, start)
                end_line, end = positions.outward(seen, end)
                if end_line != line:  # A lone CR has cut it in two.
                    continue
            offset = start - last_start if line == last_line else start
            data.append(f"{line - last_line},{offset},{end - start},{_TOKEN_NUMBERS[kind]},0")
            last_line, last_start = line, start
        return Encoded(f'{{"data":[{",".join(data)}]}}')


def _outline(symbols: Iterable[answers.Symbol]) -> Iterator[tuple[answers.Symbol, str, int]]:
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
def _item(label: str, rest: tuple[str, ...], has_snippets: bool) -> tuple[str, str]:
    """As JSON: the members of an item that do not depend on its place, and what it inserts."""
    text, kind, detail, markdown, snippet = rest
    item: Json = {"label": visible(label), "kind": _ITEM_KINDS[kind]}
    if snippet and has_snippets:
        text, item["insertTextFormat"] = snippet, types.InsertTextFormat.Snippet.value
    if detail:
        item["detail"] = visible(detail)
    if markdown:
        item["documentation"] = _markdown(markdown)
    return encode(item)[1:-1], encode(text)


def _markdown(text: str) -> dict[str, Any]:
    return {"kind": "markdown", "value": text}
