"""Findings for the numbers on which a manifest and its C disagree."""

import re
from collections.abc import Iterator

from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.lists import COUNTER_SLOTS
from walklens_core.manifest.model.values.regions import FIELD_SIZES
from walklens_core.manifest.rules import source_rules as rules
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.binding import Binding, Named
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.declared import DeclaredField, Place
from walklens_core.manifest.sources.layout import Layout
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.syntax.numbers import U32
from walklens_core.text.edits import Fix, replace
from walklens_core.text.findings import Finding, Related
from walklens_core.text.wording import code

# A constant with one of these words in its name is the program's own way into that region.
_WORDS_FOR_REGION = {
    "input": re.compile("INPUT|QUEUE"),
    "request": re.compile("REQUEST|RESPONSE|REPLY|ANSWER|(?<![A-Z])(?:REQ|RESP|RSP)(?![A-Z])"),
    "inbox": re.compile("INBOX"),
    "place_show": re.compile("SHOW"),
    "job_base": re.compile("JOB|BASE"),
}
_MOST_RELATED = 10


def check_layout(program: ProgramSource) -> list[Finding]:
    """A finding that both packages give is given once, with the definitions of both."""
    merged: dict[object, Finding] = {}
    for binding in program.bindings:
        for finding in _mismatches(binding):
            identity = finding.rule.id, finding.span, tuple(fix.edits for fix in finding.fixes)
            first = merged.setdefault(identity, finding)
            related = tuple(dict.fromkeys(first.related + finding.related))
            merged[identity] = first._replace(related=related)
    return [*_check_comments(program), *merged.values(), *_check_positions(program)]


def defined_here(constant: Constant) -> Related:
    return Related(constant.location, f"{code(constant.name)} is defined here")


def _mismatches(binding: Binding) -> Iterator[Finding]:
    layout = binding.layout
    if layout is None:
        return
    for place, named in binding.named.items():
        if named.written != named.expected:
            make = _counter_mismatch if place.key == "counters" else _number_mismatch
            yield make(binding, place, named)
    for field in binding.fields:
        named_field = binding.named.get(field.place)
        if named_field and not named_field.is_element:
            yield from _check_type(binding.manifest, layout, field, named_field.constant)
    for field in binding.runtime_fields:
        yield from _check_runtime_word(binding, field)
    yield from _check_sizes(binding)
    yield from _check_host_regions(binding, layout)


def _number_mismatch(binding: Binding, place: Place, named: Named) -> Finding:
    manifest = binding.manifest
    source = code(named.constant.name) + (f" + {named.distance}" if named.distance else "")
    edits = [declared.renumbered(manifest, place, named.expected)]
    expected = edits[0].text
    written = declared.renumbered(manifest, place, named.written).text
    message = f"{declared.described(manifest, place)} is {written} here, but {source} is {expected}"
    for field in binding.runtime_fields if place.part == 0 else ():
        word = declared.runtime_word(manifest, field.name)
        if word and word.key == place.key and field.offset - named.written in word.distances:
            moved = field.offset - named.written + named.expected
            edits.append(declared.renumbered(manifest, field.place, moved))
    fix = Fix(f"Use {expected}, as the source does", tuple(edits), safe=False)
    return Finding(
        rules.FIELD_SOURCE_MISMATCH if place.key == "fields" else rules.REGION_SOURCE_MISMATCH,
        place.span(manifest),
        message,
        (defined_here(named.constant),),
        (fix,) if 0 <= named.expected < U32 else (),
    )


def _counter_mismatch(binding: Binding, place: Place, named: Named) -> Finding:
    manifest = binding.manifest
    label = declared.counter_labels(manifest)[place.item]
    message = (
        f"{code(label)} labels counter {named.written} here, "
        f"but {code(named.constant.name)} is {named.expected}"
    )
    fixes: tuple[Fix, ...] = ()
    if 0 <= named.expected < COUNTER_SLOTS:
        edit = declared.label_moved(manifest, named.written, named.expected)
        fixes = (Fix(f"Make it counter {named.expected}, as the source does", (edit,), safe=False),)
    related = (defined_here(named.constant),)
    return Finding(rules.COUNTER_SOURCE_MISMATCH, place.span(manifest), message, related, fixes)


def _check_type(
    manifest: Manifest, layout: Layout, field: DeclaredField, constant: Constant
) -> Iterator[Finding]:
    types = layout.types_of(constant)
    if not types or any((each == "f32") == (field.type == "f32") for each in types):
        return
    span = field.type_place.span(manifest)
    message = (
        f"field {code(field.name)} is `{field.type}` here, "
        f"but the source keeps `{types[0]}` at {code(constant.name)}"
    )
    fix = replace(f"Use {types[0]}, as the source does", span, types[0], safe=False)
    fixes = (fix,) if types[0] in FIELD_SIZES else ()
    yield Finding(rules.FIELD_SOURCE_TYPE, span, message, (defined_here(constant),), fixes)


