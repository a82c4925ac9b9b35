"""Mistakes that mesh accepts."""

import re
from collections.abc import Iterator, Sequence

from walklens_core.language.analysis import Analysis
from walklens_core.manifest.checks.overlaps import describe, overlapping, pairs
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import items_of, part_span
from walklens_core.manifest.model.values.lists import GPUS, Term
from walklens_core.manifest.model.values.plain import ARCHITECTURES
from walklens_core.manifest.model.values.reading import NUMBER_ROLES, ValueProblem, ValueReading
from walklens_core.manifest.rules import advice_rules as rules
from walklens_core.manifest.syntax.numbers import U32, integer
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.wording import code, one_of

# Starts with a literal, which is what makes a search quick.
_LEADING_ZERO = re.compile("0(?<![0-9a-zA-Z]0)[0-9_]")


def advise(manifest: Manifest, analysis: Analysis) -> None:
    for key, key_line in manifest.key_lines.items():
        reading = key_line.statement.reading
        if reading is None or manifest.value(key) is None:
            continue
        if reading.advice is None:
            reading.advice = _about_value(key_line.statement, reading)
        for rule, message, item, part in reading.advice:
            analysis.report(rule, part_span(key_line, item, part), message)
    if manifest.clashes:
        for first, second in pairs(manifest.clashes):
            analysis.report(rules.REGION_OVERLAP, *describe(manifest, first, second))
    for key, (rule, message, item, part), other in _about_pairs(manifest):
        analysis.report(rule, manifest.span(key, item, part), message, manifest.mentions(other))


def _about_pairs(manifest: Manifest) -> Iterator[tuple[str, ValueProblem, str]]:
    """The key to report on, the fault, and the other key that is involved."""
    values = manifest.values
    snapshot, view = values["snap_bytes"], values["view_bytes"]
    if snapshot and values["fields"]:
        for each in manifest.regions:
            if each.end > snapshot and each.key == "fields" and (view is None or each.end <= view):
                message = (
                    f"{manifest.region_name(each)} ends at {each.end:#x}, so a snapshot of "
                    f"{snapshot:#x} bytes lacks it"
                )
                problem = ValueProblem(rules.FIELD_OUTSIDE_SNAPSHOT, message, each.item)
                yield "fields", problem, "snap_bytes"
    if values["avoid"]:
        avoided = set(values["avoid"])
        for key, terms in ("prefer", values["prefer"]), ("group_members", values["group_members"]):
            for index, term in enumerate(terms or ()):
                if term in avoided:
                    message = "this term is also in `avoid`, which rules such members out"
                    yield key, ValueProblem(rules.PREFER_AVOID_CONFLICT, message, index), "avoid"
    if values["scratch_bytes"] and values["backends"] and GPUS.isdisjoint(values["backends"]):
        message = "scratch is GPU memory, so it needs `cuda` or `metal` among the backends"
        yield "scratch_bytes", ValueProblem(rules.SCRATCH_WITHOUT_GPU, message), "backends"
    if values["policy"] == "on_demand" and values["place"] == "none":
        idle = ValueProblem(
            rules.NO_EFFECT,
            "this has no effect, as meshd issues no batches by itself for an `on_demand` program",
        )
        if values["in_flight"] == "free":
            yield "in_flight", idle, "policy"
        if isinstance(values["arg"], int):
            yield "arg", idle, "policy"


