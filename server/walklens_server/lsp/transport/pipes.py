"""Standard input and output, as the reader and writer that pygls's message loop takes."""

import io
import os
import select
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

_CHUNK = 1 << 16
_GRACE_SECONDS = 0.5  # For an `exit` that is still in the pipe to set the exit status.
_LOOK_MILLISECONDS = 1_000


class Input(io.RawIOBase):
    """Calls `idle` whenever no message is waiting, for as long as it reports more work.

    So a batch of queued edits costs one analysis with no timer, and an idle server sleeps.
    """

    def __init__(self, descriptor: int, idle: Callable[[], bool], *, can_select: bool) -> None:
        self._idle = idle
        self._receive: Callable[[int], bytes] = partial(os.read, descriptor)
        self._descriptor = descriptor
        self._alarm, self._bell = socket.socketpair()
        self._bell.setblocking(False)
        if not can_select:
            self._relay_through_socket()

    def wake(self) -> None:
        """Have `idle` called again. Any thread may call this."""
        with suppress(BlockingIOError):
            self._bell.send(b".")

    def buffered(self) -> BinaryIO:
        """What the message loop reads from. It comes back here only when it has run dry."""
        return io.BufferedReader(self, _CHUNK)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not select.select([self._descriptor], [], [], 0)[0]:
            sources = [self._descriptor, self._alarm.fileno()]
            if self._idle():
                continue
            if self._descriptor in select.select(sources, [], [])[0]:
                break
            self._alarm.recv(_CHUNK)
        data = self._receive(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _relay_through_socket(self) -> None:
        """Windows can wait on sockets only, so there a thread copies the input to one."""
        near, far = socket.socketpair()
        receive = self._receive

        def relay() -> None:
            with far, suppress(OSError):
                while data := receive(_CHUNK):
                    far.sendall(data)

        threading.Thread(target=relay, daemon=True).start()
        self._receive, self._descriptor = near.recv, near.fileno()


class Output:
    """Takes over standard output, so that a stray `print` cannot corrupt the protocol."""

    def __init__(self) -> None:
        self.descriptor = os.dup(sys.stdout.fileno())
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        self._lock = threading.Lock()

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            with self._lock:
                while rest:
                    rest = rest[os.write(self.descriptor, rest) :]
        except OSError:
            sys.exit(1)  # The editor has gone.

    def close(self) -> None:
        os.close(self.descriptor)


def give_way() -> None:
    """Let the editor read what was just sent before we go on, if it waits for the same core."""
    if sys.platform != "win32":
        os.sched_yield()


def exit_with_editor(output: Output, process_id: object) -> None:
    """End this process when the editor's does, even in the middle of a long analysis.

    Where the system cannot tell us, the end of the input does, a little later.
    """
    if sys.platform != "linux":
        return
    watch = select.poll()
    watch.register(output.descriptor, 0)  # Wakes only when nobody is left to read.
    editor, interval = f"/proc/{process_id}", None
    # The editor's process can be out of sight, as from inside a container.
    if isinstance(process_id, int) and os.path.exists(editor):
        try:
            watch.register(os.pidfd_open(process_id), select.POLLIN)
        except (AttributeError, OSError):  # An old kernel, or a Python built for one, as conda's.
            interval = _LOOK_MILLISECONDS

    def wait() -> None:
        while not watch.poll(interval) and os.path.exists(editor):
            pass
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
