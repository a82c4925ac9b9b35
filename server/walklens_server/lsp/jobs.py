"""Long work, done in slices between messages so that it never holds up typing."""

import logging
from collections.abc import Generator, Hashable
from time import perf_counter
from typing import Any, TypeVar

Result = TypeVar("Result")

# A generator that yields wherever it can be paused, and returns its result.
Job = Generator[None, None, Result]

SLICE_SECONDS = 0.004
ITEMS_PER_STEP = 200


class Jobs:
    def __init__(self) -> None:
        self._pending: dict[Hashable, Job[Any]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._pending

    def start(self, key: Hashable, job: Job[Any], seconds: float = SLICE_SECONDS) -> bool:
        """Run a first slice at once, in place of any job with this key. True if that was all."""
        self.cancel(key)
        deadline = perf_counter() + seconds
        try:
            for _ in job:
                if perf_counter() > deadline:
                    self._pending[key] = job
                    return False
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
        return True

    def cancel(self, key: Hashable) -> None:
        if job := self._pending.pop(key, None):
            job.close()

    def cancel_all(self) -> None:
        for key in list(self._pending):
            self.cancel(key)

    def step(self) -> bool:
        """Give the next job in turn a slice. True while there is more to do."""
        if self._pending:
            key = next(iter(self._pending))
            self.start(key, self._pending.pop(key))
        return bool(self._pending)
