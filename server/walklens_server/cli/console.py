"""Talking to the user: results on standard output, everything else on standard error."""

import os
import sys
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import TypeVar

from walklens_core.text.wording import visible

_LONG_RUN_SECONDS = 0.5

Item = TypeVar("Item")


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


def say(text: str) -> None:
    sys.stdout.flush()
    print(f"walklens: {visible(text)}", file=sys.stderr)


def shown_path(name: str) -> str:
    """A path that can start a line: a CI runner takes a leading `::` for a command."""
    return visible(os.path.join(".", name) if name.lstrip().startswith("::") else name)


def with_progress(items: Sequence[Item]) -> Iterable[Item]:
    """At a terminal, a bar appears once the run has turned out to be long."""
    deadline = monotonic() + _LONG_RUN_SECONDS if sys.stderr.isatty() else None
    for done, item in enumerate(items):
        if deadline and monotonic() > deadline:
            from tqdm import tqdm

            yield from tqdm(items[done:], initial=done, total=len(items), unit="file", leave=False)
            return
        yield item


def reason_for(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
