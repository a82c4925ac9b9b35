"""C, snapshots, logs and feeds with random slips. `make fuzz` does the same for longer."""

from random import Random

import pytest

from support.exercise import Exercise
from support.mutations import mutate
from support.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_input_is_read_or_refused(name):
    reader, random = READERS[name], Random(name)
    for _ in range(10):
        text = random.choice(reader.seeds)
        for _ in range(4):
            text = mutate(text, random)
            reader.check(text, random)


def test_damage_to_the_c_reaches_the_manifest():
    (code,) = READERS["c"].seeds
    manifest = 'name = "tick"\nabi = 6\nview_bytes = 0x1000\nfields = ["level:f32:0x4"]\n'
    moved = {"tick/src/tick.c": code.replace("0x04u", "0x20u")}
    findings = Exercise("tick/program.toml", manifest, moved).findings
    assert "field-source-mismatch" in [finding.rule.id for finding in findings]
