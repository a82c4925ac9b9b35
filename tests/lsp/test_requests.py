from pathlib import Path

import pytest

from support.corpus import REPOSITORY
from support.fixture import Fixture
from support.lsp_client import ResponseError
from support.product import CONSUMER, MANIFEST, PLAN, PRODUCER
from walklens_server.lsp.client import Client
from walklens_server.lsp.uris import path_of

PIPE = {"pump/program.toml": PRODUCER, "drain/program.toml": CONSUMER}
PIPE |= {"pump/sexc.json": "{}", "drain/sexc.json": "{}"}


def test_formatting_returns_small_edits_and_keeps_line_ends(workspace):
    tidy = MANIFEST.replace("\n", "\r\n")
    document = workspace.open("tick/program.toml", tidy.replace("abi    =", "abi ="))
    edits = workspace.ask("formatting", document.params)
    assert [edit["newText"] for edit in edits] == ["   "]
    assert document.after(edits) == tidy


def test_a_page_that_does_not_parse_is_not_formatted(workspace):
    document = workspace.open("plan.folio", PLAN.replace("walks=2", "walks=two"))
    assert workspace.ask("formatting", document.params) is None


def test_fix_all_applies_every_safe_fix(workspace):
    text = MANIFEST.replace('"tick"', "'tick'").replace("30", "0o36")
    document = workspace.open("tick/program.toml", text)
    (action,) = workspace.actions(document, "abi", ["source.fixAll"])
    workspace.client.edit(document, document.line_edit(0, document.lines[0].rstrip()))
    fixed = workspace.open(
        "tock/program.toml", document.after(action["edit"]["changes"][document.uri])
    )
    assert workspace.rules(fixed) == []
    assert '"tick"' in fixed.text


def test_laws_that_share_a_fix_share_an_action(workspace):
    document = workspace.open(
        "plan.folio", PLAN.replace("=2", "=3").replace("1 pass=t", "2 pass=t")
    )
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}}
    params = {"range": whole, "context": {"diagnostics": [], "only": ["quickfix"]}}
    (action,) = workspace.ask("codeAction", document.params | params)
    assert [each["code"] for each in action["diagnostics"]] == ["walks-count", "fusable-split"]
    assert document.after(action["edit"]["changes"][document.uri]) == PLAN


def test_a_diagnostic_leads_to_its_explanation(workspace):
    document = workspace.open("tick/program.toml", MANIFEST.replace("30", "0"))
    (action,) = [each for each in workspace.actions(document, "0") if "Explain" in each["title"]]
    shown = workspace.client.request("walklens/view", action["command"]["arguments"][0])
    assert shown["text"].startswith("# hz-range (error")
    assert shown["syntax"] == "markdown"


def test_every_lens_is_also_a_code_action_and_does_something(workspace):
    workspace.write(PIPE)
    for document in workspace.open("drain/program.toml"), workspace.open("plan.folio", PLAN):
        lenses = workspace.ask("codeLens", document.params)
        assert len(lenses) >= 3
        for lens in lenses:
            params = {"range": lens["range"], "context": {"diagnostics": []}}
            actions = workspace.ask("codeAction", document.params | params)
            assert lens["command"] in [action.get("command") for action in actions]
            workspace.client.notifications.clear()
            workspace.client.request("workspace/executeCommand", lens["command"])
            assert workspace.told("window/showMessage") or workspace.told("window/showDocument")


def test_a_view_has_a_drawing_and_places_to_jump_to(workspace):
    document = workspace.open("plan.folio", PLAN)
    params = {"uri": document.uri, "view": "timeline", "svg": True}
    shown = workspace.client.request("walklens/view", params)
    assert shown["svg"].count("data-target=") == len(shown["targets"]) > 0
    rows = dict(zip(shown["text"].split("\n"), shown["lineTargets"], strict=True))
    assert any(
        "v-slot" in row and at and at["range"]["start"]["line"] == 5 for row, at in rows.items()
    )
    assert workspace.client.request("walklens/view", params | {"view": "nothing"}) is None


