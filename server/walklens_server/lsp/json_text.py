"""JSON that is written piece by piece.

Encoding a large answer in one call would hold up typing, and for a small one, building the nested
dicts takes longer than finding the answer does.
"""

import json
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from walklens_server.lsp.jobs import ITEMS_PER_STEP, Job

Item = TypeVar("Item")

# pygls builds an encoder for each message, and sends nothing at all if that fails.
encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


class Encoded(str):
    """A result that is JSON already."""


def encoded_list(items: Iterable[Item], convert: Callable[[Item], object]) -> Job[Encoded]:
    parts: list[str] = []
    converted = map(convert, items)
    while batch := list(islice(converted, ITEMS_PER_STEP)):
        parts.append(encode(batch)[1:-1])
        if len(batch) == ITEMS_PER_STEP:
            yield
    return Encoded(f"[{','.join(parts)}]")
