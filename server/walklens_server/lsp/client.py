"""What the editor can do, settled once at `initialize`."""

from typing import NamedTuple

from walklens_server.lsp.positions import ENCODINGS
from walklens_server.lsp.protocol import Json, optional


class Client(NamedTuple):
    encoding: str = "utf-16"
    snippets: bool = False
    default_edit_range: bool = False
    nested_symbols: bool = False
    moves_files: bool = False
    watches_files: bool = False
    refreshes_lenses: bool = False
    has_settings: bool = False
    shows_progress: bool = False
    shows_documents: bool = False
    own_commands: tuple[str, ...] = ()

    @staticmethod
    def of(params: Json) -> "Client":
        capabilities = params.get("capabilities")
        # Helix opens a document when asked to, but does not say that it can.
        is_helix = optional(params, "clientInfo.name") == "helix"

        def has(path: str) -> bool:
            return optional(capabilities, path) is True

        def words(path: str) -> tuple[str, ...]:
            found = optional(capabilities, path)
            return tuple(map(str, found)) if isinstance(found, list) else ()

        offered = (each for each in words("general.positionEncodings") if each in ENCODINGS)
        return Client(
            encoding=next(offered, "utf-16"),
            snippets=has("textDocument.completion.completionItem.snippetSupport"),
            default_edit_range="editRange"
            in words("textDocument.completion.completionList.itemDefaults"),
            nested_symbols=has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
            moves_files="rename" in words("workspace.workspaceEdit.resourceOperations"),
            watches_files=has("workspace.didChangeWatchedFiles.dynamicRegistration"),
            refreshes_lenses=has("workspace.codeLens.refreshSupport"),
            has_settings=has("workspace.configuration"),
            shows_progress=has("window.workDoneProgress"),
            shows_documents=has("window.showDocument.support") or is_helix,
            own_commands=words("experimental.walklensCommands"),
        )
