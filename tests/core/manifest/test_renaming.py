"""A rename is whole, or refused with the reason."""

import os

import pytest

from walklens_core.analysis import open_project
from walklens_core.language.answers import RefusedError
from walklens_core.manifest.rules.cases import INBOX
from walklens_core.text.spans import Position
from walklens_server.disk import Disk

PACKAGE = '{"name": "sink", "kind": "ptx"}'
CONFLICT = '<<<<<<< HEAD\nreads = ["{}"]\n=======\n>>>>>>> topic\n'


def program(name, more=""):
    return f'name = "{name}"\nabi = 6\n{more}'


class Catalog:
    """A consumer `sink` and its producer, on a real disk for the sake of links."""

    def __init__(self, root):
        self.root = root.resolve() / "programs"
        self.put("sink/program.toml", program("sink", INBOX))
        self.put("feeder/program.toml", program("feeder", 'feeds = ["sink:sample"]\n'))

    def put(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def editor(self):
        project = open_project(Disk(), [str(self.root.parent)])
        return project.analysis(str(self.root / "sink/program.toml")).editor(project)

    def outline(self, rename):
        """The folders of the edited files, and the moves."""
        edited = sorted(os.path.relpath(path, self.root).split(os.sep)[0] for path in rename.edits)
        return edited, [
            [os.path.relpath(each, self.root) for each in move] for move in rename.moves
        ]

    def renamed(self):
        return self.outline(self.editor().rename(Position(0, 9), "drain"))

    def folder_renamed(self, name):
        return self.outline(self.editor().folder_renamed(os.path.normpath(self.root / name)))


@pytest.fixture
def catalog(tmp_path):
    return Catalog(tmp_path)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (program("x", 'feed = ["sink:sample"]\n'), "line 3 of `x/program.toml` has an error"),
        (program("x", 'reads = ["Sink"]\n'), "has an error"),
        (program("x", 'reads = ["a, sink"]\n'), "has an error"),
        (program("x", 'reads = []\nreads = ["sink"]\n'), "line 4"),
        (program("x", "colocate_with: sink\n"), "has an error"),
        (program("x", CONFLICT.format("sink")), "a merge left a conflict"),
        (program("x", 'reads = ["sink"] # é\n').encode("latin-1"), "not valid UTF-8"),
        (program("x", 'reads = ["sink"]\n').encode("utf-16"), "not valid UTF-8"),
        (program("x", 'reads = ["sink", "drain"]\n'), "names both"),
    ],
)
def test_a_mention_that_cannot_be_changed_refuses_it(catalog, content, reason):
    catalog.put("x/program.toml", content)
    with pytest.raises(RefusedError, match=reason):
        catalog.renamed()


@pytest.mark.parametrize(
    "content",
    [
        program("x", "reads = [\n\"sink-w\", # not sink\n]\n// sink\ncounters = ['sink']\n"),
        program("x", CONFLICT.format("other")),
        '[package]\nneeds = "sink"\n',
    ],
)
def test_trouble_that_hides_no_mention_does_not(catalog, content):
    catalog.put("x/program.toml", content)
    assert catalog.renamed() == (["feeder", "sink"], [])


def test_an_excluded_mention_refuses_it(catalog):
    catalog.put("walklens.toml", 'exclude = ["feeder/"]\n')
    with pytest.raises(RefusedError, match=r"feeder/program\.toml` mentions `sink`.*`exclude`"):
        catalog.renamed()


def test_a_manifest_that_cannot_be_opened_refuses_it(catalog):
    (catalog.root / "x").mkdir()
    (catalog.root / "x/program.toml").symlink_to("gone.toml")
    with pytest.raises(RefusedError, match="cannot be read"):
        catalog.renamed()


def test_a_linked_folder_is_edited_once(catalog):
    (catalog.root / "latest").symlink_to("feeder")
    assert catalog.renamed() == (["feeder", "sink"], [])


def test_a_mention_behind_a_link_to_elsewhere_refuses_it(catalog):
    catalog.put("../other/x/program.toml", program("x", 'reads = ["sink"]\n'))
    (catalog.root / "x").symlink_to("../other/x")
    with pytest.raises(RefusedError, match="is a link"):
        catalog.renamed()


def test_a_move_that_would_break_a_link_refuses_it(catalog):
    catalog.put("sink/sexc.json", PACKAGE)
    (catalog.root / "latest").symlink_to("sink")
    with pytest.raises(RefusedError, match="the link `programs/latest`"):
        catalog.renamed()


def test_images_are_renamed_in_a_built_catalog(catalog):
    catalog.put("sink/sink.ptx", "")
    assert catalog.renamed() == (["feeder", "sink"], [["sink/sink.ptx", "sink/drain.ptx"]])
    assert catalog.folder_renamed("sink-old") == ([], [])


def test_a_program_follows_its_folder(catalog):
    assert catalog.folder_renamed("drain") == (["feeder", "sink"], [])
    for name in "sink-wasm", "Old Sink", "../drain":
        assert catalog.folder_renamed(name) == ([], [])


def test_in_a_source_tree_its_twin_follows_too(catalog):
    catalog.put("sink/sexc.json", PACKAGE)
    catalog.put("sink-wasm/sexc.json", PACKAGE)
    assert catalog.folder_renamed("drain") == (["feeder", "sink"], [["sink-wasm", "drain-wasm"]])
    with pytest.raises(RefusedError, match="1 to 15"):
        catalog.folder_renamed("Old Sink")
