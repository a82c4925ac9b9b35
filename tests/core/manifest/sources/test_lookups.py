"""Programs that the C looks up by name: the checks, and what a rename does to them."""

import pytest

from support.fixture import path_of
from support.source_tree import cam, manifest, package
from walklens_core.text.edits import apply_edits

CODE = "programs/cam/src/cam.c"
FIND = 'mesh_ctx_find(ctx, "mic", 3, &slot);\n'
VIEWS, PUSHES = "mesh_ctx_peer_view(ctx, slot, &v);\n", "mesh_ctx_push_with(ctx, slot, f, u);\n"
READS, FEEDS = 'reads = ["mic"]\n', 'feeds = ["mic:shot"]\n'
MIC = package("mic") | {
    "programs/mic/program.toml": manifest("mic", 'inbox = "0x100:8:16"\ninbox_type = "shot"\n')
}


@pytest.mark.parametrize(
    ("uses", "keys", "marked"),
    [
        ("", "", None),
        (VIEWS, READS, None),
        (VIEWS, "", "cam"),
        (VIEWS, FEEDS, "cam"),
        (PUSHES, FEEDS, None),
        (PUSHES, READS + "feeds = []\n", "[]"),
        (VIEWS + PUSHES, READS, None),
        (VIEWS + PUSHES, FEEDS, None),
        (VIEWS + PUSHES, "", "cam"),
    ],
)
def test_a_lookup_is_declared_under_the_key_for_its_use(uses, keys, marked):
    found = cam(keys, calls=FIND + uses, more=MIC).marked()
    assert found == ([("find-undeclared", marked)] if marked else [])


@pytest.mark.parametrize(
    ("uses", "keys", "fixed"),
    [
        (VIEWS, "", READS),
        (VIEWS, "reads = []\n", READS),
        (PUSHES, 'feeds = ["a:b",]\n', 'feeds = ["a:b", "mic:shot",]\n'),
    ],
)
def test_a_fix_declares_it(uses, keys, fixed):
    text = cam(keys, calls=FIND + uses, more=MIC).fixed("find-undeclared")
    assert sorted(text.split("\n")) == sorted(manifest("cam", fixed).split("\n"))


def test_a_program_may_look_itself_up():
    assert cam("", calls=FIND.replace("mic", "cam") + VIEWS).rules() == []


def test_a_wrong_length_says_what_is_really_asked_for():
    (finding,) = cam(READS, calls=FIND.replace("3", "2u"), more=MIC).findings()
    assert finding.rule.id == "find-length" and "asks for `mi`" in finding.message
    for length in "", "n, ", 'sizeof "mic" - 1, ':
        assert cam(READS, calls=FIND.replace("3, ", length), more=MIC).rules() == []


def test_an_item_is_missed_only_if_every_lookup_is_written_out():
    other = FIND.replace("mic", "amp")
    assert cam(READS, calls=other, more=MIC).marked() == [("declared-never-found", "mic")]
    assert cam(READS, calls=other + FIND.replace('"mic"', "name"), more=MIC).rules() == []
    assert cam(READS, calls="", more=MIC).rules() == []


def renamed(calls, more=None):
    """The calls after `mic` becomes `microphone`, and the warning."""
    fixture = cam(READS.replace("mic", "m$0ic"), calls=calls, more=MIC | (more or {}))
    rename = fixture.editor.rename(fixture.cursor, "microphone")
    text = apply_edits(fixture.project.source(path_of(CODE)), rename.edits.get(path_of(CODE), []))
    return text.split("{\n")[1].removesuffix("}\n"), rename.warning


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"mic", 3', '"microphone", 10'),
        ('"mic" /* it */,\n  3u', '"microphone" /* it */,\n  10u'),
        ('"mic"', '"microphone"'),
        ('"mic", sizeof("mic") - 1', '"microphone", sizeof("microphone") - 1'),
        ('"mic-b", 5', '"mic-b", 5'),
    ],
)
def test_a_rename_changes_the_string_and_its_length(old, new):
    call = 'mesh_ctx_find(ctx, {}, &slot); /* "mic" */\n'
    assert renamed(call.format(old)) == (call.format(new), "")


@pytest.mark.parametrize(
    ("calls", "more"),
    [
        (FIND.replace("3", "MIC_LENGTH"), {}),
        ('name = "mic"; mesh_ctx_find(ctx, name, 3, &slot);\n', {}),
        (FIND, {"walklens.toml": 'exclude = ["*.c"]\n'}),
    ],
)
def test_a_rename_says_which_strings_it_left(calls, more):
    text, warning = renamed(calls, more)
    assert text == calls and "cam/src/cam.c:3" in warning


def test_a_file_in_another_encoding_is_named_and_not_edited():
    fixture = cam(READS.replace("mic", "m$0ic"), more=MIC)
    fixture.write(CODE, f"/* µs */\n{FIND}".encode("latin-1"))
    rename = fixture.editor.rename(fixture.cursor, "amp")
    assert path_of(CODE) not in rename.edits and "cam.c:2" in rename.warning


def test_a_twin_without_a_manifest_is_edited_and_moved_too():
    twin = package("mic-wasm", "wasm") | {"programs/mic-wasm/src/mic.c": FIND}
    fixture = cam(READS.replace("mic", "m$0ic"), more=MIC | twin)
    rename = fixture.editor.rename(fixture.cursor, "amp")
    code = path_of("programs/mic-wasm/src/mic.c")
    assert code in rename.edits
    assert code in [each.path for each in fixture.editor.references(fixture.cursor)]
    assert rename.moves == tuple(
        (path_of(f"programs/mic{end}"), path_of(f"programs/amp{end}")) for end in ("", "-wasm")
    )


@pytest.mark.parametrize("length", ["(size_t)2u", "(1 + 1)", "MIC_LENGTH"])
def test_a_length_is_checked_through_casts_and_macros(length):
    calls = "#define MIC_LENGTH 2\n" + FIND.replace("3", length)
    assert cam(READS, calls=calls, more=MIC).rules() == ["find-length"]
