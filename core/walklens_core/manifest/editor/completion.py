"""Where the cursor is in a line, and the keys that could go there."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from walklens_core.language.answers import Completion
from walklens_core.manifest.checks.conditions import CONDITION_OF, CONDITIONS
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.formatting import key_width_at
from walklens_core.manifest.editor.hover import key_documentation
from walklens_core.manifest.editor.suggestions import Suggestion, bare_values, suggestions
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.parts import ValueItem, items_of, part_at
from walklens_core.manifest.syntax.scan import IGNORE_MARK
from walklens_core.manifest.syntax.statement import Statement, statement_of
from walklens_core.text.spans import Position, Span, on_line

_SNIPPETS = {
    "abi": "6",
    "inbox": '"${1:offset}:${2:capacity}:${3:record}"',
    "request": '"${1:offset}:${2:size},${3:offset}:${4:size}"',
    "fields": '["${1:name}:${2:u32}:${3:offset}"]',
    "job_out": '"${1:offset}:${2:size}"',
    "job_payload": '"${1:offset}:${2:size}"',
}
_PLACEHOLDERS = ("offset", "name", "u32")
_WORD = re.compile(r"[\w*-]*+")
_REST_OF_FIELD = re.compile(r"[\w:]*+")
_REST_OF_STRING = re.compile(r'[^"#]*+"(?![^\s,;\]#])')


class _Offer(NamedTuple):
    """The completion of a key, wherever the cursor is."""

    name: str
    text: str
    detail: str
    documentation: str
    snippet: str
    opens_values: bool


def completions(context: Context, at: Position) -> Iterable[Completion]:
    """Each replaces the word at the cursor and nothing else, however unfinished the line is."""
    text = context.source.lines[at.line]
    statement, word = statement_of(text), _word_at(text, at)
    if statement.comment < at.column:
        return _rules_to_ignore(context, text[statement.comment : at.column], word)
    if any(first < at.line <= last for first, last in context.manifest.wrapped.items()):
        return ()
    if statement.equals < 0 or at.column <= statement.equals:
        return () if text[: word.start].strip() else _keys(context, statement, word)
    if statement.key not in KEYS:
        return ()
    if text.count('"', 0, at.column) % 2:
        return _in_string(context, text, word)
    return _outside_strings(context, statement, word)


def _word_at(text: str, at: Position) -> Span:
    before = _length_of(_WORD, text[: at.column][::-1])
    return on_line(at.line, at.column - before, at.column + _length_of(_WORD, text[at.column :]))


def _length_of(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.match(text)
    return match.end() if match else 0


def _rules_to_ignore(context: Context, comment: str, word: Span) -> Iterator[Completion]:
    if re.search(rf"{IGNORE_MARK}[ \t]*+ignore\[[\w ,-]*+$", comment):
        for rule in context.project.registry.all_rules():
            if rule.language == "manifest":
                yield Completion(rule.id, word, rule.id, "constant", rule.severity, rule.why)


def _keys(context: Context, statement: Statement, word: Span) -> list[Completion]:
    manifest, key_lines = context.manifest, context.manifest.key_lines
    rest = statement.text[word.end : statement.comment].strip()
    unmet = tuple([each.wording for each in CONDITIONS if each.fails(manifest)])
    if rest.startswith(("=", ":")):
        offers = _offers(0, "", unmet, with_value=False)
    else:
        width = key_width_at(key_lines.values(), word.line - 1)
        is_spaced = bool(rest) and statement.text[word.end].isspace()
        offers = _offers(width, " =" if is_spaced else " = ", unmet, with_value=not rest)
    return [
        Completion(name, word, text, "property", detail, documentation, snippet, opens_values)
        for name, text, detail, documentation, snippet, opens_values in offers
        if name not in key_lines or key_lines[name].line == word.line
    ]


@lru_cache(maxsize=64)
def _offers(width: int, equals: str, unmet: tuple[str, ...], *, with_value: bool) -> list[_Offer]:
    """Every key, best first. `unmet` has the wording of each condition that does not hold."""
    ranked: tuple[list[_Offer], ...] = [], [], []
    for name, key in KEYS.items():
        text = f"{name:<{width}}{equals}"
        snippet = text + _snippet(name) if with_value else ""
        opens_values = with_value and key.shape.roles[0] not in ("number", "size", "text")
        rank, detail = _fit(name, unmet)
        offer = _Offer(name, text, detail, key_documentation(name), snippet, opens_values)
        ranked[rank].append(offer)
    return list(chain(*ranked))


def _fit(name: str, unmet: tuple[str, ...]) -> tuple[int, str]:
    """0 for a key that is missing, 1 for one that fits, 2 for one that would be refused."""
    condition = CONDITION_OF.get(name)
    if condition and condition.wording in unmet:
        return 2, "needs " + condition.wording.replace("`", "")
    return (0, "required") if KEYS[name].default_note.startswith("required") else (1, "")


def _snippet(name: str) -> str:
    shape = KEYS[name].shape
    if name in _SNIPPETS:
        return _SNIPPETS[name]
    if shape.kinds == (bool,):
        return "${1|true,false|}"
    if shape.kinds == (tuple,):
        return '["$1"]'
    is_string = shape.kinds == (str,) or shape.roles[0] in ("program", "arch", "text")
    return '"$1"' if is_string else "$1"


def _in_string(context: Context, text: str, word: Span) -> Iterator[Completion]:
    """A string that is still open would run on into the next item, so it is closed first."""
    is_closed = _REST_OF_STRING.match(text, word.end) is not None
    end = word.end + _length_of(_REST_OF_FIELD, text[word.end :])
    statement = Statement(text if is_closed else f'{text[:end]}"{text[end:]}')
    place = part_at(statement, word.start)
    if place is None or not statement.written.startswith(('"', "[")):
        return
    index, part = place
    item, typed = items_of(statement)[index], text[word.start : word.end]
    if text[item.parts[part].start : word.start].strip():
        return
    if item.parts[part].role == "field":  # What is offered there is a whole item.
        word = word._replace(end=end)
    for each in suggestions(context, statement, item, part):
        needs_quote = not is_closed and word.end == end and not each.text.endswith(":")
        completion = _completion(each, word, each.text + ('"' if needs_quote else ""))
        yield completion._replace(filter_text=typed if typed in _PLACEHOLDERS else "")


def _outside_strings(context: Context, statement: Statement, word: Span) -> Iterator[Completion]:
    """Each value comes with its quotes, and with brackets if its list has none yet."""
    before = statement.text[statement.equals + 1 : word.start].strip()
    after = statement.text[word.end : statement.comment].strip()
    is_in_list = before.startswith("[") and before.endswith(("[", ","))
    touches_a_string = statement.text.startswith('"', word.end)
    if touches_a_string or (not is_in_list and (before or (after and word.start == word.end))):
        return
    gap = " " if word.start == statement.equals + 1 else ""
    for each in bare_values(context, statement.key):
        yield _completion(each, word, gap + each.text)
    shape = KEYS[statement.key].shape
    if shape.kinds == (int,) or statement.key == "job_base":
        return
    form = '["{}"]' if shape.kinds == (tuple,) and not is_in_list else '"{}"'
    if is_in_list and after.startswith('"'):
        form += ","
    for each in suggestions(context, statement, ValueItem(word.start, word.start, []), 0):
        snippet = gap + form.format(each.text + "$1") if each.text.endswith(":") else ""
        yield _completion(each, word, gap + form.format(each.text))._replace(snippet=snippet)


def _completion(suggestion: Suggestion, span: Span, text: str) -> Completion:
    label, _, kind, detail, markdown = suggestion
    is_unfinished = suggestion.text.endswith(":")
    return Completion(label, span, text, kind, detail, markdown, opens_values=is_unfinished)
