"""`check --fix` and `fmt` keep what the author meant."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.corpus import REPOSITORY
from support.fixture import Fixture
from walklens_core.claims import read_manifest
from walklens_core.fixing import fix_all
from walklens_core.language.answers import RefusedError
from walklens_core.manifest.rules.cases import HEAD, VIEW

SOURCE_TREE = '--- tick/sexc.json\n{"name": "tick", "kind": "ptx"}\n--- tick/program.toml\n'


def opened(text, given="--- tick/program.toml\n"):
    fixture = Fixture(given + text, exact=True)
    fixture.path = next(path for path in fixture.files.contents if path.endswith("program.toml"))
    return fixture


def fixed(text, *given):
    fixture = opened(text, *given)
    return fix_all(fixture.analysis, read_manifest, fixture.project).text


def tidied(text):
    with suppress(RefusedError):
        return opened(text).editor.formatted()
    return text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("// autostart = true", "# autostart = true"),
        (";autostart = true", "#autostart = true"),
        ("/* autostart = true */", "# /* autostart = true */"),
        ('// reads = [\n//   "a",\n// ]', '# reads = [\n#   "a",\n# ]'),
    ],
)
def test_another_languages_comment_becomes_one_of_ours(before, after):
    assert fixed(f"{HEAD}{before}\n") == f"{HEAD}{after}\n"


@pytest.mark.parametrize(
    "lines",
    [
        *(f"{mark}autostart = true" for mark in ("-- ", "-", "+", "!", "_", "x", "%", "'", '"')),
        *(f"autostart{mark} = true" for mark in ("_", "2", "x", "~", "?", " +", " !")),
        "auto.start = true",
        "notes = 4",
        'gpu = 1\nbackends = ["wasm"]',
        "/* old */ nodes = 2 /* new */",
        'backends = ["cuda", "!wasm"]',
        'backends = ["cuda", "#wasm"]',
        'backends = ["wasi"]',
        'backends = [\n"cuda",\n; "wasm",\n]',
        'backends = [\n"cuda",\n// "wasm",\n]',
        'backends = ["cuda"] ; ["wasm"]',
        'backends = ["cuda", ("wasm")]',
        VIEW + 'policy = "continuous"\narg = "view_f32:0"',
        "param = 4096 // 2",
        "param = 1.000",
        "param = 010",
        "param = 2x # old\rautostart = true",
    ],
)
def test_what_may_have_been_meant_otherwise_is_left(lines):
    assert fixed(f"{HEAD}{lines}\n") == f"{HEAD}{lines}\n"


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("[worker]", ""),
        ("[[worker]]", ""),
        ("/*", "*/"),
        ("/* param = 1", ""),
        ("param = 1 /* off:", ""),
        ("<!--", "-->"),
        ('"""', '"""'),
        ("#if 0", "#endif"),
        ("=begin", "=end"),
        ("debug {", "}"),
        ("<<<<<<< HEAD", ""),
        ("=======", ""),
    ],
)
def test_nothing_is_fixed_in_a_file_whose_structure_is_not_understood(opening, closing):
    text = f"\ufeff{HEAD}nodes = 2\n{opening}\nnodes = 2\nwraps = 2\n{closing}\n"
    assert fixed(text) == text
    fixture = opened(text)
    assert not any(fix.safe for each in fixture.findings() for fix in fixture.editor.fixes(each))


def test_another_tools_tables_keep_their_repeats():
    text = '[web]\nname = "web"\npriority = 5\n\n[worker]\nname = "w"\npriority = 5\nnotes = 4\n'
    assert fixed(text) == text


def test_a_second_program_in_the_file_keeps_its_keys():
    text = f'{HEAD}nodes = 2\n\nname = "other"\nabi = 6\nnodes = 2\n'
    assert fixed(text) == text


def test_an_empty_string_for_a_list_gains_no_item():
    assert fixed(f'{HEAD}counters = ""\n') == f"{HEAD}counters = []\n"


def test_formatting_does_not_join_lines_that_end_in_a_cr_alone():
    text = 'name = "tick"\r# why\rabi = 6\r'
    assert tidied(text) == text


def test_an_error_with_no_fix_does_not_hold_up_the_others():
    kept = HEAD + "nodes = 99\ncolour = 1\n"
    assert fixed(kept + "wraps = 2\n") == kept + "warps = 2\n"


@pytest.mark.parametrize(
    "lines",
    [
        "// build-os: Darwin",
        "; walklens: ignore[nodes-range]\nnodes = 99",
        "// walklens: layout[none]",
        "nodes = 2\nnodes = 2  # build-os: Darwin",
        "nodes = 2\n# walklens: ignore[warps-range]\nnodes = 2\nwarps = 0",
        "nodes = 2\nnodes = 2  # walklens: ignore[warps-range]\nwarps = 0",
        'counters = [\n  # hash-also: lib\n  "a",\n]',
        'counters = [\n  "a",\n  # walklens: ignore[duplicate-item]\n  "a",\n]',
        "param = 7 // walklens: ignore[no-effect]",
        'backends = ["cuda"]  # and "wasm", for the variant',
    ],
)
def test_no_comment_starts_or_stops_doing_something(lines):
    assert fixed(f"{HEAD}{lines}\n", SOURCE_TREE) == f"{HEAD}{lines}\n"


def test_a_moved_comment_goes_above_the_ignore_comment():
    ignore = "# walklens: ignore[unknown-program]\n"
    after = fixed(f'{HEAD}{ignore}reads = [\n  # why\n  "a",\n]\n')
    assert after == f'{HEAD}# why\n{ignore}reads = ["a"]\n'
    after = fixed(f'{ignore}name = "tick"  # why\nabi = 6\n', SOURCE_TREE)
    assert after == f"# why\n{ignore}{HEAD}"


def test_a_remark_on_the_name_does_not_become_a_directive():
    text = 'name = "tick"  # build-os: Darwin\nabi = 6\n'
    assert fixed(text, SOURCE_TREE) == text


@pytest.mark.parametrize(
    "line", ["  # build-os: Darwin", "# build-os: Darwin ", "\t# hash-also: a"]
)
def test_formatting_leaves_a_directive_as_it_is(line):
    assert f"\n{line}\n" in tidied(f"{HEAD}{line}\n")


SAMPLES = [path.read_text() for path in sorted((REPOSITORY / "examples/catalog").rglob("*.toml"))]
OFF = "min_mem_mb = 4242"
SWITCHED_OFF = [
    *(mark + OFF for mark in ("// ", "//", "; ", "-- ", "!", "_", "x", "% ", "REM ", "# ", "-")),
    *(f"/* {OFF} */", f"<!-- {OFF} -->", "min_mem_mb2 = 4242", "min_mem_mb_ = 4242"),
    *(f"{start}\nmin_mem_md = 4242\n{end}" for start, end in (("/*", "*/"), ("#if 0", "#endif"))),
    'avoid = [\n  "metal",\n  // "host:off4242",\n]',
    'avoid = [\n  "metal",\n  ; "host:off4242",\n]',
    'avoid = [\n  "metal",\n  # "host:off4242",\n]',
]
STRUCTURES = ["[other]", "<<<<<<< HEAD\nparam = 1\n=======\nparam = 1\n>>>>>>> topic"]
COMMENTS = ["# note one", "  # build-os: Darwin", "# hash-also: lib", "// note two", ""]
SLIPS = [
    lambda line: line,
    lambda line: f"{line}\n{line}  # build-os: Linux",
    lambda line: f"{line}\n{line}",
    lambda line: f" {line}   # note three",
    lambda line: line.replace(" = ", ": ", 1),
    lambda line: line.replace('"', "'"),
    lambda line: line.replace("[", "[  # note four\n").replace(", ", ",\n"),
    lambda line: line[:1] + line[2:3] + line[1:2] + line[3:],
]
CHANGES = st.tuples(
    st.integers(0, 40),
    st.sampled_from(SLIPS),
    st.sampled_from([*SWITCHED_OFF, *STRUCTURES, *COMMENTS * 4]),
)


def readable_values(text):
    key_lines = getattr(getattr(opened(text).analysis, "manifest", None), "key_lines", {})
    return {key: each.statement.raw for key, each in key_lines.items()}


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.lists(CHANGES, min_size=1, max_size=4), st.booleans())
def test_no_line_comes_to_life_no_value_changes_and_no_comment_is_lost(sample, changes, is_crlf):
    lines = sample.splitlines()
    for place, slip, added in changes:
        index = place % len(lines)
        is_key = re.fullmatch(r"\w+ +=[^\n]*", lines[index])
        lines[index : index + 1] = [added, slip(lines[index]) if is_key else lines[index]]
    before = "\n".join([*lines, ""]).replace("\n", "\r\n" if is_crlf else "\n")
    old = {key: raw for key, raw in readable_values(before).items() if raw is not None}
    for after in fixed(before), fixed(before, SOURCE_TREE), tidied(before):
        new = readable_values(after)
        assert {key: new.get(key) for key in old} == old
        assert "4242" not in repr(new)
        for comment in re.findall(r"(?:#|//) *([^#\r\n]*\S)", before):
            assert after.count(comment) >= before.count(comment)
        directives = r"(?m)^# (?:build-os|hash-also):[^\r\n]*"
        assert re.findall(directives, after) == re.findall(directives, before)
        if any(added in STRUCTURES for _, _, added in changes):
            assert after == before
