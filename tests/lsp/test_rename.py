import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from support.lsp_editor import OpenFile
from support.lsp_text import split_lines
from support.product import CONSUMER, PRODUCER

pytestmark = pytest.mark.asyncio(loop_scope="session")

PIPE = {"pump/program.toml": PRODUCER, "drain/program.toml": CONSUMER}
PACKAGES = dict.fromkeys(("pump/sexc.json", "drain/sexc.json"), '{"name": "pipe", "kind": "ptx"}')
RENAMED = {name: text.replace("drain", "sink") for name, text in PIPE.items()}


def texts_after(editor, change):
    """By name, as an editor would show them: without a byte order mark."""
    texts = {}
    for step in change.document_changes:
        if isinstance(step, types.TextDocumentEdit):
            name = step.text_document.uri.removeprefix(editor.root.as_uri() + "/")
            assert name not in texts
            lines = split_lines((editor.root / name).read_bytes().decode("utf-8-sig"))
            texts[name] = OpenFile("", lines).edited(step.edits)
    return texts


async def test_a_rename_edits_both_files_by_version_and_then_moves_the_folder(editor):
    editor.write(PIPE | PACKAGES)
    file = editor.open("pump/program.toml")
    params = types.PrepareRenameParams(file.id, file.position_of("drain"))
    assert await editor.client.text_document_prepare_rename_async(params) == file.range_of("drain")
    change = await editor.rename(file, "drain", "sink")
    assert texts_after(editor, change) == RENAMED
    *edits, move = change.document_changes
    versions = {each.text_document.uri: each.text_document.version for each in edits}
    assert versions == {file.uri: 1, editor.uri("drain/program.toml"): None}
    assert (move.old_uri, move.new_uri) == (editor.uri("drain"), editor.uri("sink"))
    with pytest.raises(JsonRpcException, match="No Good"):
        await editor.rename(file, "drain", "No Good")


async def test_a_closed_file_with_a_byte_order_mark_is_edited_in_the_right_place(editor):
    editor.write(PIPE | {"drain/program.toml": "\ufeff" + CONSUMER})
    change = await editor.rename(editor.open("pump/program.toml"), "drain", "sink")
    assert texts_after(editor, change) == RENAMED


async def test_a_linked_folder_is_edited_once(editor):
    editor.write(PIPE)
    (editor.root / "latest").symlink_to("pump")
    change = await editor.rename(editor.open("drain/program.toml"), "drain", "sink")
    assert texts_after(editor, change) == RENAMED


async def test_a_mention_that_nobody_has_reported_is_renamed_too(editor):
    editor.write(PIPE | {"late/program.toml": 'name = "late"\nabi = 6\n'})
    file = editor.open("drain/program.toml")
    await editor.lenses(file)
    editor.write({"late/program.toml": PRODUCER.replace("pump", "late")})
    assert "late/program.toml" in texts_after(editor, await editor.rename(file, "drain", "sink"))


@pytest.mark.parametrize(
    "files",
    [
        {"walklens.toml": 'exclude = ["drain/"]'},
        {"walklens.toml": 'exclude = ["pump/"]'},
        {"pump/walklens.toml": "exclude = ["},
        {"pump/program.toml": PRODUCER.replace("feeds", "feed")},
        {"pump/program.toml": PRODUCER.encode() + b"# \xe9\n"},
    ],
)
async def test_a_rename_that_cannot_be_whole_is_refused(editor, files):
    editor.write(PIPE | files)
    with pytest.raises(JsonRpcException) as refusal:
        await editor.rename(editor.open("drain/program.toml"), "drain", "sink")
    assert refusal.value.code == types.LSPErrorCodes.RequestFailed


async def test_renaming_a_folder_renames_its_program(editor):
    editor.write(PIPE | PACKAGES | {"notes/a.txt": ""})
    change = await editor.will_rename("drain", "sink")
    assert texts_after(editor, change) == RENAMED
    assert len(change.document_changes) == 2
    assert await editor.will_rename("notes", "more") is None
    assert await editor.will_rename("drain", "No Good") is None
    assert "did not rename" in editor.client.messages[-1].message
