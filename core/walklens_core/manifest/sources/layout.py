"""A program's layout: the constants of one file, with one prefix, that are offsets in its view."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from walklens_core.manifest.model.values.regions import HEAP_BYTES
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.c.file import CFile
from walklens_core.manifest.sources.comments import stated_type
from walklens_core.manifest.sources.declared import DeclaredField
from walklens_core.manifest.sources.package import PackageSource

MOST_CONSTANTS = 5_000  # A layout of more keeps only those that the program reads or writes at.
_MOST_CANDIDATES = 200
_WORD_BYTES = 4


class Extent(NamedTuple):
    """The bytes at a constant. One that `is_open_ended` is an array of a length not stated."""

    constant: Constant
    end: int
    is_open_ended: bool

    @property
    def start(self) -> int:
        return self.constant.value


def is_offset(value: int | None) -> bool:
    """Magic numbers are too large to be one."""
    return value is not None and 0 <= value < HEAP_BYTES


class Layout:
    """The constants that lay out a view.

    `stem` is the prefix less its last word, and starts the names of sizes and counters.
    """

    def __init__(self, source: PackageSource, file: CFile, prefix: str) -> None:
        self.source = source
        self.file = file
        self.prefix = prefix
        head, _, _ = prefix.removesuffix("_").rpartition("_")
        self.stem = head + "_" if head else prefix

    def constant(self, name: str) -> Constant | None:
        """Any constant of the layout's file, or one of another file that the program writes at."""
        if definition := self.file.by_name.get(name):
            return self.source.constants.constant(definition)
        return self.source.constants.named(name) if name in self.source.writes_by_name else None

    def offset(self, name: str) -> Constant | None:
        """The layout's constant that is called `name` after the prefix."""
        constant = self.constant(self.prefix + name)
        if constant is None or not is_offset(constant.value) or self.is_quantity(constant):
            return None
        return constant

    def has_no_value(self, name: str) -> bool:
        """Whether `name`, after the prefix, is defined in a way that only a compiler can follow."""
        full_name = self.prefix + name
        return full_name in self.file.by_name and self.constant(full_name) is None

    @cached_property
    def offsets(self) -> list[Constant]:
        """In the order of the view."""
        known = dict.fromkeys((*self.file.by_name, *self.source.writes_by_name))
        names = [name for name in known if name.startswith(self.prefix)]
        if len(names) > MOST_CONSTANTS:
            names = [name for name in names if name in self.source.addressed_names]
        found = (self.offset(name.removeprefix(self.prefix)) for name in names[:MOST_CONSTANTS])
        return sorted(filter(None, found), key=lambda constant: constant.value)

    @cached_property
    def extents(self) -> list[Extent]:
        starts = [each.value for each in self.offsets if self.is_written(each)]
        return [extent_of(self.source, constant, starts) for constant in self.offsets]

    def is_written(self, constant: Constant) -> bool:
        return constant.name in self.source.writes_by_name

    def is_array(self, constant: Constant) -> bool:
        stated = stated_type(constant.definition.trailing_comment)
        return _is_indexed(self.source, constant) or (stated is not None and stated.length != 1)

    def types_of(self, constant: Constant) -> list[str]:
        """The types of the constant's setters, or else that of its comment."""
        writes = self.source.writes_by_name.get(constant.name, ())
        stated = stated_type(constant.definition.trailing_comment)
        of_setters = list(dict.fromkeys(write.type for write in writes if write.type))
        return of_setters or ([stated.name] if stated else [])

    def is_quantity(self, constant: Constant) -> bool:
        """Whether it is a count or a value, like `CAM_WIDTH 640`, that shares the prefix."""
        if constant.name in self.source.addressed_names:
            return False
        if constant.name in self.source.stored_names:
            return True
        is_shared = self.prefix == self.stem or self.prefix + "VIEW_BYTES" in self.file.by_name
        return is_shared and not self.looks_like_offset(constant)

    def looks_like_offset(self, constant: Constant) -> bool:
        """False for a plain decimal among offsets that are hexadecimal."""
        definition = constant.definition
        if stated_type(definition.trailing_comment):
            return True
        builds_on_offset = not self.source.addressed_names.isdisjoint(definition.words)
        return builds_on_offset or definition.is_hexadecimal or not self._has_hexadecimal_offsets

    @cached_property
    def _has_hexadecimal_offsets(self) -> bool:
        known = self.source.addressed_names.intersection(self.file.by_name)
        return any(self.file.by_name[name].is_hexadecimal for name in known)


