"""What a key means, and what its value comes to."""

import os
from collections.abc import Callable
from functools import cache

from walklens_core.language.answers import Hover
from walklens_core.manifest.catalog.program import Program
from walklens_core.manifest.checks.conditions import CONDITION_OF
from walklens_core.manifest.checks.placement import FRAME_BYTES
from walklens_core.manifest.editor import facts
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.source_answers import source_paragraphs
from walklens_core.manifest.model import derived
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import ValuePart, items_of, part_at, part_span
from walklens_core.manifest.model.values import regions
from walklens_core.manifest.model.values.lists import LABEL_BYTES, label_bytes
from walklens_core.manifest.model.values.reading import NUMBER_ROLES, Region
from walklens_core.manifest.syntax.numbers import integer
from walklens_core.text.spans import Position
from walklens_core.text.wording import code, counted, listed

_LISTED_REGIONS = 8


def hover(context: Context, at: Position) -> Hover | None:
    key_line = context.key_line_at(at.line)
    if key_line is None or key_line.statement.key not in KEYS:
        return None
    statement, key = key_line.statement, key_line.statement.key
    if (key_span := key_line.key_span).touches(at):
        return Hover(key_span, key_documentation(key))
    if not statement.written or not key_line.value_span.touches(at):
        return None
    item, part = part_at(statement, at.column) or (-1, -1)
    paragraphs = []
    is_in_force = context.manifest.key_lines.get(key) is key_line
    if item >= 0:
        parts = items_of(statement)[item].parts
        region = context.region_at(key, item, part) if is_in_force else None
        if region:
            paragraphs += _region(context.manifest, region)
        paragraphs.append(_about_part(context, key, item, parts, part))
        paragraphs += source_paragraphs(context, at)
    if is_in_force and context.manifest.value(key) is not None and key in _OUTCOMES:
        outcome = _OUTCOMES[key](context.manifest, context.manifest.value(key))
        is_plain_number = item >= 0 and parts[part].role == "number"
        paragraphs.insert(0 if is_plain_number else len(paragraphs), outcome)
    text = "\n\n".join(filter(None, paragraphs))
    return Hover(part_span(key_line, item, part), text or key_documentation(key))


@cache
def key_documentation(name: str) -> str:
    key = KEYS[name]
    is_required = key.default.startswith("required")
    default = f"{key.default.capitalize()}." if is_required else f"Default: {key.default}."
    parts = [f"`{name}`: {key.meaning}", f"Takes {key.shape.accepts}. {default}"]
    if name in CONDITION_OF:
        parts[-1] += f" Applies only with {CONDITION_OF[name].wording}."
    if key.shape.choices:
        parts.append("\n".join(f"- `{word}`: {text}" for word, text in key.shape.choices.items()))
    return "\n\n".join(parts)


def _about_part(context: Context, key: str, item: int, parts: list[ValuePart], part: int) -> str:
    text, role = parts[part].text, parts[part].role
    if role in NUMBER_ROLES:
        number = integer(text.strip())
        if number is None:
            return ""
        size = f" bytes ({facts.amount(number)})" if role == "size" and number >= 1024 else ""
        return f"`{number:#x}` = {number}{size}"
    if role == "program":
        return "`*`: every program" if text == "*" else _program(context, key, text)
    if role == "pipe":
        return _pipe(context, text)
    if key == "counters":
        label = f"is labelled {code(text)}" if text else "has no label"
        return f"Counter {item} {label} ({label_bytes(text)} of {LABEL_BYTES} bytes)"
    if parts[0].role == "term":
        meaning = KEYS[key].shape.choices.get(parts[0].text)
        return f"{code(':'.join(each.text for each in parts))}: {meaning}" if meaning else ""
    meaning = KEYS[key].shape.choices.get(text) if role != "field" else None
    return f"`{text}`: {meaning}" if meaning else ""


def _region(manifest: Manifest, region: Region) -> list[str]:
    name = manifest.region_name(region)
    if region.key == "fields":
        name = f"field {code(name.removeprefix('field '))}"
    extent = f"`{region.start:#x}` to `{region.end:#x}`, {facts.exact_amount(region.size)}"
    found = [f"{name[0].upper()}{name[1:]}: {extent}", _make_up(manifest, region)]
    if region in manifest.outside:
        excess = region.end - (manifest.values["view_bytes"] or 0)
        found.append(f"It ends {counted(excess, 'byte')} past the end of the view.")
    frame = derived.placement(manifest)
    if frame and region.key == "place_out":
        frame = frame._replace(out=(frame.out[region.item],))
        found.append(_parts(frame))
    return found


