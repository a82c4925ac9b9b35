import json
from itertools import islice, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from support.fixture import Fixture
from walklens_core.analysis import analyse
from walklens_core.claims import read_if_page
from walklens_core.kernel.replay.axes import AXIS_TYPES
from walklens_core.kernel.replay.opts import OPERATIONS, SPLITS, Int, Opt, Swap, TensorCore
from walklens_core.kernel.replay.targets import TARGETS
from walklens_core.kernel.rules import HALF, MATMUL, page
from walklens_core.kernel.syntax.display import read_display
from walklens_core.kernel.syntax.paste.finder import find_pastes
from walklens_core.kernel.syntax.paste.spellings import Schedule
from walklens_core.text.edits import Edit, apply_edits
from walklens_core.text.source import Source
from walklens_core.text.spans import Position

numbers = st.integers(0, 2**64 - 1)
tensor_cores = st.tuples(st.integers(-(2**31), 2**31), numbers, numbers).map(
    lambda n: TensorCore(*n)
)
arguments = numbers.map(Int) | numbers.map(Swap) | tensor_cores
any_opts = st.builds(Opt, st.sampled_from(list(OPERATIONS)), st.none() | numbers, arguments)
small_opts = st.one_of(
    st.builds(
        Opt, st.sampled_from([*SPLITS, "PADTO"]), st.integers(0, 2), st.integers(0, 17).map(Int)
    ),
    st.builds(Opt, st.just("SWAP"), st.integers(0, 2), st.integers(0, 2).map(Swap)),
    st.tuples(st.integers(-1, 3), st.integers(0, 2), st.integers(1, 2)).map(
        lambda numbers: Opt("TC", None, TensorCore(*numbers))
    ),
    st.just(Opt("NOLOCALS", None, Int(0))),
)


@st.composite
def declarations(draw):
    extras = ["dtype=float32", "dtype_in=float16", "cores=8", "reduce=add", "pad_safe=true"]
    extras += [draw(st.sampled_from(["scheduler=morok", "scheduler=svod", "scheduler=tinygrad"]))]
    head = [f"target={draw(st.sampled_from(list(TARGETS)))}"]
    head += [extra for extra in extras if draw(st.integers(0, 3))]
    size = st.sampled_from([64, 48, 17, 256, 6, 1, "?"])
    axes = [f"global size={draw(size)} role={role}" for role in draw(st.sampled_from(["mn", ""]))]
    types = draw(st.lists(st.sampled_from(["global", "loop", *AXIS_TYPES]), max_size=2))
    axes += [f"{name} size={draw(size)}" for name in [*types, "reduce"]]
    return {"head": " ".join(head), "axes": axes}


BUSY = page(
    "TC(tc_sel=-1, opt=2, use=1)",
    " SWAP(0, swap=1)",
    "UPCAST(0, 3)",
    'KernelInfo { name: "r\\u{1b}[0m", applied_opts: [',
    Opt("SWAP", 0, Swap(1)).debug() + "], dont_use_locals: false }",
    "opts=(Opt(op=OptOps.LOCAL, axis=0, arg=0),)",
    f"[{Opt('UPCAST', 0, Int(2)).json()}]",
    head="name=r_1 " + HALF,
    axes=MATMUL,
)
scraps = st.sampled_from([*"\n\r \t()[]{},=:\"'\\-09?é\x1b\x1c", "", "\n\n", "Opt(", "role=m"])


