import os
import re

import pytest

from support.fixture import Fixture, path_of
from walklens_core.analysis import analyse, open_project
from walklens_core.claims import read_if_page
from walklens_core.language.analysis import Analysis
from walklens_core.text.source import Source
from walklens_server.disk import Disk

TITLE = "<h2>Crème brûlée</h2>"
CARD, PARSE = path_of("Card.vue"), path_of("dump/000-l1.parse.dump")


def on_title(run, name="dump/saved.folio"):
    start = run.read("dump/000-l1.parse.dump").encode().index(b"<h2>")
    return run.on_span(start, start + len(TITLE.encode()), name)


def move_source(run, **members):
    run.feed(source=run.feed()["source"] | members)


def test_a_span_counts_utf8_bytes_from_the_template(run):
    assert on_title(run).jumps() == [(CARD, TITLE)]
    assert run.hover().startswith("`Card.vue` line 3, column 5")
    assert f"```html\n{TITLE}\n```" in run.hover() and "Note" not in run.hover()


def test_an_edit_outside_the_template_is_followed(run):
    run.edit("Card.vue", "<template>", "\ufeff<!-- ü --><template>")
    assert on_title(run).jumps() == [(CARD, TITLE)]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda run: run.write("Card.vue", None), "`Card.vue` was not found"),
        (lambda run: run.edit("Card.vue", TITLE, "Crème"), "has changed since the dump"),
        (lambda run: run.write(run.FEED, None), "no stage feed"),
        (lambda run: run.write(run.FEED, "nonsense"), "is not valid JSON"),
        (lambda run: run.edit(run.FEED, "brûlée", "glacée"), "is stale"),
        (lambda run: run.feed(schema_version=9), "schema version 9"),
        (lambda run: move_source(run, authored_syntax="pug"), "is written in `pug`"),
        (lambda run: move_source(run, path="a\0b"), "was not found"),
    ],
)
def test_without_the_source_the_jump_goes_to_the_runs_copy(run, spoil, why):
    spoil(run)
    assert on_title(run).jumps() == [(PARSE, TITLE)]
    assert why in run.hover() and TITLE in run.hover()


def test_the_feed_alone_gives_an_excerpt_but_no_jump(run):
    on_title(run)
    run.write("Card.vue", None)
    run.write("dump/000-l1.parse.dump", None)
    assert run.jumps() == [] and TITLE in run.hover()


def test_a_span_that_does_not_fit_says_why(run):
    inside = run.read("dump/000-l1.parse.dump").encode().index("è".encode()) + 1
    for span, why in (
        ((0, inside), "cuts through"),
        ((inside, inside), "cuts through"),
        ((0, 9999), "only"),
    ):
        assert run.on_span(*span).jumps() == [] and why in run.hover()


def test_a_build_finds_its_source_in_the_input_folder(run):
    run.feed(command="vize-build")
    run.write("src/Card.vue", run.read("Card.vue"))
    run.write("Card.vue", None)
    assert on_title(run).jumps() == [(path_of("src/Card.vue"), TITLE)]


def test_a_page_outside_a_dump_folder_takes_its_namesake(run):
    assert on_title(run, "Card.remarks.folio").jumps() == [(CARD, TITLE)]
    assert on_title(run, "Other.remarks.folio").jumps() == []
    assert "no `Other.vue` beside it" in run.hover()


def test_a_baseline_counts_from_the_start_of_the_file():
    fixture = Fixture("""
        --- tests/baseline.folio
        [remarks-corpus]
        [remarks-corpus.entries]
        "src/A.vue" s2.p applied n @10:$015
        --- src/A.vue
        <template><é/></template>
        """)
    assert fixture.editor.definitions(fixture.cursor) == [(path_of("src/A.vue"), (0, 10, 0, 14))]


def on_disk(run, tmp_path, has_workspace, prepare):
    """The hover and jump for the title, with a feed that cannot vouch for the source."""
    on_title(run).feed(pages=[])
    run.write("dump/000-l1.parse.dump", None)
    project_folder, outside = tmp_path / "project", tmp_path / "outside.vue"
    outside.write_text(run.read("Card.vue"))
    (project_folder / "dump").mkdir(parents=True)
    move_source(run, path=prepare(project_folder, outside))
    for name in run.FEED, run.REMARKS:
        (project_folder / name).write_text(run.read(name))
    project = open_project(Disk(), [str(project_folder)] * has_workspace)
    editor = project.analysis(str(project_folder / run.REMARKS)).editor(project)
    return editor.hover(run.cursor).markdown, editor.definitions(run.cursor)


