"""Saying in mesh's dialect what a refused value says in TOML, or nearly says."""

import re
from collections.abc import Iterator

from walklens_core.manifest.checks.checker import read_value
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.editor.formatting import spelled_list
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.rules import advice_rules, syntax_rules, value_rules, view_rules
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spans import Span
from walklens_core.text.wording import code

_TOML_CODE = r"""(?:[^"'#]++|'[^']*+'?|"(?:[^"\\]++|\\.?)*+"?)*+"""
_UNITS = {"k": 10, "kib": 10, "m": 20, "mib": 20}
_LONGEST = 20_000


def is_sound(key: str, value: str) -> bool:
    """Whether `key` takes this value, as far as can be told without the other keys."""
    statement = Statement(f"{key} = {value}")
    return statement.raw is not None and not statement.remark and not read_value(statement).problems


@fix_for(
    syntax_rules.UNTERMINATED_STRING, syntax_rules.JUNK_AFTER_STRING, syntax_rules.UNCLOSED_LIST,
    syntax_rules.BAD_VALUE, syntax_rules.LIST_ITEM_NOT_STRING, syntax_rules.LIST_MISSING_COMMA,
    may_be_safe=True,
)  # fmt: skip
def rewrite_value(target: FixTarget) -> Iterator[Fix]:
    statement, line = target.statement, target.key_line.line
    last = target.manifest.wrapped.get(line, line)
    texts = [statement.text[statement.start :], *target.source.lines[line + 1 : last + 1]]
    texts = [text.removesuffix("\r") for text in texts]
    if target.key not in KEYS or sum(map(len, texts)) > _LONGEST:
        return
    if "\r" in texts[0].rstrip(WHITE_SPACE):
        span = target.source.line_span(line)
        if line + 1 == len(target.source.lines):
            span = span._replace(end=len(statement.text))
        edit = Edit(span, target.source.text_at(span).replace("\r", "\n"))
        yield Fix("End these lines with LF", (edit,), safe="\r" not in statement.remark)
    elif fix := _joined(target, texts) or _from_toml(target, texts):
        yield fix
    elif last == line:
        for value, remark, is_safe in _repairs(target.key, statement.written):
            if is_sound(target.key, value):
                text = value + (remark and f"  # {remark}")
                yield target.write(text, safe=is_safe, span=target.key_line.value_span)
                return
    else:
        written, remarks = _on_one_line(texts)
        for value, remark, is_safe in _repairs(target.key, written):
            if not remark and is_sound(target.key, value):
                is_safe = is_safe and not _cuts_a_string(texts)
                yield _in_place_of(target, value, remarks)._replace(safe=is_safe)
                return


def _on_one_line(texts: list[str]) -> tuple[str, list[str]]:
    """The code of these lines, and the comment of each."""
    parts = [Statement(text) for text in texts]
    return " ".join(part.code for part in parts if part.end), [part.remark for part in parts]


def _joined(target: FixTarget, texts: list[str]) -> Fix | None:
    """A wrapped list keeps its strings letter for letter, as mesh read them before the wrap."""
    written, remarks = _on_one_line(texts)
    raw = Statement(f"key = {written.rstrip(';,')}").raw
    if not isinstance(raw, tuple):
        return None
    return _in_place_of(target, spelled_list(raw), remarks)._replace(safe=not _cuts_a_string(texts))


def _cuts_a_string(texts: list[str]) -> bool:
    """Whether a line ends inside quotes, so that where the string ends is a guess."""
    return any(Statement(text).code.count('"') % 2 for text in texts)


def _from_toml(target: FixTarget, texts: list[str]) -> Fix | None:
    import tomli

    try:
        table = tomli.loads("value = " + "\n".join(texts))
    except (ValueError, RecursionError):
        return None
    value = _spelled(table["value"], target.key) if len(table) == 1 else None
    if value is None or Statement(f"key = {value}").raw is None:
        return None
    if texts[0].startswith(('"""', "'''")):
        texts = [""] * (len(texts) - 1) + [texts[-1].rpartition(texts[0][:3])[2]]
    return _in_place_of(target, value, [re.sub(_TOML_CODE, "", text, count=1) for text in texts])


def _spelled(value: object, key: str) -> str | None:
    if isinstance(value, list):
        is_spellable = all(isinstance(item, str) and _spelled(item, key) for item in value)
        return spelled_list(value) if is_spellable else None
    if isinstance(value, str):
        return None if re.search('["\n\r]', value) else f'"{value}"'
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and key != "cpu" else repr(value)
    return str(value).lower() if isinstance(value, int) else None


