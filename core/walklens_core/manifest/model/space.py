"""Which bytes of the view are taken, and where there is room."""

from collections.abc import Iterable

from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.syntax.numbers import round_up


def gaps(regions: Iterable[Region], view: int) -> list[tuple[int, int]]:
    """The start and end of each free stretch. The snapshot is a window, and takes no bytes."""
    found, done = [], 0
    for start, end in sorted(
        (each.start, each.end) for each in regions if each.key != "snap_bytes"
    ):
        if done < min(start, view):
            found.append((done, min(start, view)))
        done = max(done, end)
    return [*found, (done, view)] if done < view else found


def used_bytes(regions: Iterable[Region], view: int) -> int:
    return view - sum(end - start for start, end in gaps(regions, view))


def first_free(
    regions: Iterable[Region], view: int, size: int | None, step: int, after: int = 0
) -> int | None:
    """The lowest aligned offset with room for `size`; if that is unknown, the roomiest one."""
    rooms = [(round_up(max(start, after), step), end) for start, end in gaps(regions, view)]
    if size is None:
        rooms.sort(key=lambda room: room[0] - room[1])
    return next((start for start, end in rooms if start + (size or 1) <= end), None)
