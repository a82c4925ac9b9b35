"""What every page gets from its declaration, and what holds for the flat pages on any text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.corpus import REPOSITORY
from support.exercise import Exercise
from support.fixture import Fixture
from support.mutations import mutate

REMARK = 's2.hoist-static missed static-props @3:9 tag="é\\n" n=-1 blocker="child"'
BUDGET = "[budget-observer]\nwalks=2\npasses=3\nanalyses=0\npipelines=1\nfailures=0\n\n"
PAGES = [
    (REPOSITORY / "examples/dump/002-l2.plan.dump").read_text(),
    (REPOSITORY / "examples/Card.repro.folio").read_text()[:260],
    BUDGET,
    f"[remarks]\n\n[remarks.entries]\n{REMARK}\ns3.p applied n @0:0 ok=true\n\n",
    '[remarks-corpus]\n\n[remarks-corpus.files]\n"A.vue"\n\n'
    f'[remarks-corpus.entries]\n"A.vue" {REMARK}\n\n[remarks-corpus.explained]\n'
    '"A.vue" s2.hoist-static missed static-props @3:9 reason="x"\n\n',
]
BY_HEADER = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.split("\n")[0])


@BY_HEADER
def test_every_prefix_is_answered(page):
    for end in range(len(page) + 1):
        exercise = Exercise("page.folio", page[:end])
        exercise.at(exercise.source.end)
        exercise.whole_file()


@BY_HEADER
@given(random=st.randoms(use_true_random=True))
def test_edits_are_answered_and_incremental_equals_fresh(page, random):
    text, previous = page, Exercise("page.folio", page).analysis
    for _ in range(3):
        text = mutate(text, random)
        exercise = Exercise("page.folio", text)
        exercise.everything(random)
        previous = exercise.equals_incremental(previous)


def offered(text):
    fixture = Fixture(text, "folio")
    return [item.text for item in fixture.editor.completions(fixture.cursor)]


def test_completion_offers_what_the_page_lacks():
    assert offered("[fusion-plan-dump]\nstage=s2\n$0") == ["walks=", "[fusion-plan-dump.passes]"]
    assert offered("[fusion-plan-dump]\nsta$0=s2\nwalks=0") == ["stage"]
    assert offered("[repro]\n[repro.config]\n[re$0]") == ["[repro.artifact]"]
    assert offered("[remarks]\n[remarks.entries]\ns2.p $0") == ["applied", "missed", "analysis"]


def test_tokens_and_folds_follow_the_declaration():
    fixture = Fixture(PAGES[3], "folio")
    kinds = [kind for *_, kind in fixture.editor.tokens(range(4, 5))]
    assert kinds == ["type", "function", "enumMember", "variable", "number", "property", "keyword"]
    assert list(fixture.editor.folds()) == [(2, 4, False)]


def test_a_page_with_no_picture_shows_its_facts():
    editor = Fixture(BUDGET, "folio").editor
    assert editor.view(editor.view_names()[0]).facts[:2] == (("walks", "2"), ("passes", "3"))
