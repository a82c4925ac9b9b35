"""Rules between programs, and keeping up with changes."""

from collections import Counter

import pytest

from support.corpus import REPOSITORY
from support.fixture import ROOT, Fixture, path_of
from walklens_core.analysis import neighbour_findings, open_project
from walklens_core.manifest.catalog.picture import catalog_graph
from walklens_core.manifest.rules.cases import INBOX, LOCKSTEP, NATIVE, WASM
from walklens_core.project.files import MemoryFiles
from walklens_server.disk import Disk

STARTS = "autostart = true\n"
FEEDS = 'feeds = ["sink:sample"]\n'
SINK, SOURCE = "sink/program.toml", "source/program.toml"


def text(name, keys=""):
    return f'name = "{name}"\nabi = 6\n{keys}'


def program(name, keys="", folder=None):
    return f"--- {folder or name}/program.toml\n{text(name, keys)}"


def package(folder, kind="ptx"):
    return f'--- {folder}/sexc.json\n{{"name": "{folder}", "kind": "{kind}"}}\n'


def pipe():
    fixture = Fixture(program("source", FEEDS) + program("sink", INBOX) + program("idle"))
    assert fixture.rules(SOURCE) == fixture.rules(SINK) == []
    return fixture


def test_a_mismatch_shows_on_both_ends_linked():
    fixture = pipe()
    affected = fixture.write(SINK, text("sink", INBOX.replace("sample", "event")))
    assert affected == {path_of(SOURCE)}
    assert fixture.marked(SOURCE) == [("feed-type-mismatch", "sample")]
    assert fixture.marked(SINK) == [("feed-type-mismatch", "event")]
    assert fixture.findings(SOURCE)[0].related[0].location.path == path_of(SINK)
    assert fixture.findings(SINK)[0].related[0].location.path == path_of(SOURCE)


def test_the_former_end_of_a_pipe_is_checked_again():
    assert pipe().write(SOURCE, text("source")) == {path_of(SINK)}


@pytest.mark.parametrize("reported", [SINK, "sink"])
def test_a_deleted_program_becomes_unknown(reported):
    fixture = pipe()
    del fixture.files.contents[path_of(SINK)]
    assert path_of(SOURCE) in fixture.project.changed(path_of(reported))
    assert fixture.rules(SOURCE) == ["unknown-program"]


def test_changes_that_nobody_reports_are_noticed():
    fixture = pipe()
    contents = fixture.files.contents
    contents[path_of(SINK)] = text("sink")
    assert fixture.rules(SOURCE) == ["feed-no-inbox"]
    del contents[path_of(SINK)]
    contents[path_of("sink/notes.txt")] = ""
    assert fixture.rules(SOURCE) == ["unknown-program"]
    contents[path_of(SINK)] = text("sink", INBOX)
    assert fixture.rules(SOURCE) == []
    contents[path_of("late/program.toml")] = text("late", 'feeds = ["sink:event"]')
    assert fixture.rules(SINK) == ["feed-type-mismatch"]


def test_an_open_buffer_wins_over_the_disk():
    fixture = pipe()
    fixture.project.buffers[path_of(SINK)] = Fixture(program("sink")).analysis
    assert fixture.rules(SOURCE) == ["feed-no-inbox"]


@pytest.mark.parametrize("slip", [("inbox =", "inbx ="), ("sample", "Sample"), ("name", "nme")])
def test_a_slip_in_the_consumer_is_not_blamed_on_the_producer(slip):
    fixture = Fixture(program("source", FEEDS) + program("sink", INBOX).replace(*slip))
    assert fixture.rules(SOURCE) == []


def test_a_lone_file_does_not_miss_programs():
    fixture = Fixture(program("source", FEEDS))
    fixture.project.roots = ()
    assert fixture.rules() == []


def test_every_program_is_a_member_unless_it_is_excluded():
    files = program("source", FEEDS) + program("sink", folder="node_modules")
    assert Fixture(files).rules() == ["feed-no-inbox"]
    excluded = Fixture(files + '--- walklens.toml\nexclude = ["node_modules/"]\n')
    assert excluded.rules() == ["unknown-program"]


def test_strangers_that_share_a_parent_are_not_loaded_together():
    keys = STARTS + LOCKSTEP + "view_bytes = 0x400000\n"
    copies = "".join(program(f"p{n}", keys, f"tmp_{n}") for n in range(40))
    assert Fixture(copies + "--- tmp_1/p1.ptx\n").rules() == []


