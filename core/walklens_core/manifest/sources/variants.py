"""Where a variant disagrees with the parent whose images it runs."""

from collections.abc import Iterator

from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.rules import source_rules as rules
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.compiled import Difference, compiled_differences
from walklens_core.manifest.sources.declared import Place
from walklens_core.manifest.sources.mismatches import check_layout
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding, Related
from walklens_core.text.spans import Location, Position, Span
from walklens_core.text.wording import code


def check_variant(
    variant: ProgramSource, parent: ProgramSource, of_layout: list[Finding]
) -> Iterator[Finding]:
    """Checks a variant against its program.

    `of_layout` are the variant's findings against the source, which already say who is right.
    """
    manifest, other = variant.manifest, parent.manifest
    differences = [*compiled_differences(manifest, other), *_label_differences(manifest, other)]
    of_parent = check_layout(parent) if differences else []
    for each in differences:
        span, other_span = each.place.span(manifest), each.other_place.span(other)
        if _is_reported(span, of_layout) or _is_reported(other_span, of_parent):
            continue
        message = (
            f"{each.subject} is {code(each.text)} here, but {code(each.other_text)} in the parent, "
            "whose images this variant runs"
        )
        related = Related(Location(other.path, other_span), "the parent's value")
        fix = Fix(f"Use the parent's {code(each.other_text)}", (each.edit,), safe=False)
        yield Finding(rules.VARIANT_LAYOUT_DRIFT, span, message, (related,), (fix,))
    ours, theirs = manifest.values["view_abi"], other.values["view_abi"]
    if ours is not None and theirs is not None and ours != theirs:
        message = f"`view_abi` is {ours} here, but {theirs} in the parent, whose layout this shares"
        span = manifest.span("view_abi" if "view_abi" in manifest.key_lines else "name")
        place = other.location("view_abi" if "view_abi" in other.key_lines else "name")
        yield Finding(rules.VARIANT_VIEW_ABI, span, message, (Related(place, "the parent"),))


def _is_reported(span: Span, findings: list[Finding]) -> bool:
    """A hint does not count: it cannot tell which side is right, and would hide a warning."""
    starts = (Position(f.span.line, f.span.start) for f in findings if f.severity != "hint")
    return any(map(span.touches, starts))


def _label_differences(manifest: Manifest, other: Manifest) -> Iterator[Difference]:
    ours, theirs = declared.counter_labels(manifest), declared.counter_labels(other)
    for index, label in enumerate(ours):
        if label and label in theirs and theirs[index : index + 1] != (label,):
            position = theirs.index(label)
            yield Difference(
                f"the position of counter {code(label)}",
                Place("counters", index),
                str(index),
                Place("counters", position),
                str(position),
                declared.label_moved(manifest, index, position),
            )
