"""Runs vize for components that are open, off the server's thread, and takes in what it gives."""

import os
from concurrent.futures import Future

from walklens_core.folio.component.known_runs import CompiledRun, CompiledRuns, FailedRun
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.runs.compile_errors import CompileError
from walklens_core.language import limits
from walklens_server.lsp.state.diagnostics import Diagnostics
from walklens_server.lsp.state.refresher import Refresher
from walklens_server.lsp.state.run_folder import write_run
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.state.vize_settings import chosen_pipeline, chosen_vize
from walklens_server.lsp.transport.jobs import Job, result_of
from walklens_server.vize.command import VizeNotFoundError
from walklens_server.vize.compilation import Compilation, CompileFailedError


class ComponentRuns:
    """Components go by their real paths."""

    def __init__(self, session: Session, diagnostics: Diagnostics, refresher: Refresher) -> None:
        self._session, self._diagnostics, self._refresher = session, diagnostics, refresher
        self._known = session.project.index(CompiledRuns)
        self._numbers: dict[str, int] = {}
        # What the user asked for by hand holds for each save, until the file is closed.
        self.pipelines: dict[str, str] = {}
        self._running: dict[str, Future[None]] = {}

    def follow(self, path: str, pipeline: str | None) -> None:
        """Compile now, and again on each save. Raises VizeNotFoundError."""
        section = self._session.editor_section
        self.pipelines[path] = pipeline or self.pipelines.get(path) or chosen_pipeline(section)
        try:
            self.start(path)
        except VizeNotFoundError:
            del self.pipelines[path]
            raise

    def start(self, path: str) -> None:
        """Compile the file as it is saved, in place of any run of it that is under way.

        Raises VizeNotFoundError.
        """
        section = self._session.editor_section
        pipeline = self.pipelines.get(path) or chosen_pipeline(section)
        # Run from the workspace, a launcher such as npx would find the workspace's own programs.
        scratch = self._session.scratch.folder
        vize = chosen_vize(section, path, self._session.project.roots)
        compilation = Compilation(vize, path, pipeline, folder=scratch)
        self._session.jobs.start((self, path), self._compile(path, compilation))

    def finished(self, path: str) -> Job[None]:
        """Wait for the run that is under way, and for any newer one that replaces it."""
        while running := self._running.get(path):
            yield running

    def problem(self, path: str) -> str | None:
        """Why the last run gave nothing."""
        failure = self._known.failures.get(path)
        return failure.errors[0].message if failure else None

    def forget(self, path: str) -> None:
        """The pages stay, since some may be open."""
        self._session.jobs.cancel((self, path))
        self.pipelines.pop(path, None)
        self._known.failures.pop(path, None)

    def _compile(self, path: str, compilation: Compilation) -> Job[None]:
        done = self._running[path] = Future()
        try:
            yield from self._take_in(path, compilation)
            self._announce(path)
        finally:
            compilation.cancel()
            del self._running[path]
            done.set_result(None)

    def _take_in(self, path: str, compilation: Compilation) -> Job[None]:
        project, file = self._session.project, b""
        running = self._session.server.thread_pool.submit(compilation.run)
        try:
            file = project.files.read(path, limits.FILE_BYTES)
            compiled = yield from result_of(running)
            folder = self._folder_for(path)
            self._known.runs[path] = CompiledRun(RunReport(compiled.feed), folder)
            self._known.failures.pop(path, None)
            # The editor's next question is on its way while the pages are written.
            self._refresh()
            for changed in folder, *write_run(folder, compiled):
                project.changed(changed)
        except CompileFailedError as error:
            self._fail(path, FailedRun(error.errors, file))
        except OSError as error:
            self._fail(path, FailedRun([CompileError(str(error))], file))

    def _fail(self, path: str, failure: FailedRun) -> None:
        self._known.failures[path] = failure
        self._refresh()

    def _refresh(self) -> None:
        self._refresher.everything()
        self._refresher.flush()

    def _folder_for(self, path: str) -> str:
        """Named after the component, as editors show a page's folder in its tab."""
        number = self._numbers.setdefault(path, len(self._numbers))
        return os.path.join(self._session.scratch.folder, str(number), os.path.basename(path))

    def _announce(self, path: str) -> None:
        session = self._session
        self._diagnostics.recheck(session.open_at(path))
        session.server.protocol.notify("walklens/compiled", {"uri": session.uri_for(path)})
