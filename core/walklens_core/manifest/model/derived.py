"""What follows from the values of a manifest."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.plain import MOST_NODES
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.model.values.regions import HEAP_BYTES, PAGE_BYTES
from walklens_core.manifest.syntax.numbers import Stretch, round_up

WARP_THREADS = 32
RUNTIME_SHARED_BYTES = 512
HEAP_PAGES = HEAP_BYTES // PAGE_BYTES
WASM_MEM_MB = 64


class Placement(NamedTuple):
    """How a frame is cut into `fanout` parts."""

    state: tuple[Stretch, ...]
    out: tuple[Stretch, ...]
    fanout: int

    @property
    def state_bytes(self) -> int:
        return total_size(self.state)

    @property
    def out_bytes(self) -> int:
        return total_size(self.out)

    @property
    def part_bytes(self) -> int:
        return self.out_bytes // self.fanout

    def part(self, index: int) -> list[Stretch]:
        """The slice of each output region that task `index` writes."""
        return [
            Stretch(offset + index * (size // self.fanout), size // self.fanout)
            for offset, size in self.out
        ]

    def part_in_buffer(self, index: int) -> list[Stretch]:
        """The same slices, once the regions are packed end to end."""
        sizes = [size for _, size in self.out]
        packed = tuple(map(Stretch, accumulate(sizes, initial=0), sizes))
        return self._replace(out=packed).part(index)


def placement(manifest: Manifest) -> Placement | None:
    values = manifest.values
    if values["place"] in ("pin", "split") and values["place_out"] and values["fanout"]:
        return Placement(values["place_state"] or (), values["place_out"], values["fanout"])
    return None


def total_size(regions: Iterable[Stretch]) -> int:
    return sum([size for _, size in regions])


def mask(low: int, high: int) -> int:
    """The parts from `low` up to `high`, as bits."""
    return (1 << high) - (1 << low) if low < high else 0


def pages(view_bytes: int | None) -> int:
    return round_up(view_bytes or 0, PAGE_BYTES) // PAGE_BYTES


def node_count(manifest: Manifest) -> int | None:
    nodes = manifest.values["nodes"]
    return MOST_NODES if isinstance(nodes, str) else nodes


def is_native(manifest: Manifest) -> bool:
    return "native" in (manifest.values["backends"] or ())


def derived(manifest: Manifest) -> dict[str, object]:
    """The figures that `show --format json` prints for a manifest that the parser accepts."""
    found: dict[str, object] = {
        "threads": WARP_THREADS * (manifest.values["warps"] or 0),
        "smem": RUNTIME_SHARED_BYTES + (manifest.values["shared_bytes"] or 0),
        "native": is_native(manifest),
    }
    if frame := placement(manifest):
        parts = range(frame.fanout)
        found["place"] = {
            "state_bytes": frame.state_bytes,
            "out_bytes": frame.out_bytes,
            "part_bytes": frame.part_bytes,
            "mask": mask(0, frame.fanout),
            "part": [list(map(list, frame.part(index))) for index in parts],
            "part_in_buffer": [list(map(list, frame.part_in_buffer(index))) for index in parts],
        }
    return found


def gaps(regions: Iterable[Region], view: int) -> list[Stretch]:
    """The bytes that no key declares, which may be in use even so. A snapshot declares none."""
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
