"""Quick fixes and ignore comments."""

import pytest

from support.fixture import Fixture
from walklens_core.claims import read_manifest
from walklens_core.fixing import fix_all
from walklens_core.manifest.rules.cases import HEAD, INBOX, PLACED, VIEW, WASM
from walklens_core.project.settings.model import Settings
from walklens_core.text.edits import apply_edits
from walklens_core.verdict import verdict

SINK = f'--- sink/program.toml\nname = "sink"\nabi = 6\n{INBOX}'


def after_safe_fixes(text):
    fixture = Fixture(text, exact=True)
    return fix_all(fixture.analysis, read_manifest, fixture.project).text


def shown(text):
    return verdict(Fixture(text, exact=True).analysis, [], Settings())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("wraps = 2", "warps = 2"),
        ('policy = "on-demand"', 'policy = "on_demand"'),
        ("policy = job  # soon", 'policy = "job"  # soon'),
        ("policy = 'job'  # it's due", 'policy = "job"  # it\'s due'),
        ("counters = ['a#1', \"b\"]", 'counters = ["a#1", "b"]'),
        ("param = 0o17", "param = 15"),
        ("param = 007", "param = 7"),
        ("param = 7 // lucky", "param = 7  # lucky"),
        ("view_bytes = 4KiB", "view_bytes = 0x1000"),
        ('warps = "4"', "warps = 4"),
        ('backends = "wasm"', 'backends = ["wasm"]'),
        ('backends = ["cuda" "wasm"]', 'backends = ["cuda", "wasm"]'),
        ('backends = ["cuda", "wasm", "cuda"]', 'backends = ["cuda", "wasm"]'),
        ("nodes: 4", "nodes = 4"),
        ('counters = [\n  "a" # one\n  "b"\n]', '# one\ncounters = ["a", "b"]'),
        ('counters =\n[\n  "a",\n]', 'counters = ["a"]'),
        ('counters = # labels\n["a"]', '# labels\ncounters = ["a"]'),
        ('counters = [\n  "a",\n];', 'counters = ["a"]'),
        ("nodes = 4\nnodes = 0x4  # again", "nodes = 4\n# again"),
        ('arch = """\nx86_64"""  # only', 'arch = "x86_64"  # only'),
        (
            'counters = [ # first\n  "a", # second\n  # third\n  "b",\n] # last',
            '# first\n# second\n# third\ncounters = ["a", "b"]  # last',
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_safe_fixes(before, after, newline):
    before, after = (f"{HEAD}{lines}\n".replace("\n", newline) for lines in (before, after))
    assert after_safe_fixes(before) == after


def test_a_wrapped_list_keeps_its_backslashes():
    assert after_safe_fixes(HEAD + 'counters = [\n"a\\tb"]') == HEAD + 'counters = ["a\\tb"]'


def test_a_byte_order_mark_and_lone_crs_go():
    assert after_safe_fixes("\ufeff" + HEAD.replace("\n", "\r")) == HEAD


def test_a_flood_of_slips_is_fixed_in_rounds():
    assert after_safe_fixes(HEAD + "// a\n" * 250) == HEAD + "# a\n" * 250


@pytest.mark.parametrize(
    ("given", "rule", "before", "after"),
    [
        (
            "",
            "outside-view",
            "view_bytes = 16\nsnap_bytes = 64",
            "view_bytes = 64\nsnap_bytes = 64",
        ),
        ("", "input-too-big", "input = 64", "view_bytes = 0x50\ninput = 64"),
        (VIEW, "field-align", 'fields = ["a:u64:0xc"]', 'fields = ["a:u64:0x10"]'),
        ("", "hz-range", 'policy = "periodic"', 'policy = "periodic"\nhz = '),
        ("", "hz-needs-periodic", "hz = 5  # slow", "# slow"),
        ("", "needs-native", "nice = 1\nwarps = 2\nbackground = true", "warps = 2\n"),
        ("", "arch-unknown", 'avoid = ["arch:amd64"]', 'avoid = ["arch:x86_64"]'),
        ("", "backend-unreachable", 'backends = ["wasm", "cuda"]', 'backends = ["cuda", "wasm"]'),
        ("", "reads-name", 'reads = ["Big_One"]', 'reads = ["big-one"]'),
        ("", "unknown-key", "colour = [\n1]", "# colour = [\n# 1]"),
        ("", "unknown-key", "min_mem_gb = 4", "min_mem_mb = 4"),
        (WASM, "unknown-key", "task_us = 500", "task_ms = 500"),
        (WASM, "unknown-key", "gpu = 1", "cpu = 1"),
        ("", "wrong-type", 'avoid = "host:a, host:b"', 'avoid = ["host:a", "host:b"]'),
        ("", "unknown-choice", 'backends = ["cuda,wasm"]', 'backends = ["cuda", "wasm"]'),
        ("", "unclosed-list", "backends = [\ncuda,\nwasm\n]", 'backends = ["cuda", "wasm"]'),
        ("", "unclosed-list", 'counters = [\n"a",\nnodes = 2', 'counters = ["a"]\nnodes = 2'),
        ("", "unclosed-list", 'counters = ["drop\ns"]', 'counters = ["drop s"]'),
        ("", "list-missing-comma", 'counters = ["a, ""]', 'counters = ["a, "]'),
        ("", "needs-place", 'place_out = [\n"0:4", # one\n]\nnodes = 2', "# one\nnodes = 2"),
        ("", "task-ms-needs-wasm", "cpu = 1\nnodes = 2\ntask_ms = 5\n", "nodes = 2\n"),
        ("", "bad-value", "policy = 'periodic'", 'policy = "periodic"'),
    ],
)
def test_unsafe_fixes(given, rule, before, after):
    fixture = Fixture(HEAD + given + before, exact=True)
    assert not fixture.fixes(rule)[0].safe
    assert fixture.fixed(rule) == HEAD + given + after


def test_the_keys_that_place_needs_are_added_without_values():
    fixture = Fixture(HEAD + PLACED.replace("place_frame = 0x4\n", "").replace("place_show", "#"))
    assert 'place = "pin"\nplace_frame = \nplace_show = \n' in fixture.fixed("place-key-missing", 1)


@pytest.mark.parametrize("line", ["warps = 99", 'migrate = "soon"', "param = null", "input = 3"])
def test_no_fix_guesses_a_value(line):
    fixture = Fixture(HEAD + VIEW + line)
    assert fixture.editor.fixes(fixture.findings()[0]) == []


@pytest.mark.parametrize(
    ("feed", "rule"), [("sink:event", "feed-type-mismatch"), ("snik:sample", "unknown-program")]
)
def test_the_catalog_supplies_names_and_types(feed, rule):
    fixture = Fixture(f'--- tick/program.toml\n{HEAD}feeds = ["{feed}"]\n{SINK}')
    assert fixture.fixed(rule) == HEAD + 'feeds = ["sink:sample"]\n'


def test_a_producer_can_follow_its_consumer():
    fixture = Fixture(f'--- tick/program.toml\n{HEAD}feeds = ["sink:sample"]\n{SINK}replicas = 1')
    assert fixture.fixed("pipe-not-colocated").endswith('\ncolocate_with = "sink"\n')


def test_a_comment_moves_off_the_name_line():
    text = '--- tick/program.toml\n name = "tick" # clock\nabi = 6\n--- tick/sexc.json\n'
    assert after_safe_fixes(text) == "# clock\n" + HEAD


def test_only_what_is_not_an_error_can_be_ignored_by_a_fix():
    fixture = Fixture(HEAD + 'arch = "riscv"\nwarps = 0\n')
    assert fixture.fixes("warps-range") == []
    text = fixture.fixed("arch-unknown")
    assert text == HEAD + '# walklens: ignore[arch-unknown]\narch = "riscv"\nwarps = 0\n'
    assert [finding.rule.id for finding in shown(text)] == ["warps-range"]


@pytest.mark.parametrize(
    "lines",
    [
        "warps = 0  # walklens: ignore[warps-range]",
        '#walklens: ignore[arch-unknown, duplicate-item] for now\navoid = ["arch:z", "arch:z"]',
        "# walklens: ignore[leading-zero]\n# walklens: ignore[abi-unsupported]\nabi = 07",
    ],
)
def test_ignore_comments_cover_their_line_or_the_next(lines):
    assert shown(HEAD.replace("abi = 6\n", "" if "abi" in lines else "abi = 6\n") + lines) == []


def test_an_ignore_inside_a_string_is_text():
    assert Fixture(HEAD + 'arch = "# walklens: ignore[a]"').analysis.suppressions() == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# walklens: ignore[hz-range]\nnodes = 2", "nodes = 2"),
        ("nodes = 2  # walklens: ignore[hz-range]", "nodes = 2"),
        ("nodes = 2  # walklens: ignore[hz-range] too fast", "nodes = 2  # too fast"),
        (
            "nodes = 0  # walklens: ignore[hz-range, nodes-range]",
            "nodes = 0  # walklens: ignore[nodes-range]",
        ),
    ],
)
def test_an_unused_ignore_can_be_removed(before, after):
    (finding,) = shown(HEAD + before)
    assert apply_edits(Fixture(HEAD + before).source, finding.fixes[0].edits) == HEAD + after
