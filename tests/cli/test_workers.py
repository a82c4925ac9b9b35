import os
import signal
import subprocess
import sys

import pytest

from support.corpus import REPOSITORY
from walklens_server.cli import workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")


@pytest.fixture
def always_share(monkeypatch):
    monkeypatch.setattr(workers, "_WORTHWHILE_SECONDS", 0)
    monkeypatch.setattr(workers, "usable_cores", lambda: 3)


def processes_used(count):
    results = list(workers.map_in_workers(lambda n: (n, os.getpid()), range(count)))
    assert [number for number, _ in results] == list(range(count))
    return len({process for _, process in results})


def test_long_work_is_shared_and_stays_in_order(always_share):
    assert processes_used(500) == 4


def test_short_work_starts_no_process():
    assert processes_used(50) == 1


@pytest.mark.parametrize("can_try", [False, True])
def test_the_work_is_done_here_where_processes_cannot_fork(always_share, monkeypatch, can_try):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse) if can_try else monkeypatch.delattr(os, "fork")
    assert processes_used(500) == 1


def test_a_worker_that_dies_loses_no_result_and_an_error_is_raised_here(always_share):
    parent = os.getpid()

    def work(number):
        if number == 100 and os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)
        return 1 // (400 - number) + number

    results = workers.map_in_workers(work, range(500))
    assert [next(results) for _ in range(300)] == list(range(300))
    with pytest.raises(ZeroDivisionError):
        list(results)


ENDLESS = """
import os, time
from walklens_server.cli import workers
workers.usable_cores = lambda: 2
for process in workers.map_in_workers(lambda _: time.sleep(0.001) or os.getpid(), range(10**6)):
    if process != os.getpid():
        print(process, flush=True)
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_their_parent(stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], cwd=REPOSITORY, **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.send_signal(stop)
        # The workers hold this pipe too, so it ends only when they have.
        parent.communicate(timeout=60)
