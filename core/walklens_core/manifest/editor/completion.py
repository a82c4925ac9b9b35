"""Where the cursor is in a line, and the keys that could go there."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from walklens_core.language.answers import Completion
from walklens_core.manifest.checks.conditions import CONDITION_OF, PLACE_KEYS
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.hover import key_documentation
from walklens_core.manifest.editor.suggestions import Suggestion, bare_values, suggestions
from walklens_core.manifest.model.keys import KEYS, REQUIRED
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import ValueItem, items_of, part_at
from walklens_core.manifest.syntax.scan import IGNORE_MARK
from walklens_core.manifest.syntax.statement import Statement, statement_of
from walklens_core.text.spans import Position, Span, on_line

# Required once they apply.
_NEEDED = frozenset((*REQUIRED, "hz", "inbox_type", *PLACE_KEYS))
_SNIPPETS = {
    "abi": "6",
    "inbox": '"${1:offset}:${2:capacity}:${3:record}"',
    "request": '"${1:offset}:${2:size},${3:offset}:${4:size}"',
    "fields": '["${1:name}:${2:u32}:${3:offset}"]',
    "job_out": '"${1:offset}:${2:size}"',
    "job_payload": '"${1:offset}:${2:size}"',
}


def completions(context: Context, at: Position) -> Iterator[Completion]:
    statement = statement_of(context.source.lines[at.line])
    if statement.comment < at.column:
        return _rules_to_ignore(context, statement.text[statement.comment : at.column], at)
    if any(a < at.line <= b for a, b in context.manifest.wrapped.items()):
        return iter(())
    if statement.equals < 0 or at.column <= statement.equals:
        return _keys(context, statement, at)
    return _values(context, statement, at) if statement.key in KEYS else iter(())


def _rules_to_ignore(context: Context, comment: str, at: Position) -> Iterator[Completion]:
    if listed := re.search(rf"{IGNORE_MARK}[ \t]*+ignore\[([\w ,-]*+)$", comment):
        word = re.split("[ ,]", listed[1])[-1]
        span = on_line(at.line, at.column - len(word), at.column)
        for rule in context.project.registry.all_rules():
            if rule.language == "manifest":
                yield Completion(rule.id, span, rule.id, "constant", rule.severity, rule.why)


def _keys(context: Context, statement: Statement, at: Position) -> Iterator[Completion]:
    manifest, end = context.manifest, statement.indent + len(statement.key)
    span = on_line(at.line, min(statement.indent, at.column), max(end, at.column))
    if not statement.key:
        span = on_line(at.line, at.column, at.column)
    above = context.key_line_at(at.line - 1)
    width = above.statement.key_width if above else 0
    ranked: tuple[list[Completion], ...] = [], [], []
    key_lines = manifest.key_lines
    for name, text, snippet, documentation in _offers(width if statement.equals < 0 else None):
        if name not in key_lines or key_lines[name].line == at.line:
            rank, detail = _fit(manifest, name)
            completion = Completion(name, span, text, "property", detail, documentation, snippet)
            ranked[rank].append(completion)
    return chain(*ranked)


@cache
def _offers(width: int | None) -> list[tuple[str, str, str, str]]:
    """Each key, its text, snippet and documentation. With no `width`, the line has its `=`."""
    if width is None:
        return [(name, name, "", key_documentation(name)) for name in KEYS]
    texts = {name: f"{name:<{width}} = " for name in KEYS}
    return [(n, text, text + _snippet(n), key_documentation(n)) for n, text in texts.items()]


def _fit(manifest: Manifest, name: str) -> tuple[int, str]:
    """0 for a key that is missing, 1 for one that fits, 2 for one that would be refused."""
    condition = CONDITION_OF.get(name)
    if condition and condition.fails(manifest):
        return 2, "needs " + condition.wording.replace("`", "")
    return (0, "required") if name in _NEEDED else (1, "")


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


def _values(context: Context, statement: Statement, at: Position) -> Iterator[Completion]:
    text, column = statement.text, at.column
    place = part_at(statement, column)
    item = items_of(statement)[place[0]] if place else None
    if place and item and text[item.start] == '"':
        is_closed = item.end > item.parts[-1].end
        if column == item.start or (is_closed and column == item.end):
            return
        start, end = item.parts[place[1]][:2]
        if item.parts[place[1]].role == "field":  # What is offered there is a whole item.
            end = item.parts[-1].end
        span = on_line(at.line, start, end if is_closed else column)
        for each in suggestions(context, statement, item, place[1]):
            yield _completion(each, span, each.text)
        return
    is_list = statement.written.startswith("[")
    is_past_list = statement.written.endswith("]") and column >= statement.end
    if is_list and (column <= statement.start or is_past_list):
        return
    start = column
    while start > statement.equals + 1 and (text[start - 1].isalnum() or text[start - 1] in "_-"):
        start -= 1
    if not is_list and statement.written and start != statement.start:
        return
    end = statement.end if item else column
    yield from _whole_values(context, statement, on_line(at.line, start, end), is_list)


def _whole_values(
    context: Context, statement: Statement, span: Span, is_in_list: bool
) -> Iterator[Completion]:
    """Outside quotes, so each comes with its own, and with brackets if the list has none yet."""
    gap = " " * (span.start == statement.equals + 1)
    for each in bare_values(context, statement.key):
        yield _completion(each, span, gap + each.text)
    shape = KEYS[statement.key].shape
    if shape.kinds == (int,) or statement.key == "job_base":
        return
    form = '["{}"]' if shape.kinds == (tuple,) and not is_in_list else '"{}"'
    for each in suggestions(context, statement, ValueItem(span.start, span.start, []), 0):
        text = gap + form.format(each.text)
        is_unfinished = each.text.endswith(":")
        snippet = gap + form.format(each.text + "$1") if is_unfinished else ""
        yield _completion(each, span, text)._replace(snippet=snippet)


def _completion(suggestion: Suggestion, span: Span, text: str) -> Completion:
    label, _, kind, detail, markdown = suggestion
    return Completion(label, span, text, kind, detail, markdown)
