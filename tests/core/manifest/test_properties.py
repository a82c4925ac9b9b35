"""Any text, any edit: nothing crashes, and reuse changes nothing."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from support.corpus import REPOSITORY
from support.fixture import Fixture
from walklens_core.analysis import analyse
from walklens_core.claims import read_manifest
from walklens_core.language.answers import RefusedError
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.rules.cases import HEAD, INBOX
from walklens_core.text.edits import apply_edits
from walklens_core.text.source import Source
from walklens_core.text.spans import Position

SAMPLES = [path.read_text() for path in sorted((REPOSITORY / "examples").rglob("program.toml"))]
SCRAPS = [
    *"\"'[]{},:=#\\ \t\r\n0x9-_*é🚀\ufeff\u2028",
    *(f"\n{key} = " for key in KEYS),
    *("..", "u", " << 4", "*0", "//", "/*", "uint8_t", "\nthreads = 9", '\nplace = "split"\n'),
    *("true", '""', '"""', '"0:4"', '["host:a"]', "1.5", "\n# walklens: ignore[a, b]\n", ""),
]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS))


def edited(text, edit):
    share, length, scrap = edit
    start = int(share * len(text))
    return text[:start] + scrap + text[start + length :]


def in_catalog(text):
    fixture = Fixture(f'--- smoother/program.toml\nname = "smoother"\nabi = 6\n{INBOX}')
    fixture.path = fixture.path.replace("smoother", "sensor")
    fixture.files.contents[fixture.path] = text
    fixture.files.contents[fixture.path.replace("program.toml", "sexc.json")] = "{}"
    return fixture


def ask_everything(fixture, positions):
    editor, lines = fixture.editor, fixture.source.lines

    def inside(span):
        assert (0, -1) <= span[:2] <= span[2:]
        assert span.start <= len(lines[span.line])
        assert span.end <= len(lines[span.end_line])

    for finding in fixture.findings():
        assert finding.rule.id != "internal-error", finding.message
        assert finding.message.isprintable()
        inside(finding.span)
        for fix in editor.fixes(finding):
            for edit in fix.edits:
                inside(edit.span)
            assert apply_edits(fixture.source, fix.edits) != fixture.source.text
    for each in *editor.lenses(fixture.all_lines), *editor.symbols(), *editor.links():
        inside(each.span)
    edges = [
        edge for n, *ends, _ in editor.tokens(fixture.all_lines) for edge in ((n, e) for e in ends)
    ]
    assert edges == sorted(edges)
    assert all(at.column <= len(lines[at.line]) for at, *_ in editor.hints(fixture.all_lines))
    assert all(fold.first < fold.last < len(lines) for fold in editor.folds())
    for name in "view-map", "catalog":
        editor.view(name)
    with suppress(RefusedError):
        tidy = in_catalog(editor.formatted()).editor
        assert (tidy.summary(), tidy.formatted()) == (editor.summary(), editor.formatted())
    for at in positions:
        if hover := editor.hover(at):
            inside(hover.span)
        for completion in editor.completions(at):
            inside(completion.span)
            assert completion.span.touches(at)
        editor.definitions(at)
        assert bool(list(editor.references(at))) <= bool(editor.renamable(at))
        with suppress(RefusedError):
            editor.rename(at, "other")


@given(st.sampled_from(SAMPLES), st.lists(EDITS, min_size=1, max_size=8))
def test_an_analysis_that_reuses_the_last_equals_a_fresh_one(text, edits):
    def outcome(analysis):
        manifest = analysis.manifest
        return analysis.findings, manifest.values, manifest.regions, analysis.suppressions()

    previous = analyse(Source.of(text), read_manifest)
    for edit in edits:
        text = edited(text, edit)
        before, old = outcome(previous), previous
        previous = analyse(Source.of(text), read_manifest, previous)
        assert outcome(previous) == outcome(analyse(Source.of(text), read_manifest))
        assert outcome(old) == before


@settings(max_examples=60)
@given(st.sampled_from(SAMPLES), st.lists(EDITS, min_size=1, max_size=4))
def test_every_answer_copes_with_mutations(text, edits):
    for edit in edits:
        text = edited(text, edit)
    fixture = in_catalog(text)
    lines = fixture.source.lines
    line = min(text.count("\n", 0, int(edits[-1][0] * len(text))), len(lines) - 1)
    ask_everything(fixture, [Position(line, column) for column in range(len(lines[line]) + 1)])


def test_every_answer_copes_with_each_prefix_of_a_file():
    for sample in SAMPLES[1:3]:
        for length in range(sample.index("\n"), len(sample)):
            fixture = in_catalog(sample[:length])
            ask_everything(fixture, [fixture.source.end])


def test_a_line_of_many_overlapping_regions_is_quick_to_refuse():
    regions = ", ".join(['"0:4"'] * 8000)
    lines = f'policy = "continuous"\nplace = "pin"\nview_bytes = 4\nplace_state = [{regions}]\n'
    assert set(Fixture(HEAD + lines).rules()) == {"place-key-missing", "place-overlap"}
