"""A request about one document, tied to the text as it was when the request came."""

from walklens_core.language.analysis import Analysis
from walklens_core.text.source import Source
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.line_ends import with_one_line_end
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job


class DocumentRequest:
    def __init__(self, session: Session, document: Document, analysis: Analysis) -> None:
        self.session, self.document, self.analysis = session, document, analysis
        self.positions, self.version = document.positions, document.version
        self.convert = Converter(session, document.uri, document.positions)
        self.editor = analysis.editor(session.project)
        self.all_lines = range(len(analysis.source.lines))

    def edits_to(self, new: Source, *, keeps_line_ends: bool = False) -> list[shapes.TextEdit]:
        """What the editor keeps out of the text stays out of the edits."""
        old = self.positions.source
        if keeps_line_ends or self.document.hides_line_ends:
            new = new._replace(lines=with_one_line_end(new.lines, old.newline))
        return self.convert.edits_to(new)

    def neighbours_read(self) -> Job[None]:
        """Wait, without holding anything up, until the files around this one have been read."""
        if self.document.path:
            for _ in self.analysis.prepare(self.session.project):
                yield None


def request_about(session: Session, uri: str) -> DocumentRequest | None:
    """What a handler needs for a document. None if there is no such one, or it is not ours."""
    document = session.find(uri)
    analysis = document.analysis() if document else None
    if document is None or analysis is None:
        return None
    session.catch_up()
    return DocumentRequest(session, document, analysis)
