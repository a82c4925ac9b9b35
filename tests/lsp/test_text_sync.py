import ntpath
import posixpath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from support import lsp_text
from support.lsp_editor import CONVERTER
from support.product import MANIFEST, PLAN
from walklens_core.text.edits import apply_edits, edits_between
from walklens_core.text.source import Source
from walklens_server.lsp.conversion.uris import path_of, uri_of
from walklens_server.lsp.state.documents import Document

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
TEXTS = st.text("ab é😀\r\n\n\f\x85\u2028\ufeff", max_size=12)


def both_copies(text, encoding):
    ours = Document("untitled:1", "", "folio", encoding)
    ours.replace_text(text)
    return ours, lsp_text.Document("untitled:1", lsp_text.split_lines(text), encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(text=TEXTS, data=st.data())
def test_after_random_edits_our_text_is_the_editors(encoding, text, data):
    ours, theirs = both_copies(text, encoding)

    def position():
        line = data.draw(st.integers(0, len(theirs.lines)))
        whole = theirs.lines[line] + "past the end" if line < len(theirs.lines) else ""
        return line, theirs.units(whole[: data.draw(st.integers(0, 8))])

    for _ in range(5):
        start, end = sorted([position(), position()])
        edit = lsp_text.Edit(*start, *end, data.draw(TEXTS))
        theirs.apply(edit)
        place = CONVERTER.structure(edit.range, types.Range)
        ours.apply(types.TextDocumentContentChangePartial(place, edit.text))
        assert ours.source == Source.of(theirs.text)


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(old=TEXTS, new=TEXTS)
def test_our_edits_give_the_editor_the_text_that_we_mean(encoding, old, new):
    ours, theirs = both_copies("x" + old, encoding)
    edits = edits_between(ours.source, Source.of("x" + new))
    assert apply_edits(ours.source, edits) == "x" + new
    sent = [{"range": ours.positions.range(span), "newText": text} for span, text in edits]
    assert theirs.after(sent) == "x" + new


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_ranges_are_exact_after_accents_and_emoji(start, encoding):
    workspace = start({"general": {"positionEncodings": [encoding]}})
    assert workspace.client.capabilities["positionEncoding"] == encoding
    text = MANIFEST + '# form\ffeed \u2028 and\r\ncounters = ["é😀", "sixteen-letters!"]\n'
    document = workspace.open("tick/program.toml", text)
    ((rule, marked),) = workspace.marked(document)
    assert (rule, marked.strip('"')) == ("counter-length", "sixteen-letters!")
    workspace.type(document, "sixteen-", "")
    assert workspace.marked(document) == []


def test_a_lone_cr_ends_a_line_for_the_editor_but_not_for_mesh(workspace):
    document = workspace.open("tick/program.toml", "# one\rtwo\n" + MANIFEST.replace("30", "0"))
    assert workspace.marked(document) == [("hz-range", "0")]
    assert workspace.diagnostics(document)[0]["range"]["start"]["line"] == 5


def test_half_a_surrogate_pair_is_survived(workspace):
    document = workspace.open_uri(
        "untitled:1", MANIFEST + 'counters = ["\ud83d"]\n', "mesh-manifest"
    )
    assert workspace.rules(document) == []


def test_a_byte_order_mark_is_one_finding_and_survives_other_fixes(workspace):
    document = workspace.open("tick/program.toml", "\ufeff" + MANIFEST.replace("name", "nmae"))
    assert sorted(workspace.marked(document)) == [("byte-order-mark", "n"), ("unknown-key", "nmae")]
    fixed = {
        action["diagnostics"][0]["code"]: document.after(action["edit"]["changes"][document.uri])
        for action in workspace.actions(document, "nmae", ["quickfix"])[::-1]
    }
    assert fixed["unknown-key"] == "\ufeff" + MANIFEST
    assert fixed["byte-order-mark"] == MANIFEST.replace("name", "nmae")


def test_what_the_editor_hides_about_the_file_is_reported(start):
    workspace = start({"experimental": {"walklensCommands": ["walklens.dropBom"]}})
    workspace.write({"bom.folio": "\ufeff" + PLAN, "wide.folio": PLAN.encode("utf-16")})
    wide = workspace.open_uri(workspace.uri("wide.folio"), "\ufffd" + PLAN)
    assert workspace.rules(wide) == ["not-utf8"]
    document = workspace.open_uri(workspace.uri("bom.folio"), PLAN)
    assert workspace.marked(document) == [("byte-order-mark", "[")]
    (action,) = workspace.actions(document, "[", ["quickfix"])
    assert action["command"]["command"] == "walklens.dropBom"
    workspace.save(document, "bom.folio")
    assert workspace.rules(document) == []


def test_spellings_of_a_uri_share_an_entry_and_replies_use_the_clients(workspace):
    usual = workspace.uri("my plan.folio")
    document = workspace.open_uri(usual.replace("plan.", "%70lan."), PLAN.replace("=2", "=3"))
    assert workspace.rules(document) == ["walks-count"]
    assert usual not in workspace.client.published
    (lens, *_) = workspace.ask("codeLens", {"textDocument": {"uri": usual}})
    assert lens["command"]["arguments"][0]["uri"] == document.uri


@pytest.mark.parametrize(
    ("uri", "system", "path"),
    [
        ("file:///c%3A/My%20Mesh/program.toml", ntpath, "C:\\My Mesh\\program.toml"),
        ("file:///C:/My%20Mesh/program.toml", ntpath, "C:\\My Mesh\\program.toml"),
        ("file://host/share/a.folio", ntpath, "\\\\host\\share\\a.folio"),
        ("file://localhost/a/../caf%C3%A9%23.folio", posixpath, "/café#.folio"),
        ("file:///latin-%E9.folio", posixpath, "/latin-\udce9.folio"),
    ],
)
def test_uris_and_paths(uri, system, path):
    assert path_of(uri, system) == path
    assert path_of(uri_of(path, system), system) == path


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "git:/a/program.toml?ref=HEAD", "file://["])
def test_other_uris_have_no_path(uri):
    assert path_of(uri) == ""


def test_edits_in_forms_that_lsprotocol_would_refuse_are_not_lost(workspace):
    document = workspace.open("tick/program.toml", "")
    far = {"line": 3, "character": 2**32 - 1}
    changes = [
        {"range": None, "text": MANIFEST},
        {"range": {"start": far, "end": far}, "text": "00"},
    ]
    edited = {"textDocument": {"uri": document.uri, "version": 2}, "contentChanges": changes}
    workspace.client.notify("textDocument/didChange", edited)
    assert workspace.rules(document) == ["hz-range"]
