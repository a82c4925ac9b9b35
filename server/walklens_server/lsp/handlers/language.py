"""The requests about one document: ask its language, and convert the answer."""

from lsprotocol import types

from walklens_core.language.answers import RefusedError
from walklens_core.text.source import Source
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.completions import completion_list
from walklens_server.lsp.conversion.converter import TOKEN_TYPES
from walklens_server.lsp.conversion.symbols import outline
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.document_request import DocumentRequest
from walklens_server.lsp.state.refresher import Answer
from walklens_server.lsp.transport.jobs import Job
from walklens_server.lsp.transport.json_text import Encoded, encoded_list


def register(server: Server) -> None:
    def followed(request: DocumentRequest, answer: Job[Encoded]) -> Job[Encoded]:
        """Lenses or hints, which the editor is told to ask for again when their files change."""
        document = request.document
        return server.refresher.follow(Answer(document.path, document.uri), answer)

    @server.document_feature(types.TEXT_DOCUMENT_HOVER)
    def hover(request: DocumentRequest, params: types.HoverParams) -> types.Hover | None:
        found = request.editor.hover(request.positions.inward(params.position))
        return found and request.convert.hover(found)

    @server.document_feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(request: DocumentRequest, params: types.CodeLensParams) -> Job[Encoded]:
        if request.session.settings(request.document).code_lens is False:
            return Encoded("[]")
        yield from request.neighbours_read()
        return (yield from followed(request, _lenses(request)))

    @server.document_feature(
        types.TEXT_DOCUMENT_COMPLETION,
        types.CompletionOptions(trigger_characters=["=", '"', ":", "[", "(", ",", " "]),
    )
    def completion(request: DocumentRequest, params: types.CompletionParams) -> Encoded:
        at = request.positions.inward(params.position)
        # A space opens the list only where a value must follow.
        is_space = params.context is not None and params.context.trigger_character == " "
        before = request.positions.source.lines[at.line][: at.column].rstrip()
        is_unwanted = is_space and not before.endswith(("=", ","))
        found = () if is_unwanted else request.editor.completions(at)
        return completion_list(found, request.positions, request.session.client)

    @server.document_feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(request: DocumentRequest, params: types.DefinitionParams) -> Job[Encoded]:
        yield from request.neighbours_read()
        found = request.editor.definitions(request.positions.inward(params.position))
        return (yield from encoded_list(map(request.convert.location, found)))

    @server.document_feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(request: DocumentRequest, params: types.ReferenceParams) -> Job[Encoded]:
        yield from request.neighbours_read()
        at = request.positions.inward(params.position)
        found = request.editor.references(at)
        if not params.context.include_declaration:
            declarations = set(request.editor.definitions(at))
            found = (location for location in found if location not in declarations)
        return (yield from encoded_list(map(request.convert.location, found)))

    @server.document_feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def highlight(request: DocumentRequest, params: types.DocumentHighlightParams) -> Job[Encoded]:
        found = request.editor.highlights(request.positions.inward(params.position))
        return encoded_list(map(request.convert.highlight, found))

    @server.document_feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(request: DocumentRequest, params: types.DocumentSymbolParams) -> Job[Encoded]:
        return outline(request.editor.symbols(), request.convert)

    @server.document_feature(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    def links(request: DocumentRequest, params: types.DocumentLinkParams) -> Job[Encoded]:
        return encoded_list(map(request.convert.link, request.editor.links()))

    @server.document_feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def inlay_hints(request: DocumentRequest, params: types.InlayHintParams) -> Job[Encoded]:
        lines = request.positions.lines_of(params.range)
        return followed(request, _hints(request, lines))

    @server.document_feature(
        types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(TOKEN_TYPES, [])
    )
    def tokens(request: DocumentRequest, params: types.SemanticTokensParams) -> Job[Encoded]:
        return request.convert.tokens(request.editor.tokens(request.all_lines))

    @server.document_feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE)
    def tokens_in_range(
        request: DocumentRequest, params: types.SemanticTokensRangeParams
    ) -> Job[Encoded]:
        lines = request.positions.lines_of(params.range)
        return request.convert.tokens(request.editor.tokens(lines))

    @server.document_feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def folds(request: DocumentRequest, params: types.FoldingRangeParams) -> Job[Encoded]:
        return encoded_list(map(request.convert.fold, request.editor.folds()))

    @server.document_feature(types.TEXT_DOCUMENT_FORMATTING)
    def formatting(
        request: DocumentRequest, params: types.DocumentFormattingParams
    ) -> list[shapes.TextEdit] | None:
        """A refusal is null rather than an error, which would pop up on every save."""
        if request.session.is_protected(request.document):
            return None
        try:
            return request.edits_to(Source.of(request.editor.formatted()))
        except RefusedError:
            return None


def _lenses(request: DocumentRequest) -> Job[Encoded]:
    yield from request.editor.prepare_lenses(request.all_lines)
    found = request.editor.lenses(request.all_lines)
    return (yield from encoded_list(map(request.convert.lens, found)))


def _hints(request: DocumentRequest, lines: range) -> Job[Encoded]:
    return (yield from encoded_list(map(request.convert.hint, request.editor.hints(lines))))
