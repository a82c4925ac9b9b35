from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walklens_core.passes.catalogue import CATALOGUE, described
from walklens_core.passes.description import (
    BINDINGS,
    EVERYTHING,
    NOTHING,
    STRUCTURE,
    Fusability,
    Kind,
    Pass,
    Preserved,
)
from walklens_core.passes.pipeline import Pipeline


def shaped(letters):
    kinds = {"F": Fusability.FUSABLE, "B": Fusability.BARRIER}
    return Pipeline("s2", [Pass(f"p{n}", Kind.OPTIONAL, kinds[c]) for n, c in enumerate(letters)])


@pytest.mark.parametrize(
    ("letters", "lengths"),
    [("", []), ("F", [1]), ("BB", [1, 1]), ("FFBFF", [2, 1, 2]), ("BFFFB", [1, 3, 1])],
)
def test_neighbouring_fusable_passes_share_a_walk(letters, lengths):
    pipeline = shaped(letters)
    assert [walk.length for walk in pipeline.walks] == lengths
    assert pipeline.is_fully_serialized == (len(lengths) == len(letters))


@given(st.text("FB", max_size=12))
def test_walks_tile_the_pipeline_and_cannot_be_fewer(letters):
    pipeline = shaped(letters)
    assert [p for walk in pipeline.walks for p in pipeline.members(walk)] == list(pipeline.passes)
    assert all(a.is_barrier or b.is_barrier for a, b in pairwise(pipeline.walks))
    assert all(walk.length == 1 for walk in pipeline.walks if walk.is_barrier)
    for index in range(len(letters)):
        assert pipeline.walk_of(index).start <= index < pipeline.walk_of(index).end
    assert pipeline.walk_of(len(letters)) is None
    assert pipeline.walk(len(pipeline.walks)) is None


def test_a_walk_preserves_what_all_its_passes_do():
    sets = EVERYTHING, BINDINGS.adding(4), STRUCTURE
    passes = [Pass("p", Kind.OPTIONAL, Fusability.FUSABLE, each) for each in sets]
    assert Pipeline("s2", passes).walks[0].preserved == Preserved.of(4)


def test_preserved_sets():
    assert NOTHING.is_empty and NOTHING.adding(63).keeps(63)
    assert not EVERYTHING.removing(0).keeps(0)
    assert STRUCTURE.mask == 0b110000
    with pytest.raises(ValueError, match="0 to 63"):
        NOTHING.adding(64)


def test_the_laws_of_a_description():
    assert len(list(Pass("", Kind.LOWERING, Fusability.FUSABLE).broken_laws())) == 2
    assert list(Pass("p", Kind.OPTIONAL, Fusability.BARRIER, canonicalises=True).broken_laws())
    assert not any(list(entry.description.broken_laws()) for entry in CATALOGUE.values())


def test_the_known_l2_passes_take_four_walks():
    names = [name for name, entry in CATALOGUE.items() if entry.stage == "s2"]
    assert [walk.length for walk in Pipeline("s2", map(described, names)).walks] == [1, 1, 1, 2]
