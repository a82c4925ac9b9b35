"""Fixes for what is pasted from C, or from our own hovers: `0x40u`, `1 << 12`, `0x10..0x20`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest.editor.fixes.rewrite import is_sound
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.editor.formatting import spelled_list
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.values.reading import NUMBER_ROLES, Role
from walklens_core.manifest.model.values.regions import INPUT_HEADER, JOB_SLOTS, field_type_meant
from walklens_core.manifest.rules import syntax_rules, value_rules, view_rules
from walklens_core.manifest.sources.c.expression import evaluate, tokens_of
from walklens_core.manifest.syntax.numbers import U32, integer, spelled_like
from walklens_core.text.edits import Fix, replace
from walklens_core.text.wording import code

_LONGEST = 2_000
_SUFFIXED = re.compile(r"(0x[0-9a-fA-F]+|[1-9][0-9]*|0)[uUlL]{1,3}|([0-9]*\.[0-9]+)[fF]")
_C_COMMENT = re.compile(r"(?://\s*+(?![0-9(])(.*)|/\*((?:(?!\*/).)*+)\*/)$")
_EXTENT = re.compile(r"\s*(\w+)\s*\.\.\s*(\w+)\s*")
# Arithmetic in C, but to a person perhaps a range, a choice, a power or a number in decimal.
_AMBIGUOUS = re.compile(r"(?<! )[-/]|[-/](?! )|[|^&%~]|\b0[0-9]")


class Respelling(NamedTuple):
    """A pasted text in mesh's spelling. It is certain if nothing else can have been meant."""

    text: str
    is_certain: bool = True


@fix_for(
    syntax_rules.BAD_VALUE, value_rules.WRONG_TYPE, view_rules.ARG_OFFSET, view_rules.INPUT_FORMAT,
    view_rules.REQUEST_FORMAT, view_rules.FIELD_FORMAT, view_rules.PLACE_REGION_FORMAT,
    view_rules.INBOX_FORMAT, view_rules.JOB_BASE_VALUE, view_rules.JOB_OUT_FORMAT,
    view_rules.JOB_PAYLOAD_FORMAT, may_be_safe=True,
)  # fmt: skip
def pasted_value(target: FixTarget) -> Iterator[Fix]:
    """The whole value at once, since one paste usually spoils several of its parts."""
    key, raw, written = target.key, target.statement.raw, target.statement.written
    if key not in KEYS or len(written) > _LONGEST:
        return
    written, note = _without_c_comment(written) if raw is None else (written, "")
    strings = raw if isinstance(raw, tuple) else (raw if isinstance(raw, str) else written,)
    is_list = KEYS[key].shape.kinds == (tuple,)
    items = [_item(key, each) for each in strings]
    if [item.text for item in items] == list(strings) and not note:
        return
    value = spelled_list(item.text for item in items)
    if not is_list:
        value = items[0].text if len(items) == 1 else ""
        value = f'"{value}"' if ":" in value else value
    if raw is None and not is_sound(key, value) and integer(value) is None:
        return
    title = f"Change to {code(value)}"
    if raw is None and re.search("[*+/<>-]", written) and not target.statement.remark:
        note = f"{written}: {note}" if note else written  # It says where the number comes from.
    value += f"  # {note}" if note else ""
    is_safe = all(item.is_certain for item in items)
    yield replace(title, target.key_line.value_span, value, safe=is_safe)


def _without_c_comment(written: str) -> tuple[str, str]:
    """The value with no `;`, and what a comment after it says. `8 // 2` may be a division."""
    comment = _C_COMMENT.search(written)
    if comment is None:
        return written.rstrip("; \t"), ""
    return written[: comment.start()].rstrip("; \t"), (comment[1] or comment[2] or "").strip()


def _item(key: str, text: str) -> Respelling:
    if key == "request" and text.count(",") == 1:
        return _joined(",", [_item(key, window) for window in text.split(",")])
    roles = KEYS[key].shape.roles
    if ":" not in text and (region := _region_from_extent(key, text)):
        return region
    parts = text.split(":")
    if len(parts) == 1 and KEYS[key].shape.kinds != (tuple,):
        return _number(text, roles[-1])
    respelled = [_part(part, role) for part, role in zip(parts, roles, strict=False)]
    return _joined(":", respelled) if len(respelled) == len(parts) else Respelling(text)


def _joined(separator: str, parts: list[Respelling]) -> Respelling:
    text = separator.join(part.text for part in parts)
    return Respelling(text, all(part.is_certain for part in parts))


def _part(text: str, role: Role) -> Respelling:
    if role == "type":
        return Respelling(field_type_meant(text) or text)
    return _number(text, role) if role in NUMBER_ROLES else Respelling(text)


def _number(text: str, role: Role) -> Respelling:
    if integer(text.strip()) is not None:
        return Respelling(text)
    if suffixed := _SUFFIXED.fullmatch(text.strip()):
        return Respelling(suffixed[1] or suffixed[2])
    if role == "offset" and (extent := _EXTENT.fullmatch(text)):
        return Respelling(extent[1], is_certain=False)
    number = evaluate(list(tokens_of(text)))
    if number is None or not 0 <= number.value < U32:
        return Respelling(text)
    is_hex = role in ("offset", "size") or "0x" in text.lower()
    return Respelling(
        hex(number.value) if is_hex else str(number.value), not _AMBIGUOUS.search(text)
    )


def _region_from_extent(key: str, text: str) -> Respelling | None:
    """Our extents include headers and every slot, which someone who types one may leave out."""
    extent = _EXTENT.fullmatch(text)
    if extent is None or KEYS[key].shape.roles[:2] != ("offset", "size"):
        return None
    start, end = (integer(_number(each, "offset").text) for each in extent.groups())
    if start is None or end is None or end <= start:
        return None
    size = length = end - start
    if key == "input" and size.bit_count() != 1:
        length = size - INPUT_HEADER
    elif key in ("job_out", "job_payload"):
        length = size // JOB_SLOTS
    written = f"{spelled_like(extent[1], start)}:{spelled_like(extent[2], max(length, 0))}"
    return Respelling(written, is_certain=key in ("request", "place_state", "place_out"))
