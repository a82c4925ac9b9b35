"""What the C beside a manifest adds to its hovers, definitions and completions."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.model.parts import part_at
from walklens_core.manifest.model.values.regions import FIELD_SIZES, is_field_name
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.declared import Place
from walklens_core.manifest.sources.layout import Layout
from walklens_core.manifest.sources.usage import is_certain, layouts
from walklens_core.text.spans import Location, Position
from walklens_core.text.wording import code

# Only these can be bound, so a question about any other key reads no C.
_BOUND_KEYS = frozenset((
    "fields", "counters", "arg", "input", "request", "inbox", "view_bytes", "snap_bytes",
    "job_base", "job_out", "job_payload", "place_state", "place_out", "place_frame", "place_show",
))  # fmt: skip
_COMMENT_CHARACTERS = 400
_MOST_DESCRIBED = 3
_MOST_OFFERED = 200


class SourceField(NamedTuple):
    """A field that the manifest could list."""

    name: str
    type: str
    constant: Constant

    @property
    def text(self) -> str:
        return f"{self.name}:{self.type}:{self.constant.value:#x}"


def _place_at(context: Context, at: Position) -> Place | None:
    key_line = context.key_line_at(at.line)
    key = key_line.statement.key if key_line else ""
    if key not in _BOUND_KEYS or key_line is None:
        return None
    found = part_at(key_line.statement, at.column)
    if found is None or context.manifest.key_lines.get(key) is not key_line:
        return None
    item, part = found
    # Each of these items stands for one offset, wherever in it the cursor is.
    return Place(
        key, item, {"fields": 2, "arg": 1, "place_state": 0, "place_out": 0}.get(key, part)
    )


def source_definitions(context: Context, at: Position) -> list[Location]:
    """The `#define` of a number or a field; for one at a plain number, the write."""
    place = _place_at(context, at)
    if place is None:
        return []
    program = context.program_source
    constants = [constant.location for constant in program.constants_at(place)]
    return constants or [
        binding.placed[place].location for binding in program.bindings if place in binding.placed
    ]


def source_paragraphs(context: Context, at: Position) -> list[str]:
    place = _place_at(context, at)
    constants = context.program_source.constants_at(place) if place else []
    return [constant_summary(constant) for constant in constants[:_MOST_DESCRIBED]]


def constant_summary(constant: Constant) -> str:
    value = constant.value
    number = f"{value:#x}" if constant.definition.is_hexadecimal or value > 0xFF else str(value)
    file_name = code(os.path.basename(constant.location.path))
    summary = f"{code(constant.name)} = `{number}` in {file_name}"
    comment = constant.comment
    return f"{summary}: {code(comment, _COMMENT_CHARACTERS)}" if comment else summary


def unlisted_fields(context: Context, typed_item: int) -> list[SourceField]:
    """The offsets that no other item has, single values before arrays."""
    program = context.program_source
    listed = [each for each in declared.sound_fields(context.manifest) if each.item != typed_item]
    taken_names, taken_offsets = {each.name for each in listed}, {each.offset for each in listed}
    typed_place = Place("fields", typed_item, 2)
    bound = {
        named.constant.name
        for binding in program.bindings
        for place, named in binding.named.items()
        if place != typed_place and place.key != "place_frame"
    }
    found: dict[str, SourceField] = {}
    for layout in layouts(program):
        for field in _fields_of(layout):
            is_taken = field.name in taken_names or field.constant.value in taken_offsets
            if not is_taken and field.constant.name not in bound:
                found.setdefault(field.name, field)
    return list(found.values())[:_MOST_OFFERED]


def _fields_of(layout: Layout) -> Iterator[SourceField]:
    for constant in sorted(layout.offsets, key=layout.is_array):
        name = constant.name.removeprefix(layout.prefix).lower()
        field_type = next(
            (each for each in layout.types_of(constant) if each in FIELD_SIZES), "u32"
        )
        is_aligned = constant.value % FIELD_SIZES[field_type] == 0
        if is_field_name(name) and is_aligned and is_certain(layout, constant):
            yield SourceField(name, field_type, constant)
