import pytest
from lsprotocol import types

from support.corpus import REPOSITORY
from support.fixture import Fixture
from support.product import CONSUMER, MANIFEST, PLAN, PRODUCER

pytestmark = pytest.mark.asyncio(loop_scope="session")

PIPE = {"pump/program.toml": PRODUCER, "drain/program.toml": CONSUMER}
PIPE |= dict.fromkeys(("pump/sexc.json", "drain/sexc.json"), '{"name": "pipe", "kind": "ptx"}')
KERNEL = (
    "[kernel-folio]\ntarget=cuda\n[kernel-folio.axes]\ntype=global size=64\n[kernel-folio.opts]\n"
)
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(99, 0))


async def test_formatting_returns_small_edits_and_keeps_line_ends(editor):
    tidy = MANIFEST.replace("\n", "\r\n")
    file = editor.open("tick/program.toml", tidy.replace("abi    =", "abi ="))
    edits = await editor.formatting(file)
    assert [edit.new_text for edit in edits] == ["   "]
    assert file.edited(edits) == tidy


async def test_a_page_that_does_not_parse_is_not_formatted(editor):
    file = editor.open("plan.folio", PLAN.replace("walks=2", "walks=two"))
    assert await editor.formatting(file) is None


async def test_fix_all_applies_every_safe_fix(editor):
    file = editor.open("tick/program.toml", MANIFEST.replace('"', "'").replace("30", "0o36"))
    (action,) = await editor.actions(file, "abi", ["source.fixAll"])
    fixed = editor.open("tock/program.toml", file.edited(action.edit.changes[file.uri]))
    assert not await editor.diagnostics(fixed)
    assert '"tick"' in fixed.text


async def test_only_a_safe_fix_is_preferred(editor):
    ignore = "warps = 2  # walklens: ignore[hz-range]\n"
    file = editor.open("tick/program.toml", MANIFEST.replace('"tick"', "'tick'") + ignore)
    (safe,) = await editor.actions(file, "'tick'", ["quickfix"])
    (unsafe,) = await editor.actions(file, "hz-range", ["quickfix"])
    assert (safe.is_preferred, unsafe.is_preferred) == (True, False)


async def test_laws_that_share_a_fix_share_an_action(editor):
    file = editor.open("plan.folio", PLAN.replace("=2", "=3").replace("1 pass=t", "2 pass=t"))
    (action,) = await editor.actions(file, EVERYWHERE, ["quickfix"])
    assert [each.code for each in action.diagnostics] == ["walks-count", "fusable-split"]
    assert file.edited(action.edit.changes[file.uri]) == PLAN


async def test_a_diagnostic_leads_to_its_explanation(editor):
    file = editor.open("tick/program.toml", MANIFEST.replace("30", "0"))
    (action,) = [each for each in await editor.actions(file, "0") if "Explain" in each.title]
    shown = await editor.view(**action.command.arguments[0])
    assert shown.text.startswith("# hz-range (error")
    assert shown.syntax == "markdown"


async def test_every_lens_is_also_a_code_action_and_does_something(editor):
    editor.write(PIPE)
    client = editor.client
    for file in editor.open("drain/program.toml"), editor.open("plan.folio", PLAN):
        lenses = await editor.lenses(file)
        assert len(lenses) >= 3
        for lens in lenses:
            assert lens.command in [each.command for each in await editor.actions(file, lens.range)]
            shown = len(client.messages) + len(client.shown_documents)
            await editor.run(lens.command)
            assert len(client.messages) + len(client.shown_documents) > shown


async def test_a_view_has_a_drawing_and_places_to_jump_to(editor):
    file = editor.open("plan.folio", PLAN)
    shown = await editor.view(uri=file.uri, view="timeline", svg=True)
    assert shown.svg.count("data-target=") == len(shown.targets) > 0
    rows = zip(shown.text.split("\n"), shown.lineTargets, strict=True)
    assert any("v-slot" in row and at and at.range.start.line == 5 for row, at in rows)
    assert await editor.view(uri=file.uri, view="nothing") is None


async def test_a_closed_file_and_a_folder_have_views(editor):
    editor.write(PIPE | {"plan.folio": PLAN})
    assert "v-slot" in (await editor.view(uri=editor.uri("plan.folio"), view="")).text
    assert "drain" in (await editor.view(uri=editor.root.as_uri(), view="")).text
    assert await editor.view(uri=editor.uri("missing.folio"), view="") is None


async def test_navigation_across_the_catalog(editor):
    editor.write(PIPE)
    file, client = editor.open("pump/program.toml"), editor.client
    at = file.position_of("drain")
    (definition,) = await client.text_document_definition_async(types.DefinitionParams(file.id, at))
    assert definition.uri == editor.uri("drain/program.toml")
    for declarations, count in (True, 2), (False, 1):
        params = types.ReferenceParams(types.ReferenceContext(declarations), file.id, at)
        assert len(await client.text_document_references_async(params)) == count
    found = await client.workspace_symbol_async(types.WorkspaceSymbolParams("DrN"))
    assert definition.uri in [symbol.location.uri for symbol in found]
    assert "pump" not in [symbol.name for symbol in found]