# A manifest is bound again after each keystroke, and its layout is seldom another.
_layout = lru_cache(maxsize=16)(Layout)


def _is_indexed(source: PackageSource, constant: Constant) -> bool:
    return any(write.is_indexed for write in source.writes_by_name.get(constant.name, ()))


def extent_of(source: PackageSource, constant: Constant, written_starts: list[int]) -> Extent:
    """An array of unknown length runs to the next of `written_starts`, which are in order."""
    stated = stated_type(constant.definition.trailing_comment)
    if stated and stated.length is not None and stated.length > 1:
        return Extent(constant, constant.value + stated.size * stated.length, False)
    if _is_indexed(source, constant) or (stated and stated.length is None):
        following = bisect_right(written_starts, constant.value)
        end = written_starts[following] if following < len(written_starts) else HEAP_BYTES
        return Extent(constant, end, True)
    is_wide = any(write.type == "u64" for write in source.writes_by_name.get(constant.name, ()))
    size = stated.size if stated else 2 * _WORD_BYTES if is_wide else _WORD_BYTES
    return Extent(constant, constant.value + size, False)


def written_offsets(source: PackageSource) -> Iterator[Constant]:
    for name in list(source.writes_by_name)[:MOST_CONSTANTS]:
        constant = source.constants.named(name)
        if constant and is_offset(constant.value):
            yield constant


def layout_by_names(
    source: PackageSource, names: list[str], fields: list[DeclaredField]
) -> Layout | None:
    """The layout that has the most field names. Values break ties, so none hides a mismatch."""
    endings = {name.upper() for name in names if name}
    written = list(written_offsets(source))
    candidates = {
        (definition.text.path, constant.name.removesuffix(ending))
        for constant in written
        for ending in endings
        if constant.name == ending or constant.name.endswith("_" + ending)
        for definition in source.constants.definitions[constant.name]
    }
    scores: dict[Layout, tuple[int, int]] = {}
    for path, prefix in sorted(candidates)[:_MOST_CANDIDATES]:
        layout = _layout(source, source.files[path], prefix)
        named = {ending: found for ending in endings if (found := layout.offset(ending))}
        paired = [(each, named[each.name.upper()]) for each in fields if each.name.upper() in named]
        equal = sum(field.offset == constant.value for field, constant in paired)
        if len(named) == 1 and paired and not equal and _is_chance(layout, paired[0][0], written):
            continue
        scores[layout] = len(named), equal
    best = max(scores.values(), default=None)
    winners = [layout for layout, score in scores.items() if score == best]
    # Files that repeat a prefix agree on its values, or those constants would have none.
    return winners[0] if len({layout.prefix for layout in winners}) == 1 else None


def _is_chance(layout: Layout, field: DeclaredField, written: list[Constant]) -> bool:
    """Whether a lone `frames` only happens to end `V_LOST_FRAMES`, and is at another constant."""
    return any(
        constant.value == field.offset and not constant.name.startswith(layout.prefix)
        for constant in written
    )


def layout_by_prefix(source: PackageSource, prefix: str, path: str | None) -> Layout | None:
    """In the file at `path`, or else in the one with the most constants that start so."""
    files = [file for file in source.files.values() if path in (None, file.path)]
    counts = {file: sum(name.startswith(prefix) for name in file.by_name) for file in files}
    best = max(files, key=counts.__getitem__, default=None)
    layout = _layout(source, best, prefix) if best else None
    return layout if layout and layout.offsets else None


def layout_by_writes(source: PackageSource) -> Layout | None:
    """A guess for a manifest with no field to go by: enough to suggest fields, but not to warn."""
    written = list(written_offsets(source))
    paths = Counter(constant.location.path for constant in written)
    if not paths:
        return None
    ((path, _),) = paths.most_common(1)
    names = [constant.name for constant in written if constant.location.path == path]
    prefix = names[0][: names[0].rfind("_") + 1]
    while not all(name.startswith(prefix) for name in names):
        prefix = prefix[: prefix.rfind("_", 0, -1) + 1]
    return _layout(source, source.files[path], prefix)
