"""Fixes that move regions or grow the view. None is safe: an offset may be compiled in."""

from collections.abc import Iterator

from walklens_core.manifest.checks.conditions import PLACE_KEYS
from walklens_core.manifest.editor import room
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.model.derived import total_size
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.model.values.regions import HEAP_BYTES, PAGE_BYTES, SHOW_HEADER
from walklens_core.manifest.rules import advice_rules, pairing_rules, source_rules, view_rules
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.declared import Place, renumbered, text_at
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.sources.usage import used_ranges
from walklens_core.manifest.syntax.numbers import Stretch, integer, round_up, spelled_like
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.wording import code, listed

_CROWDED = (
    view_rules.REQUEST_OVERLAP, view_rules.PLACE_OVERLAP, view_rules.INBOX_OVERLAP,
    view_rules.JOB_OVERLAP, advice_rules.REGION_OVERLAP, view_rules.OUTSIDE_VIEW,
)  # fmt: skip

# Far more than a real manifest has. Laying them out again takes time for each pair.
_MOST_REGIONS = 200
_STARTING_STATE_BYTES = 16
_STARTING_PART_BYTES = 256


def _can_be_laid_out(target: FixTarget) -> bool:
    manifest = target.manifest
    return manifest.values["view_bytes"] is not None and len(manifest.regions) <= _MOST_REGIONS


@fix_for(*_CROWDED)
def make_room(target: FixTarget) -> Iterator[Fix]:
    manifest = target.manifest
    if not _can_be_laid_out(target):
        return
    starts = room.without_overlaps(target.context)
    if starts or target.finding.rule.id != view_rules.OUTSIDE_VIEW.id:
        steps = [f"move {manifest.region_name(each)} to {starts[each]:#x}" for each in starts]
        if len(starts) > 1:
            steps = [f"shift {len(starts)} regions"]
        yield from _moved(target, "Make room:", steps, starts, grows_snapshot=True)


@fix_for(view_rules.OUTSIDE_VIEW, view_rules.INPUT_TOO_BIG)
def grow_view(target: FixTarget) -> Iterator[Fix]:
    manifest = target.manifest
    regions = [each for each in manifest.outside if each != room.queue_at_end(manifest)]
    end = max((each.end for each in regions if each.end <= HEAP_BYTES), default=0)
    size = room.view_to_hold(manifest, end)
    if (manifest.values["view_bytes"] or 0) < size <= HEAP_BYTES:
        yield Fix(f"Grow `view_bytes` to {size:#x}", (_resized(target, size),), safe=False)


@fix_for(advice_rules.FIELD_OUTSIDE_SNAPSHOT)
def grow_snapshot(target: FixTarget) -> Iterator[Fix]:
    if region := target.context.region_at(target.key, target.item, target.part):
        written = target.manifest.key_lines["snap_bytes"].statement.written
        yield target.set_key("snap_bytes", spelled_like(written, region.end))


@fix_for(*_CROWDED, source_rules.REGION_COVERS_SOURCE)
def move_region(target: FixTarget) -> Iterator[Fix]:
    """Either of two regions that overlap, or one that is too far out for any view."""
    manifest, finding = target.manifest, target.finding
    if not _can_be_laid_out(target):
        return
    related = (each.location for each in finding.related)
    spans = [finding.span, *(span for path, span in related if path == manifest.path)]
    regions = room.movable_regions(manifest)
    marked = [each for span in spans for each in regions if manifest.region_span(each) == span]
    if finding.rule.id == view_rules.OUTSIDE_VIEW.id:
        marked = [each for each in marked if each.start > HEAP_BYTES]
    for region in marked[:2]:
        yield from moved_past_the_view(target, region)


def moved_past_the_view(target: FixTarget, region: Region) -> Iterator[Fix]:
    others = (each for each in room.movable_regions(target.manifest) if each != region)
    start = room.past_the_view(target.context, region.size, room.step_of(region.key), others)
    if start is not None and _can_be_laid_out(target):
        steps = [f"{target.manifest.region_name(region)} to {start:#x}"]
        yield from _moved(target, "Move", steps, {region: start}, grows_snapshot=False)


