"""Two shapes for long work: a generator that the server can pause, and a map to share out."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Mapper(Protocol):
    def __call__(
        self, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Like `map`. The function may run in another process, so only its result counts."""


def map_here(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    return map(function, items)


def finish(work: Generator[None, None, Result]) -> Result:
    """Do all of it at once, for a caller that has nothing else to attend to."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