def test_namesakes_clash_only_in_a_built_catalog_when_both_autostart():
    old = program("tick", STARTS) + "--- tick/tick.ptx\n"
    image = "--- tick-2/tick.ptx\n"
    assert Fixture(old + program("tick", STARTS, "tick-2") + image).rules() == ["duplicate-name"]
    assert Fixture(old + program("tick", "", "tick-2") + image).rules() == []
    assert Fixture(program("tick", STARTS) + program("tick", STARTS, "tick-2")).rules() == []


def test_a_wasm_twin_is_the_same_program():
    twins = program("sink", INBOX) + program("sink", WASM, "sink-wasm") + program("source", FEEDS)
    fixture = Fixture(twins + package("sink") + package("sink-wasm") + package("source"))
    assert [fixture.rules(name) for name in (SINK, "sink-wasm/program.toml", SOURCE)] == [[]] * 3


def test_only_the_manifest_that_wins_counts_towards_a_limit():
    twin = program("a", WASM + STARTS + LOCKSTEP, "a-wasm") + package("a-wasm", "wasm")
    other = program("b", STARTS + LOCKSTEP) + package("b")
    fixture = Fixture(other + twin + program("a") + package("a"))
    assert fixture.rules() == fixture.rules("a-wasm/program.toml") == []
    assert path_of("b/program.toml") in fixture.write("a/program.toml", None)
    assert fixture.rules() == ["lockstep-multiple"]


def test_a_faulty_item_does_not_hide_the_other_items():
    feeds = 'feeds = ["Big:one", "source:own", "sink:event"]\n'
    assert Fixture(program("source", feeds) + program("sink", INBOX)).marked() == [
        ("feed-consumer", "Big"),
        ("feed-consumer", "source"),
        ("feed-type-mismatch", "event"),
    ]


def test_images_are_missed_only_in_a_built_catalog():
    native = program("tick", NATIVE) + program("sink") + "--- sink/sink.ptx\n"
    assert Fixture(native).rules() == ["image-missing"]
    assert Fixture(native + "--- tick/x86_64-unknown-linux-gnu/tick\n").rules() == []
    assert Fixture(native + package("tick", "executable")).rules() == []


def test_the_first_image_makes_the_catalog_built():
    fixture = pipe()
    assert path_of(SOURCE) in fixture.write("idle/idle.ptx", "")
    assert fixture.rules(SOURCE) == ["image-missing"]


def test_crlf_matters_only_to_the_build():
    crlf = "--- tick/program.toml\n" + text("tick").replace("\n", "\r\n")
    assert Fixture(crlf, exact=True).rules() == []
    fixture = Fixture(crlf + package("tick"), exact=True)
    assert fixture.rules() == ["crlf-line-ends"]
    assert fixture.fixed("crlf-line-ends") == text("tick")


@pytest.mark.parametrize(
    ("line", "is_misread"),
    [
        (' backends = ["wasm"]', True),
        ('backends\t= ["cuda"]', True),
        ('backends = ["cuda"]  # not "wasm"', True),
        (' backends = ["cuda"]', False),
        ('backends = ["cuda"]  # or "metal"', False),
    ],
)
def test_the_build_reads_the_backends_line_by_pattern(line, is_misread):
    fixture = Fixture(program("tick", line + "\n") + package("tick"))
    assert ("backends-line-unreadable" in fixture.rules()) == is_misread


def test_passing_a_limit_tells_every_program_that_counts():
    big = STARTS + "view_bytes = 0x400000\n"
    fixture = Fixture(program("source", big) + program("sink") + program("idle"))
    assert fixture.rules() == []
    assert fixture.write(SINK, text("sink", big)) == {path_of(SOURCE)}
    assert fixture.rules() == ["view-heap-full"]
    assert fixture.write(SINK, text("sink")) == {path_of(SOURCE)}
    assert fixture.rules() == []


