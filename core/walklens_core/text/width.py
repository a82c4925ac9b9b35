"""How much room text takes in a terminal or a monospace font."""

from unicodedata import combining, east_asian_width


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def painted(text: str, sgr: str | int, colour: bool) -> str:
    """`text` in an SGR style, if colour is wanted."""
    return f"\x1b[{sgr}m{text}\x1b[0m" if colour and sgr and text else text
