"""Fixes within a value: its words, its items and its offsets."""

import re
from collections.abc import Iterator

from walklens_core.manifest.editor.formatting import spelled_list
from walklens_core.manifest.fixes.site import Site
from walklens_core.manifest.keys import KEYS
from walklens_core.manifest.space import first_free
from walklens_core.manifest.syntax.numbers import integer, round_up, spelled_like
from walklens_core.manifest.values.lists import BACKEND_NAMES, TERM_KINDS
from walklens_core.manifest.values.plain import ABI, ARCHITECTURES
from walklens_core.manifest.values.reading import Region
from walklens_core.manifest.values.regions import FIELD_SIZES, HEAP_BYTES
from walklens_core.text.edits import Edit, Fix, replace
from walklens_core.text.spans import on_line
from walklens_core.text.spelling import meant

_OTHER_NAMES = {"arm64": "aarch64", "amd64": "x86_64", "x64": "x86_64"}


def respell(site: Site) -> Iterator[Fix]:
    """A word that is nearly a choice, or a string with stray spaces, capitals or the wrong dash."""
    if site.item < 0 or site.statement.text[site.items[site.item].start] != '"':
        return
    pieces, line = site.items[site.item].pieces, site.entry.line
    start, end, text, role = pieces[site.part]
    known = {
        "choice": ("index", "view_u32") if site.key == "arg" else KEYS[site.key].shape.choices,
        "term": (*BACKEND_NAMES, *TERM_KINDS, "all"),
        "arch": ARCHITECTURES,
    }.get(role, ())
    # One letter changes what a field's type means, so only its case is mended.
    word = text.lower() if role == "type" and text.lower() in FIELD_SIZES else meant(text, known)
    if word and word != text:
        is_safe = role == "type" or meant(text, known, 1) == word
        yield site.write(word, safe=is_safe, span=on_line(line, start, end))
        return
    span = on_line(line, pieces[0].start, pieces[-1].end)
    whole = site.source.text_at(span)
    compact = ":".join(part.strip() for part in whole.split(":"))
    dash = "-" if role == "program" or site.key == "group" else "_"
    renamed = (
        whole[: start - span.start]
        + re.sub(r"[-_ ]", dash, text.strip().lower())
        + whole[end - span.start :]
    )
    if compact != whole:
        yield site.write(compact, safe=True, span=span)
    elif renamed != whole and role in ("program", "pipe", "field", "text"):
        yield site.write(renamed, safe=False, span=span)


def known_architecture(site: Site) -> Iterator[Fix]:
    if word := _OTHER_NAMES.get(site.marked.lower()) or meant(site.marked, ARCHITECTURES):
        yield site.write(word, safe=False)


def supported_abi(site: Site) -> Iterator[Fix]:
    yield site.set_key("abi", str(ABI))


def without_zeros(site: Site) -> Iterator[Fix]:
    yield site.write(re.sub(r"[0_]+(?=[0-9])", "", site.marked, count=1), safe=True)


def wasm_last(site: Site) -> Iterator[Fix]:
    backends = sorted(site.manifest.values["backends"], key=lambda each: each == "wasm")
    yield site.set_key("backends", spelled_list(backends))


def remove_item(site: Site) -> Iterator[Fix]:
    """Safe for an exact repeat. Counters go by position, and a preference counts each time."""
    raw = site.statement.raw
    if site.key == "counters" or not isinstance(raw, tuple) or site.item < 0:
        return
    if raw[site.item] in raw[: site.item]:
        once = spelled_list(dict.fromkeys(raw))
        yield replace("Remove repeated items", site.entry.span(), once, safe=site.key != "prefer")
    else:
        yield site.remove_item()


def _step(site: Site, item: int) -> int:
    if site.key == "fields":
        return FIELD_SIZES.get(site.items[item].pieces[1].text, 1)
    return KEYS[site.key].shape.step


def align(site: Site) -> Iterator[Fix]:
    piece = site.items[site.item].pieces[site.part] if site.item >= 0 else None
    offset = integer(piece.text.strip()) if piece and piece.role == "offset" else None
    if piece and offset is not None and offset % (step := _step(site, site.item)):
        span = on_line(site.entry.line, piece.start, piece.end)
        for aligned in round_up(offset, step), offset // step * step:
            text = spelled_like(piece.text, aligned)
            yield replace(f"Align to {text}", span, text, safe=False)


def grow_view(site: Site) -> Iterator[Fix]:
    """Unsafe, since the offset may be the slip, and a new size empties the view on an upgrade."""
    manifest, entries = site.manifest, site.manifest.entries
    needed = max((each.end for each in manifest.outside if each.end <= HEAP_BYTES), default=0)
    if not needed:
        return
    if "view_bytes" in entries:
        size = spelled_like(entries["view_bytes"].statement.written, needed)
        edit = Edit(manifest.span("view_bytes"), size)
    else:
        size = hex(needed)
        edit = site.add_keys({"view_bytes": size}, entries.get("abi", site.entry))
    yield Fix(f"Grow `view_bytes` to {size}", (edit,), safe=False)


def grow_snapshot(site: Site) -> Iterator[Fix]:
    if region := site.context.region_at(site.key, site.item, site.part):
        written = site.manifest.entries["snap_bytes"].statement.written
        yield site.set_key("snap_bytes", spelled_like(written, region.end))


def move_region(site: Site) -> Iterator[Fix]:
    """The marked region, or else the one that it runs into."""
    manifest = site.manifest
    spans = [site.finding.span]
    if site.finding.rule.id.endswith("-overlap"):
        spans += [each.location.span for each in site.finding.related]
    for span in spans:
        other = Site(site.context, site.finding._replace(span=span))
        region = site.context.region_at(other.key, other.item, other.part)
        if region and manifest.values["view_bytes"]:
            yield from _moved(other, region)


def _moved(site: Site, region: Region) -> Iterator[Fix]:
    manifest, written = site.manifest, site.items[region.item].pieces[region.part].text
    is_bare_queue = region.key == "input" and not isinstance(site.statement.raw, str)
    if region.key == "snap_bytes" or is_bare_queue:
        return
    others = [each for each in manifest.regions if each != region]
    start = first_free(others, manifest.values["view_bytes"], region.size, _step(site, region.item))
    if start is not None:
        text, span = spelled_like(written, start), site.entry.span(region.item, region.part)
        yield replace(f"Move {manifest.region_name(region)} to {text}", span, text, safe=False)
