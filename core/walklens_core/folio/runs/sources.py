"""Decides what the spans of a page count into."""

import os
import re

from walklens_core.folio.runs.feed import CompiledSource, Feed
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.source_files import files_named, read_source
from walklens_core.folio.runs.template_tag import template_tag
from walklens_core.project.project import Project
from walklens_core.text.wording import code

# Extensions write these pages, and count from the start of the whole file.
_EXTENSION_HEADERS = ("projection", "emit-document")


def page_origin(run: Run, header: str) -> Origin:
    """For the page that `run` was made for."""
    if not run.page:
        return Origin("the page is not saved, so it has no source beside it")
    if header == "vir":
        return Origin("the page does not say which block of the file its offsets count from")
    if run.is_page_left_over:
        return Origin("this page is left over from an earlier run; the folder holds another now")
    is_extension = header in _EXTENSION_HEADERS or run.page.endswith(".s2.folio")
    if not is_extension and (run.feed or run.dump("s1", "parse")):
        return run_origin(run)
    return _origin_with_same_stem(run, is_whole_file=is_extension)


def run_origin(run: Run) -> Origin:
    """The authored file as far as it still holds the template, and otherwise the run's own copy."""
    feed, parse = run.recorded, run.dump("s1", "parse")
    dumped = run.text_of(parse) if parse else None
    if run.feed is None:
        origin = Origin("no stage feed in the folder names the source")
    elif feed is None:
        origin = Origin(f"{run.feed.name} {run.feed.problem}")
    else:
        origin = feed_origin(run.project, run.folder, feed, dumped)
    if parse and dumped is not None and (origin.is_copy or origin.data is None):
        return Origin.copy(parse.path, dumped, origin.note)._replace(edited=origin.edited)
    return origin


def feed_origin(project: Project, folder: str, feed: Feed, dumped: bytes | None = None) -> Origin:
    """For a feed that lies in `folder`. `dumped` stands in for a template that the feed lacks."""
    source, template = feed.source, feed.template or dumped
    if source is None or not source.path:
        return _copy(template, "the feed names no source")
    if source.is_translated:
        return _copy(template, _why_translated(source))
    why, edited = "", None
    for file in files_named(project, folder, source.path, is_build=feed.command == "vize-build"):
        if file.data is None:
            why = why or f"{code(source.path)} {file.refusal}"
        elif template is None:
            return Origin("", file.path, file.data, source.start, len(file.data))
        elif (origin := Origin.of_template(template, source.start, file.path, file.data)).edited:
            edited = edited or origin
        else:
            return origin
    return edited or _copy(template, why or _not_found(source.path))


def file_origin(feed: Feed, path: str, file: bytes) -> Origin:
    """For a caller that knows which file a feed is about, and what that file holds now."""
    template = feed.template
    if template is None or feed.source is None:
        return Origin.whole(path, file)
    if feed.source.is_translated:
        return _copy(template, _why_translated(feed.source))
    return Origin.of_template(template, feed.source.start, path, file)


def listed_origin(run: Run, written: str) -> Origin:
    """A whole file, named from the root of a repository that the page is somewhere in."""
    why = _not_found(written)
    for file in files_named(run.project, run.folder, written):
        if file.data is not None:
            return Origin.whole(file.path, file.data)
        why = f"{code(written)} {file.refusal}"
    return Origin(why)


def _copy(template: bytes | None, why: str) -> Origin:
    return Origin(why) if template is None else Origin.copy("", template, why)


def _why_translated(source: CompiledSource) -> str:
    return (
        f"{code(os.path.basename(source.path))} is written in {code(source.authored_syntax)}, so "
        "spans count into the HTML made from it"
    )


def _not_found(written: str) -> str:
    return f"{code(written)} was not found from this folder or any above it"


def _origin_with_same_stem(run: Run, *, is_whole_file: bool) -> Origin:
    """For a page that is in no dump folder: the template or Vue file beside it with its name."""
    bare = read_source(
        run.project, os.path.join(run.folder, f"{run.stem}.template.txt"), run.folder
    )
    if bare and bare.data is not None:
        return Origin.whole(bare.path, bare.data)
    name = f"{run.stem}.vue"
    # A dump that was copied out of its folder keeps the step in its name, and loses the source's.
    if len(run.components) == 1 and re.search(r"\d{3}-l\d$", run.stem):
        name = run.components[0]
    file = read_source(run.project, os.path.join(run.folder, name), run.folder)
    if file is None:
        return Origin(f"the page is in no dump folder, and has no {code(name)} beside it")
    if file.data is None:
        return Origin(f"{code(name)} {file.refusal}")
    note = f"the page names no source, so {code(name)} beside it is taken for it"
    if is_whole_file:
        return Origin.whole(file.path, file.data, note)
    tag = template_tag(file.data)
    if tag is None or not tag.is_html:
        return Origin(f"{code(name)} has no HTML template for the spans to count into")
    return Origin(note, file.path, file.data, tag.end, len(file.data))
