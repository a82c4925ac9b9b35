"""The one owner of published diagnostics: what is checked when, and what is taken back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lsprotocol import types

from walklens_core.analysis import neighbour_findings
from walklens_core.project.files import is_within
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source, change_between
from walklens_core.text.spans import FILE_START
from walklens_core.verdict import verdict
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.converter import Converter
from walklens_server.lsp.conversion.positions import Positions, has_lone_cr
from walklens_server.lsp.conversion.uris import uri_of
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.state.progress import with_progress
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
        self._neighbours: dict[Document, _Neighbours] = {}
        # Closed files that have findings on show, and the open documents that brought them up.
        self._shown: dict[str, set[Document]] = {}
        self._waiting: dict[str, set[Document]] = {}

    def opened(self, document: Document) -> None:
        # From now on its findings go to the client's spelling of its URI, and only there.
        if self._shown.pop(document.path, None) and document.uri != uri_of(document.path):
            self._send(uri_of(document.path), [])
        self.check(document)

    def start_afresh(self) -> None:
        self._session.project.reset()
        self.check_all()
        self._session.refresh_lenses()

    def typing(self, document: Document) -> None:
        """Called before each edit."""
        if document in self._to_check and self._session.settings(document).validate_on == "save":
            self.flush()  # The last chance to check the text that was saved.
        self._typed[document] = None

    def check(self, document: Document) -> None:
        """Ask for every check, as on open and save."""
        self._to_check[document] = None

    def check_all(self) -> None:
        self._to_check |= dict.fromkeys(self._session.documents.values())
        self._recheck(list(self._shown), ())

    def closed(self, document: Document) -> None:
        for held in self._typed, self._to_check, self._neighbours:
            held.pop(document, None)
        self._jobs.cancel(document)
        self._jobs.cancel(("again", document))
        self._send(document.uri, [])
        for askers in self._waiting.values():
            askers.discard(document)
        for path, askers in list(self._shown.items()):
            askers.discard(document)
            if not askers:
                self._show_closed(path, None, [], set())
        if document.path:
            # Its unsaved text is gone, so what others were told about it may no longer hold.
            self._recheck(self._session.affected_by(document.path), ())

    def changed_on_disk(self, path: str) -> None:
        if path not in self._session.documents:
            beneath = [shown for shown in self._shown if is_within(shown, path)]
            affected = self._session.affected_by(path)
            self._recheck([*beneath, *affected], self._session.documents.values())

    @property
    def is_due(self) -> bool:
        return bool(self._to_check or self._typed or (self._waiting and self not in self._jobs))

    def flush(self) -> None:
        """Publish what is due. Called when the queue of messages has run dry."""
        while self._to_check:
            document = next(iter(self._to_check))
            del self._to_check[document]
            self._typed.pop(document, None)
            document.analysis()
            if not self._jobs.start(document, self._check(document, True), _PATIENCE_SECONDS):
                self._publish(document)
        while self._typed:
            self._publish(self._typed.popitem()[0])
        if self._waiting and self not in self._jobs:
            self._jobs.start(self, self._check_waiting())

    def _check(self, document: Document, with_dependants: bool) -> Job[None]:
        session = self._session
        session.catch_up()
        if (analysis := document.analysis()) and document.path:
            steps = analysis.prepare(session.project)
            yield from with_progress(session, "Reading the catalog", steps)
            session.catch_up()
        analysis = document.analysis()
        found = neighbour_findings(analysis, session.project) if analysis else []
        self._neighbours[document] = _Neighbours(document.source, found)
        self._publish(document)
        if with_dependants and document.path:
            self._recheck(session.affected_by(document.path), [document])
            self._show_settings(document)

    def _recheck(self, paths: Iterable[str], askers: Iterable[Document]) -> None:
        for path in paths:
            self._waiting.setdefault(path, set()).update(askers)

    def _check_waiting(self) -> Job[None]:
        session, touched_open = self._session, False
        while self._waiting:
            path, askers = self._waiting.popitem()
            session.catch_up()
            askers |= self._shown.get(path, set())
            if document := session.documents.get(path):
                self._jobs.start(("again", document), self._check(document, False))
                touched_open = True
            elif askers and (analysis := session.project.analysis(path)):
                neighbours = neighbour_findings(analysis, session.project)
                findings = verdict(analysis, neighbours, session.project.scope.settings(path))
                self._show_closed(path, analysis.source, findings, askers)
            elif (file := session.project.scope.settings_file(path)) and file.source.path == path:
                self._show_closed(path, file.source, file.findings, askers)
            else:
                self._show_closed(path, None, [], askers)
            yield None
        if touched_open:
            session.refresh_lenses()

    def _show_settings(self, document: Document) -> None:
        file = self._session.project.scope.settings_file(document.path)
        if file and file.findings and file.source.path != document.path:
            self._recheck([file.source.path], [document])

    def _publish(self, document: Document) -> None:
        session = self._session
        settings = session.settings(document)
        if settings.validate_on == "save" and not document.is_saved:
            return
        findings = []
        if analysis := document.analysis():
            _, found, is_current = self._neighbours_now(document)
            found = [*found, *(_inside(each, document.source) for each in document.disk_findings)]
            findings = verdict(analysis, found, settings, neighbours_are_current=is_current)
        elif file := session.project.scope.settings_file(document.path):
            # Settings are read from disk, so their findings fit the saved text alone.
            findings = file.findings if file.source[:2] == document.source[:2] else []
        convert = Converter(session, document.uri, document.positions)
        self._send(document.uri, [convert.diagnostic(each) for each in findings], document.version)

    def _neighbours_now(self, document: Document) -> _Neighbours:
        known = self._neighbours.get(document) or _Neighbours(document.source, [], False)
        if known.source is not document.source:
            carried = _carried_over(known.findings, known.source, document.source)
            known = self._neighbours[document] = _Neighbours(document.source, carried, False)
        return known

    def _show_closed(
        self, path: str, source: Source | None, findings: Sequence[Finding], askers: set[Document]
    ) -> None:
        uri = uri_of(path)
        if source and findings and askers:
            self._shown[path] = askers
            positions = Positions(source, self._session.client.encoding, has_lone_cr(source.text))
            convert = Converter(self._session, uri, positions)
            self._send(uri, [convert.diagnostic(finding) for finding in findings])
        elif self._shown.pop(path, None) is not None:
            self._send(uri, [])

    def _send(
        self, uri: str, diagnostics: list[shapes.Diagnostic], version: int | None = None
    ) -> None:
        params: shapes.PublishedDiagnostics = {"uri": uri, "diagnostics": diagnostics}
        if version is not None:
            params["version"] = version
        self._session.server.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)


def _carried_over(findings: list[Finding], old: Source, new: Source) -> list[Finding]:
    """Until the next save, a finding moves with its line, and goes when that line is edited."""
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
    line, column = finding.span[:2]
    fits = line < len(source.lines) and column < len(source.lines[line])
    return finding if fits else finding._replace(span=FILE_START)
