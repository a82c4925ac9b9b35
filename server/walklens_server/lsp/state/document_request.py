"""A request about one document, tied to the text as it was when the request came."""

from walklens_core.language.analysis import Analysis
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job


class DocumentRequest:
    def __init__(self, session: Session, document: Document, analysis: Analysis) -> None:
        self.session, self.document, self.analysis = session, document, analysis
        self.positions = document.positions
        self.convert = Converter(session, document.uri, document.positions)
        self.editor = analysis.editor(session.project)
        self.all_lines = range(len(analysis.source.lines))

    def neighbours_read(self) -> Job[None]:
        """Wait, without holding anything up, until the files around this one have been read."""
        if self.document.path:
            for _ in self.analysis.prepare(self.session.project):
                yield None


def request_about(session: Session, document: Document | None) -> DocumentRequest | None:
    """None if there is no such document, or it is not ours."""
    analysis = document.analysis() if document else None
    if document is None or analysis is None:
        return None
    session.catch_up()
    return DocumentRequest(session, document, analysis)
