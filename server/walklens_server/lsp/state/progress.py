"""Progress reports for work that turns out to be long."""

from concurrent.futures import Future
from itertools import count
from time import monotonic
from typing import Any, Self

from lsprotocol import types

from walklens_server.lsp.state.session import Session

_QUIET_SECONDS = 0.15
_TOKENS = count()


class Progress:
    def __init__(self, session: Session, title: str) -> None:
        self._server, self._is_wanted = session.server, session.client.shows_progress
        self._title, self._token = title, f"walklens-{next(_TOKENS)}"
        self._due = monotonic() + _QUIET_SECONDS
        self._created: Future[Any] | None = None
        self._has_begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_begun:
            self._send(types.WorkDoneProgressEnd())

    def report(self, done: int, total: int) -> None:
        """A total of 0 means that it is not known."""
        if not self._is_wanted or monotonic() < self._due:
            return
        if self._created is None:
            creation = types.WorkDoneProgressCreateParams(self._token)
            self._created = self._server.window_work_done_progress_create(creation)
        if not self._created.done():
            return
        message = f"{done:,} of {total:,}" if total else None
        percentage = 100 * done // total if total else 0
        if self._has_begun:
            self._send(types.WorkDoneProgressReport(message=message, percentage=percentage))
        else:
            self._send(
                types.WorkDoneProgressBegin(self._title, message=message, percentage=percentage)
            )
        self._due, self._has_begun = monotonic() + _QUIET_SECONDS, True

    def _send(self, value: object) -> None:
        self._server.progress(types.ProgressParams(self._token, value))
