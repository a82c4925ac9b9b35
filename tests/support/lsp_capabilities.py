"""What the test client says that it can do."""

from typing import Any

Json = dict[str, Any]

_TOKEN_TYPES = (
    "namespace type class enum interface struct typeParameter parameter variable property "
    "enumMember event function method macro keyword modifier comment string number regexp operator"
)


def editor_capabilities(*, pull_diagnostics: bool = True, encoding: str = "utf-16") -> Json:
    """Roughly what a current editor announces."""
    markup = ["markdown", "plaintext"]
    text_document: Json = {
        "synchronization": {"didSave": True, "willSave": True, "willSaveWaitUntil": True},
        "publishDiagnostics": {
            "relatedInformation": True,
            "versionSupport": True,
            "codeDescriptionSupport": True,
            "dataSupport": True,
            "tagSupport": {"valueSet": [1, 2]},
        },
        "hover": {"contentFormat": markup},
        "completion": {
            "contextSupport": True,
            "completionItemKind": {"valueSet": list(range(1, 26))},
            "completionList": {"itemDefaults": ["editRange", "insertTextFormat"]},
            "completionItem": {
                "snippetSupport": True,
                "documentationFormat": markup,
                "insertReplaceSupport": True,
                "labelDetailsSupport": True,
                "tagSupport": {"valueSet": [1]},
                "resolveSupport": {"properties": ["documentation", "detail"]},
            },
        },
        "signatureHelp": {"signatureInformation": {"documentationFormat": markup}},
        "documentSymbol": {
            "hierarchicalDocumentSymbolSupport": True,
            "symbolKind": {"valueSet": list(range(1, 27))},
        },
        "codeAction": {
            "isPreferredSupport": True,
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
            "codeActionLiteralSupport": {
                "codeActionKind": {"valueSet": ["quickfix", "refactor", "source", "source.fixAll"]}
            },
        },
        "semanticTokens": {
            "requests": {"range": True, "full": {"delta": True}},
            "tokenTypes": _TOKEN_TYPES.split(),
            "tokenModifiers": ["declaration", "definition", "readonly", "deprecated"],
            "formats": ["relative"],
        },
        "definition": {"linkSupport": True},
        "rename": {"prepareSupport": True},
        "foldingRange": {"lineFoldingOnly": True},
        "documentLink": {"tooltipSupport": True},
    }
    for name in ("references", "documentHighlight", "formatting", "rangeFormatting", "codeLens",
                 "selectionRange", "inlayHint"):  # fmt: skip
        text_document[name] = {"dynamicRegistration": False}
    if pull_diagnostics:
        text_document["diagnostic"] = {"dynamicRegistration": True}
    return {
        "general": {"positionEncodings": [encoding]},
        "window": {"workDoneProgress": True, "showDocument": {"support": True}},
        "workspace": {
            "configuration": True,
            "workspaceFolders": True,
            "workspaceEdit": {"documentChanges": True, "resourceOperations": ["rename"]},
            "didChangeWatchedFiles": {"dynamicRegistration": True, "relativePatternSupport": True},
            "fileOperations": dict.fromkeys(
                ("didCreate", "didRename", "didDelete", "willRename"), True
            ),
            "semanticTokens": {"refreshSupport": True},
            "codeLens": {"refreshSupport": True},
            "inlayHint": {"refreshSupport": True},
        },
        "textDocument": text_document,
    }
