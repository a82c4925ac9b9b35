"""Numbers, choices and names."""

import re
from collections.abc import Collection

from walklens_core.manifest.model.values.reading import Role, ValueReading, ValueShape
from walklens_core.manifest.rules import value_rules as rules
from walklens_core.manifest.syntax.numbers import Negative
from walklens_core.text.findings import Rule
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of

is_name = re.compile("[a-z0-9-]{1,15}").fullmatch
is_type = re.compile("[a-z0-9_]{1,15}").fullmatch
NAME_FORM = "1 to 15 lower-case letters, digits and hyphens"
TYPE_FORM = "1 to 15 lower-case letters, digits and underscores"

ABI = 6
MOST_NODES = 32
ARCHITECTURES = {"aarch64": "64-bit ARM", "x86_64": "64-bit Intel and AMD"}

KIND_NAMES: dict[type, str] = {
    bool: "a boolean",
    int: "an integer",
    Negative: "a negative number",
    float: "a number with a dot",
    str: "a string",
    tuple: "a list",
}

INTEGER = ValueShape("an integer", (int,))
BOOLEAN = ValueShape("`true` or `false`", (bool,))


def described(raw: object) -> str:
    """A value in a message: itself if it is a number or a string, else its kind."""
    if isinstance(raw, str):
        return code(f'"{raw}"')
    if isinstance(raw, bool | tuple) or (type(raw) is Negative and not raw):
        return KIND_NAMES[type(raw)]
    return f"{raw:#x}" if type(raw) is int and raw > 0xFFFF else str(raw)


def _refuse(reading: ValueReading, rule: Rule, accepts: str, raw: object) -> None:
    reading.refuse(rule, f"`{reading.key}` must be {accepts}, not {described(raw)}")


def bounded(rule: Rule, low: int, high: int, step: int = 1, role: Role = "number") -> ValueShape:
    accepts = "an integer" if step == 1 else f"a multiple of {step}"
    accepts += f" from {low} to {described(high)}"

    def read(raw: int, reading: ValueReading) -> int:
        if not low <= raw <= high or raw % step:
            _refuse(reading, rule, accepts, raw)
        return raw

    return ValueShape(accepts, (int,), read, (role,), step=step)


def not_a_choice(word: str, what: str, words: Collection[str]) -> str:
    better = meant(word, words)
    advice = f"did you mean `{better}`?" if better else f"write {one_of(words)}"
    return f"{code(word)} is not {what}; {advice}"


def choice(**words: str) -> ValueShape:
    def read(raw: str, reading: ValueReading) -> str:
        if raw not in words:
            message = not_a_choice(raw, f"a choice for `{reading.key}`", words)
            reading.refuse(rules.UNKNOWN_CHOICE, message, 0, 0)
        return raw

    return ValueShape(one_of(f'"{word}"' for word in words), (str,), read, ("choice",), words)


def name(rule: Rule, role: Role, kinds: tuple[type, ...] = ()) -> ValueShape:
    is_valid, form = (is_type, TYPE_FORM) if role == "pipe" else (is_name, NAME_FORM)
    accepts = f"a string of {form}"

    def read(raw: object, reading: ValueReading) -> object:
        if not isinstance(raw, str) or not is_valid(raw):
            _refuse(reading, rule, accepts, raw)
        return raw

    return ValueShape(accepts, kinds, read, (role,))


def wrong_type(reading: ValueReading, accepts: str, raw: object) -> None:
    reading.refuse(
        rules.WRONG_TYPE, f"`{reading.key}` takes {accepts}, but this is {KIND_NAMES[type(raw)]}"
    )


def _nodes(raw: int | str, reading: ValueReading) -> object:
    if isinstance(raw, str):
        if raw != "fit":
            wrong_type(reading, NODES.accepts, raw)
    elif not 1 <= raw <= MOST_NODES:
        _refuse(reading, rules.NODES_RANGE, NODES.accepts, raw)
    return raw


def _sms(raw: int, reading: ValueReading) -> int:
    if raw % 2:
        reading.refuse(rules.SMS_ODD, f"`sms` must be even, not {raw}; meshd loads only 0")
    return raw


def _cpu(raw: object, reading: ValueReading) -> int | None:
    """In hundredths of a core, with halves rounded up."""
    if (type(raw) is int or type(raw) is float) and 0.01 <= raw <= 1024:
        whole, fraction = divmod(raw * 100, 1)
        return int(whole) + 1 if fraction >= 0.5 else int(whole)
    _refuse(reading, rules.CPU_VALUE, CPU.accepts, raw)
    return None


def _replicas(raw: object, reading: ValueReading) -> object:
    if raw != "all" and not (type(raw) is int and 1 <= raw <= 8):
        _refuse(reading, rules.REPLICAS_VALUE, REPLICAS.accepts, raw)
    return raw


def _arch(raw: object, reading: ValueReading) -> object:
    if not raw or not isinstance(raw, str):
        _refuse(reading, rules.ARCH_VALUE, ARCH.accepts, raw)
    return raw


def _priority(raw: object, reading: ValueReading) -> int | None:
    if isinstance(raw, int) and not isinstance(raw, bool) and abs(raw) <= 10:
        return int(raw)
    _refuse(reading, rules.PRIORITY_VALUE, PRIORITY.accepts, raw)
    return None


NODES = ValueShape(
    'an integer from 1 to 32, or `"fit"`',
    (int, str),
    _nodes,
    ("choice",),
    {"fit": "as many nodes as each GPU has room for; counted as 32"},
)
SMS = ValueShape("an even integer, of which only 0 loads", (int,), _sms)
CPU = ValueShape("a number from 0.01 to 1024", (), _cpu)
REPLICAS = ValueShape(
    'an integer from 1 to 8, or `"all"`',
    (),
    _replicas,
    ("choice",),
    {"all": "every member that qualifies"},
)
ARCH = ValueShape('a string such as `"aarch64"` or `"x86_64"`', (), _arch, ("arch",), ARCHITECTURES)
PRIORITY = ValueShape("an integer from -10 to 10", (), _priority)