def _check_runtime_word(binding: Binding, field: DeclaredField) -> Iterator[Finding]:
    """Where the region itself is misplaced, a word that follows either side is left alone."""
    manifest = binding.manifest
    word = declared.runtime_word(manifest, field.name)
    start = declared.number_at(manifest, Place(word.key)) if word else None
    if word is None or start is None:
        return
    named = binding.named.get(Place(word.key))
    starts = (start, named.expected) if named else (start,)
    if any(field.offset - each in word.distances for each in starts):
        return
    expected = min((start + each for each in word.distances), key=lambda n: abs(n - field.offset))
    edit = declared.renumbered(manifest, field.place, expected)
    message = (
        f"field {code(field.name)} is at {field.offset:#x} here, but mesh keeps that word at "
        f"{expected:#x}, in the region of `{word.key}`"
    )
    related = manifest.mentions(word.key) + ((defined_here(named.constant),) if named else ())
    fix = Fix(f"Use {edit.text}, as mesh does", (edit,), safe=False)
    yield Finding(rules.FIELD_SOURCE_MISMATCH, edit.span, message, related, (fix,))


def _check_sizes(binding: Binding) -> Iterator[Finding]:
    for key, constants in binding.sizes.items():
        size = declared.number_at(binding.manifest, Place(key))
        if size is None or any(constant.value == size for constant in constants):
            continue
        larger = [each for each in constants if size < each.value < U32][:_MOST_RELATED]
        larger.sort(key=lambda constant: constant.value, reverse=True)
        if not larger:
            continue
        edits = [declared.renumbered(binding.manifest, Place(key), each.value) for each in larger]
        written = declared.renumbered(binding.manifest, Place(key), size).text
        yield Finding(
            rules.SIZE_BELOW_SOURCE,
            edits[0].span,
            f"`{key}` is {written} here, but {code(larger[0].name)} is {edits[0].text}",
            tuple(map(defined_here, larger)),
            tuple(Fix(f"Use {each.text}, as the source does", (each,), False) for each in edits),
        )


def _check_host_regions(binding: Binding, layout: Layout) -> Iterator[Finding]:
    manifest = binding.manifest
    hosted = declared.host_regions(manifest)
    if not hosted:
        return
    bound = {named.constant.name for place, named in binding.named.items() if place.key != "fields"}
    written = [
        extent
        for extent in layout.extents
        if binding.source.writes_whole_view(extent.constant.name)
        and extent.constant.name not in bound
    ]
    for region in hosted:
        named = binding.named.get(Place(region.key, region.item, region.part))
        if named and named.written != named.expected:
            continue  # The mismatch has been reported, and is the cause.
        covered = [
            extent.constant
            for extent in written
            if extent.start < region.end
            and region.start < (extent.start + 1 if extent.is_open_ended else extent.end)
            and not _WORDS_FOR_REGION[region.key].search(
                extent.constant.name.removeprefix(layout.prefix)
            )
        ]
        if covered:
            message = (
                f"{manifest.region_name(region)} takes {region.extent}, where the program writes "
                f"{code(covered[0].name)} ({covered[0].value:#x})"
            )
            if len(covered) > 1:
                message += f" and {len(covered) - 1:,} more"
            related = tuple(map(defined_here, covered[:_MOST_RELATED]))
            span = manifest.region_span(region)
            yield Finding(rules.REGION_COVERS_SOURCE, span, message, related)


def _check_positions(program: ProgramSource) -> Iterator[Finding]:
    """Only where no package has anything at the offset, and all that they write is known."""
    bindings, manifest = program.bindings, program.manifest
    if not bindings or not all(binding.source.knows_every_write for binding in bindings):
        return
    for place, offset in bindings[0].unplaced.items():
        if all(place in binding.unplaced for binding in bindings):
            subject = declared.described(manifest, place)
            message = f"{subject} is {offset:#x}, where the source has no constant and no write"
            yield Finding(rules.OFFSET_NOT_IN_SOURCE, place.span(manifest), message)


def _check_comments(program: ProgramSource) -> Iterator[Finding]:
    for index, override in enumerate(program.own_overrides):
        if index:
            message = "only the first `layout` comment counts"
        elif override.is_malformed:
            message = (
                "write `layout[PREFIX]`, `layout[PREFIX, PATH]` or `layout[none]`, with a prefix "
                "that ends in `_`; until then the source is not checked"
            )
        elif override.prefix is not None and not program.chosen_layouts:
            where = code(override.written_path) if override.written_path else "any file"
            message = (
                f"no offset that starts with {code(override.prefix)} is defined in {where} that "
                "the program includes, so the source is not checked"
            )
        else:
            continue
        yield Finding(rules.LAYOUT_COMMENT_INVALID, override.span, message)
