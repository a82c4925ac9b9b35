"""Laying the regions out in the view, and finding those that pass its end."""

from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.checks.overlaps import check_overlaps
from walklens_core.manifest.checks.placement import FRAME_BYTES, fits
from walklens_core.manifest.model.derived import total_size
from walklens_core.manifest.model.keys import REGION_KEYS
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.model.values.regions import (
    HEAP_BYTES,
    INPUT_HEADER,
    SHOW_HEADER,
    InputQueue,
)
from walklens_core.manifest.rules import view_rules as rules
from walklens_core.manifest.syntax.numbers import U32

# With this many regions outside, the view's size is the slip rather than each of them.
_BLAMES_THE_VIEW = 3


def check_view(checker: Checker) -> None:
    manifest, key_lines, view = checker.manifest, checker.key_lines, checker.values["view_bytes"]
    regions = manifest.regions
    for key in REGION_KEYS:
        if key not in key_lines or key in checker.excused:
            continue
        statement = key_lines[key].statement
        if key == "input" and type(statement.raw) is int:
            regions += _queue_at_end(checker, statement.raw)
        elif key == "place_show":
            regions += _show_area(checker)
        elif statement.reading:
            regions += statement.reading.regions
    if view is not None:
        manifest.outside = [region for region in regions if region.end > view]
    if outside := manifest.outside:
        together = len(outside) >= _BLAMES_THE_VIEW or not view
        for group in [outside] if together else [[region] for region in outside]:
            _report_outside(checker, group)
        if any(region.key == "request" for region in outside):
            checker.excused.add("request")
    is_too_big = _check_frame_size(checker)
    check_overlaps(checker, ("place_state", "place_out", "place_show") if is_too_big else ())


def _queue_at_end(checker: Checker, length: int) -> list[Region]:
    """A queue that cannot fit is laid out from 0, where it passes the end of the view."""
    view, size = checker.values["view_bytes"], INPUT_HEADER + length
    if not length or view is None:
        return []
    if size % U32 > view:
        checker.excused.add("input")
        return [Region("input", 0, size)]
    if checker.values["input"] is None:
        return []
    start = (view - size) // 16 * 16
    checker.values["input"] = InputQueue(start, length)
    return [Region("input", start, start + size)]


def _show_area(checker: Checker) -> list[Region]:
    start, out = checker.values["place_show"], checker.values["place_out"]
    if start is None or not out or not fits(checker, out):
        return []
    return [Region("place_show", start, start + (SHOW_HEADER + 2 * total_size(out)) % U32)]


def _check_frame_size(checker: Checker) -> bool:
    state, out = checker.values["place_state"], checker.values["place_out"]
    if (
        not state
        or not out
        or any(each.key.startswith("place_") for each in checker.manifest.outside)
    ):
        return False
    total = total_size(state) + total_size(out) % U32
    if total > FRAME_BYTES:
        message = (
            f"state ({total_size(state):,} bytes) and output ({total_size(out):,}) come to "
            f"{total - FRAME_BYTES:,} more than the {FRAME_BYTES:,} bytes that a frame carries"
        )
        checker.refuse(rules.PLACE_TOO_BIG, message, "place", "place_state", "place_out")
    return total > FRAME_BYTES


def _report_outside(checker: Checker, regions: list[Region]) -> None:
    manifest, view = checker.manifest, checker.values["view_bytes"]
    first, *others = regions
    rule, subject = rules.OUTSIDE_VIEW, f"{manifest.region_name(first)} takes {first.extent}"
    if first.key == "input" and type(checker.key_lines["input"].statement.raw) is int:
        rule = rules.INPUT_TOO_BIG
        subject = f"the input queue takes {first.size:#x} bytes with its header"
    limit = f"the view ends at {view:#x}"
    if "view_bytes" not in checker.key_lines:
        limit = "there is no view without `view_bytes`"
    needed = max(region.end for region in regions)
    message = f"{subject}, but {limit}; "
    message += f"it and {len(others)} more need" if others else "it needs"
    message += f" a view of {needed:#x} bytes"
    if needed > HEAP_BYTES:
        message += f", which is past the limit of {HEAP_BYTES:#x}"
    related = manifest.mentions("view_bytes", *(["place_out"] if first.key == "place_show" else []))
    related += tuple(
        manifest.related(manifest.region_span(each), f"{each.extent} is outside too")
        for each in others[:40]
    )
    checker.report(rule, manifest.region_span(first), message, related)
