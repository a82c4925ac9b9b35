"""Completion lists."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import count
from operator import attrgetter
from typing import Any, get_args

from lsprotocol import types

from walklens_core.language.answers import Completion, ItemKind
from walklens_core.text.spans import FILE_START
from walklens_core.text.wording import visible
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.client import Client
from walklens_server.lsp.conversion.markdown import as_plain_text
from walklens_server.lsp.conversion.positions import Positions, range_between
from walklens_server.lsp.transport import json_text

SUGGEST = "editor.action.triggerSuggest"

_span_of = attrgetter("span")
_without_span = attrgetter(*(field for field in Completion._fields if field != "span"))
_KINDS = {
    kind: types.CompletionItemKind.__members__.get(
        kind[0].upper() + kind[1:], types.CompletionItemKind.Module
    ).value
    for kind in get_args(ItemKind)
}


def completion_list(
    completions: Iterable[Completion], positions: Positions, client: Client
) -> json_text.Encoded:
    """In the language's order, except that what has been typed in full comes first."""
    found = list(completions)
    spans = set(map(_span_of, found))
    typed = {span: positions.source.text_at(span).strip('"') for span in spans}
    if any(typed.values()):
        found.sort(key=lambda each: each.label != typed[each.span])
    head: shapes.CompletionListHead = {"isIncomplete": False}
    shared = found[0].span if found and client.default_edit_range else None
    if shared:
        head["itemDefaults"] = {"editRange": positions.range(shared)}
    corners = {span: None if span == shared else positions.corners(span) for span in spans}
    places = map(corners.get, map(_span_of, found))
    items = map(_item_encoder(client), count(), places, map(_without_span, found))
    return json_text.with_member(head, "items", json_text.joined_list(items))


@cache
def _item_encoder(client: Client) -> Callable[..., str]:
    @lru_cache(maxsize=512)  # Encoding the documentation anew would take half of the time.
    def encode_item(rank: int, corners: json_text.Corners | None, fields: tuple[Any, ...]) -> str:
        label, *others = fields
        return json_text.encode(
            _item(Completion(label, FILE_START, *others), rank, corners, client)
        )

    return encode_item


def _item(
    offer: Completion, rank: int, corners: json_text.Corners | None, client: Client
) -> shapes.CompletionItem:
    kind, text = _KINDS[offer.kind], offer.text
    item: shapes.CompletionItem = {
        "label": visible(offer.label),
        "kind": kind if kind in client.completion_kinds else types.CompletionItemKind.Value.value,
        "sortText": f"{rank:05}",
    }
    if offer.snippet and client.snippets:
        text, item["insertTextFormat"] = offer.snippet, types.InsertTextFormat.Snippet.value
    if offer.filter_text:
        item["filterText"] = offer.filter_text
    if offer.detail:
        item["detail"] = visible(offer.detail)
    if offer.markdown and client.markdown_in_completions:
        item["documentation"] = types.MarkupContent(types.MarkupKind.Markdown, offer.markdown)
    elif offer.markdown:
        item["documentation"] = as_plain_text(offer.markdown)
    if offer.opens_values and SUGGEST in client.own_commands:
        item["command"] = types.Command("Suggest values", SUGGEST)
    if corners:
        item["textEdit"] = {"range": range_between(corners), "newText": text}
    else:
        item["textEditText"] = text
    return item
