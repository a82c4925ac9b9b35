"""Finds the runs beneath a folder."""

import os
from collections.abc import Generator
from typing import NamedTuple

from walklens_core.folio.runs.feed import FEED_NAMES, Feed, FeedError, load_feed
from walklens_core.folio.runs.run import DUMP_NAME
from walklens_core.project.cache import content
from walklens_core.project.discovery import discover
from walklens_core.project.project import Project


class RunPlace(NamedTuple):
    """Where one run lies. `name` is its path below the root, with `/`; the root itself is `.`."""

    name: str
    folder: str
    feed_path: str  # Empty if the folder has dumps but no feed.

    def load(self, project: Project) -> Feed:
        """Raises FeedError."""
        if not self.feed_path:
            raise FeedError("missing", "is missing")
        return load_feed(project.files, self.feed_path)


def find_runs(project: Project, root: str) -> Generator[None, None, list[RunPlace]]:
    """The runs at or beneath `root`, by name; none if no folder there has a feed.

    A feed stands for its run. Raises TooManyFilesError.
    """
    if project.is_file(root):
        is_feed = os.path.basename(root) in FEED_NAMES or _holds_a_feed(project, root)
        return [RunPlace(".", os.path.dirname(root), root)] if is_feed else []
    places: dict[str, RunPlace] = {}
    root_length = len(os.path.join(root, ""))
    # A tree mirrors its sources, so an ignore file's `dist` would hide a part of it.
    for listing in discover(project, root, _sign_of_a_run, with_ignored=True):
        for path, route, _ in listing.found:
            name = os.path.dirname(route)[root_length:].replace(os.sep, "/") or "."
            folder, file = os.path.split(path)
            places[name] = RunPlace(name, folder, path if file in FEED_NAMES else "")
        # A run with no pages is its feed alone, so without that it leaves an empty folder.
        is_empty = not listing.found and not listing.skipped
        if is_empty and listing.folder.endswith(".vue") and not project.names(listing.folder):
            name = listing.folder[root_length:].replace(os.sep, "/")
            places[name] = RunPlace(name, listing.folder, "")
        yield
    has_feed = any(place.feed_path for place in places.values())
    return sorted(places.values()) if has_feed else []


def _holds_a_feed(project: Project, path: str) -> bool:
    """As when vize's standard output was saved under a name of the user's choice."""
    data = project.cache.made(path, content) if path.lower().endswith(".json") else None
    return data is not None and b'"schema_version"' in data and b'"pages"' in data


def _sign_of_a_run(folder: str, names: list[str]) -> list[str]:
    feeds = [name for name in FEED_NAMES if name in names]
    return feeds[:1] or sorted(filter(DUMP_NAME.fullmatch, names))[:1]
