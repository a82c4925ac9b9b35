"""A first look at many pages, shared among processes, that finds the few with something to say.

A build writes thousands, nearly all clean, and most trees of a run are the same byte for byte.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from walklens_core.analysis import analyse_bytes
from walklens_core.claims import Reader
from walklens_core.language.analysis import Analysis
from walklens_server.cli.console import with_progress
from walklens_server.cli.inputs import Input, Inputs

_REMEMBERED_PAGES = 32
_LARGE_PAGE_BYTES = 2**21  # One that may have findings is not worth analysing twice.
_FEW_PAGES = 20

Description = Mapping[str, object]


def triaged(
    inputs: Inputs, items: list[Input], describe: Callable[[Analysis], Description]
) -> Iterator[tuple[Input, Analysis | Description]]:
    """The items that are ours, in order. For a clean page, its description may stand in."""
    # A manifest's findings depend on its catalog, so it gains nothing here.
    pages = [each for each in items if each.is_claimed and not each.path.endswith(".toml")]
    if len(pages) <= _FEW_PAGES:
        yield from inputs.analysed(items)
        return
    clean_pages: dict[tuple[Reader, bytes], Description] = {}

    def look(each: Input) -> Description | Literal["not ours", "unsure"]:
        reader = inputs.reader(each)
        try:
            data = inputs.disk.read(each.path, _LARGE_PAGE_BYTES)
        except OSError:
            return "unsure"
        if len(data) == _LARGE_PAGE_BYTES or each.stdin is not None:
            return "unsure"
        if (reader, data) not in clean_pages:
            analysis = analyse_bytes(data, each.path, reader)
            if analysis is None:
                return "not ours"
            if analysis.findings or analysis.reads_other_files:
                return "unsure"
            if len(clean_pages) == _REMEMBERED_PAGES:
                clean_pages.clear()
            clean_pages[reader, data] = describe(analysis)
        return clean_pages[reader, data]

    looks, upcoming = inputs.project.map(look, pages), pages[::-1]
    for each in with_progress(items):
        result: Description | str = "unsure"
        if upcoming and upcoming[-1] is each:
            upcoming.pop()
            result = next(looks)
        if not isinstance(result, str):
            yield each, result
        elif result == "unsure" and (analysis := inputs.analysis(each)):
            yield each, analysis
    next(looks, None)  # Lets the workers end.
