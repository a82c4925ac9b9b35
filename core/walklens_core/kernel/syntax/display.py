"""Reading an opt in Display form, the one that a page uses."""

import re
from typing import NamedTuple

from walklens_core.kernel import limits, rules
from walklens_core.kernel.replay.opts import OPERATIONS, Argument, Int, Opt, Swap, TensorCore
from walklens_core.kernel.replay.state import OptPart
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of

_CALL = re.compile(r"(\w*+)(\s*+)(?:\(([^()]*+)(\))?)?")
_NUMBER = re.compile("-1|[0-9]{1,19}")
_TC_KEYS: tuple[OptPart, ...] = ("tc_sel", "opt", "use")
_MOST_ITEMS = 4

Columns = tuple[int, int]


class WrittenOpt(NamedTuple):
    """An opt, and the columns of its parts."""

    opt: Opt
    columns: dict[OptPart, Columns]


class _WrittenArgument(NamedTuple):
    """What stands between two commas: `key=value`, or a value alone."""

    key: str
    value: str
    start: int
    end: int

    @property
    def value_columns(self) -> Columns:
        return self.end - len(self.value), self.end


def read_display(text: str) -> WrittenOpt:
    """The opt on a line. Raises `InvalidValueError`, whose `better` stands for the whole line."""
    call = _CALL.match(text)
    assert call is not None
    op, gap, inside, closer = call.groups()
    if op not in OPERATIONS:
        raise _unknown_operation(text, op)
    if op == "NOLOCALS" and "".join(text.split()) in (op, f"{op}()"):
        raise _bad_opt("morok displays this opt as `NOLOCALS(0)`", None, "NOLOCALS(0)", safe=True)
    if inside is None:
        raise _bad_opt(f"expected parentheses after {op}, as in {_example(op)}", (0, len(op)))
    if gap:
        message, better = f"no space may follow {op}", op + text[call.end(2) :]
        raise _bad_opt(message, call.span(2), better, safe=_is_opt_shaped(text))
    if not closer and call.end() == len(text):
        raise _bad_opt(f"the closing `)` is missing, as in {_example(op)}", None, text + ")")
    if call.end() < len(text):
        start = len(text) - len(text[call.end() :].lstrip(WHITE_SPACE))
        message = f"unexpected {code(text[start:])}; a line holds one opt, and no comment"
        tidy = call[0] if closer and text[start:] == ";" else None
        raise _bad_opt(message, (start, len(text)), tidy, safe=_is_opt_shaped(text))
    written = _arguments(op, _items(inside, call.start(3)), (len(op), len(text)))
    written.columns.update({"all": (0, len(text)), "op": (0, len(op))})
    return written


def whole_number(text: str, what: str, *, signed: bool = False) -> int:
    """A number of an opt, in any spelling. Raises `ValueError` with the reason."""
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"expected a number for {what}, found {code(text) if text else 'nothing'}")
    if digits != text and not signed:
        raise ValueError(f"{what} is {code(text)}, but it cannot be negative")
    number = int(digits.lstrip("0")[:21] or "0")  # int() refuses very long text.
    if number > limits.ARGUMENT:
        raise ValueError(f"{what} is {code(text)}, which does not fit in 64 bits")
    return number if digits == text else -number


def _items(inside: str, start: int) -> list[_WrittenArgument]:
    items = []
    for between_commas in inside.split(",", _MOST_ITEMS):
        bare = between_commas.strip(WHITE_SPACE)
        key, equals, value = bare.rpartition("=")
        first = start + between_commas.find(bare)
        key, value = key.strip(WHITE_SPACE), value.strip(WHITE_SPACE)
        items.append(_WrittenArgument(key or equals, value, first, first + len(bare)))
        start += len(between_commas) + 1
    return items


def _arguments(op: str, items: list[_WrittenArgument], parentheses: Columns) -> WrittenOpt:
    columns: dict[OptPart, Columns] = {}

    def number(item: _WrittenArgument, part: OptPart, what: str) -> int:
        columns[part] = item.value_columns
        try:
            return whole_number(item.value, what, signed=part == "tc_sel")
        except ValueError as error:
            raise _bad_opt(str(error), columns[part] if item.value else parentheses) from None

    has_axis = len(items) > 1 and not items[0].key
    keys = tuple(item.key for item in (items[1:] if has_axis else items))
    is_empty = len(items) == 1 and items[0].start == items[0].end
    if keys not in (("",), ("swap",), _TC_KEYS) or is_empty:
        message = f"these arguments do not fit; write it like {_example(op)}"
        raise _bad_opt(message, parentheses, _respelled(op, items))
    axis = number(items.pop(0), "axis", "the axis") if has_axis else None
    arg: Argument
    if keys == ("",):
        arg = Int(number(items[0], "arg", "the amount"))
    elif keys == ("swap",):
        arg = Swap(number(items[0], "swap", "the other axis"))
    else:
        pairs = zip(items, _TC_KEYS, strict=True)
        select, level, use = [number(item, key, f"`{key}`") for item, key in pairs]
        arg = TensorCore(select, level, use)
    columns["arg"] = items[0].start, items[-1].end
    return WrittenOpt(Opt(op, axis, arg), columns)


def _respelled(op: str, items: list[_WrittenArgument]) -> str | None:
    """The Display form of arguments that have keys where it has none, or the other way round."""
    keys = _TC_KEYS if op == "TC" else ("axis", "arg")
    values = {item.key or key: item.value for item, key in zip(items, keys, strict=False)}
    if len(items) != len(keys) or not all(_NUMBER.fullmatch(values.get(key, "")) for key in keys):
        return None
    labels: dict[str, str] = {key: f"{key}=" for key in _TC_KEYS} | (
        {"arg": "swap="} if op == "SWAP" else {}
    )
    return f"{op}({', '.join(labels.get(key, '') + values[key] for key in keys)})"


def _unknown_operation(text: str, word: str) -> InvalidValueError:
    if better := meant(word, OPERATIONS):
        message = f"{code(word)} is not an operation; did you mean {better}?"
        corrected = better + text[len(word) :]
        is_safe = better == word.upper() and _is_opt_shaped(text)
        return _bad_opt(message, (0, len(word)), corrected, safe=is_safe)
    if word and text[len(word) :].startswith("("):
        message = f"{code(word)} is not an operation; use {one_of(OPERATIONS)}"
        return _bad_opt(message, (0, len(word)))
    message = f"expected an opt such as {_example('UPCAST')}, found {code(text)}"
    if text.startswith(("#", "//", ";")):
        message += "; pages have no comments"
    elif word and text[len(word) :].startswith("="):
        place = "in `[kernel-folio.axes]`" if word == "type" else "before the first section"
        message += f"; such a line belongs {place}"
    return _bad_opt(message, None)


def _is_opt_shaped(text: str) -> bool:
    """Tells an untidy opt from a remark that starts like one, as in `local (the old way)`."""
    return bool(re.fullmatch(r"\w++\s*+\([^()]*[0-9]\s*+\);?", text))


def _example(op: str) -> str:
    special = {"TC": "tc_sel=-1, opt=2, use=1", "SWAP": "0, swap=1", "NOLOCALS": "0"}
    return f"`{op}({special.get(op, '0, 4')})`"


def _bad_opt(
    message: str, columns: Columns | None, better: str | None = None, *, safe: bool = False
) -> InvalidValueError:
    return InvalidValueError(rules.BAD_OPT, message, better, safe=safe, columns=columns)
