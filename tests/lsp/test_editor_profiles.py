"""The main job under the capabilities of real editors, and of one that declares nothing."""

from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from support.lsp_client import ResponseError
from support.lsp_editor import Editor, strict_client
from support.product import MANIFEST, PLAN, SERVER
from walklens_server.lsp.conversion.client import Client
from walklens_server.lsp.conversion.markdown import as_plain_text
from walklens_server.lsp.conversion.uris import path_of


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim", "emacs", "plain"],
    config=ClientServerConfig(SERVER, strict_client),
)
async def client(request, lsp_client: LanguageClient):
    is_plain = request.param == "plain"
    capabilities = types.ClientCapabilities() if is_plain else client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()
    assert lsp_client.invalid == []


async def test_a_plan_gets_diagnostics_hovers_and_lenses_that_run(client, tmp_path):
    editor = Editor(client, tmp_path)
    plan = editor.open("002-l2.plan.dump", PLAN.replace("walks=2", "walks=3"))

    (diagnostic,) = await editor.diagnostics(plan)
    assert (diagnostic.code, str(diagnostic.range)) == ("walks-count", "2:6-2:7")
    assert "template-complexity" in (await editor.hover(plan, "hoist-static")).value
    lenses = await editor.lenses(plan)
    assert "3 passes in 2 walks" in lenses[0].command.title
    for lens in lenses:
        assert await editor.run(lens.command)


async def test_a_manifest_gets_every_kind_of_answer(client, tmp_path):
    editor = Editor(client, tmp_path)
    text = MANIFEST.replace("30", "0x4000") + "view_bytes = 128\ninput = 64\n"
    file = editor.open("tick/program.toml", text)
    whole = types.Range(types.Position(0, 0), types.Position(6, 0))

    assert [each.code for each in await editor.diagnostics(file)] == ["hz-range"]
    assert "1000" in (await editor.hover(file, "hz")).value
    assert await editor.lenses(file)
    assert await editor.symbols(file)
    assert await client.text_document_inlay_hint_async(types.InlayHintParams(file.id, whole))
    params = types.SemanticTokensParams(file.id)
    assert (await client.text_document_semantic_tokens_full_async(params)).data[:3] == (0, 0, 4)
    assert "warps" in [item.label for item in await editor.completions(file, 6, 0)]
    assert "Explain hz-range" in [action.title for action in await editor.actions(file, whole)]


@pytest.mark.parametrize("client", ["plain"], indirect=True)
async def test_a_plain_client_gets_flat_symbols_and_no_snippets(client, tmp_path):
    editor = Editor(client, tmp_path)
    assert all(each.location for each in await editor.symbols(editor.open("plan.folio", PLAN)))
    items = await editor.completions(editor.open("tick/program.toml", MANIFEST), 4, 0)
    assert items and not any("$" in item.text_edit.new_text for item in items)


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


@pytest.mark.parametrize("client", ["plain"], indirect=True)
async def test_a_plain_client_gets_no_markdown_literals_or_newer_kinds(client, tmp_path):
    editor = Editor(client, tmp_path)
    file = editor.open("tick/program.toml", MANIFEST.replace('"periodic"', '""') + "warps = 0o2\n")
    hover = await editor.hover(file, "hz")
    assert hover.kind == "plaintext" and "`" not in hover.value and "**" not in hover.value
    items = [*await editor.completions(file, 2, 10), *await editor.completions(file, 5, 0)]
    assert all(item.kind <= 18 and isinstance(item.documentation or "", str) for item in items)
    assert all(each.kind <= 18 for each in await editor.symbols(editor.open("p.folio", PLAN)))
    assert {type(each) for each in await editor.actions(file, "0o2")} == {types.Command}


def test_plain_text_keeps_what_is_inside_code():
    markdown = "**`hz`** is `` a`**b `` \\*\n\n````toml\n```\n**x**\n````"
    assert as_plain_text(markdown) == "hz is a`**b *\n\n```\n**x**"


def test_a_client_without_code_action_literals_gets_a_fix_as_a_command(start):
    workspace = start({"textDocument": {}, "workspace": {"applyEdit": True}})
    document = workspace.open("tick/program.toml", MANIFEST.replace('"tick"', "'tick'"))
    (command,) = workspace.actions(document, "tick", ["quickfix"])
    workspace.client.request("workspace/executeCommand", command)
    (applied,) = workspace.told("workspace/applyEdit")
    assert document.after(applied["edit"]["changes"][document.uri]) == MANIFEST
    workspace.type(document, "name", "\nname")
    with pytest.raises(ResponseError, match="has changed"):
        workspace.client.request("workspace/executeCommand", command)


def test_our_plugins_get_links_to_explanations_and_values_after_a_key(start):
    own = {
        "walklensRuleUri": "rule:/{rule}.md",
        "walklensCommands": ["editor.action.triggerSuggest"],
    }
    workspace = start({"experimental": own})
    document = workspace.open("tick/program.toml", 'name = "a"\nabi = 6\nwarps = 0\npol')
    assert workspace.diagnostics(document)[0]["codeDescription"] == {"href": "rule:/warps-range.md"}
    assert workspace.client.request("walklens/view", {"uri": "", "view": "rule:warps-range"})
    at_end = document.params | {"position": {"line": 3, "character": 3}}
    items = {each["label"]: each for each in workspace.ask("completion", at_end)["items"]}
    assert items["policy"]["command"]["command"] == "editor.action.triggerSuggest"
