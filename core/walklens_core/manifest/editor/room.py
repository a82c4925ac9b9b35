"""Where a region can go without landing on bytes that may be in use.

A program may use any byte of its view, whether or not a key or a constant names it. So only two
kinds of bytes count as free: those past the end of the view, and those that a move gives up.
"""

from collections.abc import Collection, Iterable

from walklens_core.manifest.checks.overlaps import OBSERVERS
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.model.derived import first_clear, gaps, placement
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.model.values.regions import HEAP_BYTES, SHOW_HEADER
from walklens_core.manifest.sources.declared import Place
from walklens_core.manifest.sources.usage import used_ranges
from walklens_core.manifest.syntax.numbers import Stretch, round_up

# A region moves by a multiple of this, so that whatever lies inside it stays aligned.
_LEAST_STEP = 16

# The program asks where these are when it runs, so they are the first to give way.
FOUND_AT_RUN_TIME = ("input", "request", "inbox", "place_show")


def step_of(key: str) -> int:
    return max(KEYS[key].shape.step, _LEAST_STEP)


def place_of(region: Region) -> Place:
    """Where its offset is written."""
    return Place(region.key, region.item, region.part)


def queue_at_end(manifest: Manifest) -> Region | None:
    """The input queue, if it has no offset and so goes wherever the view ends."""
    queue = next((region for region in manifest.regions if region.key == "input"), None)
    return queue if queue and type(manifest.key_lines["input"].statement.raw) is int else None


def movable_regions(manifest: Manifest) -> list[Region]:
    """Those that own their bytes and have an offset written, in the order of the view."""
    queue = queue_at_end(manifest)
    regions = [each for each in manifest.regions if each.key not in OBSERVERS and each != queue]
    show, frame = manifest.values["place_show"], placement(manifest)
    # The checks leave the show area out while the output is outside the view.
    if show is not None and frame and all(each.key != "place_show" for each in regions):
        regions.append(Region("place_show", show, show + SHOW_HEADER + 2 * frame.out_bytes))
    return sorted(regions, key=lambda each: (each.start, each.key in FOUND_AT_RUN_TIME))


def pointers_into(manifest: Manifest, regions: list[Region]) -> dict[Region, list[Place]]:
    """The offsets that must move with each region: its own, and those of what looks into it."""
    found = {region: [place_of(region)] for region in regions}
    pointers = [each for each in manifest.regions if each.key in ("fields", "arg")]
    if (frame := manifest.values["place_frame"]) is not None:
        pointers.append(Region("place_frame", frame, frame + 4))
    for pointer in pointers:
        holders = [each for each in regions if each.start <= pointer.start < each.end]
        if pointer.key == "place_frame":
            holders = [each for each in holders if each.key == "place_state"]
        # Where regions overlap, the earlier one has grown over the later one.
        if holders:
            found[holders[-1]].append(place_of(pointer))
    return found


def used_by_source(context: Context, moving: Collection[str] = ()) -> list[Stretch]:
    """The bytes that the C names, but for those of the constants that are `moving`."""
    used = used_ranges(context.program_source)
    return [Stretch(each.start, each.end - each.start) for each in used if each.name not in moving]


def past_the_view(context: Context, size: int, step: int, taken: Iterable[Region]) -> int | None:
    """The first free offset, or None if no view can be large enough."""
    obstacles = [*used_by_source(context), *(region.stretch for region in taken)]
    wanted = Stretch(round_up(context.manifest.values["view_bytes"] or 0, step), size)
    start = first_clear(wanted, step, obstacles)
    return start if start + size <= HEAP_BYTES else None


def without_overlaps(context: Context) -> dict[Region, int]:
    """New starts for the regions that must shift for none to overlap. The order stays."""
    manifest, source = context.manifest, context.program_source
    regions, queue = movable_regions(manifest), queue_at_end(manifest)
    places = (place for each in pointers_into(manifest, regions).values() for place in each)
    bound = {constant.name for place in places for constant in source.constants_at(place)}
    declared = [*regions, queue] if queue else regions
    undeclared = gaps(declared, manifest.values["view_bytes"] or 0)
    in_source = used_by_source(context, bound)
    starts, end = {}, 0
    for region in regions:
        start, step = region.start, step_of(region.key)
        if start < end:
            start += round_up(end - start, step)
            if _has_moved_in_source(context, region):
                in_source = [each for each in in_source if each.offset != start]
            wanted = Stretch(start, region.size)
            start = starts[region] = first_clear(wanted, step, undeclared + in_source)
        end = start + region.size
    return starts


def _has_moved_in_source(context: Context, region: Region) -> bool:
    """If no constant is left at its offset, one that is just where it goes next is its own."""
    bindings = context.program_source.bindings
    return bool(bindings) and all(place_of(region) in each.unplaced for each in bindings)


def view_to_hold(manifest: Manifest, end: int) -> int:
    """The least size with room for the bytes before `end`, and for a queue that comes last."""
    view, queue = manifest.values["view_bytes"] or 0, queue_at_end(manifest)
    if queue is None:
        return max(view, end)
    free_from = view if queue in manifest.outside else queue.start
    return max(view, round_up(max(end, free_from), _LEAST_STEP) + queue.size)
