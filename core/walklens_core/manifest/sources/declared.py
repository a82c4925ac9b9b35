"""The numbers of a manifest that may be compiled into its program, each with its place."""

from typing import NamedTuple

from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import ValueItem, items_of
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.model.values.regions import MOST_FIELDS
from walklens_core.manifest.syntax.numbers import integer, spelled_like
from walklens_core.text.edits import Edit
from walklens_core.text.spans import Span
from walklens_core.text.wording import code

_INBOX_WORDS = {"in_head": 0, "in_full": 4, "in_tail": 0x40, "in_empty": 0x44}
_SHOW_WORDS = {"shown": 0, "place": 4, "lat_us": 0xC}
_HOST_KEYS = ("input", "request", "inbox", "place_show", "job_base")
_PART_NAMES = {
    ("arg", 1): "the offset of `arg`",
    ("input", 0): "the offset of `input`",
    ("inbox", 0): "the offset of `inbox`",
    ("inbox", 1): "the capacity of `inbox`",
    ("inbox", 2): "the record size of `inbox`",
    ("job_out", 0): "the offset of `job_out`",
    ("job_out", 1): "the record size of `job_out`",
    ("job_payload", 0): "the offset of `job_payload`",
    ("job_payload", 1): "the slot size of `job_payload`",
    ("request", 0): "the offset of the request window",
    ("request", 1): "the size of the request window",
    ("request", 2): "the offset of the response window",
    ("request", 3): "the size of the response window",
}


class Place(NamedTuple):
    """One part of one item of a key's value."""

    key: str
    item: int = 0
    part: int = 0

    def span(self, manifest: Manifest) -> Span:
        return manifest.span(self.key, self.item, self.part)


class DeclaredField(NamedTuple):
    name: str
    type: str
    offset: int
    size: int
    item: int

    @property
    def place(self) -> Place:
        return Place("fields", self.item, 2)

    @property
    def type_place(self) -> Place:
        return Place("fields", self.item, 1)


class RuntimeWord(NamedTuple):
    """A word that mesh keeps in the region of `key`, at any of these distances from its start."""

    key: str
    distances: tuple[int, ...]


def items(manifest: Manifest, key: str) -> list[ValueItem]:
    key_line = manifest.key_lines.get(key)
    return items_of(key_line.statement) if key_line else []


def text_at(manifest: Manifest, place: Place) -> str:
    written = items(manifest, place.key)
    parts = written[place.item].parts if place.item < len(written) else []
    return parts[place.part].text if place.part < len(parts) else ""


def number_at(manifest: Manifest, place: Place) -> int | None:
    """The number at a place. None if it is not written, or if its key is faulty."""
    if manifest.value(place.key) is None:
        return None
    return integer(text_at(manifest, place).strip())


def renumbered(manifest: Manifest, place: Place, number: int) -> Edit:
    return Edit(place.span(manifest), spelled_like(text_at(manifest, place), number))


def field_names(manifest: Manifest) -> list[str]:
    """Those of half-typed items too, so that the layout stays while a field is added."""
    return [item.parts[0].text for item in items(manifest, "fields")[: MOST_FIELDS + 1]]


def sound_fields(manifest: Manifest) -> list[DeclaredField]:
    written = items(manifest, "fields")
    found = []
    for region in manifest.regions:
        if region.key == "fields" and region.item < min(len(written), MOST_FIELDS):
            name, field_type, _ = written[region.item].parts
            found.append(
                DeclaredField(name.text, field_type.text, region.start, region.size, region.item)
            )
    return found


def counter_labels(manifest: Manifest) -> tuple[str, ...]:
    return manifest.values["counters"] or ()


def input_length_place(manifest: Manifest) -> Place:
    """The length stands alone, or after an offset."""
    written = items(manifest, "input")
    return Place("input", 0, len(written[0].parts) - 1 if written else 0)


def host_regions(manifest: Manifest) -> list[Region]:
    """The regions that meshd lays out and fills."""
    return [region for region in manifest.regions if region.key in _HOST_KEYS]


def runtime_word(manifest: Manifest, field_name: str) -> RuntimeWord | None:
    if field_name in _INBOX_WORDS and not manifest.lacks("inbox"):
        inbox, distance = manifest.values["inbox"], _INBOX_WORDS[field_name]
        return RuntimeWord("inbox", (distance, inbox.size // 2 + distance) if inbox else ())
    if field_name in _SHOW_WORDS and not manifest.lacks("place_show"):
        return RuntimeWord("place_show", (_SHOW_WORDS[field_name],))
    return None


def label_moved(manifest: Manifest, old: int, new: int) -> Edit:
    """`counters` with the labels at two positions swapped."""
    labels = list(counter_labels(manifest))
    labels += [""] * (new + 1 - len(labels))
    labels[old], labels[new] = labels[new], labels[old]
    quoted = ", ".join(f'"{label}"' for label in labels)
    return Edit(manifest.span("counters"), f"[{quoted}]")


def described(manifest: Manifest, place: Place) -> str:
    """In plain words, such as "the offset of field `runs`"."""
    if place.key == "fields":
        name = code(text_at(manifest, Place("fields", place.item)))
        return f"the {'type' if place.part == 1 else 'offset'} of field {name}"
    if place.key in ("place_state", "place_out"):
        return f"the {'length' if place.part else 'offset'} of `{place.key}` item {place.item + 1}"
    if place.key == "input" and place == input_length_place(manifest):
        return "the length of `input`"
    return _PART_NAMES.get((place.key, place.part), f"`{place.key}`")
