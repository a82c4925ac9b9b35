"""The entries of `[vir]`. Each section cuts its lines in a way of its own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.cursor import reprinted
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field, Grammar, LinePart
from walklens_core.folio.syntax.values import TEXT, U32, U64, Integer, Offsets, Text, Value
from walklens_core.text.findings import Rule
from walklens_core.text.problems import InvalidValueError, LineProblem


class Digits(Integer):
    """An integer with no `+`."""

    def read(self, text: str) -> int:
        value = super().read(text)
        if text[0] == "+":
            raise InvalidValueError(
                shared.INVALID_INTEGER, "this page takes no `+`", text[1:], safe=True
            )
        return value


COUNT, _OFFSET = Digits(0, U64.highest), Digits(0, U32.highest)


class _Word(Text):
    """Any text but none."""

    def read(self, text: str) -> str:
        _require(bool(text))
        return text


class _Names(Value):
    token_kind = "variable"

    def read(self, text: str) -> list[str]:
        names = text.split(",")
        _require(all(names))
        return names

    def write(self, value: list[str]) -> str:
        return ",".join(sorted(value))  # Code point order is UTF-8 byte order.


class _Span(Offsets):
    def read(self, text: str) -> tuple[int, int]:
        start, _, end = text.partition(":")
        return _OFFSET.read(start), _OFFSET.read(end)


class _ScopeId(Value):
    token_kind = "number"

    def read(self, text: str) -> tuple[str, int]:
        _require(text[:1] in SIDES)
        return text[0], COUNT.read(text[1:])

    def write(self, value: tuple[str, int]) -> str:
        return f"{value[0]}{value[1]}"


SIDES = {"~": "on both sides", "!": "on the client", "#": "on the server"}
_CODES = {
    "c": "a `const`",
    "let": "a `let`",
    "lit": "a `const` with a literal value",
    "st": "a ref",
    "st?": "perhaps a ref",
    "ist": "a reactive object or a prop",
    "data": "a member of `data()`",
    "opt": "a member of another option",
    "ext": "an import",
    "vue": "a Vue global",
    "~js": "a JavaScript global on both sides",
    "!js": "a browser global",
    "#js": "a server global",
    "#deno": "a Deno global",
    "#bun": "a Bun global",
}
_SCOPE_KINDS = {
    "univ": "the globals of both sides",
    "client": "the browser's globals",
    "server": "the server's globals",
    "vue": "Vue's globals",
    "mod": "the module",
    "setup": "`<script setup>`",
    "plain": "a plain `<script>`",
    "extern": "an import",
    "fn": "a function",
    "closure": "a closure",
    "cb": "a callback",
    "block": "a block",
    "event": "an event handler",
    "v-for": "a `v-for` loop",
    "v-slot": "the content of a slot",
    "v-match": "a `v-match`",
    "v-when": "an arm of a `v-match`",
    "universal": "code that runs on both sides",
}
_REACTIVE = {"st": "a ref", "ist": "a reactive object", "drv": "computed", "ro": "read-only"}
_MARKS = {
    "!": "the prop is required",
    "?": "the prop is optional",
    "=": "the prop has a default",
    "t": "a type alias",
    "i": "an interface",
}

SCOPE = Field("", _ScopeId(), "The scope's id.")
PARENT = Field("", SCOPE.type, "A parent scope; the first is the enclosing one.")
SPAN = Field("", _Span(), "Where it is in the script, in UTF-8 bytes.", SOURCE_SPAN)
_MARK = Field("", _Word("operator", _MARKS))
_TYPE_ONLY = Field("", _MARK.type, "The import is of types only.")
_HOISTED = Field("", _MARK.type, "The type is hoisted.")
_TYPE = Field("", TEXT, "The type, as written.")
_NAMES = Field("", _Names(), "The names that are bound.")


def _name(meaning: str) -> Field:
    return Field("", _Word("variable"), meaning)


_PROP, _MODULE = _name("The prop's name."), _name("The module that is imported.")
_TYPE_NAME, _EXPORT = _name("The type's name."), _name("An export that the script may not make.")
_BINDING = _name("The binding's name.")
_EXPORT_KIND = Field("", _Word("enumMember"), "What kind of declaration is exported.")
_CODE = Field("", _Word("enumMember", _CODES), "What kind of binding these are.")
_SCOPE_KIND = Field("", _Word("enumMember", _SCOPE_KINDS), "What kind of scope it is.")
_REACTIVITY = Field("", _Word("enumMember", _REACTIVE), "How the binding is reactive.")

FieldColumns = list[tuple[Field, int, int]]


class VirRow(NamedTuple):
    """One entry. `parts` is empty if the line does not fit."""

    text: str
    parts: list[LinePart]


class VirLine(Grammar[VirRow]):
    """The grammar of a section. `find_fields` says where the values stand, or raises."""

    def __init__(
        self,
        find_fields: Callable[[str], FieldColumns],
        usage: str,
        rule: Rule | None = rules.INVALID_ENTRY,
    ) -> None:
        self.find_fields, self.usage, self.rule = find_fields, usage, rule

    def parse(self, line: str, problems: list[LineProblem]) -> VirRow:
        parts, columns = [], (0, len(line))
        try:
            for field, start, end in self.find_fields(line):
                columns = (start, end) if start < end else (0, len(line))
                value: Any = field.type.read(line[start:end])
                parts.append(LinePart(start, end, field.type.token_kind, field, value))
        except (InvalidValueError, ValueError):
            if self.rule:
                problems.append(LineProblem(self.rule, *columns, f"expected {self.usage}"))
            return VirRow(line, [])
        return VirRow(line, parts)

    def write(self, row: VirRow) -> str:
        return reprinted(row.text, row.parts) + row.text[row.parts[-1].end if row.parts else 0 :]

    def parts(self, line: str, row: VirRow) -> list[LinePart]:
        return row.parts


def _require(is_true: bool) -> None:
    if not is_true:
        raise ValueError


def prop(line: str) -> FieldColumns:
    mark = line.replace("?", "!").index("!")
    end = len(line.removesuffix("="))
    columns = [(_PROP, 0, mark), (_MARK, mark, mark + 1)]
    if end > mark + 1:
        _require(line[mark + 1] == ":")
        columns.append((_TYPE, mark + 2, end))
    if end < len(line):
        columns.append((_MARK, end, len(line)))
    return columns


def member(line: str) -> FieldColumns:
    """Finds the span in a line of a free section, which may also hold any other text."""
    _require(line[0] == "@")
    return [(SPAN, 1, len(line))]


def typed_name(line: str) -> FieldColumns:
    colon = line.find(":")
    return (
        [(_BINDING, 0, colon), (_TYPE, colon + 1, len(line))]
        if colon > 0
        else [(_BINDING, 0, len(line))]
    )


def macro_ending(line: str) -> FieldColumns:
    """The span that the last line of a macro ends in."""
    return [(SPAN, line.rindex(" @") + 2, len(line))]


def reactivity(line: str) -> FieldColumns:
    equals = line.index("=")
    return [(_BINDING, 0, equals), (_REACTIVITY, equals + 1, len(line))]


def extern(line: str) -> FieldColumns:
    end = line.rindex(" {") if line.endswith("}") else len(line)
    names = [(_NAMES, end + 2, len(line) - 1)] if end < len(line) else []
    return _careted(line, end, _MODULE, _TYPE_ONLY) + names


def type_export(line: str) -> FieldColumns:
    at = line.rindex("@")
    _require(at > 0 and line[at - 1] in "ti")
    kind = (_MARK, at - 1, at)
    return [*_careted(line, at - 1, _TYPE_NAME, _HOISTED), kind, (SPAN, at + 1, len(line))]


def _careted(line: str, end: int, name: Field, caret: Field) -> FieldColumns:
    if line.endswith("^", 0, end):
        return [(name, 0, end - 1), (caret, end - 1, end)]
    return [(name, 0, end)]


def binding(line: str) -> FieldColumns:
    colon = line.index(":")
    return [(_CODE, 0, colon), (_NAMES, colon + 1, len(line))]


def scope(line: str) -> FieldColumns:
    end, later = len(line), []
    if " < " in line:
        end = line.rindex(" < ")
        start = end + 3
        for parent in line[start:].split(", "):
            later.append((PARENT, start, start + len(parent)))
            start += len(parent) + 2
    if line.endswith("]", 0, end):
        bracket = line.rindex(" [", 0, end)
        later.insert(0, (_NAMES, bracket + 2, end - 1))
        end = bracket
    at = line.rindex(" @", 0, end)
    space = line.index(" ", 0, at)
    return [(SCOPE, 0, space), (_SCOPE_KIND, space + 1, at), (SPAN, at + 2, end), *later]


def bad_export(line: str) -> FieldColumns:
    equals = line.index("=")
    at = line.rindex("@", equals)
    return [(_EXPORT, 0, equals), (_EXPORT_KIND, equals + 1, at), (SPAN, at + 1, len(line))]
