"""Reads kernel logs in a thread, since a long one would hold up typing."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import cache

from walklens_core.kernel.logs.reader import LogReader, read_log
from walklens_core.kernel.logs.views import log_views, unreadable_log
from walklens_core.pictures.model import View
from walklens_core.project.cache import content
from walklens_core.project.project import Project
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job, result_of


def kernel_log_views(session: Session, uri: str, text: str | None, name: str) -> Job[list[View]]:
    """No file is claimed as a log, so any is read as one when asked. `text` wins over `uri`."""
    threads = session.server.thread_pool
    if text is not None:
        reading = threads.submit(LogReader, text.split("\n"))
    else:
        try:
            # What is kept of a log is small, however many launches it has.
            path = session.real_path(uri)
            reading = session.project.cache.load(path, _reading_in(threads), weight=0)
        except OSError as error:
            return [unreadable_log(error)]
    reader = yield from result_of(reading)
    return (yield from result_of(threads.submit(log_views, reader, name)))


@cache  # The project's cache knows what it holds by the function that made it.
def _reading_in(threads: Executor) -> Callable[[Project, str], Future[LogReader]]:
    return lambda project, path: threads.submit(read_log, content(project, path))
