import pytest

from support.fixture import Fixture


def budget(walks, passes, pipelines=1, failures=0):
    counts = (
        f"walks={walks}\npasses={passes}\nanalyses=0\npipelines={pipelines}\nfailures={failures}"
    )
    return Fixture(f"[budget-observer]\n{counts}\n\n", "folio")


@pytest.mark.parametrize(
    ("counts", "lines"),
    [
        ((2, 3), []),
        ((0, 0, 0), []),
        ((4, 3), [1]),
        ((0, 3), [2]),
        ((1, 1, 0), [1]),
        ((1, 1, 1, 2), [5]),
    ],
)
def test_counts_that_no_run_gives_are_hints(counts, lines):
    found = [(f.rule.id, f.severity, f.span.line) for f in budget(*counts).findings()]
    assert found == [("impossible-budget", "hint", line) for line in lines]


def test_a_broken_count_silences_the_advice():
    assert budget(4, "x").rules() == ["invalid-integer"]


def test_the_fusion_ratio_is_rounded_down():
    fixture = budget("$03", 5)
    (lens,) = fixture.editor.lenses(fixture.all_lines)
    assert lens.title == "5 passes in 3 walks, a fusion ratio of 1.66"
    assert lens.title in fixture.hover()
    assert ("fusion", lens.title) in fixture.editor.view(lens.action.view).facts
    assert "no fusion ratio" in budget("$00", 0).hover()
