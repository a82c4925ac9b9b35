"""The quoted strings of remarks."""

import re

from walklens_core.folio.pages.remarks import rules
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.values import BROKEN, Broken
from walklens_core.text.edits import Fix
from walklens_core.text.problems import LineProblem, line_fix
from walklens_core.text.wording import code

_SHORT = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNESCAPED = {escape: char for char, escape in _SHORT.items()}
_CONTROLS = {chr(n): _SHORT.get(chr(n), f"\\u{n:04x}") for n in range(0x20)}
_ESCAPED = str.maketrans(_CONTROLS | _SHORT)
_SPECIAL = re.compile(r'["\x00-\x1f]|\\u[0-9a-fA-F]{4}|\\.', re.DOTALL)


def quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPED)}"'


def read_string(line: str, start: int, problems: list[LineProblem]) -> tuple[str | Broken, int]:
    """The string whose quote is at `start`, or BROKEN, and the column after it."""
    parts, done, problem = [], start + 1, None
    for special in _SPECIAL.finditer(line, done):
        text = special[0]
        parts.append(line[done : special.start()])
        done = special.end()
        if text == '"':
            break
        char = _UNESCAPED.get(text) or (chr(int(text[2:], 16)) if len(text) == 6 else "")
        if not char or "\ud800" <= char <= "\udfff":
            problem = problem or _refused(text, special.start())
        parts.append(char)
    else:
        done, message = len(line), 'the string has no closing `"`'
        fix = line_fix("Close the string", done, done, '"', safe=False)
        problem = problem or LineProblem(shared.UNTERMINATED_STRING, start, done, message, fix)
    if problem:
        if problem.rule is rules.CONTROL_IN_STRING:
            problem = problem._replace(fix=_escape_controls(line, problem.start, done))
        problems.append(problem)
    return BROKEN if problem else "".join(parts), done


def _escape_controls(line: str, start: int, end: int) -> Fix:
    """All at once, since only the first of a string is reported."""
    escaped = _SPECIAL.sub(lambda each: _CONTROLS.get(each[0], each[0]), line[start:end])
    # In a string that never closes, they may be what follows it.
    return line_fix("Escape the control characters", start, end, escaped, safe=line[end - 1] == '"')


def _refused(text: str, start: int) -> LineProblem:
    end = start + len(text)
    if len(text) == 1:
        escape = text.translate(_ESCAPED)
        message = f"a control character cannot stand in a string; write {code(escape)}"
        return LineProblem(rules.CONTROL_IN_STRING, start, end, message)
    if len(text) == 6:
        message = f"{code(text)} is half of a surrogate pair; write the character itself"
    elif text == "\\u":
        message = "`\\u` takes four hex digits"
    else:
        message = f'{code(text)} is not an escape; use `\\"`, `\\\\`, `\\n`, `\\r`, `\\t` or `\\u`'
    return LineProblem(shared.INVALID_ESCAPE, start, end, message)
