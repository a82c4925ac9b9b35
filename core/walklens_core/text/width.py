"""How much room text takes in a terminal or a monospace font."""

from unicodedata import category, east_asian_width

# Marks that sit on the letter before them, and invisible joiners.
_WITHOUT_WIDTH = ("Mn", "Me", "Cf")


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    # The vowel and the final of a decomposed Korean syllable join its first letter.
    if category(character) in _WITHOUT_WIDTH or "\u1160" <= character <= "\u11ff":
        return 0
    return 2 if east_asian_width(character) in ("W", "F") else 1


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def painted(text: str, sgr: str | int, colour: bool) -> str:
    """`text` in an SGR style, if colour is wanted."""
    return f"\x1b[{sgr}m{text}\x1b[0m" if colour and sgr and text else text
