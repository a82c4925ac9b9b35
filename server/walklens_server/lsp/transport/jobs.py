"""Long work, done in slices between messages so that it never holds up typing."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Hashable
from concurrent.futures import Future
from time import perf_counter
from typing import Any, TypeVar

Result = TypeVar("Result")

# A generator that yields wherever it can be paused, and returns its result.
# If it yields a future, it sleeps until that is done.
Job = Generator[Future[Any] | None, None, Result]

SLICE_SECONDS = 0.001
ITEMS_PER_STEP = 200


def result_of(future: Future[Result]) -> Job[Result]:
    """Wait for a thread or for the editor, while other messages are served."""
    yield future
    return future.result()


class Jobs:
    """Runs long work in slices. `wake` makes the loop call `step`, and any thread may call it."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None
        self._unfinished: dict[Hashable, Job[Any]] = {}
        self._turns: deque[tuple[Hashable, Job[Any]]] = deque()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._unfinished

    def start(self, key: Hashable, job: Job[Any], seconds: float = SLICE_SECONDS) -> bool:
        """Run a first slice at once, in place of any job with this key. True if that was all."""
        self.cancel(key)
        deadline = perf_counter() + seconds
        try:
            for awaited in job:
                if awaited is not None:
                    awaited.add_done_callback(lambda _: self._resume(key, job))
                elif perf_counter() > deadline:
                    self._turns.append((key, job))
                else:
                    continue
                self._unfinished[key] = job
                return False
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
        return True

    def cancel(self, key: Hashable) -> None:
        if job := self._unfinished.pop(key, None):
            job.close()

    def cancel_all(self) -> None:
        for key in list(self._unfinished):
            self.cancel(key)

    def step(self) -> bool:
        """Give the next job in turn a slice. False if none was waiting."""
        if not self._turns:
            return False
        key, job = self._turns.popleft()
        if self._unfinished.get(key) is job:
            self.start(key, self._unfinished.pop(key))
        return True

    def _resume(self, key: Hashable, job: Job[Any]) -> None:
        self._turns.append((key, job))
        self.wake()
