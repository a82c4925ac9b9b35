"""Values that claim bytes of the view."""

import re
from functools import lru_cache
from typing import NamedTuple

from walklens_core.manifest.model.values.plain import described
from walklens_core.manifest.model.values.reading import (
    Region,
    ValueProblem,
    ValueReading,
    ValueShape,
    misaligned,
)
from walklens_core.manifest.rules import view_rules as rules
from walklens_core.manifest.syntax.numbers import integer, is_power_of_two, pair, round_up
from walklens_core.text.findings import Rule
from walklens_core.text.wording import code, one_of

HEAP_BYTES = 0x700000
PAGE_BYTES = 4096
INPUT_HEADER = 16
SHOW_HEADER = 256
JOB_SLOTS = 64
MOST_FIELDS = 27
FIELD_SIZES = {"u32": 4, "i32": 4, "f32": 4, "u64": 8, "u8": 1}

_FIELD_TYPES = {
    "u32": "unsigned integer, 4 bytes",
    "i32": "signed integer, 4 bytes",
    "f32": "float, 4 bytes",
    "u64": "unsigned integer, 8 bytes",
    "u8": "unsigned integer, 1 byte",
}
_C_TYPES = {
    "uint32": "u32", "unsigned": "u32", "unsigned int": "u32", "int32": "i32", "int": "i32",
    "float": "f32", "float32": "f32", "uint64": "u64", "uint8": "u8", "unsigned char": "u8",
}  # fmt: skip
_ARGUMENTS = {
    "index": "task *i* of a batch gets *i*",
    "view_u32": "task *i* gets *i* plus the u32 at this offset of the view",
}

is_field_name = re.compile("[a-z0-9_]{1,19}").fullmatch


class ViewField(NamedTuple):
    name: str
    type: str
    region: Region


class InputQueue(NamedTuple):
    offset: int | None  # A bare length has none until the view's size is known.
    length: int


class RequestWindows(NamedTuple):
    request_offset: int
    request_size: int
    response_offset: int
    response_size: int


class Inbox(NamedTuple):
    offset: int
    capacity: int
    record: int

    @property
    def size(self) -> int:
        """Two rings, for CPU and for GPU producers. Each has a header and 8 bytes a slot."""
        slots = self.capacity // 2
        return 2 * round_up(round_up(128 + 8 * slots, 16) + slots * self.record, 64)


def field_type_meant(written: str) -> str | None:
    """The field type that is the same as a type of C, or that differs only in case or spaces."""
    word = written.strip().lower()
    return word if word in FIELD_SIZES else _C_TYPES.get(word.removesuffix("_t"))


def _not_an_integer(text: str) -> str:
    return f"{code(text)} is not an offset; write a 32-bit decimal or `0x` integer with no spaces"


def _not_a_pair(text: str, form: str) -> str:
    return f"{code(text)} must be `{form}`, two 32-bit integers with a colon between them"


def _snapshot(raw: int, reading: ValueReading) -> int:
    if raw:
        reading.occupy(0, raw)
    return raw


def _arg(raw: str, reading: ValueReading) -> object:
    """`index`, or the offset."""
    word, colon, text = raw.partition(":")
    if raw == "index":
        return raw
    offset = integer(text)
    if word != "view_u32" or not colon:
        reading.refuse(rules.ARG_FORMAT, f"`arg` must be {ARG.accepts}, not {described(raw)}")
    elif offset is None:
        reading.refuse(rules.ARG_OFFSET, _not_an_integer(text), 0, 1)
    elif reading.aligned(rules.ARG_ALIGN, offset, ARG.step, 0, 1):
        reading.occupy(offset, 4, 0, 1)
    return offset


def _input(raw: int | str, reading: ValueReading) -> object:
    queue = pair(raw) if isinstance(raw, str) else (None, raw)
    if queue is None:
        message = _not_a_pair(str(raw), "offset:length") + "; a length alone has no quotes"
        reading.refuse(rules.INPUT_FORMAT, message)
        return None
    offset, length = queue
    if length and not is_power_of_two(length):
        above = 1 << length.bit_length()
        message = f"the length {length} must be a power of two, such as {above // 2} or {above}"
        reading.refuse(rules.INPUT_POWER_OF_TWO, message, 0, int(offset is not None))
    elif length and offset is not None and reading.aligned(rules.INPUT_ALIGN, offset, INPUT.step):
        reading.occupy(offset, INPUT_HEADER + length)
    return InputQueue(offset, length)


