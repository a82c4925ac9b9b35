"""What `walklens diff` learns from comparing two things of one kind, as plain data."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from walklens_core.pictures.model import View
from walklens_core.text.findings import Finding


class Sides(NamedTuple):
    """The real paths of the two files or folders, and how to compare them."""

    old: str
    new: str
    ignore_spans: bool = False
    target: str | None = None  # The device, for a kernel log that does not name one.


class Difference(NamedTuple):
    """One pair that differs. `path` is its name below the two roots."""

    path: str
    kind: Literal["run", "manifest", "kernel"]
    change: Literal["changed", "added", "removed"]
    is_regression: bool = False
    members: Mapping[str, object] = {}  # What its JSON object holds besides.
    findings: Sequence[tuple[str, Finding]] | None = None  # Each with the path of its file.


class Comparison(NamedTuple):
    """What comparing two sides gave. `summary` is one line, such as "3 of 40 runs differ"."""

    differences: list[Difference]
    views: list[View]
    summary: str
    unreadable: Sequence[str] = ()  # A sentence for each thing that could not be compared.


class NotComparableError(Exception):
    """The two sides cannot be compared, as when they have nothing in common. It says why."""
