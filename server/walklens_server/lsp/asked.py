"""A request about one document, tied to the text as it was when the request came."""

from collections.abc import Callable
from typing import Any

from walklens_core.language.analysis import Analysis
from walklens_core.text.spans import Position, Span
from walklens_server.lsp.convert import Converter
from walklens_server.lsp.documents import Document
from walklens_server.lsp.jobs import Job
from walklens_server.lsp.protocol import Json, member
from walklens_server.lsp.session import Session


class Asked:
    def __init__(self, session: Session, document: Document, analysis: Analysis, params: Json):
        self.session, self.document, self.analysis, self.params = (
            session,
            document,
            analysis,
            params,
        )
        self.convert = Converter(session, document.uri, document.positions)
        self.editor = analysis.editor(session.project)

    @property
    def at(self) -> Position:
        return self.convert.positions.inward(self.params.get("position"))

    @property
    def span(self) -> Span:
        return self.convert.positions.span(self.params.get("range"))

    @property
    def lines(self) -> range:
        """Those of the request's range, or all."""
        if "range" not in self.params:
            return range(len(self.analysis.source.lines))
        span = self.span
        return range(span.line, span.end_line + 1)

    def neighbours_read(self) -> Job[None]:
        """Wait, without holding anything up, until the files around this one have been read."""
        if self.document.path:
            for _ in self.analysis.prepare(self.session.project):
                yield


def about_document(
    session: Session, handler: Callable[[Asked], Any], uri_at: str = "textDocument.uri"
) -> Callable[[Json], Any]:
    """A document that is not open, or not ours, gets null."""

    def answer(params: Json) -> Any:
        document = session.find(member(params, uri_at, str))
        analysis = document.analysis() if document else None
        if document is None or analysis is None:
            return None
        session.catch_up()
        return handler(Asked(session, document, analysis, params))

    return answer
