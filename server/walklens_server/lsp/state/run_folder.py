"""Writes a run that the editor made into a temporary folder, so that its pages can be opened."""

import os
from contextlib import suppress

from walklens_core.folio.runs.feed import FEED_NAMES, FeedPage
from walklens_core.passes.catalogue import CATALOGUE
from walklens_core.passes.names import is_identifier
from walklens_server.vize.compilation import Compiled

# vize numbers its files as they come, so one more pass would rename a page that is open.
_STEPS_IN_ORDER = (
    *("l1.parse", "l2.lower", "l2.plan"),
    *(f"l2.{name}" for name, entry in CATALOGUE.items() if entry.stage == "s2"),
    *("l2.provenance", "l2.facts", "l3.lower", "l3.partition", "l3.values", "l4.emit"),
)


def write_run(folder: str, compiled: Compiled) -> list[str]:
    """Make `folder` hold this run and no other. Returns the paths that changed."""
    contents = {
        _file_name(page, position): page.text.encode(errors="replace")
        for position, page in enumerate(compiled.feed.pages)
        if is_identifier(page.stage) and is_identifier(page.step)
    }
    contents[FEED_NAMES[0]] = compiled.output
    os.makedirs(folder, exist_ok=True)
    changed = [os.path.join(folder, name) for name in os.listdir(folder) if name not in contents]
    for path in changed:
        with suppress(OSError):
            os.unlink(path)
    for name, content in contents.items():
        path = os.path.join(folder, name)
        if _write_if_changed(path, content):
            changed.append(path)
    return changed


def _file_name(page: FeedPage, position: int) -> str:
    is_known = page.name in _STEPS_IN_ORDER
    number = _STEPS_IN_ORDER.index(page.name) if is_known else len(_STEPS_IN_ORDER) + position
    return f"{number:03}-{page.name}.dump"


def _write_if_changed(path: str, content: bytes) -> bool:
    # Emptying a file first makes some file systems wait for the disk.
    with open(path, "r+b" if os.path.exists(path) else "w+b") as file:
        if content and file.read() == content:
            return False
        file.seek(0)
        file.write(content)
        file.truncate()
    return True
