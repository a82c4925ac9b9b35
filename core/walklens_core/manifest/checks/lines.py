"""From scanned lines to a manifest's keys, with one finding for each line that mesh refuses."""

import re

from walklens_core.manifest.checks.mistyped import OTHER_WORDS, intended_key, keys_in_doubt
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.rules import syntax_rules as rules
from walklens_core.manifest.syntax.statement import ANY_VALUE, KeyLine, Statement
from walklens_core.text.findings import Finding
from walklens_core.text.spans import on_line
from walklens_core.text.wording import code

_TABLE = r"""\[\[?[ \t]*[\w"'][^\[\],=]*\]\]?"""
_CLOSERS = {'"""': '"""', "'''": "'''", "[": "]", "{": "}"}

# Spelling is slow to compare, and a file with more unknown keys than this is something else.
_GUESSES = 50


def read_keys(scanned: list[KeyLine], manifest: Manifest) -> list[Finding]:
    """Tell the manifest which line sets each key, and return the syntax errors."""
    key_lines = manifest.key_lines
    found: list[Finding] = []
    refused = manifest.refused
    last_wrapped = -1
    for index, key_line in enumerate(scanned):
        statement = key_line.statement
        key = statement.key
        if key_line.line <= last_wrapped or not statement.end:
            continue
        if statement.raw is not None and key in KEYS and key not in key_lines:
            key_lines[key] = key_line
            continue
        last_wrapped = -1 if is_foreign_comment(statement) else _last_line(scanned, index)
        if last_wrapped > key_line.line:
            manifest.wrapped[key_line.line] = last_wrapped
        found.append(_refusal(key_line, manifest, len(refused) < _GUESSES))
        refused.append(statement)
        if key in KEYS and statement.equals >= 0:
            manifest.unknown.add(key)
            key_lines.setdefault(key, key_line)
    for statement in refused[:_GUESSES]:
        manifest.unknown |= keys_in_doubt(statement) - key_lines.keys()
    return found


def is_table_header(statement: Statement) -> bool:
    return statement.key.startswith("[") and re.fullmatch(_TABLE, statement.code) is not None


def is_foreign_comment(statement: Statement) -> bool:
    """Whether the whole line is a comment as another language writes them."""
    code = statement.code
    is_whole_block = code.startswith("/*") and code.find("*/", 2) == len(code) - 2
    return is_whole_block or code.startswith(("//", ";"))


def _refusal(key_line: KeyLine, manifest: Manifest, may_guess: bool) -> Finding:
    line, statement = key_line.line, key_line.statement
    key = statement.key
    if key.startswith(("//", "/*", ";")):
        rule = rules.EXPECTED_KEY_VALUE if statement.equals < 0 else rules.UNKNOWN_KEY
        return Finding(rule, key_line.key_span, "a comment starts with `#`")
    if statement.equals < 0:
        message = f"expected `key = value`, but {code(key)} has no `=`"
        if is_table_header(statement):
            message = f"a manifest has no tables such as {code(key)}; every key is at the top"
        return Finding(rules.EXPECTED_KEY_VALUE, key_line.key_span, message)
    if not key:
        span = on_line(line, statement.equals, statement.equals + 1)
        return Finding(rules.UNKNOWN_KEY, span, "a key must come before the `=`")
    if key not in KEYS:
        better = intended_key(key) if may_guess else None
        advice = f"; did you mean `{better}`?" if better else ""
        if key.lower() in OTHER_WORDS:
            advice = "; write `{}`, which {}".format(*OTHER_WORDS[key.lower()])
        return Finding(rules.UNKNOWN_KEY, key_line.key_span, f"{code(key)} is not a key{advice}")
    if first := manifest.key_lines.get(key):
        message = f"`{key}` is already set on line {first.line + 1}; keep one of the two"
        if isinstance(statement.raw, tuple):
            message += ", or merge them"
        related = manifest.related(first.key_span, "first set here")
        return Finding(rules.DUPLICATE_KEY, key_line.key_span, message, (related,))
    assert statement.problem is not None
    rule, start, end, message, _ = statement.problem
    if rule is rules.UNCLOSED_LIST and line in manifest.wrapped:
        last = manifest.wrapped[line] + 1
        message = f"this list runs on to line {last}, but mesh reads a list from one line; join it"
    elif rule is rules.BAD_VALUE and not statement.written and line in manifest.wrapped:
        message = "mesh reads a list from the line of its key; join it"
    elif rule is rules.BAD_VALUE and not statement.written:
        message += f"; `{key}` takes {KEYS[key].shape.accepts}"
    elif rule is rules.BAD_VALUE:
        message = message.replace(ANY_VALUE, f"`{key}` takes {KEYS[key].shape.accepts}")
    return Finding(rule, on_line(line, start, end), message)


def _last_line(scanned: list[KeyLine], index: int) -> int:
    """Where a value ends that TOML lets run over several lines."""
    written = scanned[index].statement.written
    if not written and _is_list_below(scanned, index):
        index += 1
        written = scanned[index].statement.code
    last, closer = scanned[index].line, _awaited_closer(written)
    only_items = True
    for later in range(index + 1, len(scanned) if closer else 0):
        statement = scanned[later].statement
        if not statement.end:
            continue
        if len(closer) > 1 and statement.equals < 0 and closer in statement.code:
            return scanned[later].line
        is_item = statement.code[0] in "\"',"
        if statement.equals >= 0 and (not is_item or _awaited_closer(statement.written)):
            break
        is_closed = statement.code.rstrip(",;").endswith(closer) or statement.code[0] == closer
        if is_closed and not is_table_header(statement):
            return scanned[later].line
        only_items = only_items and is_item
        if only_items:
            last = scanned[later].line
    return last


def _is_list_below(scanned: list[KeyLine], index: int) -> bool:
    """Whether the list of a key with no value opens on the next line."""
    if scanned[index].statement.equals < 0 or index + 1 == len(scanned):
        return False
    below = scanned[index + 1].statement
    return below.equals < 0 and re.match(r'\[\s*+(?:"|\]?$)', below.code) is not None


def _awaited_closer(written: str) -> str:
    for opener, closer in _CLOSERS.items():
        if written.startswith(opener):
            return "" if written[len(opener) :].endswith(closer) else closer
    return ""