def _in_place_of(target: FixTarget, value: str, remarks: list[str]) -> Fix:
    """The last line's comment stays behind the value, and the others go above the key."""
    line, source = target.key_line.line, target.source
    *inner, trailing = remarks
    last = line + len(inner)
    gap = "" if target.statement.written else " "
    span = Span(line, target.statement.start, last, source.line_span(last).end)
    edit = Edit(span, gap + value + (trailing and "  " + trailing))
    title = "Join onto one line" if inner else f"Change to {code(value)}"
    return Fix(title, (*target.comments_above(inner), edit), safe=True)


def _repairs(key: str, written: str) -> Iterator[tuple[str, str, bool]]:
    """Values that a slip may stand for, each with any remark in it and whether it is safe."""
    yield written.rstrip(";," + WHITE_SPACE), "", True
    before, _, remark = written.partition("//")
    may_be_division = re.fullmatch(r"[\s0-9a-fx*+()]++", remark) and re.search("[0-9]", remark)
    yield before.rstrip(";" + WHITE_SPACE), remark.strip(), not may_be_division
    if '"' not in written:
        yield written.lower().removeprefix("+").replace("−", "-"), "", True
    yield re.sub("[“”‘’]", '"', written), "", True
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", written):
        yield written.replace(",", ""), "", False
    sized = re.fullmatch(r"([0-9]{1,7}) ?(kib|mib|k|m)", written.lower())
    if sized and key.endswith("_bytes"):
        yield hex(int(sized[1]) << _UNITS[sized[2]]), "", sized[2].endswith("ib")
    if word := re.fullmatch(r"""["']?([\w:,*-]+)["']?\s*+(?:#(.*))?""", written):
        yield f'"{word[1]}"', (word[2] or "").strip(), word[1] in KEYS[key].shape.choices
    if KEYS[key].shape.kinds == (tuple,) and "#" not in written and "\\" not in written:
        found = re.findall(r""""([^"]*)"|'([^']*)'|([^\s,;()\[\]"']+)""", written)
        has_words = any(bare for _, _, bare in found)
        # Any other mark between the items may have been meant to switch one off.
        has_only_commas = re.fullmatch(r"""\[?(?:"[^"]*"|'[^']*'|[\s,])*+\]""", written)
        # Counters go by position, so a stray comma there may stand for an empty label.
        has_gap = key == "counters" and re.search(r"[\[,]\s*+,", written) is not None
        if found and not (has_words and "]" in written[:-1]):
            is_plain = bool(has_only_commas) and not (has_gap or _cuts_a_string([written]))
            yield spelled_list(map("".join, found)), "", is_plain


@fix_for(
    value_rules.WRONG_TYPE, value_rules.UNKNOWN_CHOICE, value_rules.READS_NAME,
    view_rules.FIELD_FORMAT, view_rules.PLACE_REGION_FORMAT, value_rules.FEED_TYPE,
    value_rules.TERM_FORMAT, advice_rules.TERM_SEPARATOR,
)  # fmt: skip
def split_items(target: FixTarget) -> Iterator[Fix]:
    """For several items in one string, as in `"cuda, wasm"`."""
    raw = target.statement.raw
    texts = (raw,) if isinstance(raw, str) else raw if isinstance(raw, tuple) else ()
    items = [item.strip() for text in texts for item in text.split(",")]
    if len(items) > len(texts) and is_sound(target.key, value := spelled_list(items)):
        yield target.write(value, safe=False, span=target.key_line.value_span)


@fix_for(
    value_rules.WRONG_TYPE, view_rules.INPUT_FORMAT, value_rules.MEM_MB_VALUE,
    value_rules.CPU_VALUE, view_rules.JOB_BASE_VALUE, value_rules.REPLICAS_VALUE,
    value_rules.ARCH_VALUE, value_rules.COLOCATE_VALUE, value_rules.GROUP_VALUE,
    value_rules.PRIORITY_VALUE, may_be_safe=True,
)  # fmt: skip
def recast(target: FixTarget) -> Iterator[Fix]:
    """The same value as the kind that its key takes."""
    raw, written = target.statement.raw, target.statement.written
    values = [f"[{written}]", raw.strip()] if isinstance(raw, str) else []
    if raw == "":
        values = ["[]"]
    if isinstance(raw, tuple) and len(raw) == 1:
        values.append(f'"{raw[0]}"')
    if isinstance(raw, float) and raw.is_integer():
        values.append(str(int(raw)))
    for value in values:
        if is_sound(target.key, value):
            may_be_several = isinstance(raw, str) and "," in raw and value == f"[{written}]"
            may_be_thousands = re.fullmatch(r"[0-9]{1,3}\.000", written)
            is_safe = not (may_be_several or may_be_thousands)
            yield target.write(value, safe=is_safe, span=target.key_line.value_span)
            return
