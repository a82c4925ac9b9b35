"""Which bytes of the view the C uses, for whoever moves a region or draws the view."""

from typing import NamedTuple

from walklens_core.manifest.model.values.regions import HEAP_BYTES
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.layout import (
    Extent,
    Layout,
    extent_of,
    is_offset,
    layout_by_writes,
    written_offsets,
)
from walklens_core.manifest.sources.package import PackageSource
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.text.spans import Location


class UsedRange(NamedTuple):
    """Bytes that the C uses. `name` is a constant's, or empty for a write at a plain number.

    A range `is_open_ended` if it is an array of unknown length. It is then taken to reach the
    next constant that is written, or else the end of the view.
    """

    start: int
    end: int
    name: str
    location: Location
    is_open_ended: bool = False
    is_certain: bool = True  # False for a constant that may be a size or a code, not an offset.


def layouts(program: ProgramSource) -> list[Layout]:
    """Each package's layout, or a guess at it where the manifest gives nothing to go by."""
    if program.override and not program.chosen_layouts:
        return []
    bound = {binding.source: binding.layout for binding in program.bindings}
    found = (bound.get(package) or layout_by_writes(package) for package in program.packages)
    return list(filter(None, found))


def used_ranges(program: ProgramSource) -> list[UsedRange]:
    """In the order of the view. Code may use more bytes, which no constant names."""
    view_end = program.manifest.values["view_bytes"] or HEAP_BYTES
    found: list[UsedRange] = []
    for layout in layouts(program):
        found += [
            _range_of(each, view_end, is_certain(layout, each.constant)) for each in layout.extents
        ]
    for package in program.packages:
        found += [_range_of(extent, view_end, True) for extent in _written_extents(package)]
        found += [
            UsedRange(offset, offset + (8 if write.type == "u64" else 4), "", write.location)
            for offset, write in package.writes_by_offset.items()
            if is_offset(offset) and not write.is_relative
        ]
    first_of_each = {(each.start, each.name): each for each in reversed(found)}
    return sorted(first_of_each.values())


def _written_extents(package: PackageSource) -> list[Extent]:
    """Whatever their prefix: a write is proof enough."""
    constants = [each for each in written_offsets(package) if package.writes_whole_view(each.name)]
    starts = sorted(constant.value for constant in constants)
    return [extent_of(package, constant, starts) for constant in constants]


def is_certain(layout: Layout, constant: Constant) -> bool:
    """Whether a constant of the layout is an offset from the start of the view, beyond doubt."""
    name = constant.name
    if layout.is_written(constant):
        return layout.source.writes_whole_view(name)
    if name in layout.source.addressed_names:
        return True
    return layout.looks_like_offset(constant) and not name.endswith(("_BYTES", "_MAX"))


def _range_of(extent: Extent, view_end: int, certain: bool) -> UsedRange:
    end = extent.end
    if extent.is_open_ended:
        end = max(min(end, view_end), extent.start + 4)
    constant = extent.constant
    return UsedRange(
        extent.start, end, constant.name, constant.location, extent.is_open_ended, certain
    )