@st.composite
def mutated(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(scraps) + text[start + draw(st.sampled_from([0, 1, 3, 30])) :]
    return text


pages = st.builds(
    lambda opts, declared: page(*map(str, opts), **declared),
    st.lists(small_opts, max_size=4),
    declarations(),
)
rough_pages = (st.just(BUSY) | pages).flatmap(mutated)


def kernel(text):
    return Fixture(text, "kernel", exact=True)


def pasted(text):
    [paste] = find_pastes(text.split("\n"))
    return paste.schedule


@given(
    st.lists(any_opts, max_size=4).map(tuple),
    st.text(st.characters(max_codepoint=0xD7FF)),
    st.booleans(),
)
def test_morok_spellings_round_trip(opts, name, flag):
    assert tuple(read_display(str(opt)).opt for opt in opts) == opts
    for spell in (str, Opt.debug, Opt.json):
        assert pasted(f"[{', '.join(map(spell, opts))}]").opts == opts
    listed = ", ".join(opt.debug() for opt in opts)
    fields = f"name: {json.dumps(name)}, applied_opts: [{listed}], dont_use_locals: {flag}"
    assert pasted(f"KernelInfo {{ {fields} }}") == Schedule(opts, False, name or None, flag)


@given(st.lists(small_opts, max_size=4).map(tuple))
def test_tinygrad_spellings_round_trip(opts):
    assert pasted(f"({''.join(opt.tinygrad() + ',' for opt in opts)})").opts == opts


@settings(max_examples=30)
@given(declarations(), st.data())
def test_every_completion_replays(declared, data):
    opts = []
    for _ in range(3):
        typed = data.draw(st.sampled_from(["", "", "UP", "LOCAL(", "UNROLL(0,", "TC(", "SWAP(1, "]))
        fixture = Fixture(page(*opts, typed + "$0", **declared), "kernel")
        lines = []
        for item in fixture.editor.completions(fixture.cursor):
            after = kernel(apply_edits(fixture.source, [Edit(item.span, item.text)]))
            assert after.editor.summary()["ok"] is True, item
            lines.append(after.source.lines[fixture.cursor.line])
        if lines:
            opts.append(data.draw(st.sampled_from(lines)))


@given(pages)
def test_a_fix_makes_the_illegal_opt_legal(text):
    fixture = kernel(text)
    failing = fixture.editor.summary()["failing_opt"]
    for finding in fixture.findings():
        for fix in fixture.editor.fixes(finding) if finding.severity == "error" else ():
            after = kernel(apply_edits(fixture.source, fix.edits)).editor.summary()["failing_opt"]
            assert after is None or after > failing + fix.title.startswith("Insert")


@given(rough_pages)
def test_fixes_settle(text):
    for _ in range(40):
        fixture = kernel(text)
        fixes = (fix for found in fixture.findings() for fix in fixture.editor.fixes(found))
        if (fix := next(fixes, None)) is None:
            return
        text = apply_edits(fixture.source, fix.edits)
    raise AssertionError(text)


@given(pages)
def test_formatting_keeps_the_meaning_and_settles(text):
    before = kernel(text.replace(", ", " ,").replace("\n", " \r\n")).editor
    after = kernel(before.formatted()).editor
    assert (after.summary(), after.formatted()) == (before.summary(), before.formatted())


@given(rough_pages, st.data())
def test_incremental_equals_fresh(text, data):
    previous = analyse(Source.of(text), read_if_page)
    source = Source.of(data.draw(mutated(text)))
    fresh, reused = analyse(source, read_if_page), analyse(source, read_if_page, previous)
    assert (fresh and fresh.findings) == (reused and reused.findings)


def check_answers(text, positions):
    fixture = kernel(text)
    editor, lines, everything = fixture.editor, fixture.source.lines, fixture.all_lines
    assert "internal-error" not in fixture.rules()
    spans = [finding.span for finding in fixture.findings()]
    for finding in fixture.findings():
        assert finding.message.isprintable()
        spans += [edit.span for fix in editor.fixes(finding) for edit in fix.edits]
    spans += [lens.span for lens in editor.lenses(everything)]
    spans += [(*hint.at, *hint.at) for hint in editor.hints(everything)]
    spans += [child.span for symbol in editor.symbols() for child in (symbol, *symbol.children)]
    spans += [row.target.span for name in editor.view_names() for row in editor.view(name).rows]
    tokens = [(line, start, line, end) for line, start, end, _ in editor.tokens(everything)]
    assert all(left[2:] <= right[:2] for left, right in pairwise(tokens))
    for at in positions:
        spans += [hover.span] if (hover := editor.hover(at)) else []
        for item in islice(editor.completions(at), 5):
            assert item.span.touches(at)
            spans.append(item.span)
    editor.summary()
    for line, start, end_line, end in spans + tokens:
        assert (0, 0) <= (line, start) <= (end_line, end)
        assert 0 <= start <= len(lines[line])
        assert end <= len(lines[end_line])


def test_every_prefix_is_answered():
    for length in range(len(BUSY)):
        check_answers(BUSY[:length], [Source.of(BUSY[:length]).end])


@given(rough_pages, st.integers(0, 30))
def test_any_position_in_a_damaged_page_is_answered(text, column):
    lines = Source.of(text).lines
    check_answers(text, [Position(n, min(column, len(line))) for n, line in enumerate(lines)])
