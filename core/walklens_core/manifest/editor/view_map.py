"""The view as a chart: every region to scale, with what lies between and over them."""

from collections.abc import Iterator
from itertools import pairwise

from walklens_core.manifest.checks.overlaps import OBSERVERS, overlapping
from walklens_core.manifest.editor import facts
from walklens_core.manifest.model import derived
from walklens_core.manifest.model.derived import gaps
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.sources.usage import UsedRange, used_ranges
from walklens_core.pictures.model import Bar, BarStyle, Chart, Row, legend_of
from walklens_core.text.spans import Location

_MOST_SOURCE_ROWS = 200
_LEGEND: dict[BarStyle, str] = {
    "solid": "region",
    "light": "field, argument or source",
    "striped": "part of a frame",
    "empty": "not declared",
    "fault": "overlap, or outside the view",
}


def view_map(program: ProgramSource) -> Chart:
    manifest = program.manifest
    values = manifest.values
    known = (
        ("nodes", facts.node_shape(manifest)),
        ("policy", facts.policy(manifest)),
        ("backends", ", ".join(values["backends"] or ())),
        ("view", facts.view_cost(manifest)),
        ("snapshot", facts.snapshot(manifest)),
        ("placement", facts.placement(manifest)),
        ("verdict", "" if manifest.is_accepted else "mesh refuses it; only sound keys are shown"),
    )
    length = max([values["view_bytes"] or 0, *(region.end for region in manifest.regions)])
    rows = tuple(_Rows(manifest, length, used_ranges(program)).all()) if length else ()
    return Chart(
        f"View map of {values['name']}" if values["name"] else "View map",
        tuple(fact for fact in known if fact[1]),
        rows,
        ("0x0", f"{length:#x}") if rows else None,
        legend_of(rows, _LEGEND),
    )


class _Rows:
    def __init__(self, manifest: Manifest, length: int, used: list[UsedRange]) -> None:
        self._used = [each for each in used if each.is_certain][:_MOST_SOURCE_ROWS]
        self._manifest, self._length = manifest, length
        owned = [region for region in manifest.regions if region.key not in OBSERVERS]
        clashing = sorted(overlapping(owned), key=lambda region: region.start)
        self._faults = dict.fromkeys(clashing, "overlaps another region")
        for first, second in pairwise(clashing):
            if first.overlaps(second):
                self._faults[first] = f"overlaps {manifest.region_name(second)}"
                self._faults[second] = f"overlaps {manifest.region_name(first)}"
        self._faults |= dict.fromkeys(manifest.outside, "outside the view")

    def all(self) -> Iterator[Row]:
        manifest = self._manifest
        free = [
            Region("", offset, offset + size)
            for offset, size in gaps(manifest.regions, manifest.values["view_bytes"] or 0)
        ]
        # The snapshot takes no bytes, so a bar for it would lie over the gaps.
        drawn = [r for r in manifest.regions if r.key != "snap_bytes" or r in self._faults]
        holder_end = 0
        for region in sorted(drawn + free, key=_reading_order):
            if not region.key:
                yield self._row("(gap)", region, "empty", manifest.location("view_bytes"))
                yield from self._in_gap(region)
                continue
            is_observer = region.key in OBSERVERS
            label = manifest.region_name(region).removeprefix("the ")
            target = Location(manifest.path, manifest.region_span(region))
            row = self._row(label, region, "light" if is_observer else "solid", target)
            yield row._replace(depth=int(is_observer and region.end <= holder_end))
            if not is_observer:
                holder_end = max(holder_end, region.end)
            if region.key == "place_out":
                yield from self._parts(region, target)

    def _row(self, label: str, region: Region, style: BarStyle, target: Location) -> Row:
        fault = self._faults.get(region, "")
        bar = Bar(
            region.start / self._length, region.end / self._length, "fault" if fault else style
        )
        note = f"{region.extent}, {facts.amount(region.size)}"
        return Row(label, note, (bar,), fault=fault, target=target)

    def _in_gap(self, gap: Region) -> Iterator[Row]:
        """What the C keeps there. An array of unknown length is named only where it starts."""
        for each in self._used:
            known_end = each.start + 1 if each.is_open_ended else each.end
            if each.start < gap.end and gap.start < known_end:
                part = Region("source", max(each.start, gap.start), min(each.end, gap.end))
                row = self._row(each.name or "(written)", part, "light", each.location)
                note = f"an array from {each.start:#x}" if each.is_open_ended else row.note
                yield row._replace(depth=1, note=note)

    def _parts(self, region: Region, target: Location) -> Iterator[Row]:
        frame = derived.placement(self._manifest)
        if frame is None or frame.fanout == 1:
            return
        frame = frame._replace(out=(region.stretch,))
        for index in range(frame.fanout):
            ((start, size),) = frame.part(index)
            part = Region("part", start, start + size)
            yield self._row(f"part {index}", part, "striped", target)._replace(depth=1)


def _reading_order(region: Region) -> tuple[bool, int, bool]:
    """The snapshot first; then by offset, with a region before the fields in it."""
    return region.key != "snap_bytes", region.start, region.key in OBSERVERS
