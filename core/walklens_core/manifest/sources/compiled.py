"""How two manifests differ in the values that are compiled into a program."""

from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.declared import Place
from walklens_core.text.edits import Edit

_NUMBERS = (
    Place("arg", 0, 1),
    Place("job_base"),
    Place("job_out"),
    Place("job_out", 0, 1),
    Place("job_payload"),
    Place("job_payload", 0, 1),
    Place("place_frame"),
    Place("inbox", 0, 2),
)


class Difference(NamedTuple):
    """One value as this manifest and the other write it. `edit` gives it the other's."""

    subject: str
    place: Place
    text: str
    other_place: Place
    other_text: str
    edit: Edit


def compiled_differences(manifest: Manifest, other: Manifest) -> Iterator[Difference]:
    """Only in what both have. Runtime words follow their region, so they are left out."""
    pairs = [(place, place) for place in _NUMBERS]
    theirs = {field.name: field for field in declared.sound_fields(other)}
    for field in declared.sound_fields(manifest):
        namesake = theirs.get(field.name)
        if namesake and not declared.runtime_word(manifest, field.name):
            pairs.append((field.place, namesake.place))
            if field.type != namesake.type:
                yield _text_difference(manifest, field.type_place, other, namesake.type_place)
    for key in "place_state", "place_out":
        yield from _region_differences(manifest, other, key)
    for place, other_place in pairs:
        yield from _number_difference(manifest, place, other, other_place)
    types = manifest.values["inbox_type"], other.values["inbox_type"]
    if all(types) and types[0] != types[1]:
        yield _text_difference(manifest, Place("inbox_type"), other, Place("inbox_type"))


def _region_differences(manifest: Manifest, other: Manifest, key: str) -> Iterator[Difference]:
    ours, theirs = manifest.value(key), other.value(key)
    if not isinstance(ours, tuple) or not isinstance(theirs, tuple) or ours == theirs:
        return
    # State is copied region by region, so its order means nothing. Output is laid end to end.
    if key == "place_state" and sorted(ours) == sorted(theirs):
        return
    whole = Place(key, -1, -1)
    text, other_text = (each.key_lines[key].statement.written for each in (manifest, other))
    yield Difference(
        f"`{key}`", whole, text, whole, other_text, Edit(manifest.span(key), other_text)
    )


def _number_difference(
    manifest: Manifest, place: Place, other: Manifest, other_place: Place
) -> Iterator[Difference]:
    ours, theirs = declared.number_at(manifest, place), declared.number_at(other, other_place)
    if ours is not None and theirs is not None and ours != theirs:
        yield _text_difference(manifest, place, other, other_place)


def _text_difference(
    manifest: Manifest, place: Place, other: Manifest, other_place: Place
) -> Difference:
    text, other_text = declared.text_at(manifest, place), declared.text_at(other, other_place)
    subject = declared.described(manifest, place)
    edit = Edit(place.span(manifest), other_text)
    return Difference(subject, place, text.strip(), other_place, other_text.strip(), edit)
