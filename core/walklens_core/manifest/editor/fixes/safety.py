"""What every safe fix must leave as it was, judged on a copy of the text with the fix made."""

import re
from collections.abc import Iterator

from walklens_core.manifest.analysis import ManifestAnalysis
from walklens_core.manifest.checks.lines import is_foreign_comment
from walklens_core.manifest.checks.mistyped import intended_key
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.values.lists import BACKEND_NAMES
from walklens_core.manifest.syntax.ignores import BUILD_DIRECTIVES
from walklens_core.manifest.syntax.scan import IGNORE_MARK
from walklens_core.manifest.syntax.statement import Statement, statement_of

# `nodes: 4` or `nodes 4`: the key, and what stands in the place of its `=`.
KEY_WITHOUT_EQUALS = re.compile(r"(\w++)(\s*+:\s*+|\s++)(?=\S)")

# mesh takes these for comments, but their author means the lines between them to be off.
_CONDITIONAL = re.compile(r"\s*+#(?:if|ifdef|ifndef|endif|=|\||\[\[)(?!\w|=)")
_OPENS_A_BLOCK = re.compile(r"""/\*|<|[\[({]|\"{3}|'{3}|`{3}|^$""")


def is_understood(analysis: ManifestAnalysis) -> bool:
    """Whether each line stands for itself, so that none is in a table or a switched-off block."""
    if any(map(_CONDITIONAL.match, analysis.source.lines)):
        return False
    names = {each.statement.raw for each in analysis.scanned if each.statement.key == "name"}
    if len(names) > 1:
        return False  # Two programs in one file: what the second repeats is its own.
    return not any(map(_may_govern_other_lines, analysis.manifest.refused))


def _may_govern_other_lines(statement: Statement) -> bool:
    if is_foreign_comment(statement):
        return False
    if statement.equals < 0:
        keyed = KEY_WITHOUT_EQUALS.match(statement.code)
        return keyed is None or intended_key(keyed[1]) is None
    opens_a_comment = statement.code.rfind("/*") > statement.code.rfind("*/")
    return opens_a_comment or _OPENS_A_BLOCK.search(statement.key) is not None


def comment_effects(analysis: ManifestAnalysis) -> list[tuple[str, str]]:
    """What the comments do, beyond being read by people. Each is a text, and what it acts on."""
    return sorted(_comment_effects(analysis))


def _comment_effects(analysis: ManifestAnalysis) -> Iterator[tuple[str, str]]:
    lines = analysis.source.lines
    yield from ((line.rstrip("\r"), "build") for line in lines if line.startswith(BUILD_DIRECTIVES))
    for ignore in analysis.suppressions():
        yield ignore.rule_id, _subject(lines[ignore.line]) if ignore.line < len(lines) else ""
    for key_line in analysis.scanned:
        statement, remark = key_line.statement, key_line.statement.remark
        if IGNORE_MARK in remark and "ignore[" not in remark:
            yield remark, _subject(statement.text)
        if statement.key == "backends":
            yield from ((name, "build") for name in BACKEND_NAMES if f'"{name}"' in remark)


def _subject(line: str) -> str:
    """The key that a line is about, which stays the same when its spelling is mended."""
    statement = statement_of(line)
    if statement.key in KEYS:
        return statement.key
    head = re.split(r"[\s:]", statement.key)[0]
    return intended_key(statement.key) or intended_key(head) or statement.code
