"""Between JSON and lsprotocol's objects."""

from collections.abc import Callable
from functools import cache
from typing import Any

from attrs import has
from cattrs import Converter
from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.exceptions import JsonRpcInvalidParams

LSP_TYPES = get_converter(Converter(detailed_validation=False))
_structure_range = LSP_TYPES.get_structure_hook(types.Range)


def _content_change(change: dict[str, Any], _: type) -> types.TextDocumentContentChangeEvent:
    """Some clients send `"range": null` with a whole text, which lsprotocol would refuse."""
    if change.get("range") is None:
        return types.TextDocumentContentChangeWholeDocument(change["text"])
    replaced = _structure_range(change["range"], types.Range)
    return types.TextDocumentContentChangePartial(replaced, change["text"])


LSP_TYPES.register_structure_hook(
    types.TextDocumentContentChangePartial | types.TextDocumentContentChangeWholeDocument,
    _content_change,
)

# Members that the protocol requires, but that small clients leave out and we can do without.
_OMITTED: dict[str, dict[str, object]] = {
    types.TEXT_DOCUMENT_FORMATTING: {"options": {"tabSize": 4, "insertSpaces": True}},
    types.TEXT_DOCUMENT_REFERENCES: {"context": {"includeDeclaration": True}},
    types.TEXT_DOCUMENT_CODE_ACTION: {"context": {"diagnostics": []}},
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: {"settings": None},
}


def with_type(params: Any, method: str, kind: Any) -> Any:
    """The parameters of a message as an object of this kind."""
    try:
        if method in _OMITTED or not isinstance(params, dict):
            params = {**_OMITTED.get(method, {}), **(params or {})}
        return _structuring(kind)(params, kind)
    except Exception as error:
        raise JsonRpcInvalidParams(f"the parameters do not fit {method}: {error!r}") from error


@cache
def _structuring(kind: type) -> Callable[[object, type], object]:
    return LSP_TYPES.get_structure_hook(kind)


@cache
def _unstructuring(kind: type) -> Callable[[object], object]:
    if not has(kind):
        raise TypeError(f"{kind.__name__} is neither JSON nor a type of lsprotocol")
    return LSP_TYPES.get_unstructure_hook(kind)


def as_plain_data(value: object) -> object:
    kind: type = type(value)
    return _unstructuring(kind)(value)
