"""What a pass decided, and why."""

from enum import StrEnum
from typing import NamedTuple

Argument = tuple[str, str | int | bool]


class RemarkKind(StrEnum):
    APPLIED = "applied"
    MISSED = "missed"
    ANALYSIS = "analysis"


class Remark(NamedTuple):
    """One decision of a pass, about the source between the UTF-8 offsets `start` and `end`.

    The first argument is the subject, and the rest are the reason. The runner adds the pass.
    """

    kind: RemarkKind
    name: str
    start: int
    end: int
    arguments: tuple[Argument, ...] = ()
