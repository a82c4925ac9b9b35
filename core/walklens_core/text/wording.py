"""Putting text from a file into messages and Markdown, so that it stays text."""

import re
from collections.abc import Iterable, Sequence

_QUOTED_CHARACTERS = 60
_SHORT_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}


def visible(text: str) -> str:
    """`text` with control, direction and other unseen characters spelled out."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else _SHORT_ESCAPES.get(char) or f"\\u{{{ord(char):x}}}"
        for char in text
    )


def shortened(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    return text if text.isprintable() else visible(text)


def code(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    """`text` in backticks that it cannot close: right for a message and for Markdown alike."""
    text = shortened(text, limit) or '""'
    if "`" not in text:
        return f"`{text}`"
    ticks = "`" * (_longest_tick_run(text) + 1)
    return f"{ticks} {text} {ticks}"


def fenced(text: str, language: str = "") -> str:
    """A Markdown code block that `text` cannot close."""
    body = "\n".join(visible(line.expandtabs(4)) for line in re.split(r"\r?\n", text))
    fence = "`" * max(3, _longest_tick_run(body) + 1)
    return f"{fence}{language}\n{body}\n{fence}"


def _longest_tick_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 walk`, `3 walks`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], joiner: str = "and", limit: int = 20) -> str:
    """Words in a sentence: `a, b and c`. A long list ends in how many were left out."""
    if len(words) > limit:
        words = [*words[: limit - 1], f"{len(words) - limit + 1:,} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def one_of(words: Iterable[str]) -> str:
    return listed([code(word) for word in words], "or")


def duration(nanos: int) -> str:
    """A time for people to read: `840 ns`, `3.3 µs`, `56 µs`."""
    for unit, size in (("s", 10**9), ("ms", 10**6), ("µs", 10**3)):
        if nanos >= size:
            return f"{nanos / size:,.{int(nanos < 9.95 * size)}f} {unit}"
    return f"{nanos} ns"