def _make_up(manifest: Manifest, region: Region) -> str:
    """Why a region is larger than the numbers written for it."""
    if region.key == "input":
        length = region.size - regions.INPUT_HEADER
        return f"A header of {regions.INPUT_HEADER} bytes, then a ring of {length:,}."
    if region.key == "place_show":
        frame = (region.size - regions.SHOW_HEADER) // 2
        return f"A header of {regions.SHOW_HEADER} bytes, then two frames of {frame:,}."
    if region.key in ("job_out", "job_payload"):
        return f"{regions.JOB_SLOTS} slots of {region.size // regions.JOB_SLOTS:,} bytes."
    if region.key == "inbox" and (inbox := manifest.values["inbox"]):
        return (
            f"Two rings of {region.size // 2:,} bytes, for CPU and for GPU producers. Each has a "
            f"header and {inbox.capacity // 2:,} records of {inbox.record:,} bytes."
        )
    return ""


def _parts(frame: derived.Placement) -> str:
    def slices(index: int) -> str:
        extents = [f"`{start:#x}..{start + size:#x}`" for start, size in frame.part(index)]
        return listed(extents, limit=_LISTED_REGIONS)

    return "\n".join(f"- part {index}: {slices(index)}" for index in range(frame.fanout))


def _placement(manifest: Manifest, _: object) -> str:
    frame = derived.placement(manifest)
    if frame is None:
        return ""
    total = frame.state_bytes + frame.out_bytes
    return (
        f"{facts.placement(manifest)}. Together they take {total:,} of {FRAME_BYTES:,} bytes, and "
        f"the mask of all parts is `{derived.mask(0, frame.fanout):#x}`.\n\n{_parts(frame)}"
    )


def _warps(manifest: Manifest, warps: int) -> str:
    threads, nodes = derived.WARP_THREADS * warps, derived.node_count(manifest)
    total = f", {threads * nodes:,} in {counted(nodes, 'node')}" if nodes else ""
    return f"{threads} threads a node{total}"


def _memory(manifest: Manifest, size: int) -> str:
    nodes = derived.node_count(manifest)
    if derived.is_native(manifest) or nodes is None:
        return f"{size:,} MiB"
    return f"{size:,} MiB a node, so {size * nodes:,} MiB are reserved"


def _shared(_: Manifest, size: int) -> str:
    total = derived.RUNTIME_SHARED_BYTES + size
    return f"With the runtime's {derived.RUNTIME_SHARED_BYTES}, a node takes {total:,} bytes."


_OUTCOMES: dict[str, Callable[..., str]] = {
    "nodes": lambda manifest, _: facts.node_shape(manifest),
    "warps": _warps,
    "shared_bytes": _shared,
    "view_bytes": lambda manifest, _: facts.view_cost(manifest),
    "hz": lambda _, hz: f"A batch every {1000 / hz:.4g} ms" if hz else "",
    "fanout": lambda manifest, _: facts.placement(manifest) or facts.policy(manifest),
    "place": _placement,
    "cpu": lambda _, percent: f"{percent}% of one core",
    "mem_mb": _memory,
    "input": lambda _, queue: "" if queue.length else "No queue",
    "place_frame": lambda _, at: f"The frame number: `{at:#x}` to `{at + 4:#x}`",
}


def program_summary(program: Program) -> str:
    """Where it is and what it is, for hovers and completions."""
    manifest, values = program.manifest, program.values
    place = os.path.basename(program.folder.path) + program.path.removeprefix(program.folder.path)
    lines = [
        facts.node_shape(manifest),
        facts.policy(manifest),
        ", ".join(values["backends"] or ()),
    ]
    if values["inbox_type"]:
        lines.append(f"its inbox takes `{values['inbox_type']}`")
    head = f"{code(program.name)}: the {'variant' if program.is_variant else 'program'} in "
    return f"{head}{code(place)}\n\n" + "\n".join(f"- {line}" for line in lines if line)


def _program(context: Context, key: str, name: str) -> str:
    if key == "name":
        own, manifest = context.program, context.manifest
        if own is None or own.name != name:
            return f"{code(name)}: {facts.node_shape(manifest)}"
        relations = (
            f"- {verb} {listed([code(each.name) for each, _ in users], limit=8)}"
            for verb, users in context.users().values()
        )
        return "\n".join([program_summary(own), *relations])
    holders = context.catalog.holders(name) if context.catalog else []
    return program_summary(holders[0]) if holders else f"{code(name)}: not found in this catalog"


def _pipe(context: Context, record: str) -> str:
    ends = {
        "taken by": [each for each in context.programs() if each.values["inbox_type"] == record],
        "sent by": [
            each for each in context.programs() if any(m.type == record for m in each.mentions)
        ],
    }
    phrases = (
        f"{verb} {listed(sorted(code(each.name) for each in programs), limit=8)}"
        for verb, programs in ends.items()
        if programs and record
    )
    return "; ".join([f"{code(record)}: a record type", *phrases])
