"""Fixes within a value: its words, its items and its offsets."""

import re
from collections.abc import Iterator

from walklens_core.manifest.checks.mistyped import is_plain_misspelling
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.editor.formatting import spelled_list
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.values.plain import ABI, ARCHITECTURES
from walklens_core.manifest.rules import advice_rules, catalog_rules, value_rules, view_rules
from walklens_core.text.edits import Fix, replace
from walklens_core.text.spans import on_line
from walklens_core.text.spelling import meant

_OTHER_NAMES = {"arm64": "aarch64", "amd64": "x86_64", "x64": "x86_64"}


@fix_for(
    value_rules.UNKNOWN_CHOICE, value_rules.WRONG_TYPE, value_rules.NAME_FORMAT,
    view_rules.ARG_FORMAT, view_rules.ARG_OFFSET, value_rules.READS_NAME, view_rules.FIELD_FORMAT,
    view_rules.FIELD_NAME, view_rules.INBOX_FORMAT, value_rules.INBOX_TYPE_FORMAT,
    value_rules.FEED_CONSUMER, value_rules.FEED_TYPE, value_rules.REPLICAS_VALUE,
    value_rules.TERM_FORMAT, value_rules.COLOCATE_VALUE, value_rules.GROUP_VALUE, may_be_safe=True,
)  # fmt: skip
def respell(target: FixTarget) -> Iterator[Fix]:
    """A word that is nearly a choice, or a string with stray spaces, capitals or the wrong dash."""
    if target.item < 0 or target.statement.text[target.items[target.item].start] != '"':
        return
    parts, line = target.items[target.item].parts, target.key_line.line
    start, end, text, role = parts[target.part]
    known = list(KEYS[target.key].shape.choices) if role in ("choice", "term", "arch") else []
    if role == "term":
        known += "native", "all"
    word = meant(text, known)
    if word and word != text:
        is_safe = is_plain_misspelling(text.strip(), word)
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


@fix_for(advice_rules.ARCH_UNKNOWN)
def known_architecture(target: FixTarget) -> Iterator[Fix]:
    if word := _OTHER_NAMES.get(target.marked.lower()) or meant(target.marked, ARCHITECTURES):
        yield target.write(word, safe=False)


@fix_for(value_rules.ABI_UNSUPPORTED)
def supported_abi(target: FixTarget) -> Iterator[Fix]:
    yield target.set_key("abi", str(ABI))


@fix_for(advice_rules.LEADING_ZERO, may_be_safe=True)
def without_zeros(target: FixTarget) -> Iterator[Fix]:
    """Beyond one digit the author may have meant octal, or hex with the `x` left out."""
    digits = re.sub(r"[0_]+(?=[0-9])", "", target.marked, count=1)
    is_one_digit = len(digits.strip().lstrip("+-")) == 1
    yield target.write(digits, safe=is_one_digit)
    if not is_one_digit and re.fullmatch("[0-7]{1,11}", digits):
        octal = str(int(digits, 8))
        yield replace(f"Read it as octal: `{octal}`", target.finding.span, octal, safe=False)


@fix_for(advice_rules.BACKEND_UNREACHABLE)
def wasm_last(target: FixTarget) -> Iterator[Fix]:
    backends = sorted(target.manifest.values["backends"] or (), key=lambda each: each == "wasm")
    yield target.set_key("backends", spelled_list(backends))


@fix_for(
    value_rules.BACKENDS_DUPLICATE, value_rules.FEED_DUPLICATE, value_rules.READS_NAME,
    value_rules.READS_WILDCARD, value_rules.NATIVE_ALONE, advice_rules.DUPLICATE_ITEM,
    advice_rules.TERM_NEVER_MATCHES, advice_rules.PREFER_AVOID_CONFLICT,
    advice_rules.FIELD_DUPLICATE, catalog_rules.VARIANT_BACKEND_MISSING,
    catalog_rules.FEED_NO_INBOX, may_be_safe=True,
)  # fmt: skip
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
