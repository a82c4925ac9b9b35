import json
import random
import re

import pytest

from support.fixture import Fixture, path_of, whole_outline
from support.mock_vize import RECORDED, SOURCE
from walklens_core.analysis import analyse
from walklens_core.claims import reader_for_buffer
from walklens_core.text.source import Source

FEED = json.loads((RECORDED / "Kinds.json").read_bytes())
PARSE, FACTS = "out/000-l1.parse.dump", "out/008-l2.facts.dump"


class Workspace(Fixture):
    """A component and a dump of it that git ignores, with one file open in an editor."""

    def __init__(self):
        super().__init__("--- .gitignore\nout\n")
        self.write("Kinds.vue", SOURCE)
        self.dump("out", FEED)
        self.open("Kinds.vue")

    def dump(self, folder, feed):
        for number, page in enumerate(feed["pages"]):
            self.write(f"{folder}/{number:03}-{page['level']}.{page['step']}.dump", page["text"])
        self.write(f"{folder}/product-stage-feed.json", json.dumps(feed))

    def open(self, name, text=None):
        self.path = path_of(name)
        source = Source.of(self.files.contents[self.path] if text is None else text, self.path)
        reader = reader_for_buffer(self.path, "", self.project.is_file)
        self.project.buffers[self.path] = analyse(source, reader)
        return self

    def at(self, word):
        text = self.source.text
        self.cursor = Source.of(text[: text.index(word) + 1]).end
        return self

    def hinted(self):
        """The text before each hint, with its label."""
        hints = self.editor.hints(self.all_lines)
        return {self.source.lines[at.line][: at.column].split()[-1]: text for at, text, _ in hints}

    def lens(self):
        (lens,) = self.editor.lenses(self.all_lines)
        return lens

    def is_silent(self):
        editor, lines = self.editor, self.all_lines
        answers = [*editor.lenses(lines), *editor.hints(lines), *self.findings()]
        return not answers and self.at("<img").hover() is None


@pytest.fixture
def workspace():
    return Workspace()


@pytest.mark.parametrize("name", ["Kinds.vue", PARSE])
@pytest.mark.parametrize(
    ("word", "first_line", "more"),
    [
        ("<header", '`<header>` is **not hoisted**: `:title="TITLE"` is not a const', "not-static"),
        (
            ":title",
            '`:title="TITLE"` is not a constant. It keeps `<img>`',
            "Op 5, `ui.bind`. Its element is rated `not-static`",
        ),
        (":alt", "This binding is constant", "Op 6, `ui.bind`"),
        ("<footer", "`<footer>` is **static**: it may be hoisted", "`fully-static`"),
        ("{{ second", "`{{ second }}` is an interpolation", "not enough to free `<p>`"),
        (
            "<ul",
            "`<ul>` is **not hoisted**: it holds a `v-for`",
            "the whole element cannot be hoisted (`static-subtree of <ul>` is missed)",
        ),
        ("v-for", "What it renders may change, which keeps `<ul>`", "cyclomatic +1"),
        ("<Foo", "The props of `<Foo>` are **not hoisted**", '`v-slot`: `groups "x"`'),
        ("<i ", '`<i>` is **not hoisted**: `ref="r"`', '- `v-html="h"` sets the HTML'),
        ("v-model", '`v-model="q"` binds a value both ways', "`ui.model`"),
    ],
)
def test_a_hover_leads_with_why(workspace, name, word, first_line, more):
    hover = workspace.open(name).at(word).hover()
    assert hover.startswith(first_line) and more in hover


@pytest.mark.parametrize("word", ["const", "static<", "</header", 'src="a'])
def test_the_rest_is_left_to_vues_own_server(workspace, word):
    assert workspace.at(word).hover() is None


def test_references_are_the_ops_lines_in_each_page(workspace):
    found = {}
    for path, span in workspace.at("<img").editor.references(workspace.cursor):
        line = workspace.project.source(path).lines[span.line]
        found.setdefault(path.split(".")[-2], []).append(line.strip())
    assert found.pop("facts") == ["NodeId(4): StaticAnalysis {"]
    assert all(" node=4 " in line for line in found.pop("provenance"))
    assert len(found) == 5 and all(line.startswith("ui.element img") for (line,) in found.values())


def test_each_culprit_has_a_hint(workspace):
    hinted = workspace.hinted()
    assert hinted[':title="TITLE"'] == "not a constant, blocks 4"
    assert len(list(workspace.editor.hints(workspace.all_lines))) == 16


def test_the_lens_sums_up_the_run_and_opens_the_timeline(workspace):
    lens = workspace.lens()
    assert workspace.source.text_at(lens.span) == "<template"
    assert lens.title.startswith("dom: accepted · 3 walks (") and lens.title.endswith("16 culprits")
    assert lens.title in workspace.at("<template>").hover()
    rows = {row.label: row for row in workspace.editor.view(lens.action.view).rows}
    assert rows["l2.lower"].target.path == path_of("out/001-l2.lower.dump")
    assert rows["hoist-static"].target.path == path_of("out/007-l2.provenance.dump")
    assert workspace.editor.view(rows["16 culprits"].target.name).rows[0].label == "Kinds.vue:7:30"