@pytest.mark.parametrize(
    ("name", "line", "label", "completed"),
    [
        ("a/program.toml", 'backends = ["|, "wasm"]', "cuda", 'backends = ["cuda", "wasm"]'),
        ("a/program.toml", 'pol| "periodic"', "policy", 'policy = "periodic"'),
        ("a/program.toml", 'policy = "| # why', "periodic", 'policy = "periodic" # why'),
        ("a/program.toml", "# walklens: ignore[h|z-x]", "hz-range", "# walklens: ignore[hz-range]"),
        ("plan.folio", "walk=0 kind=| pass=a", "optional", "walk=0 kind=optional pass=a"),
        ("plan.folio", "walk=0 pass=a ki|=optional", "kind", "walk=0 pass=a kind=optional"),
        ("kernel.folio", "LOC|(0, 4)", "LOCAL", "LOCAL(0, 4)"),
        ("kernel.folio", "LOCAL(0, | # why", "4", "LOCAL(0, 4) # why"),
    ],
)
async def test_a_completion_replaces_its_own_word_only(editor, name, line, label, completed):
    above = {"a/program.toml": 'name = "a"\n', "plan.folio": PLAN, "kernel.folio": KERNEL}[name]
    file = editor.open(name, above + line.replace("|", "") + "\n")
    params = types.CompletionParams(file.id, types.Position(above.count("\n"), line.index("|")))
    found = await editor.client.text_document_completion_async(params)
    item = next(item for item in found.items if item.label == label)
    edit = types.TextEdit(found.item_defaults.edit_range, item.text_edit_text or item.label)
    assert file.edited([edit]) == above + completed + "\n"


async def test_an_exact_key_is_completed_first(editor):
    items = await editor.completions(editor.open("a/program.toml", MANIFEST + "inbox\n"), 4, 5)
    assert min(items, key=lambda item: item.sort_text).label == "inbox"


async def test_a_space_opens_the_list_only_where_a_value_follows(editor):
    file = editor.open("a/program.toml", 'name = "a"\npolicy = \n \n')
    context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, " ")
    for position, is_offered in (types.Position(1, 9), True), (types.Position(2, 1), False):
        params = types.CompletionParams(file.id, position, context=context)
        found = await editor.client.text_document_completion_async(params)
        assert bool(found.items) == is_offered


@pytest.mark.parametrize("settings", ['exclude = ["tick/"]', "exclud = []", "exclude = ["])
async def test_a_protected_file_gets_no_edit(editor, settings):
    file = editor.open("tick/program.toml", MANIFEST.replace("abi    = 6", "abi=0o6"))
    assert await editor.actions(file, "0o6", ["source.fixAll"])
    editor.write({"walklens.toml": settings})
    event = types.FileEvent(editor.uri("walklens.toml"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert await editor.formatting(file) is None
    assert not [each for each in await editor.actions(file, EVERYWHERE) if each.edit]
    assert not await editor.actions(file, "0o6", ["source.fixAll"])


async def test_no_edit_starts_between_cr_and_lf(editor):
    text = MANIFEST.replace("\n", "\r\n") + "hz = 30\r\nwarps=0o2  \r\nnodes\r\nabi = 6"
    file = editor.open("tick/program.toml", text)
    actions = [each for each in await editor.actions(file, EVERYWHERE) if each.edit]
    assert actions
    for edit in (edit for action in actions for edit in action.edit.changes[file.uri]):
        assert all(at.character <= file.width(at.line) for at in (edit.range.start, edit.range.end))


async def test_tokens_of_a_range_cover_only_its_lines(editor):
    file = editor.open("plan.folio", PLAN)
    params = types.SemanticTokensRangeParams(file.id, file.range_of("v-slot"))
    data = (await editor.client.text_document_semantic_tokens_range_async(params)).data
    assert data[0] == 5
    assert set(data[5::5]) == {0}


async def test_an_empty_section_keeps_its_place_in_the_outline(editor):
    text = "[remarks-corpus]\n\n[remarks-corpus.files]\n\n[remarks-corpus.entries]\n\n"
    sent = await editor.symbols(editor.open("empty.folio", text))
    assert [each.name for each in sent] == ["remarks-corpus", "files", "entries"]


async def test_an_outline_keeps_its_nesting(editor):
    text = (REPOSITORY / "examples/dump/001-l2.lower.dump").read_text("utf-8")

    def shape(symbols):
        return [(each.name, each.span.line, shape(each.children)) for each in symbols]

    def sent_shape(symbols):
        return [(s.name, s.range.start.line, sent_shape(s.children or [])) for s in symbols]

    expected = shape(Fixture(text, "folio", exact=True).editor.symbols())
    assert "[])])])]" in str(expected)
    assert sent_shape(await editor.symbols(editor.open("tree.folio", text))) == expected
