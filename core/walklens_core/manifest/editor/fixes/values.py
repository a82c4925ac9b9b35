"""Fixes within a value: its words, its items and its offsets."""

import re
from collections.abc import Iterator

from walklens_core.manifest.editor.fixes.target import FixTarget
from walklens_core.manifest.editor.formatting import spelled_list
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.parts import part_span
from walklens_core.manifest.model.space import first_free
from walklens_core.manifest.model.values.lists import BACKEND_NAMES, TERM_KINDS
from walklens_core.manifest.model.values.plain import ABI, ARCHITECTURES
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.model.values.regions import FIELD_SIZES, HEAP_BYTES
from walklens_core.manifest.syntax.numbers import integer, round_up, spelled_like
from walklens_core.text.edits import Edit, Fix, replace
from walklens_core.text.spans import on_line
from walklens_core.text.spelling import meant

_OTHER_NAMES = {"arm64": "aarch64", "amd64": "x86_64", "x64": "x86_64"}


def respell(target: FixTarget) -> Iterator[Fix]:
    """A word that is nearly a choice, or a string with stray spaces, capitals or the wrong dash."""
    if target.item < 0 or target.statement.text[target.items[target.item].start] != '"':
        return
    parts, line = target.items[target.item].parts, target.key_line.line
    start, end, text, role = parts[target.part]
    known = {
        "choice": ("index", "view_u32") if target.key == "arg" else KEYS[target.key].shape.choices,
        "term": (*BACKEND_NAMES, *TERM_KINDS, "all"),
        "arch": ARCHITECTURES,
    }.get(role, ())
    # One letter changes what a field's type means, so only its case is mended.
    word = text.lower() if role == "type" and text.lower() in FIELD_SIZES else meant(text, known)
    if word and word != text:
        is_safe = role == "type" or meant(text, known, 1) == word
        yield target.write(word, safe=is_safe, span=on_line(line, start, end))
        return
    span = on_line(line, parts[0].start, parts[-1].end)
    whole = target.source.text_at(span)
    compact = ":".join(part.strip() for part in whole.split(":"))
    dash = "-" if role == "program" or target.key == "group" else "_"
    renamed = (
        whole[: start - span.start]
        + re.sub(r"[-_ ]", dash, text.strip().lower())
        + whole[end - span.start :]
    )
    if compact != whole:
        yield target.write(compact, safe=True, span=span)
    elif renamed != whole and role in ("program", "pipe", "field", "text"):
        yield target.write(renamed, safe=False, span=span)


def known_architecture(target: FixTarget) -> Iterator[Fix]:
    if word := _OTHER_NAMES.get(target.marked.lower()) or meant(target.marked, ARCHITECTURES):
        yield target.write(word, safe=False)


def supported_abi(target: FixTarget) -> Iterator[Fix]:
    yield target.set_key("abi", str(ABI))


def without_zeros(target: FixTarget) -> Iterator[Fix]:
    yield target.write(re.sub(r"[0_]+(?=[0-9])", "", target.marked, count=1), safe=True)


def wasm_last(target: FixTarget) -> Iterator[Fix]:
    backends = sorted(target.manifest.values["backends"], key=lambda each: each == "wasm")
    yield target.set_key("backends", spelled_list(backends))


def remove_item(target: FixTarget) -> Iterator[Fix]:
    """Safe for an exact repeat. Counters go by position, and a preference counts each time."""
    raw = target.statement.raw
    if target.key == "counters" or not isinstance(raw, tuple) or target.item < 0:
        return
    if raw[target.item] in raw[: target.item]:
        once = spelled_list(dict.fromkeys(raw))
        yield replace(
            "Remove repeated items", target.key_line.value_span, once, safe=target.key != "prefer"
        )
    else:
        yield target.remove_item()


def _step(target: FixTarget, item: int) -> int:
    if target.key == "fields":
        return FIELD_SIZES.get(target.items[item].parts[1].text, 1)
    return KEYS[target.key].shape.step


def align(target: FixTarget) -> Iterator[Fix]:
    value_part = target.items[target.item].parts[target.part] if target.item >= 0 else None
    offset = (
        integer(value_part.text.strip()) if value_part and value_part.role == "offset" else None
    )
    if value_part and offset is not None and offset % (step := _step(target, target.item)):
        span = on_line(target.key_line.line, value_part.start, value_part.end)
        for aligned in round_up(offset, step), offset // step * step:
            text = spelled_like(value_part.text, aligned)
            yield replace(f"Align to {text}", span, text, safe=False)


def grow_view(target: FixTarget) -> Iterator[Fix]:
    """Unsafe, since the offset may be the slip, and a new size empties the view on an upgrade."""
    manifest, key_lines = target.manifest, target.manifest.key_lines
    needed = max((each.end for each in manifest.outside if each.end <= HEAP_BYTES), default=0)
    if not needed:
        return
    if "view_bytes" in key_lines:
        size = spelled_like(key_lines["view_bytes"].statement.written, needed)
        edit = Edit(manifest.span("view_bytes"), size)
    else:
        size = hex(needed)
        edit = target.add_keys({"view_bytes": size}, key_lines.get("abi", target.key_line))
    yield Fix(f"Grow `view_bytes` to {size}", (edit,), safe=False)


def grow_snapshot(target: FixTarget) -> Iterator[Fix]:
    if region := target.context.region_at(target.key, target.item, target.part):
        written = target.manifest.key_lines["snap_bytes"].statement.written
        yield target.set_key("snap_bytes", spelled_like(written, region.end))


def move_region(target: FixTarget) -> Iterator[Fix]:
    """The marked region, or else the one that it runs into."""
    manifest = target.manifest
    spans = [target.finding.span]
    if target.finding.rule.id.endswith("-overlap"):
        spans += [each.location.span for each in target.finding.related]
    for span in spans:
        other = FixTarget(target.context, target.finding._replace(span=span))
        region = target.context.region_at(other.key, other.item, other.part)
        if region and manifest.values["view_bytes"]:
            yield from _moved(other, region)


def _moved(target: FixTarget, region: Region) -> Iterator[Fix]:
    manifest, written = target.manifest, target.items[region.item].parts[region.part].text
    is_bare_queue = region.key == "input" and not isinstance(target.statement.raw, str)
    if region.key == "snap_bytes" or is_bare_queue:
        return
    others = [each for each in manifest.regions if each != region]
    start = first_free(
        others, manifest.values["view_bytes"], region.size, _step(target, region.item)
    )
    if start is not None:
        text, span = (
            spelled_like(written, start),
            part_span(target.key_line, region.item, region.part),
        )
        yield replace(f"Move {manifest.region_name(region)} to {text}", span, text, safe=False)
