"""The requests about one document: ask its language, and convert the answer."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from walklens_core.language.answers import RefusedError
from walklens_core.text.edits import Edit, edits_between
from walklens_core.text.source import Source
from walklens_core.text.spans import BOM_SPAN
from walklens_server.lsp.asked import Asked
from walklens_server.lsp.jobs import Job
from walklens_server.lsp.json_text import Encoded, encoded_list
from walklens_server.lsp.protocol import Json, member, optional
from walklens_server.lsp.uris import uri_of


def hover(asked: Asked) -> Json | None:
    found = asked.editor.hover(asked.at)
    return found and asked.convert.hover(found)


def lenses(asked: Asked) -> Job[Encoded]:
    if asked.session.settings(asked.document).code_lens is False:
        return Encoded("[]")
    yield from asked.neighbours_read()
    return (yield from encoded_list(asked.editor.lenses(asked.lines), asked.convert.lens))


def completion(asked: Asked) -> Encoded:
    return asked.convert.completions(list(asked.editor.completions(asked.at)))


def definition(asked: Asked) -> Job[Encoded]:
    yield from asked.neighbours_read()
    return (yield from encoded_list(asked.editor.definitions(asked.at), asked.convert.location))


def references(asked: Asked) -> Job[Encoded]:
    yield from asked.neighbours_read()
    found = asked.editor.references(asked.at)
    if optional(asked.params, "context.includeDeclaration") is False:
        declarations = set(asked.editor.definitions(asked.at))
        found = (location for location in found if location not in declarations)
    return (yield from encoded_list(found, asked.convert.location))


def highlights(asked: Asked) -> Job[Encoded]:
    return encoded_list(asked.editor.highlights(asked.at), asked.convert.highlight)


def prepare_rename(asked: Asked) -> Json | None:
    span = asked.editor.renamable(asked.at)
    return span and asked.convert.range(span)


def rename(asked: Asked) -> Job[Json]:
    yield from asked.neighbours_read()
    edits, moves = asked.editor.rename(asked.at, member(asked.params, "newName", str))
    changes = {}
    for path, its_edits in edits.items():
        if (convert := asked.convert.for_path(path)) is None:
            raise RefusedError(f"{path} cannot be read")
        changes[convert.uri] = convert.edits(its_edits)
    if not moves:
        return {"changes": changes}
    if not asked.session.client.moves_files:
        raise RefusedError("this rename has to move a folder or file, which the editor cannot do")
    steps: list[Json] = [
        {"textDocument": {"uri": uri, "version": None}, "edits": its_edits}
        for uri, its_edits in changes.items()
    ]
    for old, new in moves:
        steps.append(
            {"kind": "rename", "oldUri": asked.session.uri_for(old), "newUri": uri_of(new)}
        )
    return {"documentChanges": steps}


def symbols(asked: Asked) -> Job[Encoded]:
    return asked.convert.symbols(asked.editor.symbols())


def links(asked: Asked) -> Job[Encoded]:
    return encoded_list(asked.editor.links(), asked.convert.link)


def hints(asked: Asked) -> Job[Encoded]:
    return encoded_list(asked.editor.hints(asked.lines), asked.convert.hint)


def tokens(asked: Asked) -> Job[Encoded]:
    return asked.convert.tokens(asked.editor.tokens(asked.lines))


def folds(asked: Asked) -> Job[Encoded]:
    return encoded_list(asked.editor.folds(), asked.convert.fold)


def formatting(asked: Asked) -> list[Json] | None:
    """A refusal is null rather than an error, which would pop up on every save."""
    try:
        return edits_to(asked, Source.of(asked.editor.formatted()))
    except RefusedError:
        return None


def edits_to(asked: Asked, new: Source) -> list[Json]:
    old = asked.convert.positions.source
    bom = [Edit(BOM_SPAN, "")] if old.has_bom and not new.has_bom else []
    return asked.convert.edits(bom + edits_between(old, new))


HANDLERS: dict[str, Callable[[Asked], Any]] = {
    types.TEXT_DOCUMENT_HOVER: hover,
    types.TEXT_DOCUMENT_CODE_LENS: lenses,
    types.TEXT_DOCUMENT_COMPLETION: completion,
    types.TEXT_DOCUMENT_DEFINITION: definition,
    types.TEXT_DOCUMENT_REFERENCES: references,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: highlights,
    types.TEXT_DOCUMENT_PREPARE_RENAME: prepare_rename,
    types.TEXT_DOCUMENT_RENAME: rename,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: symbols,
    types.TEXT_DOCUMENT_DOCUMENT_LINK: links,
    types.TEXT_DOCUMENT_INLAY_HINT: hints,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: tokens,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE: tokens,
    types.TEXT_DOCUMENT_FOLDING_RANGE: folds,
    types.TEXT_DOCUMENT_FORMATTING: formatting,
}
