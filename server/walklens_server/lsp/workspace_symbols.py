"""The search for programs and pipe types across the workspace."""

import re
from collections.abc import Iterator

from walklens_core.claims import read_manifest, reader_for_path
from walklens_core.language.answers import RefusedError
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_server.lsp.convert import Converter
from walklens_server.lsp.jobs import Job
from walklens_server.lsp.progress import with_progress
from walklens_server.lsp.protocol import Json, member
from walklens_server.lsp.session import Session


def workspace_symbols(session: Session, params: Json) -> Job[list[Json]]:
    """A name matches if it holds the letters of the query in order."""
    letters = map(re.escape, member(params, "query", str)[:100].lower())
    pattern = re.compile("".join(f"[^{letter}]*{letter}" for letter in letters))
    project = session.project
    found: list[Json] = []

    def search() -> Iterator[tuple[int, int]]:
        seen = set()
        for path in _candidates(session):
            if path not in seen and reader_for_path(path, project.is_file) is read_manifest:
                seen.add(path)
                analysis = project.analysis(path)
                symbols = analysis.editor(project).exports() if analysis else ()
                matches = [symbol for symbol in symbols if pattern.match(symbol.name.lower())]
                if matches and (positions := session.positions_for(path)):
                    convert = Converter(session, session.uri_for(path), positions)
                    found.extend(convert.flat_symbol(each, each.detail) for each in matches)
            yield len(seen), 0

    session.catch_up()
    try:
        yield from with_progress(session, "Searching manifests", search())
    except TooManyFilesError as error:
        raise RefusedError(str(error)) from error
    return found


def _candidates(session: Session) -> Iterator[str]:
    """Each folder is among them, so that a tree with nothing of ours can be paused too."""
    yield from list(session.project.buffers)
    for root in session.project.roots:
        for listing in discover(session.project, root):
            yield from (listing.folder, *listing.paths)
