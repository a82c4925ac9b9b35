"""Names places in the source of a run, as `path:line:column`."""

import os

from walklens_core.folio.builds.finding import RunPlace
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.runs.feed import Feed
from walklens_core.folio.runs.source_files import files_named
from walklens_core.folio.runs.sources import feed_origin
from walklens_core.project.files import is_within
from walklens_core.project.project import Project
from walklens_core.text.spans import FILE_START, Location


class SourcePlaces:
    def __init__(self, project: Project, place: RunPlace, feed: Feed) -> None:
        self.origin = feed_origin(project, place.folder, feed)
        found = self.origin.source_path or _translated_source(project, place, feed)
        self.start = Location(found or place.feed_path, FILE_START)
        self.name = feed.source.path if feed.source and feed.source.path else place.name
        if found:
            bases = (project.current_folder,) if project.current_folder else project.roots
            near = (os.path.relpath(found, base) for base in bases if is_within(found, base))
            # An editor with no workspace has no folder to count from, so the recorded name stays.
            self.name = next(near, found if bases else self.name)

    def of(self, span: ByteSpan) -> tuple[str, Location]:
        """Only the file is named if it is not at hand, or no longer holds the span's text."""
        location = self.origin.source_location(span)
        if location is None:
            return self.name, self.start
        return f"{self.name}:{location.span.line + 1}:{location.span.start + 1}", location


def _translated_source(project: Project, place: RunPlace, feed: Feed) -> str:
    """No span leads into a Pug template, but a row can still open its file."""
    if not (feed.source and feed.source.path and feed.source.is_translated):
        return ""
    is_build = feed.command == "vize-build"
    files = files_named(project, place.folder, feed.source.path, is_build=is_build)
    return next((file.path for file in files if file.data is not None), "")
