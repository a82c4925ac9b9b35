"""Progress reports for scans that turn out to be long."""

from collections.abc import Iterable
from itertools import count
from time import monotonic

from lsprotocol import types

from walklens_server.lsp.jobs import Job
from walklens_server.lsp.session import Session

_QUIET_SECONDS = 0.15
_TOKENS = count()


def with_progress(session: Session, title: str, steps: Iterable[tuple[int, int]]) -> Job[None]:
    """Take the steps, each (done, total). A total of 0 means that it is not known."""
    protocol, token = session.protocol, f"walklens-{next(_TOKENS)}"
    due, created, begun = monotonic() + _QUIET_SECONDS, None, False

    def send(**value: object) -> None:
        protocol.notify(types.PROGRESS, {"token": token, "value": value})

    try:
        for done, total in steps:
            yield
            if not session.client.shows_progress or monotonic() < due:
                continue
            if created is None:
                method = types.WINDOW_WORK_DONE_PROGRESS_CREATE
                created = protocol.send_request(method, {"token": token})
            elif created.done():
                state: dict[str, object] = {"message": f"{done:,}"}
                if total:
                    state = {"message": f"{done:,} of {total:,}", "percentage": 100 * done // total}
                send(kind="report", **state) if begun else send(kind="begin", title=title, **state)
                due, begun = monotonic() + _QUIET_SECONDS, True
    finally:
        if begun:
            send(kind="end")
