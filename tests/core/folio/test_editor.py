"""What every page gets from its declaration, and what holds for the flat pages on any text."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.corpus import REPOSITORY
from support.fixture import Fixture
from walklens_core.analysis import analyse
from walklens_core.claims import read_page
from walklens_core.language.answers import RefusedError, Show
from walklens_core.text.edits import apply_edits
from walklens_core.text.source import Source
from walklens_core.text.spans import Position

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
SCRAPS = ["", "\n", " ", "=", '"', "\\", "\r", "[", "]", ",", "(", "0", "1", "😀", "`", "\t", "."]


@st.composite
def versions(draw):
    """A page, then what a few edits make of it."""
    texts = [draw(st.sampled_from(PAGES))]
    for _ in range(draw(st.integers(1, 4))):
        text = texts[-1]
        if draw(st.booleans()):
            start = draw(st.integers(0, len(text)))
            rest = text[start + draw(st.sampled_from([0, 1, 7, 60])) :]
            texts.append(text[:start] + draw(st.sampled_from(SCRAPS)) + rest)
        else:
            lines = text.split("\n")
            at, moved = (
                draw(st.integers(0, len(lines))),
                draw(st.lists(st.sampled_from(lines), max_size=2)),
            )
            lines[at : at + draw(st.integers(0, 2))] = moved
            texts.append("\n".join(lines))
    return texts


def assert_inside(source, span):
    assert 0 <= span.line <= span.end_line < len(source.lines)
    assert 0 <= span.start <= len(source.lines[span.line])
    assert span[:2] <= span[2:] and span.end <= len(source.lines[span.end_line])


def assert_outline(source, symbols, outer=None):
    for symbol in symbols:
        assert symbol.name.strip()
        assert_inside(source, symbol.span)
        for inner, around in ((symbol.selection, symbol.span), (symbol.span, outer or symbol.span)):
            assert around[:2] <= inner[:2] and inner[2:] <= around[2:]
        assert_outline(source, symbol.children, symbol.span)


def ask_everything(text, positions):
    fixture = Fixture(text, "folio", exact=True)
    fixture.write("A.vue", "<template>é</template>")
    source, editor, lines = fixture.source, fixture.editor, fixture.all_lines
    assert "internal-error" not in fixture.rules()
    for finding in fixture.findings():
        assert_inside(source, finding.span)
        for fix in editor.fixes(finding):
            assert apply_edits(source, fix.edits) != text
    tokens = list(editor.tokens(lines))
    assert all((a[0], a[2]) <= b[:2] for a, b in pairwise(tokens))
    assert all(0 <= start < end <= len(source.lines[line]) for line, start, end, _ in tokens)
    assert_outline(source, editor.symbols())
    assert all(0 <= fold.first < fold.last < len(lines) for fold in editor.folds())
    assert all(hint.at.line in lines for hint in editor.hints(lines))
    assert all(editor.view(name) for name in editor.view_names())
    for lens in editor.lenses(lines):
        assert_inside(source, lens.span)
        assert (
            editor.view(lens.action.view)
            if isinstance(lens.action, Show)
            else lens.action.locations
        )
    for at in positions(source):
        spans = [item.span for item in editor.completions(at)]
        spans += [hover.span] if (hover := editor.hover(at)) else []
        assert all(span.touches(at) for span in spans)
        places = [*editor.definitions(at), *editor.references(at)]
        for span in spans + [place.span for place in places if place.path == source.path]:
            assert_inside(source, span)
    with suppress(RefusedError):
        printed = Fixture(editor.formatted(), "folio", exact=True)
        assert printed.editor.formatted() == printed.source.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.split("\n")[0])
def test_every_prefix_is_answered(page):
    for end in range(len(page) + 1):
        ask_everything(page[:end], lambda source: [source.end])


@given(versions())
def test_any_edited_page_is_answered_anywhere(texts):
    def everywhere(source):
        for line, text in enumerate(source.lines):
            yield from (Position(line, column) for column in range(len(text), -1, -4))

    ask_everything(texts[-1], everywhere)


@given(versions())
def test_incremental_equals_fresh(texts):
    project, previous = Fixture("", "folio").project, None
    for text in texts:
        source = Source.of(text)
        previous, fresh = analyse(source, read_page, previous), analyse(source, read_page)
        lines = range(len(source.lines))
        assert previous.findings == fresh.findings
        assert list(previous.editor(project).lenses(lines)) == list(
            fresh.editor(project).lenses(lines)
        )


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