def _request(raw: str, reading: ValueReading) -> object:
    left, _, right = raw.partition(",")
    request, response = pair(left), pair(right)
    if request is None or response is None:
        message = f"`request` must be {REQUEST.accepts}, not {described(raw)}"
        reading.refuse(rules.REQUEST_FORMAT, message)
        return None
    for part, (offset, size) in (0, request), (2, response):
        reading.occupy(offset, size, 0, part)
        if reading.aligned(rules.REQUEST_WINDOW, offset, REQUEST.step, 0, part) and not size:
            reading.refuse(rules.REQUEST_WINDOW, "a window needs at least 1 byte", 0, part + 1)
    return RequestWindows(*request, *response)


def _field(item: str, index: int) -> ViewField | ValueProblem:
    parts = item.split(":")
    if len(parts) != 3:
        return ValueProblem(rules.FIELD_FORMAT, f"{code(item)} must be `name:type:offset`", index)
    name, kind, text = parts
    size, offset = FIELD_SIZES.get(kind), integer(text)
    if not is_field_name(name):
        form = "1 to 19 lower-case letters, digits and underscores"
        message = f"{code(name)} cannot name a field; use {form}"
        return ValueProblem(rules.FIELD_NAME, message, index, 0)
    if size is None:
        # No guess goes by spelling: one letter makes another type, as `f64` and `u64` show.
        better = field_type_meant(kind)
        advice = f"write `{better}`" if better else f"mesh has only {one_of(FIELD_SIZES)}"
        message = f"{code(kind)} is not a field type; {advice}"
        return ValueProblem(rules.FIELD_FORMAT, message, index, 1)
    if offset is None:
        return ValueProblem(rules.FIELD_FORMAT, _not_an_integer(text), index, 2)
    if offset % size:
        return ValueProblem(rules.FIELD_ALIGN, misaligned(offset, size), index, 2)
    return ViewField(name, kind, Region("fields", offset, offset + size, index, 2))


# `fields` is the longest line of a manifest, and an edit changes one item of it.
_known_field = lru_cache(maxsize=1024)(_field)
_KEPT_LENGTH = 40


def _fields(raw: tuple[str, ...], reading: ValueReading) -> object:
    fields = []
    for index, item in enumerate(raw):
        field = _known_field(item, index) if len(item) <= _KEPT_LENGTH else _field(item, index)
        if isinstance(field, ValueProblem):
            reading.problems.append(field)
        else:
            fields.append(field)
            reading.regions.append(field.region)
    if len(raw) > MOST_FIELDS:
        message = f"there are {len(raw)} fields, but mesh takes at most {MOST_FIELDS}"
        reading.refuse(rules.FIELDS_COUNT, message, MOST_FIELDS)
    return tuple(fields)


def _place_regions(raw: tuple[str, ...], reading: ValueReading) -> object:
    regions = tuple(map(pair, raw))
    for index, region in enumerate(regions):
        if region is None:
            reading.refuse(
                rules.PLACE_REGION_FORMAT, _not_a_pair(raw[index], "offset:length"), index
            )
        elif reading.aligned(rules.PLACE_REGION_ALIGN, region.offset, PLACE_REGIONS.step, index):
            if region.size % 4 or not region.size:
                message = f"the length {region.size} must be a multiple of 4, and at least 4"
                reading.refuse(rules.PLACE_REGION_ALIGN, message, index, 1)
            else:
                reading.occupy(*region, index)
    return regions


def _show(raw: int, reading: ValueReading) -> int:
    reading.aligned(rules.PLACE_SHOW_ALIGN, raw, SHOW.step)
    return raw


