"""Holds each message from the server against lsprotocol, refusing keys that it does not know."""

import json

from lsprotocol import converters, types


def mended(converter):
    """lsprotocol takes a code action that has a command for a bare command."""

    def structure(action, _):
        is_bare = isinstance(action.get("command"), str)
        return converter.structure(action, types.Command if is_bare else types.CodeAction)

    converter.register_structure_hook(types.Command | types.CodeAction, structure)
    return converter


CONVERTER = mended(converters.get_converter())


def validate(message, answered_method=None):
    """A key that lsprotocol drops, or a value that it has to coerce, fails the round trip."""
    method = message.get("method", answered_method)
    if "error" in message:
        kind = types.ResponseErrorMessage
    elif method in types.METHOD_TO_TYPES:
        request, response, _, _ = types.METHOD_TO_TYPES[method]
        kind = request if "method" in message else response
    else:
        return  # One of our own methods.
    understood = json.loads(json.dumps(CONVERTER.unstructure(CONVERTER.structure(message, kind))))
    assert _without_nulls(understood) == _without_nulls(message), f"{method} is not valid LSP"


def _without_nulls(value):
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value
