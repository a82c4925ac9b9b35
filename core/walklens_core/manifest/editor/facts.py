"""A manifest summed up in short phrases of plain text. Each is empty while it cannot be told."""

from walklens_core.manifest.model import derived
from walklens_core.manifest.model.derived import declared_bytes
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.lists import GPUS
from walklens_core.text.wording import counted


def amount(size: int) -> str:
    """`36 bytes`, `16 KiB`, `4.1 MiB`."""
    for unit, name in (2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB"):
        if size >= unit:
            return f"{f'{size / unit:.1f}'.removesuffix('.0')} {name}"
    return counted(size, "byte")


def exact_amount(size: int) -> str:
    return f"{size:,} bytes ({amount(size)})" if size >= 1024 else amount(size)


def node_shape(manifest: Manifest) -> str:
    """Short enough for a lens, so the runtime's own shared memory is not worth a mention."""
    values, count = manifest.values, derived.node_count(manifest)
    if count is None:
        return ""
    nodes = ("up to " if values["nodes"] == "fit" else "") + counted(count, "node")
    if derived.is_native(manifest):
        return f"{nodes}, native"
    if values["backends"] and GPUS.isdisjoint(values["backends"]):
        size = derived.WASM_MEM_MB if manifest.lacks("mem_mb") else values["mem_mb"]
        return f"{nodes} × {size:,} MiB, wasm" if size else f"{nodes}, wasm"
    if values["backends"] is None or values["warps"] is None:
        return nodes
    shape = f"{nodes} × {derived.WARP_THREADS * values['warps']:,} threads"
    if values["shared_bytes"]:
        shape += f", {amount(derived.RUNTIME_SHARED_BYTES + values['shared_bytes'])} shared"
    return shape


def policy(manifest: Manifest) -> str:
    values = manifest.values
    if values["policy"] is None:
        return ""
    text: str = values["policy"].replace("_", " ")
    text += f" at {values['hz']} Hz" if values["hz"] else ""
    return text + (f", {counted(values['fanout'], 'task')} a batch" if values["fanout"] else "")


def view_use(manifest: Manifest) -> str:
    view = manifest.values["view_bytes"]
    if not view:
        return "" if view is None else "no view"
    declared = declared_bytes(manifest.regions, view)
    outside = f", {counted(len(manifest.outside), 'region')} outside" if manifest.outside else ""
    return f"{amount(declared)} of {amount(view)} declared{outside}"


def view_cost(manifest: Manifest) -> str:
    """`view_use`, and the share of the heap, which is too long for a lens."""
    pages = derived.pages(manifest.values["view_bytes"])
    heap = f", {pages:,} of {derived.HEAP_PAGES:,} heap pages" if pages else ""
    return view_use(manifest) + heap


def snapshot(manifest: Manifest) -> str:
    size = manifest.values["snap_bytes"]
    return f"copies 0x0..{size:#x}, {amount(size)}" if size else ""


def placement(manifest: Manifest) -> str:
    frame = derived.placement(manifest)
    if frame is None:
        return ""
    parts = f"{counted(frame.fanout, 'part')} of {amount(frame.part_bytes)}"
    state = f", {amount(frame.state_bytes)} of state" if frame.state else ""
    return f"{manifest.values['place']}: {parts} a frame{state}"
