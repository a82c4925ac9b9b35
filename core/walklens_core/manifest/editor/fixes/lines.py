"""Fixes that mend, add or remove whole keys."""

import re
from collections.abc import Iterator

from walklens_core.manifest.catalog.program import name_for_place
from walklens_core.manifest.checks.conditions import CONDITION_OF, CONDITIONS, PLACE_KEYS
from walklens_core.manifest.checks.lines import is_foreign_comment
from walklens_core.manifest.checks.mistyped import OTHER_WORDS, intended_key, is_plain_misspelling
from walklens_core.manifest.editor.fixes.safety import KEY_WITHOUT_EQUALS
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.editor.formatting import key_width_at, spelled_list
from walklens_core.manifest.model.derived import WARP_THREADS
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.values.plain import ABI
from walklens_core.manifest.rules import (
    advice_rules,
    catalog_rules,
    pairing_rules,
    syntax_rules,
    value_rules,
)
from walklens_core.manifest.syntax.numbers import round_up
from walklens_core.text.edits import Edit, Fix, replace
from walklens_core.text.spans import on_line
from walklens_core.text.wording import code, listed

# The one value that makes a key apply, where there is only one.
_ENABLING = {
    pairing_rules.HZ_NEEDS_PERIODIC.id: ("policy", '"periodic"'),
    pairing_rules.NEEDS_JOB_POLICY.id: ("policy", '"job"'),
    pairing_rules.NEEDS_LOCKSTEP.id: ("peer", '"lockstep"'),
    pairing_rules.NEEDS_NATIVE.id: ("backends", '["native"]'),
}


@fix_for(syntax_rules.EXPECTED_KEY_VALUE, syntax_rules.UNKNOWN_KEY, may_be_safe=True)
def comment_mark(target: FixTarget) -> Iterator[Fix]:
    statement = target.statement
    if is_foreign_comment(statement):
        mark = re.match("//+|;+", statement.code)
        end = statement.indent + (mark.end() if mark else 0)
        span = on_line(target.key_line.line, statement.indent, end)
        yield replace("Start the comment with `#`", span, "#" if mark else "# ", safe=True)


@fix_for(syntax_rules.EXPECTED_KEY_VALUE, may_be_safe=True)
def missing_equals(target: FixTarget) -> Iterator[Fix]:
    line, indent = target.key_line.line, target.statement.indent
    keyed = KEY_WITHOUT_EQUALS.match(target.statement.code)
    if keyed and keyed[1] in KEYS:
        span = on_line(line, indent + keyed.start(2), indent + keyed.end(2))
        yield replace("Put `=` after the key", span, " = ", safe=True)


@fix_for(syntax_rules.UNKNOWN_KEY, may_be_safe=True)
def mistyped_key(target: FixTarget) -> Iterator[Fix]:
    if (key := intended_key(target.key)) and not is_foreign_comment(target.statement):
        is_quoted_as_in_toml = target.key in (f'"{key}"', f"'{key}'")
        yield target.write(key, safe=is_quoted_as_in_toml or is_plain_misspelling(target.key, key))


