from walklens_core.passes.description import Fusability, Kind, Pass
from walklens_core.passes.pipeline import Pipeline


def test_there_is_a_walk_for_each_number_from_0_to_the_last():
    barriers = [Pass(name, Kind.OPTIONAL, Fusability.BARRIER) for name in "ab"]
    pipeline = Pipeline("s2", barriers)
    assert [pipeline.walk(number).start for number in (0, 1)] == [0, 1]
    assert [pipeline.walk(number) for number in (-1, 2)] == [None, None]
