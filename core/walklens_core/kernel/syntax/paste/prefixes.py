"""The prefix that a log puts on every line of a paste."""

import re
from collections.abc import Sequence
from itertools import islice

_TOKEN = re.compile(r"[0-9]++|[^\W0-9]++|\S")
_MOST_TOKENS = 200
_STARTS_A_VALUE = "([{\"'"


def prefix_tokens(text: str) -> list[str]:
    """The tokens of what stands in front of a paste on its first line."""
    return [_kind(token[0]) for token in islice(_TOKEN.finditer(text), _MOST_TOKENS)]


def shared_prefix(tokens: Sequence[str], line: str) -> tuple[int, int]:
    """How many of `tokens` a later line repeats as a prefix, and the column where they end."""
    shared, is_telling = (0, 0), False
    for count, (kind, token) in enumerate(zip(tokens, _TOKEN.finditer(line), strict=False), 1):
        if kind != _kind(token[0]):
            break
        # A number or a bracket alone may be the rest of a line that a terminal has wrapped.
        is_telling = is_telling or kind not in f"0)]}},{_STARTS_A_VALUE}" or count == len(tokens)
        ends_a_word = not line[token.end() : token.end() + 1].strip()
        if is_telling and (ends_a_word or not (kind.isalnum() or kind in _STARTS_A_VALUE)):
            shared = count, token.end()
    return shared


def _kind(token: str) -> str:
    """A token to compare.

    Numbers are all alike, as times and line numbers change from line to line.
    """
    return "0" if token.isdigit() else token
