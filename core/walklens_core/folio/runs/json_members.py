"""Reads the members that vize's JSON files share, and refuses those of the wrong type."""

from typing import Any, NamedTuple, TypeVar

from walklens_core.passes.names import page_spelling
from walklens_core.passes.remark_observers import Attributed
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.text.wording import code

T = TypeVar("T")

_LIMIT = 2**64
_REMARK_KINDS = {kind.value: kind for kind in RemarkKind}


class MalformedError(Exception):
    """A member is missing or has the wrong type."""


class Timing(NamedTuple):
    """The time that `calls` runs of a `step` or a `walk` took. A walk goes by its lead's name."""

    scope: str
    stage: str
    step: str
    nanos: int
    calls: int = 1


def member(parent: Any, name: str, kind: type[T], absent: T | None = None) -> T:
    """One member of an object. Every integer read here is a count, a time or an offset."""
    value: Any = parent.get(name) if type(parent) is dict else None
    if type(value) is kind and (not isinstance(value, int) or 0 <= value < _LIMIT):
        return value
    if value is None and absent is not None:
        return absent
    wanted = {int: "a whole number", str: "text", list: "a list"}.get(kind, "an object")
    raise MalformedError(f"expected {wanted} for `{name}`")


def outcome_of(root: Any) -> tuple[str, str]:
    """The kind of outcome, and its reason or an empty text."""
    outcome = member(root, "outcome", dict, {})
    return member(outcome, "kind", str, "accepted"), member(outcome, "reason", str, "")


def timings_of(root: Any) -> tuple[Timing, ...]:
    return tuple(map(_timing, member(root, "timings", list)))


def remarks_of(root: Any) -> tuple[Attributed, ...]:
    return tuple(map(_remark, member(root, "remarks", list)))


def _timing(item: Any) -> Timing:
    scope, stage = member(item, "scope", str), page_spelling(member(item, "level", str))
    return Timing(scope, stage, member(item, "step", str), member(item, "nanos", int))


def _remark(item: Any) -> Attributed:
    """A run has thousands of these, so the members are taken first and judged together."""
    try:
        # The older document says `stage` and `key` where the newer says `level` and `name`.
        stage, key = (item["level"], "name") if "level" in item else (item["stage"], "key")
        kind, name, pass_name, span = item["kind"], item["name"], item["pass"], item["span"]
        start, end = span["start"], span["end"]
        arguments = tuple([(each[key], each["value"]) for each in item.get("args") or ()])
    except KeyError as error:
        raise MalformedError(f"a remark has no `{error.args[0]}`") from None
    except TypeError:
        raise MalformedError("expected objects for a remark, its `span` and its `args`") from None
    if not (type(stage) is type(kind) is type(name) is type(pass_name) is str):
        raise MalformedError("expected text for a remark's `level`, `pass`, `kind` and `name`")
    if not (type(start) is type(end) is int and 0 <= start < _LIMIT and 0 <= end < _LIMIT):
        raise MalformedError("expected a whole number for `start` and `end`")
    if kind not in _REMARK_KINDS:
        raise MalformedError(f"{code(kind)} is not a kind of remark")
    for argument, value in arguments:
        if type(argument) is not str or type(value) not in (str, int, bool):
            raise MalformedError("expected text for an argument's `name` and `value`")
    remark = Remark(_REMARK_KINDS[kind], name, start, end, arguments)
    return Attributed(page_spelling(stage), pass_name, remark)
