"""Runs the benchmarks and prints Markdown tables. Linux on x86-64, as the peers are."""

import argparse
import compileall
import gc
import random
import tempfile
from pathlib import Path

from benchmarks import goals, sweep
from benchmarks.components import component_save
from benchmarks.projects import PROJECT_GOALS
from benchmarks.workspace import workspace_scan
from support.corpus import REPOSITORY

GOALS = (*goals.GOALS, *PROJECT_GOALS, workspace_scan, component_save)


def print_table(rows):
    for n, row in enumerate(rows):
        print("| " + " | ".join(row) + " |", flush=True)
        if n == 0:
            print("|" + "---|" * len(row))
    print()


def goal_rows(chosen, folder, seeded):
    yield ["Work", "walklens", "Against", "Ratio", "Goal"]
    for goal in chosen:
        for row in goal(folder / goal.__name__, seeded):
            ratio = row.ours / row.theirs
            met = f"{row.goal:g}×" + ("" if ratio <= row.goal else ", **missed**")
            ours, theirs = (f"{each:,.{2 if each < 10 else 0}f} {row.unit}" for each in row[1:4:2])
            yield [
                row.work,
                ours,
                f"{row.against}, {theirs}",
                f"{ratio:.3g}×",
                met if row.goal else "–",
            ]


def main():
    parts = {each.__name__: each for each in (*GOALS, sweep.growth, sweep.requests)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(parts)}")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    chosen = [parts[name] for name in arguments.parts or parts]
    for package in "core", "server":  # An installed walklens has its bytecode.
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    gc.disable()  # As timeit does: our collecting after a large reply is not the server's time.
    seeded = random.Random(arguments.seed)
    print(f"Seed {arguments.seed}.\n")
    with tempfile.TemporaryDirectory(prefix="walklens-bench-") as name:
        folder = Path(name).resolve()
        if with_goals := [each for each in chosen if each in GOALS]:
            print_table(goal_rows(with_goals, folder, seeded))
        for table in chosen:
            if table not in GOALS:
                print_table(table(folder / table.__name__, seeded))


main()
