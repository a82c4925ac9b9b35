"""Integer constant expressions, by C's precedence."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|<<|>>|&&|\|\||\S")
_LITERAL = re.compile(r"(0[xX][0-9a-fA-F]{1,32}|0[bB][01]{1,64}|[0-9]{1,24})([uUlL]{0,3})")
_WRAPPER = re.compile(r"U?INT(?:8|16|32|64|MAX)_C")
_FIXED_WIDTH = re.compile(r"(u?)int(8|16|32|64)_t")
_WIDE_TYPES = frozenset(("size_t", "uintptr_t", "unsigned", "signed", "int", "long", "const"))
_DEEPEST_NESTING = 64
_LARGEST = 2**64


class Number(NamedTuple):
    """Arithmetic is exact. Where an unsigned number would have wrapped round, there is no value."""

    value: int
    is_unsigned: bool = False


# A name that has a value is replaced by it before the tokens are evaluated.
Token = str | Number


class _NoValueError(Exception):
    pass


def tokens_of(body: str) -> list[str]:
    return _TOKEN.findall(body)


def literal_value(text: str) -> int | None:
    match = _LITERAL.fullmatch(text)
    if match is None:
        return None
    digits = match[1]
    if digits.isdigit() and digits.startswith("0"):
        return None if "8" in digits or "9" in digits else int(digits, 8)
    return int(digits, 0)


def evaluate(tokens: list[Token]) -> Number | None:
    """None for anything but integers, casts, `sizeof` of a fixed-width type and arithmetic."""
    parser = _Parser(tokens)
    try:
        number = parser.expression(0, 0)
    except _NoValueError:
        return None
    return number if parser.peek() == "" else None


def _quotient(left: int, right: int) -> int:
    if not right:
        raise _NoValueError
    magnitude = abs(left) // abs(right)
    return magnitude if (left < 0) == (right < 0) else -magnitude


def _remainder(left: int, right: int) -> int:
    return left - _quotient(left, right) * right


_OPERATORS: dict[Token, tuple[int, Callable[[int, int], int]]] = {
    "|": (1, operator.or_),
    "^": (2, operator.xor),
    "&": (3, operator.and_),
    "<<": (4, operator.lshift),
    ">>": (4, operator.rshift),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, _quotient),
    "%": (6, _remainder),
}
_UNARY: dict[Token, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
}


def _applied(symbol: Token, left: Number, right: Number) -> Number:
    is_unsigned = left.is_unsigned or right.is_unsigned
    if symbol in ("<<", ">>") and not 0 <= right.value < 64:
        raise _NoValueError
    # These depend on the width of the type once a number has wrapped, and widths are not tracked.
    has_wrapped = min(left.value, right.value) < 0
    if symbol in ("/", "%", ">>") and is_unsigned and has_wrapped:
        raise _NoValueError
    _, function = _OPERATORS[symbol]
    value = function(left.value, right.value)
    if abs(value) >= _LARGEST:
        raise _NoValueError
    return Number(value, is_unsigned)


def _is_type(token: Token) -> bool:
    return isinstance(token, str) and (token in _WIDE_TYPES or bool(_FIXED_WIDTH.fullmatch(token)))


def _cast(words: list[str], number: Number) -> Number:
    fixed = _FIXED_WIDTH.fullmatch(words[-1])
    if fixed is None:
        return Number(number.value, not {"unsigned", "size_t", "uintptr_t"}.isdisjoint(words))
    modulus = 1 << int(fixed[2])
    if fixed[1]:
        return Number(number.value % modulus, True)
    return Number((number.value + modulus // 2) % modulus - modulus // 2)


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._unread = tokens[::-1]

    def peek(self) -> Token:
        return self._unread[-1] if self._unread else ""

    def _take(self, expected: str = "") -> Token:
        if not self._unread or (expected and self.peek() != expected):
            raise _NoValueError
        return self._unread.pop()

    def expression(self, above: int, depth: int) -> Number:
        """Everything up to an operator whose precedence is no higher than `above`."""
        left = self._operand(depth)
        while (symbol := self.peek()) in _OPERATORS:
            precedence, _ = _OPERATORS[symbol]
            if precedence <= above:
                break
            self._take()
            left = _applied(symbol, left, self.expression(precedence, depth + 1))
        return left

    def _operand(self, depth: int) -> Number:
        if depth > _DEEPEST_NESTING:
            raise _NoValueError
        token = self._take()
        if isinstance(token, Number):
            return token
        if token in _UNARY:
            number = self._operand(depth + 1)
            return Number(_UNARY[token](number.value), number.is_unsigned)
        if token == "(":
            return self._cast_or_group(depth + 1)
        if token == "sizeof":
            return self._size()
        if _WRAPPER.fullmatch(token) and self.peek() == "(":
            return Number(self._operand(depth + 1).value, token.startswith("U"))
        value = literal_value(token)
        if value is None:
            raise _NoValueError
        return Number(value, "u" in token.lower())

    def _cast_or_group(self, depth: int) -> Number:
        words = []
        while _is_type(self.peek()):
            words.append(str(self._take()))
        if words:
            self._take(")")
            return _cast(words, self._operand(depth))
        number = self.expression(0, depth)
        self._take(")")
        return number

    def _size(self) -> Number:
        self._take("(")
        fixed = _FIXED_WIDTH.fullmatch(str(self._take()))
        self._take(")")
        if fixed is None:
            raise _NoValueError
        return Number(int(fixed[2]) // 8, True)
