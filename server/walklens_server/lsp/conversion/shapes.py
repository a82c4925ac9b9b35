"""The JSON of answers that can be long, for which lsprotocol's objects would be too slow."""

from typing import NotRequired, TypedDict

from lsprotocol import types


class Position(TypedDict):
    line: int
    character: int


class Range(TypedDict):
    start: Position
    end: Position


class Highlight(TypedDict):
    range: Range


class Location(TypedDict):
    uri: str
    range: Range


class TextEdit(TypedDict):
    range: Range
    newText: str


class RelatedInformation(TypedDict):
    location: Location
    message: str


class CodeDescription(TypedDict):
    href: str


class Diagnostic(TypedDict):
    range: Range
    severity: int
    code: str
    codeDescription: NotRequired[CodeDescription]
    source: str
    message: str
    relatedInformation: NotRequired[list[RelatedInformation]]


class PublishedDiagnostics(TypedDict):
    uri: str
    diagnostics: list[Diagnostic]
    version: NotRequired[int]


class Command(TypedDict):
    title: str
    command: str
    arguments: list[object]


class CodeLens(TypedDict):
    range: Range
    command: Command


class WorkspaceEdit(TypedDict):
    changes: dict[str, list[TextEdit]]


class CodeAction(TypedDict, total=False):
    title: str
    kind: str
    isPreferred: bool
    diagnostics: list[Diagnostic]
    edit: WorkspaceEdit
    command: Command


class CompletionItem(TypedDict, total=False):
    label: str
    kind: int
    sortText: str
    filterText: str
    detail: str
    documentation: types.MarkupContent | str
    command: types.Command
    insertTextFormat: int
    textEdit: TextEdit
    textEditText: str


class CompletionDefaults(TypedDict):
    editRange: Range


class CompletionListHead(TypedDict):
    isIncomplete: bool
    itemDefaults: NotRequired[CompletionDefaults]


class SymbolInformation(TypedDict):
    name: str
    kind: int
    location: Location
    containerName: str


class InlayHint(TypedDict):
    position: Position
    label: str
    paddingLeft: NotRequired[bool]
    paddingRight: NotRequired[bool]


class DocumentLink(TypedDict):
    range: Range
    target: str


class FoldingRange(TypedDict):
    startLine: int
    endLine: int
    kind: NotRequired[str]


class ViewName(TypedDict):
    uri: str
    view: str


class View(TypedDict):
    """The reply to `walklens/view`. A `data-target` in the drawing is an index into `targets`."""

    title: str
    name: str  # Of the file or folder.
    syntax: str
    text: str
    lineTargets: list[Location | ViewName | None]
    svg: str | None
    targets: list[Location | ViewName]
