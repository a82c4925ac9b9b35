"""The one owner of published diagnostics, and the checking of open documents."""

from collections.abc import Iterable
from typing import NamedTuple

from lsprotocol import types

from walklens_core.analysis import neighbour_findings
from walklens_core.language.analysis import Analysis
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source, change_between
from walklens_core.text.spans import FILE_START
from walklens_core.verdict import verdict
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.progress import Progress
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job

# A small catalog is read within this time, so its findings come with the file's own, not after.
_PATIENCE_SECONDS = 0.025


class _Neighbours(NamedTuple):
    """The findings that need other files, and the text that their spans are in."""

    source: Source
    findings: list[Finding]
    is_current: bool = True


class Diagnostics:
    def __init__(self, session: Session) -> None:
        self._session, self._jobs = session, session.jobs
        self._typed: dict[Document, None] = {}
        self._to_check: dict[Document, None] = {}
        self._to_recheck: dict[Document, None] = {}
        self._neighbours: dict[Document, _Neighbours] = {}
        self._shown_open: dict[Document, shapes.PublishedDiagnostics] = {}
        self._ever_shown: set[Document] = set()
        self._shown_closed: dict[str, shapes.PublishedDiagnostics] = {}

    def opened(self, document: Document) -> None:
        # From now on its findings go to the client's spelling of its URI, and only there.
        shown = self._shown_closed.pop(document.path, None)
        if shown and shown["uri"] != document.uri:
            self._send({"uri": shown["uri"], "diagnostics": []})
        elif shown:
            self._ever_shown.add(document)
        self.check(document)

    def typing(self, document: Document) -> None:
        """Called before each edit."""
        if document in self._to_check and self._session.settings(document).validate_on == "save":
            self.flush()  # The last chance to check the text that was saved.
        self._typed[document] = None

    def check(self, document: Document) -> None:
        """Run every check and publish the result before anything else, as on open and save."""
        self._to_check[document] = None
        self._shown_open.pop(document, None)

    def recheck(self, documents: Iterable[Document]) -> None:
        """Run every check when there is time, and publish the result if it is another."""
        self._to_recheck |= dict.fromkeys(documents)

    def recheck_all(self) -> None:
        self.recheck(self._session.documents.values())

    def closed(self, document: Document) -> None:
        for held in self._typed, self._to_check, self._to_recheck, self._neighbours:
            held.pop(document, None)
        self._shown_open.pop(document, None)
        self._jobs.cancel(document)
        if not self._is_silent_guest(document):
            self._send({"uri": document.uri, "diagnostics": []})
        self._ever_shown.discard(document)

    @property
    def is_due(self) -> bool:
        return bool(self._to_check or self._typed)

    def flush(self) -> None:
        """Publish what is due. Called when the queue of messages has run dry."""
        while self._to_check:
            document = next(iter(self._to_check))
            del self._to_check[document]
            self._typed.pop(document, None)
            document.analysis()
            if not self._jobs.start(document, self._check(document), _PATIENCE_SECONDS):
                self._publish(document)
        while self._typed:
            self._publish(self._typed.popitem()[0])

    def recheck_one(self) -> bool:
        """False if none was waiting."""
        if not self._to_recheck:
            return False
        document, _ = self._to_recheck.popitem()
        self._jobs.start(document, self._check(document))
        return True

    def current(self, document: Document) -> Job[list[shapes.Diagnostic]]:
        yield from self._check(document)
        return self._diagnostics_of(document)

    def show_closed(self, path: str, diagnostics: list[shapes.Diagnostic]) -> None:
        old = self._shown_closed.pop(path, None)
        uri = self._session.uri_for(path) if diagnostics else None
        if old and old["uri"] != uri:
            self._send({"uri": old["uri"], "diagnostics": []})
        if uri:
            new = self._shown_closed[path] = {"uri": uri, "diagnostics": diagnostics}
            if new != old:
                self._send(new)

    def _check(self, document: Document) -> Job[None]:
        session = self._session
        with session.reading_for(document.path):
            session.settle_reader(document)
        session.catch_up()
        if (analysis := document.analysis()) and document.path:
            with Progress(session, "Reading the catalog") as progress:
                for done, total in analysis.prepare(session.project):
                    progress.report(done, total)
                    yield None
            session.catch_up()
        if session.find(document.uri) is not document:
            return
        analysis = document.analysis()
        with session.reading_for(document.path) as paths:
            found = neighbour_findings(analysis, session.project) if analysis else []
            self._neighbours[document] = _Neighbours(document.source, found)
            self._publish(document)
            if analysis and document.path:
                session.disk.stamp(document.path)  # The editor may have reloaded it.
        session.watchers.cover(paths)

    def _publish(self, document: Document) -> None:
        if self._session.is_held_back(document):
            return
        published: shapes.PublishedDiagnostics = {
            "uri": document.uri,
            "diagnostics": self._diagnostics_of(document),
            "version": document.version,
        }
        if not published["diagnostics"] and self._is_silent_guest(document):
            return
        self._ever_shown.add(document)
        if published != self._shown_open.get(document):
            self._shown_open[document] = published
            self._send(published)

    def _is_silent_guest(self, document: Document) -> bool:
        """In another tool's file, such as a component, we have nothing to say or to take back."""
        analysis = document.analysis()
        return analysis is not None and analysis.is_guest and document not in self._ever_shown

    def _diagnostics_of(self, document: Document) -> list[shapes.Diagnostic]:
        session, findings = self._session, []
        if (analysis := document.analysis()) and not document.is_excluded:
            _, found, is_current = self._neighbours_now(document)
            if document.disk_findings and not analysis.is_guest:
                # The editor's text is a guess at the bytes, so as in `check` nothing else is said.
                analysis = Analysis(document.source)
                found = [_inside(each, document.source) for each in document.disk_findings]
            settings = session.settings(document)
            findings = verdict(analysis, found, settings, neighbours_are_current=is_current)
        elif file := session.project.scope.settings_file(document.path):
            # Settings are read from disk, so their findings fit the saved text alone.
            is_saved_text = file.source.path == document.path and document.matches_disk()
            findings = file.findings if is_saved_text else []
        convert = Converter(session, document.uri, document.positions)
        return [convert.diagnostic(each) for each in findings]

    def _neighbours_now(self, document: Document) -> _Neighbours:
        known = self._neighbours.get(document) or _Neighbours(document.source, [], False)
        if known.source is not document.source:
            carried = _carried_over(known.findings, known.source, document.source)
            known = self._neighbours[document] = _Neighbours(document.source, carried, False)
        return known

    def _send(self, published: shapes.PublishedDiagnostics) -> None:
        self._session.server.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, published)


def _carried_over(findings: list[Finding], old: Source, new: Source) -> list[Finding]:
    """Until the recheck, a finding moves with its line, and goes when that line is edited."""
    if not findings:
        return findings
    change = change_between(old.lines, new.lines)
    carried = []
    for finding in findings:
        span = finding.span
        if span.line >= change.old_end:
            carried.append(finding._replace(span=span.moved(change.growth)))
        elif span.end_line < change.start:
            carried.append(finding)
    return carried


def _inside(finding: Finding, source: Source) -> Finding:
    """A finding about the bytes on disk, moved into the text that the editor made of them."""
    line, column = finding.span.line, finding.span.start
    fits = line < len(source.lines) and column < len(source.lines[line])
    return finding if fits else finding._replace(span=FILE_START)