@fix_for(syntax_rules.UNKNOWN_KEY)
def key_for_another_word(target: FixTarget) -> Iterator[Fix]:
    if target.key.lower() not in OTHER_WORDS:
        return
    key, _ = OTHER_WORDS[target.key.lower()]
    raw, value = target.statement.raw, target.statement.written
    if key == "warps":
        if type(raw) is not int:
            return
        value = str(round_up(raw, WARP_THREADS) // WARP_THREADS)
    width = key_width_at(target.manifest.key_lines.values(), target.key_line.line - 1)
    edits = [Edit(target.key_line.code_span, f"{key:<{width}} = {value}")]
    title = f"Change to {code(f'{key} = {value}')}"
    if key == "hz" and target.manifest.lacks("policy"):
        edits.append(target.add_keys({"policy": '"periodic"'}, target.key_line))
        title += ", with the periodic policy"
    yield Fix(title, tuple(edits), safe=False)


@fix_for(syntax_rules.EXPECTED_KEY_VALUE, syntax_rules.UNKNOWN_KEY)
def comment_out(target: FixTarget) -> Iterator[Fix]:
    if not is_foreign_comment(target.statement):
        first = target.key_line.line
        lines = range(first, target.manifest.wrapped.get(first, first) + 1)
        yield Fix("Comment out", tuple(Edit(on_line(line, 0, 0), "# ") for line in lines), False)


@fix_for(syntax_rules.DUPLICATE_KEY, may_be_safe=True)
def duplicate_key(target: FixTarget) -> Iterator[Fix]:
    first, raw = target.manifest.key_lines[target.key], target.statement.raw
    kept = first.statement.raw
    is_same = raw is not None and type(raw) is type(kept) and raw == kept
    if (
        isinstance(raw, tuple)
        and isinstance(kept, tuple)
        and not is_same
        and target.key != "counters"
    ):
        merged = Edit(first.value_span, spelled_list(dict.fromkeys(kept + raw)))
        edits = (merged, *target.remove_key_line(target.key_line))
        yield Fix(f"Merge into the list on line {first.line + 1}", edits, safe=False)
    yield Fix("Remove this line", target.remove_key_line(target.key_line), is_same)
    if not is_same:
        yield Fix(f"Remove line {first.line + 1}", target.remove_key_line(first), False)


@fix_for(value_rules.MISSING_KEY)
def missing_key(target: FixTarget) -> Iterator[Fix]:
    """Only ABI 6 loads, and in a source tree only one name builds; neither is a guess."""
    key_lines, program = target.manifest.key_lines, target.context.program
    if target.finding.message.startswith("`abi`"):
        edit = target.add_keys({"abi": str(ABI)}, key_lines.get("name"))
        yield Fix(f"Add `abi = {ABI}`", (edit,), safe=False)
    elif program and program.folder.is_source and (name := name_for_place(program.path)):
        yield Fix(f'Add `name = "{name}"`', (target.add_keys({"name": f'"{name}"'}, None),), False)


@fix_for(value_rules.HZ_RANGE, pairing_rules.PLACE_KEY_MISSING, value_rules.INBOX_TYPE_FORMAT)
def add_required(target: FixTarget) -> Iterator[Fix]:
    """The values are left blank: only the author knows them."""
    needed: tuple[str, ...]
    needed = {"policy": ("hz",), "place": PLACE_KEYS, "inbox": ("inbox_type",)}.get(target.key, ())
    if target.key == "place":
        is_split = target.manifest.values["place"] == "split"
        needed = ("policy", "fanout", *needed) if is_split else ("policy", *needed)
    if missing := [key for key in needed if target.manifest.lacks(key)]:
        edit = target.add_keys(dict.fromkeys(missing, ""), target.key_line)
        yield Fix(f"Add {listed([f'`{key}`' for key in missing])} to fill in", (edit,), safe=False)


@fix_for(*(condition.rule for condition in CONDITIONS))
def does_not_apply(target: FixTarget) -> Iterator[Fix]:
    cause = CONDITION_OF[target.key].cause
    yield target.remove_keys([target.key, *(key for key in target.related_keys if key != cause)])
    if target.finding.rule.id in _ENABLING:
        yield target.set_key(*_ENABLING[target.finding.rule.id])


@fix_for(
    value_rules.SMS_ODD, value_rules.SMS_UNSUPPORTED, value_rules.BACKENDS_EMPTY,
    pairing_rules.IEEE_LOCKSTEP, pairing_rules.IEEE_NEEDS_WASM_ONLY, pairing_rules.JOB_ARG,
    pairing_rules.REPLICAS_PLACE, advice_rules.INPUT_EMPTY, advice_rules.NO_EFFECT,
    advice_rules.SCRATCH_WITHOUT_GPU, catalog_rules.COLOCATE_CYCLE,
)  # fmt: skip
def remove_key(target: FixTarget) -> Iterator[Fix]:
    yield target.remove_keys([target.key])


@fix_for(
    pairing_rules.COLOCATE_CONFLICT, pairing_rules.LOCKSTEP_SHAPE, pairing_rules.NATIVE_LOCKSTEP,
    pairing_rules.JOB_LOCKSTEP,
)  # fmt: skip
def remove_either(target: FixTarget) -> Iterator[Fix]:
    """For keys that exclude each other."""
    yield target.remove_keys([target.key])
    if rivals := target.related_keys:
        yield target.remove_keys(rivals)
