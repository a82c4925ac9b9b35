"""Integer constant expressions, by C's precedence."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|<<|>>|&&|\|\||\S")
_LITERAL = re.compile(r"(0[xX][0-9a-fA-F]{1,32}|0[bB][01]{1,64}|[0-9]{1,24})([uUlL]{0,3})")
_WRAPPER = re.compile(r"U?INT(?:8|16|32|64)_C")
_FIXED_WIDTH = re.compile(r"(u?)int(8|16|32|64)_t")
_TYPE_WORDS = frozenset(("size_t", "uintptr_t", "unsigned", "signed", "int", "long", "const"))
_DEEPEST_NESTING = 64


class Number(NamedTuple):
    """A value and its type. `int` has 32 bits, and `long` and `size_t` have 64."""

    value: int
    is_unsigned: bool = False
    bits: int = 32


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
    """The value of integers, casts, arithmetic and `sizeof` of a fixed-width type; else None."""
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


def _converted(value: int, is_unsigned: bool, bits: int) -> Number:
    """As a cast gives it. Arithmetic treats a type narrower than `int` as one."""
    lowest = 0 if is_unsigned else -(1 << (bits - 1))
    wrapped = (value - lowest) % (1 << bits) + lowest
    return Number(wrapped, is_unsigned, bits) if bits >= 32 else Number(wrapped)


def _result(value: int, like: Number) -> Number:
    """Unsigned arithmetic wraps round, and a signed overflow has no value."""
    number = _converted(value, like.is_unsigned, like.bits)
    if number.value != value and not like.is_unsigned:
        raise _NoValueError
    return number


def _applied(symbol: Token, left: Number, right: Number) -> Number:
    _, function = _OPERATORS[symbol]
    if symbol in ("<<", ">>"):
        if not 0 <= right.value < left.bits:
            raise _NoValueError
        return _result(function(left.value, right.value), left)
    common = max(left, right, key=lambda each: (each.bits, each.is_unsigned))
    operands = (_result(each.value, common).value for each in (left, right))
    return _result(function(*operands), common)


def _literal(text: str) -> Number:
    """In the first type that holds it. Without a `u`, a decimal is never unsigned."""
    value = literal_value(text)
    if value is None:
        raise _NoValueError
    suffix = text[len(text.rstrip("uUlL")) :].lower()
    signs = (True,) if "u" in suffix else (False, True) if text.startswith("0") else (False,)
    for bits in (64,) if "l" in suffix else (32, 64):
        for is_unsigned in signs:
            if _converted(value, is_unsigned, bits).value == value:
                return Number(value, is_unsigned, bits)
    raise _NoValueError


def _is_type(token: Token) -> bool:
    return isinstance(token, str) and (token in _TYPE_WORDS or bool(_FIXED_WIDTH.fullmatch(token)))


def _cast(words: list[str], number: Number) -> Number:
    for word in words:
        if fixed := _FIXED_WIDTH.fullmatch(word):
            return _converted(number.value, bool(fixed[1]), int(fixed[2]))
    is_size = "size_t" in words or "uintptr_t" in words
    bits = 64 if is_size or "long" in words else 32
    return _converted(number.value, is_size or "unsigned" in words, bits)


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
            return _result(_UNARY[token](number.value), number)
        if token == "(":
            return self._cast_or_group(depth + 1)
        if token == "sizeof":
            return self._size()
        if _WRAPPER.fullmatch(token) and self.peek() == "(":
            return _cast([token.lower().removesuffix("c") + "t"], self._operand(depth + 1))
        return _literal(token)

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
        return Number(int(fixed[2]) // 8, True, 64)
