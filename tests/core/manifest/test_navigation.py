import pytest

from support.fixture import Fixture, path_of
from walklens_core.language.answers import RefusedError
from walklens_core.text.edits import apply_edits

TREE = """
    --- source/program.toml
    name = "source"
    abi = 6
    feeds = ["sink:sample", "sink-w:sample"]
    colocate_with = "sink"
    counters = ["sink"]
    --- sink/program.toml
    name = "sink"
    abi = 6
    inbox_type = "sample"
    --- sink/variants/sink-w.toml
    name = "sink-w"
    inbox_type = "sample"
    --- sink/sexc.json
"""


def at(word, tree=TREE):
    return Fixture(tree.replace(word, word[:2] + "$0" + word[2:], 1))


def places(locations):
    return [(path.removeprefix(path_of(".") + "/"), span.line) for path, span in locations]


def test_definitions():
    for word, place in [
        ('"sink:', ("sink/program.toml", 0)),
        ("sink-w:", ("sink/variants/sink-w.toml", 0)),
        ('sample"]', ("sink/variants/sink-w.toml", 1)),
    ]:
        fixture = at(word)
        assert places(fixture.editor.definitions(fixture.cursor)) == [place]


def test_references_and_highlights_leave_labels_and_longer_names_out():
    fixture = at('"sink:')
    assert places(fixture.editor.references(fixture.cursor)) == [
        ("source/program.toml", 2),
        ("source/program.toml", 3),
        ("sink/program.toml", 0),
    ]
    assert [span.line for span in fixture.editor.highlights(fixture.cursor)] == [2, 3]


@pytest.mark.parametrize(
    ("word", "feeds", "files", "moves"),
    [
        ('"sink:', '["new:sample", "sink-w:sample"]', 2, [("sink", "new")]),
        (
            "sink-w:",
            '["sink:sample", "new:sample"]',
            2,
            [("sink/variants/sink-w.toml", "sink/variants/new.toml")],
        ),
        ("sample", '["sink:new", "sink-w:new"]', 3, []),
        ('"source"', '["sink:sample", "sink-w:sample"]', 1, []),
    ],
)
def test_rename_edits_every_mention_and_moves_only_in_a_source_tree(word, feeds, files, moves):
    fixture = at(word)
    rename = fixture.editor.rename(fixture.cursor, "new")
    assert f"feeds = {feeds}\n" in apply_edits(fixture.source, rename.edits[fixture.path])
    assert len(rename.edits) == files
    assert list(rename.moves) == [(path_of(old), path_of(new)) for old, new in moves]


@pytest.mark.parametrize(
    ("name", "more", "reason"),
    [
        ("Big_One", "", "1 to 15"),
        ("sink-w", "", "already called"),
        ("docs", "--- docs/a.md\n", "already exists"),
        ("new", '--- x/program.toml\n    abi = 6\n    reads = [\n    "sink"]\n', "line 3 of"),
        ("new", "--- x/program.toml\n    abi = 6\n    reads = ['sink']\n", "has an error"),
    ],
)
def test_a_rename_that_would_break_something_is_refused(name, more, reason):
    fixture = at('"sink:', f"{TREE}    {more}")
    with pytest.raises(RefusedError, match=reason):
        fixture.editor.rename(fixture.cursor, name)
