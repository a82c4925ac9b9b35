"""Observers that keep the tree as each pass left it. The caller prints it and hands it in."""

from collections.abc import Callable
from enum import Enum

from walklens_core.passes.runner import Observer, PassEvent


class Mode(Enum):
    FULL = "full"  # Parses back to an equal value.
    DISPLAY = "display"  # Only for reading.


class DumpObserver(Observer):
    """Writes one stream of pages, each under a line that says where it was taken."""

    def __init__(self, write: Callable[[str], object], mode: Mode = Mode.FULL) -> None:
        self.pages = 0
        self._write, self._mode = write, mode

    def dump(self, event: PassEvent, page: Callable[[Mode], str]) -> None:
        self._write(f"; after {_origin(event)} (walk {event.walk.number})\n")
        self._write(page(self._mode))
        self.pages += 1


class DumpCollector(Observer):
    """Keeps pages by file name. `seed` is the input, which the first pass is compared with."""

    def __init__(self, *, only_changes: bool = False, seed: str | None = None) -> None:
        self.pages: dict[str, str] = {}
        self._only_changes, self._last = only_changes, seed

    def collect(self, event: PassEvent, page: str) -> None:
        if not (self._only_changes and page == self._last):
            self.pages[f"{len(self.pages):03}-{_origin(event)}.folio"] = self._last = page


def _origin(event: PassEvent) -> str:
    return f"{event.pipeline.stage}.{event.description.name}"
