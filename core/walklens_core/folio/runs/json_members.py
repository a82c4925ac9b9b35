"""Reads the members that vize's JSON files share, and refuses those of the wrong type."""

from typing import Any, NamedTuple, TypeVar

from walklens_core.passes.names import page_spelling
from walklens_core.passes.remark_observers import Attributed
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.text.wording import code

T = TypeVar("T")

_REMARK_KINDS = {kind.value: kind for kind in RemarkKind}


class MalformedError(Exception):
    """A member is missing or has the wrong type."""


class Timing(NamedTuple):
    """`scope` is `step` or `walk`; a walk goes by its lead's name. `nanos` sums `calls` runs."""

    scope: str
    stage: str
    step: str
    nanos: int
    calls: int = 1


def member(parent: Any, name: str, kind: type[T], absent: T | None = None) -> T:
    """One member of an object. Every integer read here is a count, a time or an offset."""
    value: Any = parent.get(name) if type(parent) is dict else None
    if type(value) is kind and (not isinstance(value, int) or 0 <= value < 2**64):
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
    span, kind = member(item, "span", dict), member(item, "kind", str)
    if kind not in _REMARK_KINDS:
        raise MalformedError(f"{code(kind)} is not a kind of remark")
    # The older document says `stage` and `key` where the newer says `level` and `name`.
    stage, key = ("level", "name") if "level" in item else ("stage", "key")
    arguments = []
    for argument in member(item, "args", list, []):
        name, value = member(argument, key, str), argument.get("value")
        if not isinstance(value, str | int):
            raise MalformedError("expected text for `value`")
        arguments.append((name, value))
    start, end = member(span, "start", int), member(span, "end", int)
    remark = Remark(_REMARK_KINDS[kind], member(item, "name", str), start, end, tuple(arguments))
    return Attributed(page_spelling(member(item, stage, str)), member(item, "pass", str), remark)
