import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.fixture import Fixture, whole_outline
from walklens_core.folio.pages.remarks.grammar import BaselineLine, RemarkRow

START = "s2.hoist-static missed static-props @0:9"


def remarks(*lines):
    return Fixture("[remarks]\n\n[remarks.entries]\n" + "\n".join(lines) + "\n\n", "folio")


def baseline(files=('"A.vue"',), entries=(f'"A.vue" {START}',), explained=()):
    sections = {"files": files, "entries": entries, "explained": explained}
    parts = [
        f"[remarks-corpus.{name}]\n" + "\n".join(lines) for name, lines in sections.items() if lines
    ]
    return Fixture("\n\n".join(["[remarks-corpus]", *parts]) + "\n\n", "folio")


@pytest.mark.parametrize(
    ("line", "rule", "text"),
    [
        ("fold missed n @0:1", "invalid-remark-origin", "fold"),
        ("missed n @0:1 a=1", "invalid-remark-origin", "missed"),
        (" s2.p missed n @0:1", "invalid-remark-origin", " "),
        ("S2.p missed n @0:1", "invalid-identifier", "S2"),
        ("s2.p  missed n @0:1", "unknown-remark-kind", " "),
        ("s2.p n @0:1 a=1", "unknown-remark-kind", "n"),
        ("s2.p missed @0:1 a=1", "invalid-identifier", "@0:1"),
        ('s2.p missed n tag="a b"', "invalid-span", 'tag="a'),
        ("s2.p missed n @0: 1", "invalid-span", "@0:"),
        ("s2.p missed n @2:1", "invalid-span", "@2:1"),
        (f"s2.p missed n @0:{'9' * 5000}", "invalid-span", f"@0:{'9' * 5000}"),
        (f"{START} flag", "arg-missing-equals", "flag"),
        (f"{START} flag a=1", "invalid-identifier", "flag"),
        (f"{START} a=1 a=2", "duplicate-arg", "a"),
        (f"{START} a=two words", "invalid-arg-value", "two"),
        (f"{START} a=", "invalid-arg-value", ""),
        (f"{START} a={2**63}", "invalid-arg-value", str(2**63)),
        (f'{START} a="x"y z"', "text-after-string", "y"),
        (f'{START} a="\\udc00"', "invalid-escape", "\\udc00"),
        (f'{START} a="\\q', "invalid-escape", "\\q"),
        (f'{START} a="x\\', "unterminated-string", '"x\\'),
    ],
)
def test_one_slip_gives_one_finding(line, rule, text):
    ((found, marked),) = remarks(line).marked()
    assert found == rule and (marked == text or not text)


def test_independent_slips_on_one_line_are_all_reported():
    assert remarks("s2.p mised n @01:2 a=x b=true").rules() == [
        "unknown-remark-kind",
        "invalid-span",
        "invalid-arg-value",
    ]


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("s2.p missed   n @0:1", "s2.p missed n @0:1"),
        ("s2.p missed n 00:+1", "s2.p missed n @0:1"),
        (f"{START}  a=1", f"{START} a=1"),
        (f"{START} a=-007", f"{START} a=-7"),
        (f"{START} a=p", f'{START} a="p"'),
        (f'{START} a="\x01"', f'{START} a="\\u0001"'),
    ],
)
def test_fixes(bad, good):
    fixture = remarks(bad)
    assert fixture.fixed(fixture.rules()[0]) == remarks(good).source.text


def test_crlf_is_accepted_and_printed_as_lf():
    text = remarks(f'{START} a="\\u0041" ').source.text.replace("\n", "\r\n")
    assert (
        Fixture(text, "folio", exact=True).editor.formatted()
        == remarks(f'{START} a="A"').source.text
    )


VALUES = st.text() | st.booleans() | st.integers(-(2**63), 2**63 - 1)


@given(st.text(), st.dictionaries(st.sampled_from(["a", "b-c", "0"]), VALUES))
def test_any_entry_survives_printing_and_parsing(path, arguments):
    entry = RemarkRow(path, "s2", "p", "missed", "n", (0, 7), tuple(arguments.items()))
    faults, grammar = [], BaselineLine()
    assert repr(grammar.parse(grammar.write(entry), faults)) == repr(entry)
    assert faults == []


def test_a_hover_explains_the_blocker():
    line = f'{START} tag="p" blocker="binding" op="ui.bind" rule="modifier"'
    first = remarks(line.replace("missed", "mis$0sed")).hover().split("\n")[0]
    assert "<p>" in first and "`v-bind`: it has a modifier" in first
    assert remarks(line.replace("ui.b", "ui.$0b")).hover().startswith("`op=ui.bind`: a `v-bind`")
    assert "never change" in remarks(line.replace("hoist", "ho$0ist")).hover()


def test_the_lens_opens_remarks_by_blocker():
    child, ref = f'{START} blocker="child"', f'{START} blocker="ref-attribute"'
    fixture = remarks(child, ref, ref, "s2.p applied n @0:1")
    (lens,) = fixture.editor.lenses(fixture.all_lines)
    assert lens.title == "4 remarks: 1 applied, 3 missed"
    groups = [row for row in fixture.editor.view(lens.action.view).rows if not row.depth]
    assert [(row.label, row.target.span.line) for row in groups] == [
        ("missed: ref-attribute", 4),
        ("missed: child", 3),
        ("applied: n", 6),
    ]


def test_a_baseline_advises_on_files_and_explanations():
    entries = f'"A.vue" {START}', f'"B.vue" {START}', f'"B.vue" {START}'
    explained = f'"B.vue" {START} reason="ok"', f'"C.vue" {START} reason="ok"'
    fixture = baseline(entries=entries, explained=explained)
    assert fixture.marked() == [
        ("unlisted-file", '"B.vue"'),
        ("unmatched-explanation", explained[1]),
    ]
    fixture.write("page.folio", fixture.fixed("unlisted-file"))
    assert fixture.rules() == ["unmatched-explanation"]


def test_a_broken_path_or_entry_silences_the_advice():
    assert baseline(files=["A.vue"]).rules() == ["path-not-quoted"]
    explained = [f'"A.vue" {START} reason="ok"']
    assert baseline(entries=[f'"A.vue" {START}x'], explained=explained).rules() == ["invalid-span"]


def test_a_baseline_shows_the_explanation_and_groups_its_outline_by_file():
    entry = f'"A.vue" {START}'
    fixture = baseline(
        entries=[entry.replace("missed", "$0missed"), entry], explained=[f'{entry} reason="meant"']
    )
    assert "Explained as `meant`" in fixture.hover()
    (file,) = whole_outline(fixture.editor.symbols())[2].children
    assert (file.name, len(file.children)) == ("A.vue", 2)
