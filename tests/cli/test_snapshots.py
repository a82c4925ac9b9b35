"""insta snapshots are checked, and no command writes to one."""

import os

import pytest

from support.product import PLAN, rules_found, walklens, write

# Both `fmt` and `check --fix` would change this page in a file of its own.
SNAPSHOT = "---\nsource: tests/plan.rs\n---\n" + PLAN.replace("walks=", "walks=01").rstrip() + "\n"
FILES = {"a.snap": SNAPSHOT, "a.snap.new": SNAPSHOT, "other.snap": "---\nsource: x\n---\n[1]\n"}


def test_a_search_checks_the_snapshots_that_hold_pages(tmp_path):
    write(tmp_path, FILES)
    assert rules_found(tmp_path) == [("a.snap", "walks-count"), ("a.snap.new", "walks-count")]


@pytest.mark.parametrize(("command", "status"), [(["fmt"], 0), (["check", "--fix"], 1)])
def test_no_route_writes_a_snapshot(tmp_path, command, status):
    write(tmp_path, FILES)
    routes = [[], list(FILES)]
    if os.name == "posix":
        (tmp_path / "link.folio").symlink_to("a.snap")
        routes.append(["link.folio"])
    for paths in routes:
        assert walklens(tmp_path, *command, *paths).returncode == status
        assert {name: (tmp_path / name).read_text() for name in FILES} == FILES
    piped = walklens(tmp_path, *command, "--stdin-filename", "a.snap", stdin=SNAPSHOT.encode())
    assert piped.stdout == SNAPSHOT