def test_navigation_across_the_catalog(workspace):
    workspace.write(PIPE)
    producer = workspace.open("pump/program.toml")
    (definition,) = workspace.ask("definition", producer.at("drain"))
    assert definition["uri"] == workspace.uri("drain/program.toml")
    for declarations, count in (True, 2), (False, 1):
        context = {"context": {"includeDeclaration": declarations}}
        assert len(workspace.ask("references", producer.at("drain") | context)) == count
    found = workspace.client.request("workspace/symbol", {"query": "DrN"})
    assert definition["uri"] in [symbol["location"]["uri"] for symbol in found]
    assert "pump" not in [symbol["name"] for symbol in found]


def test_a_rename_edits_both_files_and_moves_the_folder(workspace):
    workspace.write(PIPE)
    producer = workspace.open("pump/program.toml")
    assert producer.text_in(workspace.ask("prepareRename", producer.at("drain"))) == "drain"
    *edits, move = workspace.ask("rename", producer.at("drain") | {"newName": "sink"})[
        "documentChanges"
    ]
    by_uri = {each["textDocument"]["uri"]: each["edits"] for each in edits}
    assert producer.after(by_uri.pop(producer.uri)) == PRODUCER.replace("drain", "sink")
    assert list(by_uri) == [workspace.uri("drain/program.toml")]
    assert (move["oldUri"], move["newUri"]) == (workspace.uri("drain"), workspace.uri("sink"))
    with pytest.raises(ResponseError, match="No Good"):
        workspace.ask("rename", producer.at("drain") | {"newName": "No Good"})


def test_a_plain_client_gets_flat_symbols_and_no_snippets(start):
    workspace = start({"textDocument": {}})
    plan = workspace.open("plan.folio", PLAN)
    assert all("location" in symbol for symbol in workspace.ask("documentSymbol", plan.params))
    manifest = workspace.open("tick/program.toml", MANIFEST)
    at_end = manifest.params | {"position": {"line": 4, "character": 0}}
    items = workspace.ask("completion", at_end)["items"]
    assert items and not any("$" in item["textEdit"]["newText"] for item in items)


def test_tokens_of_a_range_cover_only_its_lines(workspace):
    document = workspace.open("plan.folio", PLAN)
    data = workspace.ask(
        "semanticTokens/range", document.params | {"range": document.find("v-slot").range}
    )
    assert data["data"][0] == 5
    assert set(data["data"][5::5]) == {0}


def test_without_our_plugin_a_view_opens_as_a_file_that_goes_with_the_server(start):
    workspace = start()
    document = workspace.open("plan.folio", PLAN)
    command = workspace.ask("codeLens", document.params)[0]["command"]
    workspace.client.request("workspace/executeCommand", command)
    (shown,) = workspace.told("window/showDocument")
    path = Path(path_of(shown["uri"]))
    assert "3 passes in 2 walks" in path.read_text("utf-8")
    workspace.client.shutdown(timeout=30)
    assert not path.exists()


def test_helix_is_shown_documents_though_it_does_not_ask():
    assert Client.of({"clientInfo": {"name": "helix"}, "capabilities": {}}).shows_documents
    assert not Client.of({"clientInfo": {"name": "other"}, "capabilities": {}}).shows_documents


def test_an_empty_section_keeps_its_place_in_the_outline(workspace):
    text = "[remarks-corpus]\n\n[remarks-corpus.files]\n\n[remarks-corpus.entries]\n\n"
    sent = workspace.ask("documentSymbol", workspace.open("empty.folio", text).params)
    assert [each["name"] for each in sent] == ["remarks-corpus", "files", "entries"]


def test_an_outline_keeps_its_nesting(workspace):
    text = (REPOSITORY / "examples/dump/001-l2.lower.dump").read_text("utf-8")
    sent = workspace.ask("documentSymbol", workspace.open("tree.folio", text).params)

    def shape(symbols):
        return [(each.name, each.span.line, shape(each.children)) for each in symbols]

    def sent_shape(symbols):
        return [
            (each["name"], each["range"]["start"]["line"], sent_shape(each.get("children", [])))
            for each in symbols
        ]

    expected = shape(Fixture(text, "folio", exact=True).editor.symbols())
    assert "[])])])]" in str(expected)
    assert sent_shape(sent) == expected
