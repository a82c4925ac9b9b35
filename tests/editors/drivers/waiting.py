import os
import time

# Seconds: enough for a first start on a busy machine.
PATIENCE = int(os.environ.get("WALKLENS_PATIENCE", 60))


def until(look, accept=bool):
    """Looks until what it sees is accepted, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not accept(seen := look()):
        assert time.monotonic() < deadline, f"gave up waiting; last saw:\n{seen}"
        time.sleep(0.05)
    return seen


def until_equal(look, expected):
    until(look, lambda seen: seen == expected)


def until_holds(look, *parts):
    return until(look, lambda seen: all(part in seen for part in parts))
