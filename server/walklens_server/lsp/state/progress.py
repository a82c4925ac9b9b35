"""Progress reports for scans that turn out to be long."""

from collections.abc import Iterable
from itertools import count
from time import monotonic

from lsprotocol import types

from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job

_QUIET_SECONDS = 0.15
_TOKENS = count()


def with_progress(session: Session, title: str, steps: Iterable[tuple[int, int]]) -> Job[None]:
    """Take the steps, each (done, total). A total of 0 means that it is not known."""
    server, token = session.server, f"walklens-{next(_TOKENS)}"
    due, created, has_begun = monotonic() + _QUIET_SECONDS, None, False
    try:
        for done, total in steps:
            yield None
            if not session.client.shows_progress or monotonic() < due:
                continue
            if created is None:
                creation = types.WorkDoneProgressCreateParams(token)
                created = server.window_work_done_progress_create(creation)
            elif created.done():
                message = f"{done:,} of {total:,}" if total else f"{done:,}"
                percentage = 100 * done // total if total else None
                if has_begun:
                    report = types.WorkDoneProgressReport(message=message, percentage=percentage)
                    server.work_done_progress.report(token, report)
                else:
                    begin = types.WorkDoneProgressBegin(
                        title, message=message, percentage=percentage
                    )
                    server.progress(types.ProgressParams(token, begin))
                due, has_begun = monotonic() + _QUIET_SECONDS, True
    finally:
        if has_begun:
            server.work_done_progress.end(token, types.WorkDoneProgressEnd())
