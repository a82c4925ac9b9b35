"""Fixes for an offset that is not a multiple of what its key needs."""

from collections.abc import Iterator

from walklens_core.manifest.analysis import ManifestAnalysis, analysed
from walklens_core.manifest.checks.overlaps import OBSERVERS
from walklens_core.manifest.editor import room
from walklens_core.manifest.editor.fixes.layout import moved_past_the_view
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.values.regions import FIELD_SIZES
from walklens_core.manifest.rules import view_rules
from walklens_core.manifest.sources.declared import Place
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.syntax.numbers import integer, round_up, spelled_like
from walklens_core.text.edits import Fix, apply_edits, replace
from walklens_core.text.source import Source
from walklens_core.text.spans import on_line


@fix_for(
    view_rules.ARG_ALIGN, view_rules.INPUT_ALIGN, view_rules.REQUEST_WINDOW, view_rules.FIELD_ALIGN,
    view_rules.PLACE_REGION_ALIGN, view_rules.PLACE_FRAME_IN_STATE, view_rules.PLACE_SHOW_ALIGN,
    view_rules.INBOX_ALIGN, view_rules.JOB_BASE_VALUE, view_rules.JOB_OUT_RANGE,
    view_rules.JOB_PAYLOAD_RANGE,
)  # fmt: skip
def align(target: FixTarget) -> Iterator[Fix]:
    """A field only looks at bytes, so it may go either way. A region would take bytes in use."""
    part = target.items[target.item].parts[target.part] if target.item >= 0 else None
    offset = integer(part.text.strip()) if part and part.role == "offset" else None
    if part is None or offset is None or offset % (step := _step(target)) == 0:
        return
    span = on_line(target.key_line.line, part.start, part.end)
    nudges = {}
    for aligned in round_up(offset, step), offset // step * step:
        text = spelled_like(part.text, aligned)
        nudges[aligned] = replace(f"Align to {text}", span, text, safe=False)
    if target.key in OBSERVERS or target.key == "place_frame":
        yield from nudges.values()
    else:
        yield from _align_region(target, offset, nudges)


def _step(target: FixTarget) -> int:
    if target.key == "fields":
        return FIELD_SIZES.get(target.items[target.item].parts[1].text, 1)
    return KEYS[target.key].shape.step


def _align_region(target: FixTarget, offset: int, nudges: dict[int, Fix]) -> Iterator[Fix]:
    """To where the source has it, or else past the end of the view."""
    place = Place(target.key, target.item, target.part)
    outcomes = {start: _after(target, fix) for start, fix in nudges.items()}
    for start, analysis in outcomes.items():
        constants = ProgramSource(target.context.project, analysis).constants_at(place)
        if any(constant.value == start for constant in constants):
            yield nudges[start]
            return
    # A misaligned region is not laid out, so its size is taken from an aligned copy.
    for region in room.movable_regions(outcomes[min(outcomes)].manifest):
        if room.place_of(region) == place:
            as_written = region._replace(start=offset, end=offset + region.size)
            yield from moved_past_the_view(target, as_written)


def _after(target: FixTarget, fix: Fix) -> ManifestAnalysis:
    return analysed(Source.of(apply_edits(target.source, fix.edits), target.source.path))
