"""Pushing a region past the bytes that are taken."""

import pytest

from walklens_core.manifest.model.derived import first_clear
from walklens_core.manifest.syntax.numbers import Stretch


@pytest.mark.parametrize(
    ("obstacle", "start"),
    [(Stretch(0, 8), 8), (Stretch(0, 9), 12), (Stretch(15, 4), 20), (Stretch(16, 4), 8)],
)
def test_a_region_is_pushed_by_what_it_overlaps_but_not_by_what_it_meets(obstacle, start):
    assert first_clear(Stretch(8, 8), 4, [obstacle]) == start
