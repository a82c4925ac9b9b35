"""Shares a long list of work among processes, and gives the results in order.

Workers are forked, so they start with all that has been imported and read. Where that is not
possible, or not worth it, the work is done here instead.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from time import perf_counter
from typing import BinaryIO, NoReturn, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_WORKERS = 8
_TRIAL_ITEMS = 12
_WORTHWHILE_SECONDS = 0.03  # Of work that is left; starting the workers takes a tenth of that.
_MOST_ITEMS_IN_CHUNK = 64


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_workers(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like `map`, for a function that has no effect but its result."""
    # The first few items load the modules that the rest need, and show how long the rest take.
    seconds = []
    for item in items[:_TRIAL_ITEMS]:
        began = perf_counter()
        result = function(item)
        seconds.append(perf_counter() - began)
        yield result
    rest, workers = items[_TRIAL_ITEMS:], min(usable_cores(), _MOST_WORKERS)
    usual = sorted(seconds)[: _TRIAL_ITEMS * 3 // 4]
    is_worthwhile = rest and sum(usual) / len(usual) * len(rest) > _WORTHWHILE_SECONDS
    if is_worthwhile and workers > 1 and hasattr(os, "fork"):
        yield from _shared(function, rest, workers)
    else:
        yield from map(function, rest)


def _shared(
    function: Callable[[Item], Result], items: Sequence[Item], workers: int
) -> Iterator[Result]:
    import pickle

    # Many small chunks even out the workers' shares.
    size = min(len(items) // (32 * workers) + 1, _MOST_ITEMS_IN_CHUNK)
    chunks = [items[start : start + size] for start in range(0, len(items), size)]
    pipes: list[BinaryIO] = []
    process_ids = []
    sys.stdout.flush()
    gc.freeze()  # Or a collection in a worker would copy every page of the heap.
    try:
        with suppress(OSError):  # A system that allows no more processes.
            for number in range(workers):
                reading, writing = os.pipe()
                pipes.append(open(reading, "rb"))  # noqa: SIM115
                with open(writing, "wb") as out:
                    if (process_id := os.fork()) == 0:
                        _work(function, chunks[number::workers], out, pipes)
                process_ids.append(process_id)
        for number, chunk in enumerate(chunks):
            try:
                results = pickle.load(pipes[number % workers])
            except (IndexError, EOFError, pickle.UnpicklingError):
                # That worker never started or has failed. If the work is at fault, it shows here.
                results = map(function, chunk)
            yield from results
    finally:
        for pipe in pipes:
            pipe.close()
        for process_id in process_ids:
            os.kill(process_id, 9)
            os.waitpid(process_id, 0)


def _work(
    function: Callable[[Item], Result],
    chunks: list[Sequence[Item]],
    out: BinaryIO,
    parents_pipes: list[BinaryIO],
) -> NoReturn:
    """Ends at Ctrl-C, and at its next write once the parent has gone."""
    import pickle

    try:
        for pipe in parents_pipes:
            pipe.close()
        for chunk in chunks:
            out.write(pickle.dumps([function(item) for item in chunk], pickle.HIGHEST_PROTOCOL))
            out.flush()
    finally:
        os._exit(0)