def _about_value(statement: Statement, reading: ValueReading) -> list[ValueProblem]:
    key, value = reading.key, reading.value
    written = statement.written
    found = list(_spelling(statement)) if "\\" in written or _LEADING_ZERO.search(written) else []
    if key == "fields":
        found += _fields(reading)
    elif key in ("reads", "counters"):
        found += _repeats(value, key)
    elif key in ("prefer", "avoid", "group_members"):
        found += _repeats(value, key)
        found += (fault for index, term in enumerate(value) for fault in _term(term, index))
    elif key == "arch":
        found += _name_of_member(value, ";", True, 0, 0)
    elif key == "backends" and "wasm" in value[:-1]:
        index = value.index("wasm") + 1
        late = " and ".join(f"`{each}`" for each in value[index:])
        message = f"every machine picks `wasm` before {late}; list `wasm` last to use the GPU"
        found.append(ValueProblem(rules.BACKEND_UNREACHABLE, message, index))
    elif key == "input" and isinstance(statement.raw, str) and not value.length:
        message = "a length of 0 makes no queue; give it a power of two, or remove `input`"
        found.append(ValueProblem(rules.INPUT_EMPTY, message))
    elif key == "place_frame" and value == U32 - 4:
        message = "this offset is far outside the view, and passes only because mesh's sum wraps"
        found.append(ValueProblem(rules.PLACE_FRAME_OUTSIDE_VIEW, message))
    return found


def _spelling(statement: Statement) -> Iterator[ValueProblem]:
    for index, item in enumerate(items_of(statement)):
        if "\\" in statement.text[item.start : item.end]:
            message = "mesh has no escapes, so this backslash stays in the string"
            yield ValueProblem(rules.BACKSLASH_IN_STRING, message, index)
        for part, (_, _, text, role) in enumerate(item.parts):
            digits = text.strip().replace("_", "").lstrip("+-")
            if role in NUMBER_ROLES and digits.startswith("0") and digits[1:].isdigit():
                message = f"{code(text)} is decimal {integer(digits)}, not octal"
                yield ValueProblem(rules.LEADING_ZERO, message, index, part)


def _repeated(items: Sequence[object]) -> list[int]:
    if len(set(items)) == len(items):
        return []
    first: dict[object, int] = {}
    return [n for n, item in enumerate(items) if first.setdefault(item, n) != n and item != ""]


def _repeats(items: Sequence[object], key: str) -> list[ValueProblem]:
    effect = ", so it scores twice" if key == "prefer" else ""
    message = f"this item is already in `{key}`{effect}"
    return [ValueProblem(rules.DUPLICATE_ITEM, message, index) for index in _repeated(items)]


def _fields(reading: ValueReading) -> Iterator[ValueProblem]:
    names = [field.name for field in reading.value]
    for index in _repeated(names):
        message = f"another field is already called `{names[index]}`; rename one"
        yield ValueProblem(rules.FIELD_DUPLICATE, message, index, 0)
    clashing = overlapping(reading.regions)
    for position, region in enumerate(clashing):
        first = next((each for each in clashing[:position] if each.overlaps(region)), None)
        if first and names[first.item] != names[region.item]:
            message = (
                f"field {names[region.item]} ({region.extent}) shares bytes with "
                f"field {names[first.item]} ({first.extent})"
            )
            yield ValueProblem(rules.FIELD_OVERLAP, message, region.item, region.part)


def _term(term: Term, index: int) -> Iterator[ValueProblem]:
    if term == ("backend", "native"):
        message = "`native` is no member's main backend; `wasm` matches those without a GPU"
        yield ValueProblem(rules.TERM_NEVER_MATCHES, message, index)
    elif term.kind in ("host", "arch"):
        yield from _name_of_member(term.value, ",;", term.kind == "arch", index, 1)


def _name_of_member(
    text: str, marks: str, is_arch: bool, item: int, part: int
) -> Iterator[ValueProblem]:
    if mark := next((each for each in marks if each in text), None):
        message = f"the fleet separates stored terms with `{mark}`, so it will cut this one in two"
        yield ValueProblem(rules.TERM_SEPARATOR, message, item, part)
    elif is_arch and text not in ARCHITECTURES:
        message = f"no machine calls its architecture {code(text)}; write {one_of(ARCHITECTURES)}"
        yield ValueProblem(rules.ARCH_UNKNOWN, message, item, part)
