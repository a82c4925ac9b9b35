"""The main job under the capabilities of real editors. pytest-lsp checks each reply's types."""

import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from support.product import MANIFEST, PLAN, SERVER


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim"], config=ClientServerConfig(server_command=SERVER)
)
async def client(request, lsp_client: LanguageClient):
    for method in types.WORKSPACE_CODE_LENS_REFRESH, types.CLIENT_REGISTER_CAPABILITY:
        lsp_client.feature(method)(lambda params: None)
    capabilities = client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    yield
    await lsp_client.shutdown_session()


async def opened(client, path, text):
    item = types.TextDocumentItem(uri=path.as_uri(), language_id="plaintext", version=1, text=text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return types.TextDocumentIdentifier(uri=item.uri)


async def hover(client, document, line, character):
    at = types.Position(line=line, character=character)
    found = await client.text_document_hover_async(types.HoverParams(document, at))
    return found.contents.value


async def test_a_plan_gets_diagnostics_hovers_and_lenses_that_run(client, tmp_path):
    plan = await opened(client, tmp_path / "002-l2.plan.dump", PLAN.replace("walks=2", "walks=3"))

    (diagnostic,) = client.diagnostics[plan.uri]
    assert diagnostic.code == "walks-count"
    assert str(diagnostic.range) == "2:6-2:7"
    assert "template-complexity" in await hover(client, plan, 6, 14)

    lenses = await client.text_document_code_lens_async(types.CodeLensParams(plan))
    assert "3 passes in 2 walks" in lenses[0].command.title
    for lens in lenses:
        run = types.ExecuteCommandParams(lens.command.command, lens.command.arguments)
        assert await client.workspace_execute_command_async(run)


async def test_a_manifest_gets_every_kind_of_answer(client, tmp_path):
    text = MANIFEST.replace("30", "0x4000") + "view_bytes = 128\ninput = 64\n"
    manifest = await opened(client, tmp_path / "tick/program.toml", text)
    whole = types.Range(types.Position(0, 0), types.Position(6, 0))

    assert [each.code for each in client.diagnostics[manifest.uri]] == ["hz-range"]
    assert "1000" in await hover(client, manifest, 3, 0)
    assert await client.text_document_code_lens_async(types.CodeLensParams(manifest))
    assert await client.text_document_document_symbol_async(types.DocumentSymbolParams(manifest))
    assert await client.text_document_inlay_hint_async(types.InlayHintParams(manifest, whole))
    tokens = await client.text_document_semantic_tokens_full_async(
        types.SemanticTokensParams(manifest)
    )
    assert tokens.data[:3] == (0, 0, 4)
    completions = await client.text_document_completion_async(
        types.CompletionParams(manifest, whole.end)
    )
    assert "warps" in [item.label for item in completions.items]
    actions = await client.text_document_code_action_async(
        types.CodeActionParams(manifest, whole, types.CodeActionContext([]))
    )
    assert "Explain hz-range" in [action.title for action in actions]
