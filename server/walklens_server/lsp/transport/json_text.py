"""The only place where JSON is joined as text.

Encoding a long answer in one call would hold up typing, so it is encoded in pieces.
"""

import json
from collections.abc import Generator, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from json.encoder import encode_basestring_ascii as quoted

from walklens_server.lsp.transport.jobs import ITEMS_PER_STEP, Job
from walklens_server.lsp.transport.typed_messages import as_plain_data

# Start line and character, then end line and character.
Corners = tuple[int, int, int, int]
# Line and start, counted from the token before, then length and kind.
TokenRow = tuple[int, int, int, int]
# Depth in the outline, name, kind, detail, range and selection range.
OutlineRow = tuple[int, str, int, str, Corners, Corners]

_RANGE = '{"start":{"line":%d,"character":%d},"end":{"line":%d,"character":%d}}'
_SYMBOL = '%s{"name":%s,"kind":%d%s,"range":' + _RANGE + ',"selectionRange":' + _RANGE


class Encoded(str):
    """A result that is JSON already."""


encode = json.JSONEncoder(check_circular=False, separators=(",", ":"), default=as_plain_data).encode


def encoded_list(items: Iterable[object]) -> Job[Encoded]:
    parts: list[str] = []
    rest = iter(items)
    while batch := list(islice(rest, ITEMS_PER_STEP)):
        parts.append(encode(batch)[1:-1])
        if len(batch) == ITEMS_PER_STEP:
            yield None
    return joined_list(parts)


def joined_list(encoded_items: Iterable[str]) -> Encoded:
    return Encoded(f"[{','.join(encoded_items)}]")


def with_member(members: Mapping[str, object], key: str, value: Encoded) -> Encoded:
    """An object with these members, and one more that is encoded already."""
    head = encode(members)[:-1] + "," if members else "{"
    return Encoded(f'{head}"{key}":{value}}}')


def encoded_reply(id: int | str, result: object) -> str:
    body = result if isinstance(result, Encoded) else encode(result)
    return (
        f'{{"jsonrpc":"2.0","id":{quoted(id) if isinstance(id, str) else int(id)},"result":{body}}}'
    )


def encoded_tokens(rows: Iterable[TokenRow]) -> Job[Encoded]:
    parts: list[str] = []
    rest = iter(rows)
    while batch := list(map(_encoded_token, islice(rest, ITEMS_PER_STEP))):
        parts += batch
        if len(batch) == ITEMS_PER_STEP:
            yield None
    return Encoded(f'{{"data":[{",".join(parts)}]}}')


@lru_cache(maxsize=4096)  # Being relative, the same few rows come again and again.
def _encoded_token(row: TokenRow) -> str:
    line, start, length, kind = row
    return f"{line},{start},{length},{kind},0"


def encoded_symbol(rows: Iterable[OutlineRow]) -> Generator[None, None, Encoded]:
    """One symbol, from rows that put each parent first. The encoder would recurse too deep."""
    parts: list[str] = []
    last_depth = 0
    for depth, name, kind, detail, whole, selection in rows:
        if depth > last_depth:
            opening = ',"children":['
        else:
            opening = "}" + "]}" * (last_depth - depth) + "," if parts else ""
        described = f',"detail":{quoted(detail)}' if detail else ""
        parts.append(_SYMBOL % (opening, quoted(name), kind, described, *whole, *selection))
        last_depth = depth
        if not len(parts) % ITEMS_PER_STEP:
            yield None
    return Encoded("".join(parts) + "}" + "]}" * last_depth)
