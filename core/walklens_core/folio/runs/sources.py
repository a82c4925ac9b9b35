"""Finding the source of a page. A path inside a dump is untrusted, and the file may be stale."""

import os
import re
from collections.abc import Iterator

from walklens_core.folio.runs.alignment import TEMPLATE_TAG
from walklens_core.folio.runs.feed import CompiledSource, Feed
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.run import Run
from walklens_core.project.cache import content
from walklens_core.text.wording import code

_SUFFIXES = (".vue", ".html", ".htm", ".pug")
# With no workspace, how many folders above its own a dump's source may be.
_NEAR_LEVELS = 4
_MOST_INPUT_FOLDERS = 64
# Extensions write these pages, and count from the start of the whole file.
_EXTENSION_HEADERS = ("projection", "emit-document")


def page_origin(run: Run, header: str) -> Origin:
    """What the spans of the run's page count into."""
    if not run.page:
        return Origin("the page is not saved, so it has no source beside it")
    if header == "vir":
        return Origin("the page does not say which block of the file its offsets count from")
    is_extension = header in _EXTENSION_HEADERS or run.page.endswith(".s2.folio")
    if not is_extension and (run.feed or run.dump("s1", "parse")):
        return run_origin(run)
    return _component_with_same_stem(run, is_whole_file=is_extension)


def run_origin(run: Run) -> Origin:
    """The authored file as far as it still holds the template, and otherwise the run's own copy."""
    feed, parse = run.recorded, run.dump("s1", "parse")
    dumped = run.text_of(parse) if parse else None
    template = feed.template if feed and feed.template is not None else dumped
    if run.feed is None:
        origin = Origin("no stage feed in the folder names the source")
    elif feed is None or feed.source is None or not feed.source.path:
        origin = Origin(f"{run.feed.name} {run.feed.problem or 'names no source'}")
    elif feed.source.is_translated:
        origin = Origin(_why_translated(feed.source))
    else:
        origin = _authored_origin(run, feed.source, template, is_build=feed.command == "vize-build")
    if origin.data is not None and not origin.is_copy:
        return origin
    if parse and dumped is not None:
        return Origin.copy(parse.path, dumped, origin.note)._replace(edited=origin.edited)
    if template is None or origin.edited:
        return origin
    return Origin.copy("", template, origin.note)


def file_origin(feed: Feed, path: str, file: bytes) -> Origin:
    """For a caller that knows which file a feed is about, and what that file holds now."""
    template = feed.template
    if template is None or feed.source is None:
        return Origin.whole(path, file)
    if feed.source.is_translated:
        return Origin.copy("", template, _why_translated(feed.source))
    return Origin.of_template(template, feed.source.start, path, file)


def _why_translated(source: CompiledSource) -> str:
    return (
        f"{code(source.path)} is written in {code(source.authored_syntax)}, so spans count into "
        "the HTML made from it"
    )


def listed_origin(run: Run, written: str) -> Origin:
    """A whole file, named from the root of a repository that the page is somewhere in."""
    why = _not_found(written)
    for path, base in _candidates(run.folder, written):
        data = _content_if_allowed(run, path, base)
        if isinstance(data, bytes):
            return Origin.whole(path, data)
        why = f"{code(written)} {data}" if data else why
    return Origin(why)


def _authored_origin(
    run: Run, compiled: CompiledSource, template: bytes | None, *, is_build: bool
) -> Origin:
    candidates = list(_candidates(run.folder, compiled.path))
    why, edited = "", None
    for path, base in _with_input_folders(run, candidates, compiled.path, is_build):
        data = _content_if_allowed(run, path, base)
        if isinstance(data, bytes):
            if template is None:
                return Origin("", path, data, compiled.start, len(data))
            origin = Origin.of_template(template, compiled.start, path, data)
            if not origin.edited:
                return origin
            edited = edited or origin
        elif data and not why:
            why = f"{code(compiled.path)} {data}"
    return edited or Origin(why or _not_found(compiled.path))


def _not_found(written: str) -> str:
    return f"{code(written)} was not found from this folder or any above it"


def _candidates(folder: str, written: str) -> Iterator[tuple[str, str]]:
    """Each path that `written` may stand for, with the folder that a near file would be in."""
    parent = os.path.dirname(folder)
    if not folder or "\0" in written or len(written) > 4096:
        return
    parts = os.path.normpath(written).split(os.sep)
    is_plain = not os.path.isabs(written) and os.pardir not in parts
    ancestor, level = folder, 0
    while True:
        is_near = is_plain and 0 < level < _NEAR_LEVELS + len(parts)
        yield os.path.normpath(os.path.join(ancestor, written)), ancestor if is_near else parent
        if os.path.isabs(written) or ancestor == os.path.dirname(ancestor):
            return
        ancestor, level = os.path.dirname(ancestor), level + 1


def _with_input_folders(
    run: Run, candidates: list[tuple[str, str]], written: str, is_build: bool
) -> Iterator[tuple[str, str]]:
    """`vize build src` names its files from inside `src`, and does not record that folder."""
    yield from candidates
    if is_build and not os.path.isabs(written):
        for base in dict.fromkeys(base for _, base in candidates):
            for name in run.folders_in(base)[:_MOST_INPUT_FOLDERS]:
                yield os.path.normpath(os.path.join(base, name, written)), base


def _content_if_allowed(run: Run, path: str, near: str) -> bytes | str:
    """The content of a file that may be shown, or else why not; nothing if there is no file."""
    project = run.project
    if not project.is_file(path):
        return ""
    real = project.files.resolve(path)
    if project.roots:
        if not any(run.holds(root, real) for root in project.roots):
            return "is outside the workspace"
    elif near == os.path.dirname(near) or not run.holds(near, real):
        return "is too far from the dump to be shown without a workspace"
    if not real.lower().endswith(_SUFFIXES):
        return "is not a Vue, HTML or Pug file"
    data = run.cache.made(real, content)
    return "cannot be read" if data is None else data


def _component_with_same_stem(run: Run, *, is_whole_file: bool) -> Origin:
    """For a page that is in no dump folder: the Vue file beside it that has its name."""
    name = f"{run.stem}.vue"
    # A dump that was copied out of its folder keeps the step in its name, and loses the source's.
    if len(run.components) == 1 and re.search(r"\d{3}-l\d$", run.stem):
        name = run.components[0]
    path = os.path.join(run.folder, name)
    data = _content_if_allowed(run, path, run.folder)
    if not data:
        return Origin(f"the page is in no dump folder, and has no {code(name)} beside it")
    if isinstance(data, str):
        return Origin(f"{code(name)} {data}")
    note = f"the page names no source, so {code(name)} beside it is taken for it"
    if is_whole_file:
        return Origin.whole(path, data, note)
    tag = TEMPLATE_TAG.search(data)
    if tag is None or re.search(rb"lang=(?![\"']?html)", tag[0]):
        return Origin(f"{code(name)} has no HTML template for the spans to count into")
    return Origin(note, path, data, tag.end(), len(data))
