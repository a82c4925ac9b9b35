"""What editors keep out of the text: mixed line ends, CRLF and the byte order mark."""

from hypothesis import given
from hypothesis import strategies as st

from support.product import MANIFEST, findings
from walklens_server.lsp.state.line_ends import with_line_ends_of, with_one_line_end

HEAD = "[repro]\npipeline=s2(v-slot)\nfailed-stage=s2\nfailed-pass=v-slot\n"
HEAD += "reason=x\nartifact-stage=source\n\n"
MIXED = HEAD + "[repro.artifact]\n" + "<template>\r\n" * 20
PLUGIN = {"experimental": {"walklensCommands": ["walklens.useLf", "walklens.dropBom"]}}


def test_a_page_with_mixed_line_ends_is_judged_as_it_is_on_disk(start):
    workspace = start()
    workspace.write({"repro.folio": MIXED})
    assert findings(workspace.root) == []
    unified = MIXED.replace("\r\n", "\n").replace("\n", "\r\n")
    document = workspace.open_uri(workspace.uri("repro.folio"), unified)
    assert workspace.rules(document) == []
    assert workspace.ask("formatting", document.params) == []
    workspace.type(document, "reason=x", "reason=y")
    assert workspace.rules(document) == []
    workspace.save(document, "repro.folio")
    assert workspace.rules(document) == ["crlf-line-ends"]


def test_an_editor_that_shows_both_kinds_is_believed(start):
    workspace = start()
    document = workspace.open("repro.folio", MIXED.replace("\n", "\r\n", 2))
    assert workspace.rules(document) == ["crlf-line-ends"]
    workspace.client.edit(
        document, document.line_edit(0, MIXED.replace("\r", ""))._replace(end_line=99)
    )
    assert workspace.rules(document) == []


LINES = st.lists(st.sampled_from(["a", "b", "", "a\r", "b\r", "\r"]), max_size=5)


@given(saved=LINES, typed=LINES)
def test_putting_line_ends_back_changes_nothing_else(saved, typed):
    saved, typed = [*saved, ""], with_one_line_end([*typed, ""], "\n")
    assert with_line_ends_of(saved, with_one_line_end(saved, "\r\n")) == saved
    assert with_one_line_end(with_line_ends_of(saved, typed), "\n") == typed


def fix_all_of_a_windows_manifest(workspace):
    text = MANIFEST.replace("30", "0o36").replace("\n", "\r\n")
    package = '{"name": "tick", "kind": "ptx"}'
    workspace.write({"tick/program.toml": "\ufeff" + text, "tick/sexc.json": package})
    document = workspace.open_uri(workspace.uri("tick/program.toml"), text)
    (action,) = workspace.actions(document, "abi", ["source.fixAll"])
    return document.after(action["edit"]["changes"][document.uri]), action.get("command")


def test_fix_all_leaves_crlf_and_the_mark_to_our_plugin(start):
    text, command = fix_all_of_a_windows_manifest(start(PLUGIN))
    assert text.count("\r\n") == 4 and "0o36" not in text
    assert (command["command"], command["arguments"][0]["dropBom"]) == ("walklens.useLf", True)


def test_fix_all_mends_crlf_by_edits_for_other_editors(start):
    text, command = fix_all_of_a_windows_manifest(start())
    assert "\r" not in text and command is None
