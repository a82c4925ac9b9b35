"""Tells the editor to ask again for lenses, hints and views when their files have changed."""

from typing import NamedTuple, TypeVar

from walklens_core.project.files import split
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job

Result = TypeVar("Result")


class Answer(NamedTuple):
    """Something that the editor shows. Without a `view`, it is a file's lenses and hints."""

    path: str  # Or the URI again, for what is no file.
    uri: str
    view: str | None = None


class Refresher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._made_from: dict[Answer, set[str]] = {}
        self._outdated: set[Answer] = set()
        self._are_lenses_outdated = False

    def follow(self, answer: Answer, job: Job[Result]) -> Job[Result]:
        """Run the job that makes an answer, and note which paths it is made from."""
        paths = self._made_from.setdefault(answer, set())
        result = yield from self._session.disk.recorded(job, paths)
        self._session.watchers.cover(paths)
        return result

    def closed(self, path: str, uri: str) -> None:
        self._made_from.pop(Answer(path, uri), None)

    def changed(self, path: str, affected: set[str]) -> None:
        if not self._made_from:
            return
        # An index answers from memory, after a look at no more than the folder that it is about.
        places = [path]
        while (folder := split(places[-1])[0]) != places[-1]:
            places.append(folder)
        for answer, paths in list(self._made_from.items()):
            if answer.view is None and answer.path == path:
                continue  # The editor asks again by itself after an edit.
            if answer.path == path or answer.path in affected or not paths.isdisjoint(places):
                self._outdated.add(answer)
                del self._made_from[answer]

    def lenses_and_hints(self) -> None:
        self._are_lenses_outdated = True

    def everything(self) -> None:
        self._outdated.update(self._made_from)
        self._made_from.clear()
        self.lenses_and_hints()

    def flush(self) -> None:
        """Called when the changes have been taken in, so that many cost one refresh."""
        session, server = self._session, self._session.server
        while self._outdated:
            _, uri, view = self._outdated.pop()
            if view is None:
                self.lenses_and_hints()
            else:
                server.protocol.notify("walklens/viewChanged", shapes.ViewName(uri=uri, view=view))
        if self._are_lenses_outdated and session.documents:
            if session.client.refreshes_lenses:
                server.workspace_code_lens_refresh(None)
            if session.client.refreshes_hints:
                server.workspace_inlay_hint_refresh(None)
        self._are_lenses_outdated = False
