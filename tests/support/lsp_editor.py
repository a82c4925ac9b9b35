"""The usual client of protocol tests: pytest-lsp's, with short ways to do what a user does."""

from lsprotocol import types
from pytest_lsp import LanguageClient, make_test_lsp_client

from support.lsp_text import Document, split_lines
from support.lsp_validation import CONVERTER, mended, validate
from support.product import write


def strict_client():
    """Keeps in `invalid` what is wrong with any message that it gets."""
    client = make_test_lsp_client()
    protocol, client.invalid = client.protocol, []
    mended(protocol._converter)
    structure = protocol.structure_message
    methods = {kinds[1]: method for method, kinds in types.METHOD_TO_TYPES.items() if kinds[1]}

    def structure_strictly(data):
        if "jsonrpc" in data:
            try:
                validate(data, methods.get(protocol._result_types.get(data.get("id"))))
            except Exception as error:
                client.invalid.append((data, error))
        return structure(data)

    protocol.structure_message = structure_strictly
    for method in (
        types.WORKSPACE_CODE_LENS_REFRESH,
        types.WORKSPACE_INLAY_HINT_REFRESH,
        types.CLIENT_REGISTER_CAPABILITY,
        types.CLIENT_UNREGISTER_CAPABILITY,
    ):
        client.feature(method)(lambda params: None)
    return client


class OpenFile(Document):
    @property
    def id(self):
        return types.TextDocumentIdentifier(self.uri)

    def range_of(self, needle):
        return CONVERTER.structure(self.find(needle).range, types.Range)

    def position_of(self, needle):
        return self.range_of(needle).start

    def edited(self, edits):
        return self.after(CONVERTER.unstructure(list(edits)))


class Editor:
    def __init__(self, client: LanguageClient, root):
        self.client, self.root, self.open_files = client, root, []

    def uri(self, name):
        return (self.root / name).as_uri()

    def write(self, files):
        write(self.root, files)

    def open(self, name, text=None):
        """Opens a file; with `text`, one that is first written. It hides a byte order mark."""
        if text is not None:
            self.write({name: text})
        text = (self.root / name).read_bytes().decode("utf-8-sig")
        item = types.TextDocumentItem(self.uri(name), "plaintext", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.open_files.append(OpenFile(item.uri, split_lines(text)))
        return self.open_files[-1]

    def close_all(self):
        while self.open_files:
            closed = types.DidCloseTextDocumentParams(self.open_files.pop().id)
            self.client.text_document_did_close(closed)

    async def diagnostics(self, file):
        """Those of an open file, which are sent before the answer to any later request."""
        await self.client.text_document_folding_range_async(types.FoldingRangeParams(file.id))
        return self.client.diagnostics[file.uri]

    async def hover(self, file, needle):
        params = types.HoverParams(file.id, file.position_of(needle))
        return (await self.client.text_document_hover_async(params)).contents

    async def lenses(self, file):
        return await self.client.text_document_code_lens_async(types.CodeLensParams(file.id))

    async def symbols(self, file):
        params = types.DocumentSymbolParams(file.id)
        return await self.client.text_document_document_symbol_async(params)

    async def completions(self, file, line, character):
        params = types.CompletionParams(file.id, types.Position(line, character))
        return (await self.client.text_document_completion_async(params)).items

    async def formatting(self, file):
        params = types.DocumentFormattingParams(file.id, types.FormattingOptions(4, True))
        return await self.client.text_document_formatting_async(params)

    async def actions(self, file, where, only=None):
        """`where` is a range, or some text in the file."""
        place = file.range_of(where) if isinstance(where, str) else where
        params = types.CodeActionParams(file.id, place, types.CodeActionContext([], only))
        return await self.client.text_document_code_action_async(params)

    async def rename(self, file, needle, name):
        params = types.RenameParams(file.id, file.position_of(needle), name)
        return await self.client.text_document_rename_async(params)

    async def will_rename(self, old, new):
        params = types.RenameFilesParams([types.FileRename(self.uri(old), self.uri(new))])
        return await self.client.workspace_will_rename_files_async(params)

    async def run(self, command):
        params = types.ExecuteCommandParams(command.command, command.arguments)
        return await self.client.workspace_execute_command_async(params)

    async def view(self, **params):
        return await self.client.protocol.send_request_async("walklens/view", params)
