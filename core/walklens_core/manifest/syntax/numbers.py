"""Numbers as mesh reads them, and as we write them back."""

import re
from typing import NamedTuple

from walklens_core.text.source import WHITE_SPACE

U32 = 2**32

_DIGITS = re.compile(r"0x\+?(?=[0-9a-fA-F])0*+([0-9a-fA-F]*)|\+?(?=[0-9])0*+([0-9]*)")


class Negative(int):
    """Written with a minus sign, which makes even `-0` another kind than an integer."""


class Stretch(NamedTuple):
    offset: int
    size: int


def integer(text: str) -> int | None:
    """A decimal or `0x` number that fits in 32 bits. Underscores may be anywhere."""
    match = _DIGITS.fullmatch(text.replace("_", ""))
    if match is None:
        return None
    hexadecimal, decimal = match.groups()
    # Eleven digits are already too many, and `int` is slow on thousands.
    number = int(hexadecimal[:11], 16) if hexadecimal else int(decimal[:11]) if decimal else 0
    return number if number < U32 else None


def is_too_large(text: str) -> bool:
    """Whether `text` is an integer in all but its size."""
    return integer(text) is None and _DIGITS.fullmatch(text.replace("_", "")) is not None


def pair(text: str) -> Stretch | None:
    left, _, right = text.partition(":")
    first, second = integer(left.strip(WHITE_SPACE)), integer(right.strip(WHITE_SPACE))
    return None if first is None or second is None else Stretch(first, second)


def round_up(number: int, step: int) -> int:
    return -(-number // step) * step


def is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


def spelled_like(written: str, number: int) -> str:
    """`number` in the base that the author chose for `written`."""
    return f"{number:#x}" if "x" in written else str(number)