def _moved(
    target: FixTarget,
    verb: str,
    steps: list[str],
    starts: dict[Region, int],
    *,
    grows_snapshot: bool,
) -> Iterator[Fix]:
    """Put regions at new starts, with what points into them, in a view that holds them."""
    manifest = target.manifest
    regions = room.movable_regions(manifest)
    regions += [each for each in starts if each not in regions]  # One that is misaligned.
    distances = {
        place: starts[region] - region.start
        for region, places in room.pointers_into(manifest, regions).items()
        if region in starts
        for place in places
    }
    edits = []
    for place, distance in distances.items():
        offset = integer(text_at(manifest, place).strip()) or 0
        edits.append(renumbered(manifest, place, offset + distance))

    ends = {region: starts.get(region, region.start) + region.size for region in regions}
    snapshot = manifest.values["snap_bytes"] or 0
    copied = max((ends[region] for region in starts if region.start < snapshot), default=0)
    if grows_snapshot and copied > snapshot:
        written = manifest.key_lines["snap_bytes"].statement.written
        edits.append(Edit(manifest.span("snap_bytes"), spelled_like(written, copied)))
    size = room.view_to_hold(manifest, max(ends.values(), default=0))
    if size > (manifest.values["view_bytes"] or 0):
        size = round_up(size, PAGE_BYTES)
        edits.append(_resized(target, size))
        steps = [*steps, f"grow the view to {size:#x}"]

    if edits and size <= HEAP_BYTES:
        next_step = _step_in_source(target.context.program_source, starts, distances)
        yield Fix(f"{verb} {listed(steps)}", tuple(edits), safe=False, next_step=next_step)


def _step_in_source(
    source: ProgramSource, starts: dict[Region, int], distances: dict[Place, int]
) -> str:
    """The constants that must follow a move. The source may have been changed first."""
    values: dict[Constant, int] = {}
    for binding in source.bindings:
        for place, distance in distances.items():
            named = binding.named.get(place)
            for constant in binding.constants_at(place):
                old_value = named.written - named.distance if named else constant.value
                values[constant] = old_value + distance
    changes = [
        f"{code(constant.name)} to {value:#x}"
        for constant, value in values.items()
        if value != constant.value
    ]
    if changes:
        return f"in the source set {listed(list(dict.fromkeys(changes)))}"
    in_source = {each.start for each in used_ranges(source)}
    compiled = [start for each, start in starts.items() if each.key not in room.FOUND_AT_RUN_TIME]
    return "" if in_source.issuperset(compiled) else "change the offsets in the source too"


def _resized(target: FixTarget, size: int) -> Edit:
    key_lines = target.manifest.key_lines
    if "view_bytes" not in key_lines:
        return target.add_keys({"view_bytes": hex(size)}, key_lines.get("abi", target.key_line))
    written = key_lines["view_bytes"].statement.written
    return Edit(target.manifest.span("view_bytes"), spelled_like(written, size))


@fix_for(pairing_rules.PLACE_KEY_MISSING)
def starting_layout(target: FixTarget) -> Iterator[Fix]:
    """Everything that `place` still needs, in new regions past the end of the view."""
    manifest, values = target.manifest, target.manifest.values
    if target.key != "place" or manifest.unknown & {*PLACE_KEYS, "view_bytes", "fanout", "policy"}:
        return
    new, fanout = {}, values["fanout"] or 1
    if values["policy"] == "on_demand":
        new["policy"] = '"continuous"'
    if values["place"] == "split" and fanout == 1:
        fanout = 2
        new["fanout"] = str(fanout)
    state = (values["place_state"] or ())[:1]
    out_bytes = total_size(values["place_out"] or ()) or fanout * _STARTING_PART_BYTES
    sizes = {
        "place_state": _STARTING_STATE_BYTES,
        "place_out": out_bytes,
        "place_show": SHOW_HEADER + 2 * out_bytes,
    }
    taken, end = room.movable_regions(manifest), 0
    if (frame := values["place_frame"]) is not None and not state:
        new["place_state"] = f'["{frame:#x}:0x4"]'
        taken.append(Region("place_state", frame, frame + 4))
    for key, size in sizes.items():
        if manifest.lacks(key) and key not in new:
            start = room.past_the_view(target.context, size, room.step_of(key), taken)
            if start is None:
                return
            taken.append(Region(key, start, start + size))
            new[key] = hex(start) if key == "place_show" else f'["{start:#x}:{size:#x}"]'
            end = max(end, start + size)
            state = (Stretch(start, size),) if key == "place_state" else state
        if key == "place_state" and frame is None and state:
            new["place_frame"] = hex(state[0].offset)
    size = room.view_to_hold(manifest, end)
    if new and size <= HEAP_BYTES:
        edits = target.set_keys(new)
        if size > (values["view_bytes"] or 0):
            edits += (_resized(target, round_up(size, PAGE_BYTES)),)
        names = listed([f"`{key}`" for key in new])
        yield Fix(f"Set {names} to a layout that works; the program must then use it", edits, False)
