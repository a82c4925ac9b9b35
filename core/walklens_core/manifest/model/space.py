"""Which bytes of the view no key declares. The program may well use them all the same."""

from collections.abc import Iterable

from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.syntax.numbers import Stretch, round_up


def gaps(regions: Iterable[Region], view: int) -> list[Stretch]:
    """The snapshot only copies bytes, so it declares none."""
    found, done = [], 0
    for region in sorted(regions, key=lambda region: region.start):
        if region.key != "snap_bytes":
            found.append(Stretch(done, min(region.start, view) - done))
            done = max(done, region.end)
    return [gap for gap in (*found, Stretch(done, view - done)) if gap.size > 0]


def declared_bytes(regions: Iterable[Region], view: int) -> int:
    return view - sum(gap.size for gap in gaps(regions, view))


def first_clear(wanted: Stretch, step: int, obstacles: Iterable[Stretch]) -> int:
    """Where `wanted` first touches no obstacle, when it is pushed along by multiples of `step`."""
    start = wanted.offset
    for offset, size in sorted(obstacles):
        if offset < start + wanted.size and start < offset + size:
            start += round_up(offset + size - start, step)
    return start