def test_colocation_is_followed_along_chains():
    fixture = Fixture(
        program("source", FEEDS + 'colocate_with = "a"\n')
        + program("sink", INBOX + 'colocate_with = "b"\n')
        + program("a", 'colocate_with = "b"\n')
        + program("b", "replicas = 1\n")
    )
    assert fixture.rules() == []
    assert path_of(SOURCE) in fixture.write("a/program.toml", text("a"))
    assert fixture.rules() == ["pipe-not-colocated"]
    fixture.write("b/program.toml", text("b", 'colocate_with = "a"\n'))
    fixture.write("a/program.toml", text("a", 'colocate_with = "b"\n'))
    assert fixture.rules("a/program.toml") == ["colocate-cycle"]
    assert fixture.rules(SOURCE) == fixture.rules(SINK) == []


def test_a_scan_that_is_dropped_halfway_is_finished_by_the_check():
    fixture = Fixture(program("source", FEEDS) + program("sink") + program("idle"))
    assert next(fixture.analysis.prepare(fixture.project)) == (1, 3)
    assert fixture.rules() == ["feed-no-inbox"]


class CountingDisk(Disk):
    def __init__(self):
        self.calls = Counter()

    def __getattribute__(self, name):
        if name in ("stamp", "read", "list"):
            self.calls[name] += 1
        return super().__getattribute__(name)


def on_disk(root, count, name_of):
    paths = []
    for n in range(count):
        (root / f"p{n}").mkdir(parents=True)
        keys = f'{INBOX}{STARTS}feeds = ["{name_of(n + 1, count)}x:event", "p0:sample"]\n'
        paths.append(root / f"p{n}" / "program.toml")
        paths[-1].write_text(text(name_of(n, count) + "x", keys))
    return open_project(CountingDisk(), [str(root)]), paths


def check(project, path):
    return neighbour_findings(project.analysis(str(path)), project)


def test_a_save_reads_as_little_among_many_programs_as_among_few(tmp_path):
    def calls_for_a_save(count):
        project, paths = on_disk(tmp_path / str(count), count, lambda n, count: f"p{n % count}")
        check(project, paths[3])
        project.files.calls.clear()
        paths[3].write_text(paths[3].read_text() + "# saved\n")
        affected = project.changed(str(paths[3]))
        assert affected == {str(paths[2]), str(paths[4])}
        for path in paths[3], *affected:
            assert check(project, path)
        return project.files.calls

    assert calls_for_a_save(10) == calls_for_a_save(200)


def test_checking_namesakes_is_linear(tmp_path):
    def calls(count):
        project, paths = on_disk(tmp_path / str(count), count, lambda n, _: "ab"[n % 2])
        assert all(check(project, path) for path in paths)
        return project.files.calls.total()

    assert calls(200) < 5 * calls(50)


def test_a_link_to_a_folder_is_not_a_namesake(tmp_path):
    (tmp_path / "tick").mkdir()
    (tmp_path / "tick/program.toml").write_text(text("tick", STARTS))
    (tmp_path / "tick/tick.ptx").touch()
    (tmp_path / "latest").symlink_to("tick")
    (tmp_path / "loop").symlink_to(".")
    assert check(open_project(Disk(), [str(tmp_path)]), tmp_path / "tick/program.toml") == []


def test_the_graph_marks_broken_links():
    keys = 'feeds = ["sink:event"]\nreads = ["idle", "gone"]\n'
    fixture = Fixture(program("source", keys) + program("sink", INBOX) + program("idle"))
    graph = catalog_graph(fixture.project, ROOT)
    assert [node.name for node in graph.nodes if node.missing] == ["gone"]
    assert [(edge.verb, edge.sink, edge.label, bool(edge.fault)) for edge in graph.edges] == [
        ("feeds", "sink", "event", True),
        ("reads", "idle", "", False),
        ("reads", "gone", "", True),
    ]
    assert catalog_graph(open_project(MemoryFiles({})), ROOT) is None


def test_the_examples_are_what_they_claim():
    project = open_project(Disk(), [str(REPOSITORY)])

    def rules(folder):
        paths = sorted((REPOSITORY / "examples" / folder).rglob("*.toml"))
        found = [project.analysis(str(path)).findings + check(project, path) for path in paths]
        return [sorted(finding.rule.id for finding in each) for each in found]

    assert rules("catalog") == [[]] * 5
    assert rules("sources") == [[]] * 2
    assert rules("faulty") == [
        ["field-source-mismatch"],
        ["hz-range", "place-overlap", "unknown-key"],
        ["feed-type-mismatch", "unclosed-list"],
        ["feed-type-mismatch", "outside-view"],
    ]