def test_the_timeline_has_the_options_on_short_lines_and_what_hoisting_rated(workspace):
    chart = workspace.at("<template").editor.view("timeline")
    options = [text for label, text in chart.facts if label in ("options", "")]
    assert options[0].startswith("prefix-identifiers, hoist-static")
    assert "mode=module" in " ".join(options) and "inline" not in " ".join(options)
    assert max(map(len, options)) <= 64
    note = next(row.note for row in chart.rows if row.label == "hoist-static")
    assert re.fullmatch(r"rated \d+ elements: \d+ not static.* fully static.*", note)


def test_the_lens_says_why_the_older_compiler_took_over(workspace):
    outcome = {"kind": "legacy", "reason": "ControlFlow"}
    workspace.dump("out", FEED | {"target": "vapor", "outcome": outcome, "pages": []})
    assert workspace.lens().title == "vapor: the older compiler took over (ControlFlow)"


def test_answers_move_with_unchanged_text_and_the_rest_waits(workspace):
    before = workspace.hinted()
    edited = SOURCE.replace(':title="TITLE"', 'title="é"').replace("<article", "<hr>\n\n<article")
    workspace.open("Kinds.vue", "\n" + edited.replace("<input", "<input\n     "))
    del before[':title="TITLE"']
    assert workspace.hinted() == before and workspace.lens().title.endswith("edited since")
    assert workspace.at("title=").hover() is workspace.at("<hr").hover() is None
    assert workspace.at("v-model").hover().startswith('`v-model="q"`')
    assert "TITLE" not in workspace.at("<header").hover()
    assert workspace.editor.view("culprits").rows[0].label.startswith("000-l1.parse.dump:4:")


def test_after_any_edits_a_hint_stands_behind_a_culprits_text(workspace):
    rng, texts = random.Random(3), {text[-3:] for text in workspace.hinted()}
    for _ in range(60):
        text = SOURCE
        for _ in range(rng.randrange(1, 5)):
            at = rng.randrange(len(text))
            added = rng.choice(["", "\n", "é", "\r\n", "<b>", "😀 "])
            text = text[:at] + added + text[at + rng.randrange(30) :]
        workspace.open("Kinds.vue", text)
        for at, _, _ in workspace.editor.hints(workspace.all_lines):
            assert workspace.source.lines[at.line][: at.column].endswith(tuple(texts))
            workspace.editor.hover(at._replace(column=at.column - 1))


def test_with_no_run_of_the_file_there_is_nothing(workspace):
    assert workspace.open("other/Kinds.vue", SOURCE).is_silent()
    assert workspace.open("Other.vue", SOURCE + "<<<<<<< a\n=======\n>>>>>>> b\n").is_silent()
    workspace.write("out/product-stage-feed.json", None)
    assert workspace.open("Kinds.vue").is_silent()


def test_a_dump_of_the_present_text_wins_over_an_older_one(workspace):
    assert workspace.lens()
    older = json.loads(json.dumps(FEED).replace("static</b>", "stable</b>"))
    workspace.dump("a", older)
    workspace.dump("z", older)
    assert "edited" not in workspace.lens().title


def test_pug_has_the_lens_and_no_places(workspace):
    workspace.dump("out", FEED | {"source": FEED["source"] | {"authored_syntax": "pug"}})
    assert workspace.lens().title.endswith("16 culprits") and not workspace.hinted()
    assert workspace.editor.view("culprits").rows[0].label == "000-l1.parse.dump:4:30"


def test_facts_have_folds_and_an_outline(workspace):
    editor, lines = workspace.open(FACTS).editor, workspace.source.lines
    for first, last, _ in editor.folds():
        assert lines[first][-1] + lines[last].strip()[0] in ("{}", "[]", "()")
    tables = {each.name: each for each in whole_outline(editor.symbols())}
    first = tables["static_facts"].children[0]
    assert (first.name, first.detail) == ("%0", "NotStatic")
    assert tables["complexity"].children[-1].detail == "For" and not workspace.findings()


@pytest.mark.parametrize(
    ("word", "name", "text"),
    [("NodeId(4)", "out/001-l2.lower.dump", "ui.element"), ("start: ", "Kinds.vue", "#x")],
)
def test_facts_lead_to_ops_and_to_the_source(workspace, word, name, text):
    ((path, span),) = workspace.open(FACTS).at(word).editor.definitions(workspace.cursor)
    assert (path, workspace.project.source(path).text_at(span)) == (path_of(name), text)
    assert "`ui.element img`" in workspace.hover() or "`Kinds.vue` line 11" in workspace.hover()


def test_damaged_facts_break_nothing(workspace):
    rng, lines = random.Random(5), workspace.files.contents[path_of(FACTS)].split("\n")
    for _ in range(30):
        kept = [line[rng.choice([0] * 9 + [5]) :] for line in lines if rng.random() < 0.9]
        editor = workspace.open(FACTS, "\n".join(kept)).editor
        assert all(first < last < len(kept) for first, last, _ in editor.folds())
        assert all(each.name for each in whole_outline(editor.symbols()))
        editor.hover(workspace.at("start").cursor)
