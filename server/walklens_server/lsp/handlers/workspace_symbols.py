"""The search for programs and pipe types across the workspace."""

import re
from collections.abc import Iterator

from lsprotocol import types

from walklens_core.claims import read_manifest, reader_for_path
from walklens_core.language.answers import RefusedError
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.conversion.shapes import SymbolInformation
from walklens_server.lsp.conversion.symbols import flat_symbol
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.progress import Progress
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job


def register(server: Server) -> None:
    @server.feature(types.WORKSPACE_SYMBOL)
    def workspace_symbols(params: types.WorkspaceSymbolParams) -> Job[list[SymbolInformation]]:
        return _search(server.session, params.query)


def _search(session: Session, query: str) -> Job[list[SymbolInformation]]:
    """A name matches if it holds the letters of the query in order."""
    letters = map(re.escape, query[:100].lower())
    pattern = re.compile("".join(f"[^{letter}]*{letter}" for letter in letters))
    project, kinds = session.project, session.client.workspace_symbol_kinds
    found: list[SymbolInformation] = []

    def search() -> Iterator[None]:
        seen = set()
        for path in _candidates(session):
            if path not in seen and reader_for_path(path, project.is_file) is read_manifest:
                seen.add(path)
                analysis = project.analysis(path)
                symbols = analysis.editor(project).exports() if analysis else ()
                matches = [symbol for symbol in symbols if pattern.match(symbol.name.lower())]
                if matches and (positions := session.positions_for(path)):
                    convert = Converter(session, session.uri_for(path), positions)
                    found.extend(flat_symbol(each, each.detail, kinds, convert) for each in matches)
            yield None

    session.catch_up()
    try:
        with Progress(session, "Searching manifests") as progress:
            for _ in search():
                progress.report(0, 0)
                yield None
    except TooManyFilesError as error:
        raise RefusedError(str(error)) from error
    return found


def _candidates(session: Session) -> Iterator[str]:
    """Each folder is among them, so that a tree with nothing of ours can be paused too."""
    yield from list(session.project.buffers)
    for root in session.project.roots:
        for listing in discover(session.project, root):
            yield from (listing.folder, *listing.paths)
