"""The calls to mesh's runtime that tell where a program writes and whom it looks for."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from walklens_core.manifest.sources.c.expression import evaluate, literal_value, tokens_of
from walklens_core.manifest.sources.c.text import CText
from walklens_core.text.spans import Location

_PUNCTUATION = re.compile(r"(?:\b(mesh_(?:ctx|view)_\w++)\s*+)?\(|[),]")
_WRITER = re.compile(r"mesh_(?:ctx_set_|view_set_|view_add|view_write|view_sub\Z)")
_READER = re.compile(r"mesh_(?:ctx_)?view_(?:[uif]\d+\Z|read)")
_SETTER_TYPE = re.compile(r"_set_([uif]\d+)\Z")
_PARAMETER = re.compile(r"\s*+\w++[\s*]++\w")
_OFFSET = re.compile(r"(?:\(\s*+(?:\w+_t|unsigned|int)\s*+\)|[\s(])*+(\w++)[\s)]*+(\+|\Z)")
_WHOLE_VIEW = re.compile(r"\b(\w++)\s*+=\s*+mesh_ctx_view\s*+\(")
_STRING = re.compile(r'\s*+"( *+)"\s*+')
_LONGEST_ARGUMENT = 400
_MOST_TERMS = 4


class Write(NamedTuple):
    """A write into a view, at the constant `name` or the number `offset`, or else computed.

    `type` is that of a typed setter. A write `is_relative` when it goes into a part of the view.
    """

    name: str
    offset: int | None
    is_indexed: bool
    is_relative: bool
    type: str
    text: CText
    start: int
    end: int

    @property
    def location(self) -> Location:
        return self.text.location(self.start, self.end)


class Lookup(NamedTuple):
    """A `mesh_ctx_find` of a name that is written out.

    `length_code` is the length argument, which native programs lack, and `length` its value if it
    needs no macro.
    """

    name: str
    location: Location
    length_code: str
    length: int | None
    length_location: Location | None


class Calls:
    def __init__(self) -> None:
        self.writes: list[Write] = []
        self.lookups: list[Lookup] = []
        self.read_names: set[str] = set()  # Constants that give the offset of a read.
        self.stored_names: set[str] = set()  # Constants that a setter stores as its value.
        # For each name in an offset, the names of what it may count from: `STATS + HITS`.
        self.bases: dict[str, set[str]] = {}
        self.has_computed_lookup = False
        self.views_peers = False
        self.pushes = False


class _Argument(NamedTuple):
    start: int
    code: str


def read_calls(text: CText) -> Calls:
    calls = Calls()
    found = list(_runtime_calls(text.code))
    parts = _parts_of_the_view(text.code, found)
    for function, arguments in found:
        if function == "mesh_ctx_peer_view":
            calls.views_peers = True
        elif function.startswith("mesh_ctx_push"):
            calls.pushes = True
        elif len(arguments) < 2:
            continue
        elif function == "mesh_ctx_find":
            if lookup := _lookup(text, arguments):
                calls.lookups.append(lookup)
            else:
                calls.has_computed_lookup = True
        elif _WRITER.match(function):
            calls.writes.append(_write(text, function, arguments, parts))
            for name, base in _names_and_bases(arguments, parts):
                calls.bases.setdefault(name, set()).add(base)
            if _SETTER_TYPE.search(function):
                calls.stored_names.add(arguments[-1].code.strip())
        elif _READER.match(function) and (offset := _OFFSET.match(arguments[1].code)):
            calls.read_names.add(offset[1])
    return calls


def _runtime_calls(code: str) -> Iterator[tuple[str, list[_Argument]]]:
    """Each `mesh_ctx_*` or `mesh_view_*` call with its arguments. Declarations are left out."""
    if "mesh_" not in code:
        return
    opened: list[tuple[str | None, list[int]]] = []
    for match in _PUNCTUATION.finditer(code):
        if match[0].endswith("("):
            opened.append((match[1], [match.end()]))
        elif opened:
            function, starts = opened[-1]
            starts.append(match.end())
            if match[0] == ")":
                opened.pop()
                if function and not _PARAMETER.match(code, starts[0], starts[1]):
                    yield function, _arguments(code, starts)


def _arguments(code: str, starts: list[int]) -> list[_Argument]:
    return [
        _Argument(start, code[start : min(following - 1, start + _LONGEST_ARGUMENT)])
        for start, following in pairwise(starts)
    ]


def _parts_of_the_view(code: str, found: list[tuple[str, list[_Argument]]]) -> dict[str, str]:
    """The variables that only ever hold a part of the view, each with the name of its start."""
    parts: dict[str, str] = {}
    wholes = set()
    for function, arguments in found:
        if function == "mesh_view_sub" and len(arguments) > 1:
            whole, part = arguments[0].code.strip(), arguments[-1].code.strip().lstrip("& ")
            start = _lone_name(arguments[1].code)
            parts[part] = start if parts.get(part, start) == start else ""
            if part == whole:
                wholes.add(whole)
    if parts:
        wholes.update(_WHOLE_VIEW.findall(code))
    return {part: start for part, start in parts.items() if part not in wholes}


def _lone_name(code: str) -> str:
    """The name or number that is all of some code, but for casts. Empty if there is more."""
    match = _OFFSET.match(code)
    return match[1] if match and not match[2] else ""


def _names_and_bases(
    arguments: list[_Argument], parts: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """A variable after a name is an index into it, but one before it is a base."""
    first, *later = map(_lone_name, arguments[1].code.split("+", _MOST_TERMS))
    view = arguments[0].code.strip()
    if view in parts:
        yield first, parts[view]
    for name in later:
        if first and name.isupper() and name.isidentifier():
            yield first, name
            yield name, first


def _write(text: CText, function: str, arguments: list[_Argument], parts: dict[str, str]) -> Write:
    view, at = arguments[0], arguments[1]
    is_relative = view.code.strip() in parts
    setter = _SETTER_TYPE.search(function)
    # A float is often stored as its bits, and then the setter says nothing of its type.
    stored_type = setter[1] if setter and "bits" not in arguments[-1].code.lower() else ""
    match = _OFFSET.match(at.code)
    if match is None:
        return Write("", None, False, is_relative, stored_type, text, at.start, at.start)
    offset = literal_value(match[1])
    name = match[1] if offset is None else ""
    is_indexed = match[2] == "+" or function.startswith("mesh_view_write")
    start, end = at.start + match.start(1), at.start + match.end(1)
    return Write(name, offset, is_indexed, is_relative, stored_type, text, start, end)


def _lookup(text: CText, arguments: list[_Argument]) -> Lookup | None:
    string = _STRING.fullmatch(arguments[1].code)
    if string is None:
        return None
    start, end = arguments[1].start + string.start(1), arguments[1].start + string.end(1)
    name = text.written[start:end]
    if "\\" in name:
        return None
    if len(arguments) < 4:
        return Lookup(name, text.location(start, end), "", None, None)
    padded = arguments[2].code
    length_start = arguments[2].start + len(padded) - len(padded.lstrip())
    length_end = length_start + len(padded.strip())
    length_code = text.written[length_start:length_end]
    length_location = text.location(length_start, length_end)
    number = evaluate(list(tokens_of(length_code))) if length_code.isprintable() else None
    length = number.value if number else None
    return Lookup(name, text.location(start, end), length_code, length, length_location)