UNTRUSTED = {
    "absolute": lambda folder, outside: str(outside),
    "climbing": lambda folder, outside: "../outside.vue",
    "linked": lambda folder, outside: (folder / "a.vue").symlink_to(outside) or "a.vue",
    "linked folder": lambda folder, outside: (folder / "up").symlink_to("..") or "up/outside.vue",
    "linked copy": lambda folder, outside: (
        (folder / "dump/000-l1.parse.dump").symlink_to(outside) or "a.vue"
    ),
    "pipe": lambda folder, outside: os.mkfifo(folder / "a.vue") or "a.vue",
    "not a component": lambda folder, outside: outside.rename(folder / ".env").name,
}


@pytest.mark.parametrize("has_workspace", [True, False])
@pytest.mark.parametrize("way", UNTRUSTED)
def test_an_untrusted_path_shows_nothing(run, tmp_path, way, has_workspace):
    hover, places = on_disk(run, tmp_path, has_workspace, UNTRUSTED[way])
    assert hover.startswith("No excerpt") and "```" not in hover and not places


@pytest.mark.parametrize("has_workspace", [True, False])
def test_a_near_file_is_shown(run, tmp_path, has_workspace):
    hover, places = on_disk(
        run, tmp_path, has_workspace, lambda f, file: file.rename(f / "a.vue").name
    )
    assert TITLE in hover and places


TREE = "dump/001-l2.lower.dump"


def open_with(run, name, text):
    """As an editor holds a file that has unsaved edits, or that was replaced underneath it."""
    source = Source.of(text, path_of(name))
    run.project.buffers[source.path] = analyse(source, read_if_page) or Analysis(source)


def on_heading(run, name=TREE):
    line = next(line for line in run.read(TREE).split("\n") if "ui.element h2" in line)
    return run.at("@" + line.rpartition("@")[2], name)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\n\n" + text,
        lambda text: text.replace("    <h2>", "    <p>new</p>\n\n    <h2>"),
        lambda text: text.replace("<h2>", "<hr><h2>").replace("recipe", "dish"),
        lambda text: text.replace("\n  ", "\r\n\t"),
    ],
)
def test_a_span_follows_unsaved_edits_to_the_component(run, edit):
    open_with(run, "Card.vue", edit(run.read("Card.vue")))
    assert on_heading(run).jumps() == [(CARD, TITLE)]
    line = run.project.source(CARD).text.partition(TITLE)[0].count("\n") + 1
    assert run.hover().startswith(f"`Card.vue` line {line},")


def test_a_page_that_stayed_open_through_a_new_run_says_so(run):
    earlier = re.sub(r"@(\d+):(\d+)", r"@\1:1\2", run.read(TREE))
    on_heading(run)
    open_with(run, TREE, earlier)
    assert "left over from an earlier run" in run.hover() and "```" not in run.hover()
    assert run.jumps() == []
    assert [place.path for place in run.at("ui.element", TREE).editor.references(run.cursor)] == [
        path_of(TREE)
    ]


def test_a_page_of_a_step_that_the_new_run_lacks_says_so(run):
    run.write("dump/004-l2.fold.dump", run.read(TREE))
    assert "left over" in on_heading(run, "dump/004-l2.fold.dump").hover()
    run.feed(outcome={"kind": "legacy", "reason": "ControlFlow"}, pages=[])
    assert "left over" in on_heading(run).hover()


def test_a_page_with_one_span_typed_into_it_is_not_left_over(run):
    run.edit(TREE, "@3:", "@4:")
    assert on_heading(run).jumps() == [(CARD, TITLE)]


def test_a_dump_folder_outside_the_workspace_finds_its_source_in_it(run):
    for name in run.project.names(path_of("dump")):
        run.write(f"/elsewhere/out/{name}", run.read(f"dump/{name}"))
    assert on_heading(run, "/elsewhere/out/001-l2.lower.dump").jumps() == [(CARD, TITLE)]


def test_a_fixture_counts_into_the_template_with_its_stem(run):
    run.write("fixtures/a.template.txt", "<p>é</p>")
    assert run.on_span(3, 5, "fixtures/a.remarks.dump").jumps() == [
        (path_of("fixtures/a.template.txt"), "é")
    ]
