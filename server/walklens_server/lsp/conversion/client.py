"""What the editor can do, settled once at `initialize`."""

from typing import Any, NamedTuple

from walklens_server.lsp.conversion.positions import ENCODINGS

_FIRST_KINDS = frozenset(range(1, 19))


def member_at(json: Any, path: str) -> Any:
    """The member at a dotted path, or None. For `initialize` and settings, which have no type."""
    for key in path.split("."):
        json = json.get(key) if isinstance(json, dict) else None
    return json


class LenientCapabilities:
    """Reads like `types.ClientCapabilities`, which one unknown value would make fail as a whole."""

    def __init__(self, json: Any) -> None:
        self._json = json

    def __getattr__(self, name: str) -> Any:
        first, *others = name.split("_")
        found = member_at(self._json, first + "".join(map(str.title, others)))
        return LenientCapabilities(found) if isinstance(found, dict) else found


class Client(NamedTuple):
    encoding: str = "utf-16"
    markdown_in_hovers: bool = False
    markdown_in_completions: bool = False
    # The kinds of the protocol's first version are the ones that every client knows.
    completion_kinds: frozenset[int] = _FIRST_KINDS
    symbol_kinds: frozenset[int] = _FIRST_KINDS
    workspace_symbol_kinds: frozenset[int] = _FIRST_KINDS
    takes_code_actions: bool = False
    takes_versioned_edits: bool = False
    applies_edits: bool = False
    rule_uri: str = ""  # Where our plugin shows an explanation, with `{rule}` for the id.
    snippets: bool = False
    default_edit_range: bool = False
    nested_symbols: bool = False
    moves_files: bool = False
    watches_files: bool = False
    watches_any_folder: bool = False
    refreshes_lenses: bool = False
    refreshes_hints: bool = False
    has_settings: bool = False
    shows_progress: bool = False
    shows_documents: bool = False
    own_commands: tuple[str, ...] = ()

    @staticmethod
    def of(params: dict[str, Any]) -> "Client":
        capabilities = params.get("capabilities")
        # Helix opens a document when asked to, but does not say that it can.
        is_helix = member_at(params, "clientInfo.name") == "helix"

        def has(path: str) -> bool:
            return member_at(capabilities, path) is True

        def words(path: str) -> tuple[str, ...]:
            found = member_at(capabilities, path)
            return tuple(map(str, found)) if isinstance(found, list) else ()

        def kinds(path: str) -> frozenset[int]:
            return _FIRST_KINDS | {int(each) for each in words(path) if each.isdecimal()}

        literals = member_at(capabilities, "textDocument.codeAction.codeActionLiteralSupport")
        offered = (each for each in words("general.positionEncodings") if each in ENCODINGS)
        return Client(
            encoding=next(offered, "utf-16"),
            markdown_in_hovers="markdown" in words("textDocument.hover.contentFormat"),
            markdown_in_completions="markdown"
            in words("textDocument.completion.completionItem.documentationFormat"),
            completion_kinds=kinds("textDocument.completion.completionItemKind.valueSet"),
            symbol_kinds=kinds("textDocument.documentSymbol.symbolKind.valueSet"),
            workspace_symbol_kinds=kinds("workspace.symbol.symbolKind.valueSet"),
            takes_code_actions=literals is not None,
            takes_versioned_edits=has("workspace.workspaceEdit.documentChanges"),
            applies_edits=has("workspace.applyEdit"),
            rule_uri=str(member_at(capabilities, "experimental.walklensRuleUri") or ""),
            snippets=has("textDocument.completion.completionItem.snippetSupport"),
            default_edit_range="editRange"
            in words("textDocument.completion.completionList.itemDefaults"),
            nested_symbols=has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
            moves_files="rename" in words("workspace.workspaceEdit.resourceOperations"),
            watches_files=has("workspace.didChangeWatchedFiles.dynamicRegistration"),
            refreshes_lenses=has("workspace.codeLens.refreshSupport"),
            refreshes_hints=has("workspace.inlayHint.refreshSupport"),
            watches_any_folder=has("workspace.didChangeWatchedFiles.relativePatternSupport"),
            has_settings=has("workspace.configuration"),
            shows_progress=has("window.workDoneProgress"),
            shows_documents=has("window.showDocument.support") or is_helix,
            own_commands=words("experimental.walklensCommands"),
        )
