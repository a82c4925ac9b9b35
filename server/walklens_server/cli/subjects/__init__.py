"""The kinds of thing that `show` can be asked about. Each module makes a `Subject` of one."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from walklens_core.pictures.model import View


class Subject(NamedTuple):
    """One of the functions is called, by the format. Either may add to `errors`."""

    name: str
    objects: Callable[[], Iterable[Mapping[str, object]]]  # For JSON, with `path` and `kind`.
    views: Callable[[], Iterable[View]]
    errors: list[str]  # Each is said on standard error, and makes the exit status 1.
    page: Callable[[], Iterable[str]] | None = None  # HTML of its own, if it is the only subject.


class CannotShowError(Exception):
    """A path cannot be used, which makes the exit status 2. The message says why."""
