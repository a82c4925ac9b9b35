"""Finds what the tests miss, by running them against slightly wrong copies of the rules.

Cosmic Ray makes the mutants. Its own runner starts a new Python for each, which costs more than
these tests do, so each is tried in a fork of this process instead.
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import hypothesis.strategies  # noqa: F401 (loaded once here, rather than in each fork)
import pytest

from mutants.changes import BOUND, COMPARISON, mutants_of

REPOSITORY = Path(__file__).parents[2]
PACKAGE = Path("core/walklens_core")
LEAST_SHARE_KILLED = 0.9
SECONDS_UNTIL_HUNG = 120


class Area(NamedTuple):
    """`modules` are patterns within the core. `tests` are run in turn, so the quick ones lead."""

    modules: list[str]
    tests: list[str]


AREAS = {
    "manifest": Area(
        ["manifest/checks/**/*.py", "manifest/model/**/*.py"],
        ["tests/core/manifest/boundaries", "tests/core/manifest"],
    ),
    "kernel": Area(
        ["kernel/replay/**/*.py", "kernel/page.py"],
        ["tests/core/kernel/boundaries", "tests/core/kernel"],
    ),
    "plan": Area(
        ["folio/pages/plan/model.py", "folio/pages/plan/page.py", "passes/pipeline.py"],
        ["tests/core/folio/plan", "tests/core/passes"],
    ),
}


def run_pytest(tests, already_run, is_silent):
    if is_silent:
        sys.dont_write_bytecode = True  # Or a later mutant could be taken for this one.
        sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    options = ["-xqq", "--tb=no", "--disable-plugin-autoload", "--disable-warnings"]
    options += [f"--ignore={folder}" for folder in already_run]
    sys.exit(pytest.main([*options, "-p", "no:cacheprovider", tests]))


def tests_pass(area, *, is_silent=True):
    for index, tests in enumerate(area.tests):
        fork = multiprocessing.get_context("fork").Process(
            target=run_pytest, args=(tests, area.tests[:index], is_silent)
        )
        fork.start()
        fork.join(SECONDS_UNTIL_HUNG)
        if fork.exitcode != 0:
            fork.kill()
            return False
    return True


def survives(mutant, module, area):
    # Moving the module aside keeps its time stamp, and so its cached bytecode.
    original = module.rename(module.with_suffix(".original"))
    module.write_text(mutant.source, encoding="utf-8")
    try:
        return tests_pass(area)
    finally:
        original.replace(module)


def modules_of(area):
    for pattern in area.modules:
        yield from sorted(PACKAGE.glob(pattern)) or sys.exit(f"no module matches {pattern}")


def try_mutants(area, kind, path_part):
    """Prints each survivor, and returns how many were killed and how many were tried."""
    killed = tried = 0
    for module in modules_of(area):
        if path_part not in str(module):
            continue
        for mutant in mutants_of(module.read_text(encoding="utf-8"), kind):
            # One that is not Python would count as killed, with no test to thank.
            compile(mutant.source, module, "exec")
            tried += 1
            if survives(mutant, module, area):
                print(f"{module}:{mutant.line_number}: {mutant.changed_line}", flush=True)
            else:
                killed += 1
    return killed, tried


def main():
    parser = argparse.ArgumentParser(prog="make mutants", description=__doc__)
    parser.add_argument("--area", choices=AREAS, help="only this area")
    parser.add_argument("--module", default="", help="only modules with this in their path")
    parser.add_argument("--kind", choices=(COMPARISON, BOUND), default=COMPARISON)
    arguments = parser.parse_args()

    is_enough = True
    with tempfile.TemporaryDirectory() as scratch:
        for folder in "core", "tests", "examples":
            shutil.copytree(REPOSITORY / folder, Path(scratch, folder))
        shutil.copy(REPOSITORY / "pyproject.toml", scratch)
        os.chdir(scratch)
        sys.path.insert(0, os.path.abspath("core"))
        for name in [arguments.area] if arguments.area else AREAS:
            if not tests_pass(AREAS[name], is_silent=False):
                sys.exit(f"the {name} tests fail with no mutant")
            killed, tried = try_mutants(AREAS[name], arguments.kind, arguments.module)
            print(f"{name}: {killed} of {tried} {arguments.kind} mutants killed", flush=True)
            # A moved bound is often no change, as with 257 for a multiple of 4 up to 256.
            if arguments.kind == COMPARISON and killed < LEAST_SHARE_KILLED * tried:
                is_enough = False
    sys.exit(0 if is_enough else f"fewer than {LEAST_SHARE_KILLED:.0%} were killed")


if __name__ == "__main__":
    main()
