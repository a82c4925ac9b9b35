"""Numbers, choices and names."""

import re
from collections.abc import Sequence

from walklens_core.manifest.rules import value_rules as rules
from walklens_core.manifest.syntax.numbers import Negative
from walklens_core.manifest.values.reading import Reading, Role, Shape
from walklens_core.text.findings import Rule
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of

is_name = re.compile("[a-z0-9-]{1,15}").fullmatch
is_type = re.compile("[a-z0-9_]{1,15}").fullmatch
NAME_FORM = "1 to 15 of a-z, 0-9 and `-`"
TYPE_FORM = "1 to 15 of a-z, 0-9 and `_`"

ABI = 6
MOST_NODES = 32
ARCHITECTURES = ("aarch64", "x86_64")

KIND_NAMES: dict[type, str] = {
    bool: "a boolean",
    int: "an integer",
    Negative: "a negative number",
    float: "a number with a dot",
    str: "a string",
    tuple: "a list",
}

INTEGER = Shape("an integer", (int,))
BOOLEAN = Shape("`true` or `false`", (bool,))


def described(raw: object) -> str:
    """A value in a message: itself if it is a number or a string, else its kind."""
    if isinstance(raw, str):
        return code(f'"{raw}"')
    if isinstance(raw, bool | tuple) or (type(raw) is Negative and not raw):
        return KIND_NAMES[type(raw)]
    return f"{raw:#x}" if type(raw) is int and raw > 0xFFFF else str(raw)


def _refuse(out: Reading, rule: Rule, accepts: str, raw: object) -> None:
    out.refuse(rule, f"`{out.key}` must be {accepts}, not {described(raw)}")


def bounded(rule: Rule, low: int, high: int, step: int = 1, role: Role = "number") -> Shape:
    accepts = "an integer" if step == 1 else f"a multiple of {step}"
    accepts += f" from {low} to {described(high)}"

    def read(raw: int, out: Reading) -> int:
        if not low <= raw <= high or raw % step:
            _refuse(out, rule, accepts, raw)
        return raw

    return Shape(accepts, (int,), read, (role,), step=step)


def not_a_choice(word: str, what: str, words: Sequence[str]) -> str:
    better = meant(word, words)
    advice = f"did you mean `{better}`?" if better else f"write {one_of(words)}"
    return f"{code(word)} is not {what}; {advice}"


def choice(*words: str) -> Shape:
    def read(raw: str, out: Reading) -> str:
        if raw not in words:
            message = not_a_choice(raw, f"a choice for `{out.key}`", words)
            out.refuse(rules.UNKNOWN_CHOICE, message, 0, 0)
        return raw

    return Shape(one_of(f'"{word}"' for word in words), (str,), read, ("choice",), words)


def name(rule: Rule, role: Role, kinds: tuple[type, ...] = ()) -> Shape:
    is_valid, form = (is_type, TYPE_FORM) if role == "pipe" else (is_name, NAME_FORM)
    accepts = f"a string of {form}"

    def read(raw: object, out: Reading) -> object:
        if not isinstance(raw, str) or not is_valid(raw):
            _refuse(out, rule, accepts, raw)
        return raw

    return Shape(accepts, kinds, read, (role,))


def wrong_type(out: Reading, accepts: str, raw: object) -> None:
    out.refuse(
        rules.WRONG_TYPE, f"`{out.key}` takes {accepts}, but this is {KIND_NAMES[type(raw)]}"
    )


def _nodes(raw: int | str, out: Reading) -> object:
    if isinstance(raw, str):
        if raw != "fit":
            wrong_type(out, NODES.accepts, raw)
    elif not 1 <= raw <= MOST_NODES:
        _refuse(out, rules.NODES_RANGE, NODES.accepts, raw)
    return raw


def _sms(raw: int, out: Reading) -> int:
    if raw % 2:
        out.refuse(rules.SMS_ODD, f"`sms` must be even, not {raw}; and only 0 loads")
    return raw


def _cpu(raw: object, out: Reading) -> int | None:
    """In hundredths of a core, with halves rounded up."""
    if (type(raw) is int or type(raw) is float) and 0.01 <= raw <= 1024:
        whole, fraction = divmod(raw * 100, 1)
        return int(whole) + (fraction >= 0.5)
    _refuse(out, rules.CPU_VALUE, CPU.accepts, raw)
    return None


def _replicas(raw: object, out: Reading) -> object:
    if raw != "all" and not (type(raw) is int and 1 <= raw <= 8):
        _refuse(out, rules.REPLICAS_VALUE, REPLICAS.accepts, raw)
    return raw


def _arch(raw: object, out: Reading) -> object:
    if not raw or not isinstance(raw, str):
        _refuse(out, rules.ARCH_VALUE, ARCH.accepts, raw)
    return raw


def _priority(raw: object, out: Reading) -> int | None:
    if isinstance(raw, int) and not isinstance(raw, bool) and abs(raw) <= 10:
        return int(raw)
    _refuse(out, rules.PRIORITY_VALUE, PRIORITY.accepts, raw)
    return None


NODES = Shape('an integer from 1 to 32, or `"fit"`', (int, str), _nodes, ("choice",), ("fit",))
SMS = Shape("an even integer, of which only 0 loads", (int,), _sms)
CPU = Shape("a number from 0.01 to 1024", (), _cpu)
REPLICAS = Shape('an integer from 1 to 8, or `"all"`', (), _replicas, ("choice",), ("all",))
ARCH = Shape('a string such as `"aarch64"` or `"x86_64"`', (), _arch, ("arch",), ARCHITECTURES)
PRIORITY = Shape("an integer from -10 to 10", (), _priority)
