"""Random edits: incremental equals fresh, every answer is in range, and rewriting settles."""

import os
import random
import re

import pytest

from support.exercise import Exercise
from support.stage_samples import GRAPH, SAMPLES
from walklens_core.analysis import analyse
from walklens_core.claims import read_if_page
from walklens_core.text.source import Source

ROUNDS = int(os.environ.get("WALKLENS_ROUNDS", "12"))
BITS = [*' "\\@:=,()[]<>+-07\t\r\né', "  ", "null", "\n\n", "4294967296", " missing"]


def edited(text, original, chance):
    lines = text.split("\n")
    at = chance.randrange(1, len(lines) + 1)
    line = "".join(lines[at : at + 1])
    column = chance.randint(0, len(line))
    lines[at : at + 1] = chance.choice(
        [
            [],
            [line, line],
            [line, chance.choice(original.split("\n"))],
            [line[:column]],
            [line[:column] + line[column + 1 :]],
            [line[:column] + chance.choice(BITS) + line[column:]],
            ["  " + line],
            [line[2:]],
            original.split("\n")[at : at + 1],
        ]
    )
    return "\n".join(lines)


def relinked(text, chance):
    """Another id, link or phase, or the records in another order."""
    lines = text.split("\n")
    at = chance.choice([n for n, line in enumerate(lines) if " " in line])
    if chance.random() < 0.1:
        return re.sub("phase=.*", chance.choice(["phase=built", "phase=scheduled"]), text)
    if chance.random() < 0.2 and " " in "".join(lines[at + 1 : at + 2]):
        lines[at : at + 2] = lines[at + 1], lines[at]
    elif numbers := list(re.finditer(r"(?<==)(\d+|-|x)", lines[at])):
        start, end = chance.choice(numbers).span()
        lines[at] = lines[at][:start] + chance.choice("0011223349-x") + lines[at][end:]
    return "\n".join(lines)


@pytest.mark.parametrize("name", SAMPLES)
def test_any_run_of_edits(name):
    chance, original = random.Random(name), SAMPLES[name]
    previous = Exercise("page.folio", original).analysis
    for _ in range(ROUNDS):
        text = original
        for _ in range(3):
            text = edited(text, original, chance)
            exercise = Exercise("page.folio", text)
            previous = exercise.equals_incremental(previous)
            for section in previous.scan.layout.sections:
                fresh = exercise.analysis.scan.entries(section)
                assert list(previous.scan.entries(section)) == list(fresh)
            assert previous.scan.blocks == exercise.analysis.scan.blocks
            exercise.everything(chance)


@pytest.mark.parametrize("name", SAMPLES)
def test_prefixes(name):
    chance, text = random.Random(name), SAMPLES[name]
    for _ in range(ROUNDS):
        exercise = Exercise("page.folio", text[: chance.randrange(len(text))])
        exercise.at(exercise.source.end)
        exercise.everything(chance)


def test_the_graph_verifier_finds_after_an_edit_what_it_finds_afresh():
    chance, previous, fired = random.Random(0), None, set()
    for _ in range(ROUNDS * 12):
        text = GRAPH
        for _ in range(10):
            is_relink = " " in text and chance.random() < 0.85
            text = relinked(text, chance) if is_relink else edited(text, GRAPH, chance)
            source = Source.of(text + "\n")
            previous = analyse(source, read_if_page, previous)
            assert previous.findings == analyse(source, read_if_page).findings, text
            fired |= {finding.rule.id for finding in previous.findings}
    assert "internal-error" not in fired
    assert {"duplicate-id", "region-nesting", "effect-scope", "edge-backwards"} <= fired
