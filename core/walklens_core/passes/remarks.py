"""What a pass decided, and why."""

from enum import StrEnum
from typing import NamedTuple

Argument = tuple[str, str | int | bool]


class RemarkKind(StrEnum):
    APPLIED = "applied"
    MISSED = "missed"
    ANALYSIS = "analysis"


class Remark(NamedTuple):
    """`start` and `end` are UTF-8 offsets. The first argument is the subject, the rest the reason.

    It names no stage or pass: the runner adds those, so that a pass cannot misreport them.
    """

    kind: RemarkKind
    name: str
    start: int
    end: int
    arguments: tuple[Argument, ...] = ()