def _inbox(raw: str, reading: ValueReading) -> Inbox | None:
    numbers = [number for part in raw.split(":") if (number := integer(part)) is not None]
    if len(numbers) != 3 or raw.count(":") != 2:
        message = f"{code(raw)} must be `offset:capacity:record`, three integers with no spaces"
        reading.refuse(rules.INBOX_FORMAT, message)
        return None
    inbox = offset, capacity, record = Inbox(*numbers)
    if not is_power_of_two(capacity) or not 4 <= capacity <= 131072:
        message = f"the capacity {capacity} must be a power of two from 4 to 131072"
        reading.refuse(rules.INBOX_FORMAT, message, 0, 1)
    if record % 4 or not 4 <= record <= 4096:
        message = f"the record size {record} must be a multiple of 4 from 4 to 4096"
        reading.refuse(rules.INBOX_FORMAT, message, 0, 2)
    if reading.aligned(rules.INBOX_ALIGN, offset, INBOX.step) and not reading.problems:
        reading.occupy(offset, inbox.size)
    return inbox


def _job_base(raw: object, reading: ValueReading) -> object:
    if type(raw) is not int:
        message = f"`job_base` must be {JOB_BASE.accepts}, not {described(raw)}"
        reading.refuse(rules.JOB_BASE_VALUE, message)
    elif reading.aligned(rules.JOB_BASE_VALUE, raw, JOB_BASE.step):
        reading.occupy(raw, 8)
    return raw


def _job_slots(format_rule: Rule, range_rule: Rule, largest: int) -> ValueShape:
    sizes = f"a multiple of 4 from 4 to {described(largest)}"

    def read(raw: str, reading: ValueReading) -> object:
        slots = pair(raw)
        if slots is None:
            reading.refuse(format_rule, _not_a_pair(raw, "offset:size"))
        elif reading.aligned(range_rule, slots.offset, 4):
            if slots.size % 4 or not 4 <= slots.size <= largest:
                reading.refuse(range_rule, f"the slot size {slots.size} must be {sizes}", 0, 1)
            else:
                reading.occupy(slots.offset, JOB_SLOTS * slots.size)
        return slots

    accepts = f'`"offset:size"`, with an offset aligned to 4 bytes and a size that is {sizes}'
    return ValueShape(accepts, (str,), read, ("offset", "size"), step=4)


SNAPSHOT = ValueShape("an integer up to `view_bytes`", (int,), _snapshot, ("size",))
ARG = ValueShape(
    '`"index"` or `"view_u32:offset"`', (str,), _arg, ("choice", "offset"), _ARGUMENTS, step=4
)
INPUT = ValueShape(
    'a power of two, or `"offset:length"` with an offset aligned to 16 bytes',
    (int, str),
    _input,
    ("offset", "size"),
    step=16,
)
REQUEST = ValueShape(
    '`"offset:size,offset:size"`', (str,), _request, ("offset", "size") * 2, step=4
)
FIELDS = ValueShape(
    'a list of up to 27 `"name:type:offset"`, with the types u32, i32, f32, u64 and u8',
    (tuple,),
    _fields,
    ("field", "type", "offset"),
    _FIELD_TYPES,
)
PLACE_REGIONS = ValueShape(
    'a list of `"offset:length"`, both multiples of 4',
    (tuple,),
    _place_regions,
    ("offset", "size"),
    step=4,
)
FRAME = ValueShape(
    "an offset aligned to 4 bytes, inside `place_state`", (int,), None, ("offset",), step=4
)
SHOW = ValueShape("an offset aligned to 16 bytes", (int,), _show, ("offset",), step=16)
INBOX = ValueShape(
    '`"offset:capacity:record"`, with an offset aligned to 128 bytes, a capacity that is a '
    "power of two from 4 to 131072, and a record size that is a multiple of 4 from 4 to 4096",
    (str,),
    _inbox,
    ("offset", "count", "size"),
    step=128,
)
JOB_BASE = ValueShape("an offset aligned to 8 bytes", (), _job_base, ("offset",), step=8)
JOB_OUT = _job_slots(rules.JOB_OUT_FORMAT, rules.JOB_OUT_RANGE, 256)
JOB_PAYLOAD = _job_slots(rules.JOB_PAYLOAD_FORMAT, rules.JOB_PAYLOAD_RANGE, 0x100000)
