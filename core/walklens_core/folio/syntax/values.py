"""The types of scalars, record fields and map entries."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, Final

from walklens_core.folio.syntax import rules
from walklens_core.text.findings import Rule
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spans import TokenKind
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of

DIGITS = "[0-9]{1,9}"  # So few always fit 32 bits.


class Broken(Enum):
    """The type of `BROKEN`, with which mypy sees that `is not BROKEN` leaves a real value."""

    BROKEN = "BROKEN"


# Stands for a value that was written but could not be read. Checks that need it stay quiet.
BROKEN: Final = Broken.BROKEN


class Value:
    """How a value is read, printed and coloured. This one keeps any text as it is."""

    token_kind: TokenKind = "string"
    meanings: Mapping[str, str] = {}  # The words to offer and explain.
    # The usual spellings, as a regular expression with no groups. See `patterns`.
    pattern = r"\S*"

    def converter(self) -> Callable[[str], Any]:
        """Gives what `read` does, for a text that is known to match `pattern`."""
        return self.read

    def read(self, text: str) -> Any:
        """Raises `InvalidValueError`."""
        return text

    def write(self, value: Any) -> str:
        return str(value)


class Text(Value):
    """Any text, with a colour of its own and perhaps some known words."""

    def __init__(self, token_kind: TokenKind, meanings: Mapping[str, str] | None = None) -> None:
        self.token_kind, self.meanings = token_kind, meanings or {}


class Integer(Value):
    token_kind = "number"

    def __init__(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = lowest, highest
        self._signs = ("+", "-") if lowest < 0 else ("+",)
        self._holds_nine_digits = lowest <= 0 and highest >= 10**9
        if self._holds_nine_digits:
            self.pattern = f"-?{DIGITS}" if lowest <= -(10**9) else DIGITS

    def converter(self) -> Callable[[str], Any]:
        return int if self._holds_nine_digits else self.read

    def read(self, text: str) -> int:
        digits, sign = text, 1
        if not text.isdigit() and text.startswith(self._signs):
            digits, sign = text[1:], -1 if text[0] == "-" else 1
        if not (digits.isdigit() and digits.isascii()):
            raise self._misspelled(text)
        if len(digits) > 20:  # Any run of zeros is fine, and int() refuses long text.
            digits = digits.lstrip("0")[:21] or "0"
        value = sign * int(digits)
        if self.lowest <= value <= self.highest:
            return value
        message = f"{code(text)} is out of range; it must be {self.lowest} to {self.highest}"
        raise InvalidValueError(rules.INVALID_INTEGER, message)

    def _misspelled(self, text: str) -> InvalidValueError:
        bare = text.strip(WHITE_SPACE)
        if bare.isdigit() and bare.isascii():
            message = "no space may stand around a number"
            return InvalidValueError(rules.INVALID_INTEGER, message, bare, safe=True)
        wanted = "an integer" if self.lowest < 0 else "a whole number"
        found = code(text) if text else "nothing"
        return InvalidValueError(
            rules.INVALID_INTEGER, f"expected {wanted} in plain digits, found {found}"
        )


class Choice(Value):
    """One of some words, each with its meaning."""

    def __init__(
        self,
        what: str,
        meanings: Mapping[str, str],
        rule: Rule = rules.UNKNOWN_VALUE,
        token_kind: TokenKind = "enumMember",
    ) -> None:
        self.what, self.meanings, self.rule, self.token_kind = what, meanings, rule, token_kind
        self.pattern = "|".join(map(re.escape, meanings))

    def converter(self) -> Callable[[str], Any]:
        return lru_cache(self.read)  # Rows then share one string for each word.

    def read(self, text: str) -> Any:
        if text in self.meanings:
            return text
        bare = text.strip(WHITE_SPACE)
        better = meant(bare, self.meanings)
        advice = f"did you mean {code(better)}?" if better else f"use {one_of(self.meanings)}"
        message = f"{code(text)} is not a known {self.what}; {advice}"
        raise InvalidValueError(self.rule, message, better, safe=better == bare.lower())


class Flag(Choice):
    def __init__(self, rule: Rule = rules.INVALID_BOOL) -> None:
        super().__init__("flag", {"true": "", "false": ""}, rule, "keyword")

    def read(self, text: str) -> bool:
        return bool(super().read(text) == "true")

    def write(self, value: bool) -> str:
        return "true" if value else "false"


class OrDash(Value):
    """Another type, or `-` for none."""

    def __init__(self, inner: Value) -> None:
        self.inner, self.token_kind, self.meanings = inner, inner.token_kind, inner.meanings
        self.pattern = f"-|{inner.pattern}"

    def converter(self) -> Callable[[str], Any]:
        return lru_cache(4096)(self.read)

    def read(self, text: str) -> Any:
        return None if text == "-" else self.inner.read(text)

    def write(self, value: Any) -> str:
        return "-" if value is None else self.inner.write(value)


TEXT = Value()
U32 = Integer(0, 2**32 - 1)
U64 = Integer(0, 2**64 - 1)
I64 = Integer(-(2**63), 2**63 - 1)
BOOL = Flag()


def offsets_in(text: str) -> tuple[int, int]:
    """The two numbers of a text that matches `Offsets.pattern`."""
    start, _, end = text.partition(":")
    return int(start), int(end)


class Offsets(Value):
    """A span that is written `start:end`. It may run backwards."""

    token_kind = "number"
    pattern = f"{DIGITS}:{DIGITS}"

    def converter(self) -> Callable[[str], Any]:
        return offsets_in

    def read(self, text: str) -> tuple[int, int]:
        start, colon, end = text.partition(":")
        if not colon:
            raise InvalidValueError(
                rules.INVALID_SPAN, f"expected a span `start:end`, found {code(text)}"
            )
        return U32.read(start), U32.read(end)

    def write(self, value: tuple[int, int]) -> str:
        return f"{value[0]}:{value[1]}"


OFFSETS = Offsets()
