"""Lists of names, labels, backends, feeds and terms."""

import re
from typing import NamedTuple

from walklens_core.manifest.model.values.plain import (
    NAME_FORM,
    TYPE_FORM,
    is_name,
    is_type,
    not_a_choice,
)
from walklens_core.manifest.model.values.reading import ValueReading, ValueShape
from walklens_core.manifest.rules import value_rules as rules
from walklens_core.text.wording import code

BACKEND_NAMES = {
    "cuda": "an NVIDIA GPU, from `NAME.ptx`",
    "metal": "an Apple GPU, from `program.metal`",
    "wasm": "CPU lanes on any machine, from `NAME.wasm`",
    "native": "a process of its own on any machine; it must be the only backend",
}
GPUS = frozenset(("cuda", "metal"))
TERM_KINDS = ("host", "system", "arch")
COUNTER_SLOTS = 4
LABEL_BYTES = 15

_TERM_WORDS = {
    "cuda": "members whose main backend is CUDA",
    "metal": "members whose main backend is Metal",
    "wasm": "members with no GPU",
    "host": "the member with this host name, whole or up to its first dot",
    "system": "the member with this id, from 0 to 7",
    "arch": "members with this CPU architecture",
}
_TERM_FORMS = "a backend, `host:NAME`, `system:0` to `system:7`, or `arch:NAME`"


class Feed(NamedTuple):
    consumer: str
    type: str


class Term(NamedTuple):
    """A test of a member of the fleet. `kind` is `backend` or one of `TERM_KINDS`."""

    kind: str
    value: str


def label_bytes(label: str) -> int:
    return len(label.encode(errors="replace"))


def _not_a_name(text: str) -> str:
    return f"{code(text)} cannot name a program; use {NAME_FORM}"


def _reads(raw: tuple[str, ...], reading: ValueReading) -> object:
    for index, item in enumerate(raw):
        if item == "*" and len(raw) > 1 and index == raw.index("*"):
            message = "`*` means every program, so it must be the only item"
            reading.refuse(rules.READS_WILDCARD, message, index)
        elif item != "*" and not is_name(item):
            reading.refuse(rules.READS_NAME, _not_a_name(item), index)
    return raw


def _counters(raw: tuple[str, ...], reading: ValueReading) -> object:
    if len(raw) > COUNTER_SLOTS:
        message = f"there are {len(raw)} labels, but a program has {COUNTER_SLOTS} counters"
        reading.refuse(rules.COUNTERS_COUNT, message, COUNTER_SLOTS)
    for index, label in enumerate(raw):
        if (size := label_bytes(label)) > LABEL_BYTES:
            message = f"this label is {size} bytes of UTF-8, and there is room for {LABEL_BYTES}"
            reading.refuse(rules.COUNTER_LENGTH, message, index)
    return raw


def _backends(raw: tuple[str, ...], reading: ValueReading) -> object:
    seen = set()
    for index, item in enumerate(raw):
        if item not in BACKEND_NAMES:
            message = not_a_choice(item, "a backend", BACKEND_NAMES)
            reading.refuse(rules.UNKNOWN_CHOICE, message, index, 0)
        elif item in seen:
            reading.refuse(rules.BACKENDS_DUPLICATE, f"`{item}` is already listed", index)
        else:
            seen.add(item)
    if not raw:
        message = "list at least one backend, or leave the key out to run on cuda"
        reading.refuse(rules.BACKENDS_EMPTY, message)
    elif "native" in seen and len(seen) > 1:
        message = "`native` must be the only backend, as it is a process of its own"
        reading.refuse(rules.NATIVE_ALONE, message, raw.index("native"))
    return raw


def _feeds(raw: tuple[str, ...], reading: ValueReading) -> object:
    feeds: dict[str, Feed] = {}
    for index, item in enumerate(raw):
        consumer, colon, record = item.partition(":")
        if not colon:
            message = f"{code(item)} lacks its record type; a feed is `consumer:type`"
            reading.refuse(rules.FEED_FORMAT, message, index)
        elif not is_name(consumer):
            reading.refuse(rules.FEED_CONSUMER, _not_a_name(consumer), index, 0)
        elif not is_type(record):
            message = f"{code(record)} cannot name a record type; use {TYPE_FORM}"
            reading.refuse(rules.FEED_TYPE, message, index, 1)
        elif consumer in feeds:
            message = f"`{consumer}` is already fed, and has only one inbox"
            reading.refuse(rules.FEED_DUPLICATE, message, index)
        else:
            feeds[consumer] = Feed(consumer, record)
    return tuple(feeds.values())


def term_of(text: str) -> Term | None:
    kind, _, value = text.partition(":")
    if text in BACKEND_NAMES:
        return Term("backend", text)
    if kind == "system":
        return Term(kind, value[-1]) if re.fullmatch(r"\+?0*[0-7]", value) else None
    return Term(kind, value) if value and kind in TERM_KINDS else None


def _terms(raw: tuple[str, ...], reading: ValueReading) -> object:
    may_be_all = reading.key == "group_members"
    if may_be_all and raw == ("all",):
        return ()
    terms = tuple(map(term_of, raw))
    for index, term in enumerate(terms):
        if term is None:
            message = f"{code(raw[index])} is not a term; write {_TERM_FORMS}"
            if may_be_all and raw[index] == "all":
                message = "`all` must be the only item"
            reading.refuse(rules.TERM_FORMAT, message, index)
    return terms


READS = ValueShape('a list of program names, or `["*"]`', (tuple,), _reads, ("program",))
COUNTERS = ValueShape("a list of up to 4 labels of up to 15 bytes", (tuple,), _counters, ("text",))
BACKENDS = ValueShape(
    'a list from `"cuda"`, `"metal"` and `"wasm"`, or `["native"]`',
    (tuple,),
    _backends,
    ("choice",),
    BACKEND_NAMES,
)
FEEDS = ValueShape('a list of `"consumer:type"`', (tuple,), _feeds, ("program", "pipe"))
TERMS = ValueShape(
    f"a list of terms, each {_TERM_FORMS}", (tuple,), _terms, ("term", "text"), _TERM_WORDS
)
MEMBERS = TERMS._replace(accepts=f'`["all"]`, or {TERMS.accepts}')
