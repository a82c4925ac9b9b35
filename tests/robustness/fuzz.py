"""Longer searches for faults than CI has time for. Exits 1 if one is found."""

import argparse
import re
import sys
import traceback
from collections import Counter
from random import Random
from time import process_time

SLOW_SECONDS = 2
# Long runs find regular expressions that blow up, recursion, and `int` on endless digits.
RUNS = [*'90 a[("\\,:=<é#_', "a-", '"a",', " @"]


def mutated(count, random):
    """Chains of random slips, each also analysed incrementally."""
    from support.exercise import Exercise
    from support.mutations import mutate, seeds_by_language

    groups = seeds_by_language()
    # Manifests are a third of the product, so they get more turns than one page does.
    turns = [*groups.values(), *[groups["manifest"]] * 6, *[groups["kernel-folio"]] * 2]
    for _ in range(count // 4):
        group = random.choice(turns)
        (name, text), chain = random.choice(group), [None]

        def check(name, text, chain=chain):
            exercise = Exercise(name, text)
            exercise.everything(random)
            chain.append(exercise.equals_incremental(chain.pop() if chain else None))

        for _ in range(4):
            text = mutate(text, random, group)
            yield name, text, check


def stretched(count, random):
    """Manifests and pages that are much longer in one place."""
    from support.exercise import Exercise
    from support.mutations import mutate, seeds_by_language

    groups = list(seeds_by_language().values())
    for _ in range(count):
        name, text = random.choice(random.choice(groups + groups[:1] * 6))
        text = mutate(text, random) if random.random() < 0.3 else text
        text = stretch(text, random)
        yield name, text, lambda name, text: Exercise(name, text).everything(random)


def stretch(text, random):
    """Add a long run of one character, or repeat one line many times."""
    if random.random() < 0.7:
        at = random.choice([edge.start() for edge in re.finditer(r"\b|$", text)])
        return text[:at] + random.choice(RUNS) * 30_000 + text[at:]
    line = random.choice(text.split("\n")) + "\n"
    return text.replace(line, line * 5_000, 1)


def other_inputs(count, random):
    """C, snapshots, logs and feeds with a few slips each. One in twenty is stretched too."""
    from support.mutations import mutate
    from support.readers import READERS

    for _ in range(count):
        name = random.choice(list(READERS))
        text = random.choice(READERS[name].seeds)
        for _ in range(random.randint(1, 4)):
            text = mutate(text, random)
        if random.random() < 0.05:
            text = stretch(text, random)
        yield name, text, lambda name, text: READERS[name].check(text, random)


def search(cases):
    faults, total = Counter(), 0
    for name, text, check in cases:
        total += 1
        began, fault = process_time(), None
        try:
            check(name, text)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{frame.filename}:{frame.lineno}: {type(error).__name__}"
            detail = "".join(traceback.format_exception(error, limit=-3))[-900:]
        if (spent := process_time() - began) > SLOW_SECONDS and not fault:
            fault, detail = f"slow: {text[:14]!r}", f"{spent:.1f} s"
        if fault:
            faults[fault] += 1
            if faults[fault] <= 2:
                short = re.sub(r"(?s)(.{1,200}?)\1{50,}", r"\1…", text[:40_000])[:1500]
                print(f"{fault}\n{detail}\n{name}: {short!r}\n", flush=True)
    print(f"{total:,} inputs, {faults.total():,} faults", *faults.items(), sep="\n")
    return bool(faults)


def guided(language, seconds):
    """atheris steers by coverage, starting from the seeds of one language or page."""
    import tempfile
    from pathlib import Path

    import atheris

    with atheris.instrument_imports(include=["walklens_core"]):
        from support.exercise import Exercise
        from support.mutations import seeds_by_language

        group = seeds_by_language()[language]
        for seed in group:  # Languages are imported on first use.
            Exercise(*seed).everything(Random(0))

    def check(data):
        Exercise(group[0][0], data.decode(errors="ignore")).everything(Random(data))

    with tempfile.TemporaryDirectory() as folder:
        for n, (_, text) in enumerate(group):
            Path(folder, str(n)).write_bytes(text.encode())
        limits = [f"-max_total_time={seconds}", "-max_len=1500", "-timeout=10"]
        atheris.Setup([sys.argv[0], folder, *limits], check)
        atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutated", type=int, default=100_000, metavar="INPUTS")
    parser.add_argument("--stretched", type=int, default=1_000, metavar="INPUTS")
    purpose = "of C, snapshots, logs and feeds"
    parser.add_argument("--others", type=int, default=10_000, metavar="INPUTS", help=purpose)
    parser.add_argument("--guided", metavar="LANGUAGE", help="manifest, or a page's header")
    parser.add_argument("--seconds", type=int, default=120, help="for --guided")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.guided:
        guided(arguments.guided, arguments.seconds)
    seeded = Random(arguments.seed)
    found = [
        search(mutated(arguments.mutated, seeded)),
        search(stretched(arguments.stretched, seeded)),
        search(other_inputs(arguments.others, seeded)),
    ]
    sys.exit(any(found))
