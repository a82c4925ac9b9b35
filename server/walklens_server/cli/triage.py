"""A first look at many pages, shared among processes, that finds the few with something to say.

A build writes thousands, nearly all clean, and most trees of a run are the same byte for byte.
"""

from typing import Literal

from walklens_core.analysis import analyse_bytes
from walklens_core.claims import Reader
from walklens_server.cli.console import with_progress
from walklens_server.cli.inputs import Input, Inputs

_REMEMBERED_PAGES = 32
_LARGE_PAGE_BYTES = 2**21  # One that may have findings is not worth analysing twice.
_FEW_PAGES = 20


def without_clean_pages(inputs: Inputs, items: list[Input]) -> tuple[list[Input], int]:
    """The items that need a closer look, and how many of the others are clean pages."""
    # A manifest's findings depend on its catalog, so it gains nothing here.
    pages = [each for each in items if each.is_claimed and not each.path.endswith(".toml")]
    if len(pages) <= _FEW_PAGES:
        return items, 0
    clean_pages: set[tuple[Reader, bytes]] = set()

    def look(each: Input) -> Literal["clean", "not ours", "unsure"]:
        reader = inputs.reader(each)
        try:
            data = inputs.disk.read(each.path, _LARGE_PAGE_BYTES)
        except OSError:
            return "unsure"
        if len(data) == _LARGE_PAGE_BYTES or each.stdin is not None:
            return "unsure"
        if (reader, data) in clean_pages:
            return "clean"
        analysis = analyse_bytes(data, each.path, reader)
        if analysis is None:
            return "not ours"
        if analysis.findings or analysis.reads_other_files:
            return "unsure"
        if len(clean_pages) == _REMEMBERED_PAGES:
            clean_pages.clear()
        clean_pages.add((reader, data))
        return "clean"

    looks = dict(zip(with_progress(pages), inputs.project.map(look, pages), strict=True))
    unsure = [each for each in items if looks.get(each, "unsure") == "unsure"]
    return unsure, list(looks.values()).count("clean")
