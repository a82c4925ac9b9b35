"""One run of `vize dump`, with a time limit and a way to cancel it."""

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from walklens_core.folio.runs.compile_errors import CompileError, compile_errors
from walklens_core.folio.runs.feed import Feed, FeedError, parse_feed
from walklens_core.language import limits
from walklens_server.vize.command import Vize

TIME_LIMIT_SECONDS = 30.0

_USAGE_STATUS = 2
_TOO_OLD = "this vize has no `dump --all-levels --json`; update it with `npm install --global vize`"


class Compiled(NamedTuple):
    """A finished run. `output` is the feed as vize printed it."""

    feed: Feed
    output: bytes


class CompileFailedError(Exception):
    """vize gave no run. `errors` is never empty."""

    def __init__(self, errors: Sequence[CompileError]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return "; ".join(error.message for error in self.errors)

    def sentences(self, name: str, file: bytes) -> list[str]:
        """Each error behind its place in the component, for a terminal."""
        sentences = []
        for error in self.errors:
            span = error.place_in(file)
            place = f"{name}:{span.line + 1}:{span.start + 1}" if error.bytes_in(file) else name
            sentences.append(f"{place}: {error.message}")
        return sentences


class Compilation:
    """Call `run` once. `cancel` may be called from another thread, at any time.

    `path` is passed on as it is, since vize derives the scope id from it. A relative one counts
    from `folder`, by default the current one.
    """

    def __init__(
        self,
        vize: Vize,
        path: str,
        pipeline: str = "dom",
        *,
        dump_folder: str | None = None,
        folder: str | None = None,
        time_limit: float = TIME_LIMIT_SECONDS,
    ) -> None:
        self.vize, self.path, self.pipeline = vize, path, pipeline
        self.dump_folder, self.folder, self.time_limit = dump_folder, folder, time_limit
        self.is_cancelled = False
        self._why_stopped = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def run(self) -> Compiled:
        """Waits for vize. Raises CompileFailedError."""
        arguments = ["dump", "--all-levels", "--json", "--pipeline", self.pipeline]
        if self.dump_folder is not None:
            arguments.append(f"--dump-dir={self.dump_folder}")
        status, output, complaint = self._call([*arguments, "--", self.path])
        if status < 0:
            raise _failure(f"vize crashed, or was ended, with signal {-status}")
        if status == _USAGE_STATUS and "Usage:" in complaint:
            raise _failure(_TOO_OLD)
        if status != 0:
            errors = compile_errors(complaint, self.path)
            if errors and errors[0].message.startswith("Vapor template compilation errors"):
                errors = self._errors_from_build() or errors
            raise CompileFailedError(errors or [CompileError(f"vize ended with status {status}")])
        try:
            feed = parse_feed(output)
        except FeedError as error:
            raise _failure(f"what vize printed {error}") from None
        if feed.reason == "template-error":
            unplaced = CompileError("the template has an error, and vize does not say where")
            raise CompileFailedError(self._errors_from_build() or [unplaced])
        return Compiled(feed, output)

    def cancel(self) -> None:
        self.is_cancelled = True
        self._stop("the run was cancelled")

    def _stop(self, why: str) -> None:
        with self._lock:
            self._why_stopped = why
            self._kill()

    def _errors_from_build(self) -> list[CompileError]:
        """`dump` gives no place for the error of a component with a script, or for vapor."""
        with tempfile.TemporaryDirectory(prefix="walklens-") as output:
            # A configuration file may be a program.
            arguments = ["build", "--no-config", f"--output={output}", "--", self.path]
            _, printed, complaint = self._call(arguments)
        errors = compile_errors(complaint + printed.decode(errors="replace"), self.path)
        return [error for error in errors if error.span]

    def _call(self, arguments: list[str]) -> tuple[int, bytes, str]:
        """The exit status, standard output and standard error."""
        # A pipe would make vize wait for us after every 64 KiB of a feed.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as complaint:
            status = self._wait_for(self._start(arguments, output, complaint))
            return status, _written(output), _written(complaint).decode(errors="replace")

    def _wait_for(self, process: "subprocess.Popen[bytes]") -> int:
        # With a timeout of its own, `wait` sleeps between its looks at the process.
        too_long = f"vize was stopped after {self.time_limit:g} seconds"
        timer = threading.Timer(self.time_limit, self._stop, [too_long])
        with process:
            try:
                timer.start()
                status = process.wait()
            finally:
                timer.cancel()
                self._kill()
        if self._why_stopped:
            raise _failure(self._why_stopped)
        return status

    def _start(
        self, arguments: list[str], output: IO[bytes], complaint: IO[bytes]
    ) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._why_stopped:
                raise _failure(self._why_stopped)
            try:
                self._process = subprocess.Popen(
                    [*self.vize.arguments, *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=complaint,
                    cwd=self.folder,
                    env=os.environ | {"PATH": self.vize.search_path},
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                raise _failure(f"vize could not be started: {error}") from None
            return self._process

    def _kill(self) -> None:
        """Ends vize, and the compiler that it started if it is only a launcher."""
        process = self._process
        if process is None or process.returncode is not None:
            return
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            else:
                process.kill()


def _written(file: IO[bytes]) -> bytes:
    # To ask for the limit would set that much memory aside, for every run.
    size = min(file.seek(0, os.SEEK_END), limits.FILE_BYTES + 1)
    file.seek(0)
    return file.read(size)


def _failure(message: str) -> CompileFailedError:
    return CompileFailedError([CompileError(message)])
