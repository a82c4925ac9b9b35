"""Regions that share bytes although each has a writer of its own."""

from collections.abc import Callable, Collection, Iterator
from operator import attrgetter

from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.rules import view_rules as rules
from walklens_core.text.findings import Related
from walklens_core.text.spans import Span

# These only look at bytes, so they may lie over anything.
OBSERVERS = frozenset(("snap_bytes", "arg", "fields"))

# What mesh compares, in its order. An overlap is reported on the later of its two regions.
_COMPARED = (
    (rules.REQUEST_OVERLAP, ("request",), None),
    (rules.PLACE_OVERLAP, ("place_state", "place_out", "place_show", "input"), None),
    (rules.INBOX_OVERLAP, ("input", "request", "inbox"), "inbox"),
    (rules.JOB_OVERLAP, ("job_base", "job_out", "job_payload"), None),
)

# Each pair costs a pass over the regions. Any more show up once these are mended.
_MOST_PAIRS = 100

_by_extent: Callable[[Region], tuple[int, int]] = attrgetter("start", "end")


def check_overlaps(checker: Checker, left_out: Collection[str]) -> None:
    manifest, view = checker.manifest, checker.values["view_bytes"]
    owned = [region for region in manifest.regions if region.key not in OBSERVERS]
    if len(owned) < 2:
        return
    if manifest.outside or left_out:
        inside = (each for each in owned if view is None or each.end <= view)
        owned = [each for each in inside if each.key not in left_out]
    clashing, is_cut_short = overlapping(owned), False
    for rule, keys, later_key in _COMPARED if clashing else ():
        compared = [region for key in keys for region in clashing if region.key == key]
        is_cut_short = is_cut_short or len(compared) > _MOST_PAIRS
        for first, second in pairs(compared, later_key):
            checker.report(rule, *describe(manifest, first, second))
            clashing.remove(first)
            clashing.remove(second)
            if rule is rules.REQUEST_OVERLAP:
                checker.excused.add("request")
    manifest.clashes = [] if is_cut_short else clashing


def overlapping(regions: list[Region]) -> list[Region]:
    """Those that share bytes with another, in the order given."""
    involved: set[Region] = set()
    furthest = None
    for region in sorted(regions, key=_by_extent):
        if furthest and region.start < furthest.end and furthest.start < region.end:
            involved.update((furthest, region))
        if not furthest or region.end > furthest.end:
            furthest = region
    return [region for region in regions if region in involved] if involved else []


def pairs(regions: list[Region], later_key: str | None = None) -> Iterator[tuple[Region, Region]]:
    """Overlapping pairs, earliest first. Each region is in one at most: one slip, one finding."""
    rest = overlapping(regions)
    for _ in range(_MOST_PAIRS):
        if not rest:
            return
        first = rest.pop(0)
        partners = (each for each in rest if later_key in (None, each.key) and first.overlaps(each))
        if second := next(partners, None):
            rest.remove(second)
            yield first, second


def describe(manifest: Manifest, first: Region, second: Region) -> tuple[Span, str, tuple[Related]]:
    other = manifest.region_name(first)
    message = f"{manifest.region_name(second)} ({second.extent}) overlaps {other} ({first.extent})"
    related = manifest.related(manifest.region_span(first), f"{other} is here")
    return manifest.region_span(second), message + "; move one of them", (related,)
