"""Comments that do something: `# walklens: ignore[rule, other-rule]`, and those for the build."""

import re
from collections.abc import Iterator

from walklens_core.language.analysis import Suppression
from walklens_core.manifest.syntax.scan import IGNORE_MARK
from walklens_core.manifest.syntax.statement import KeyLine
from walklens_core.text.edits import replace
from walklens_core.text.source import Source
from walklens_core.text.spans import Span, on_line

# mesh's build obeys these comments, but only at the very start of a line.
BUILD_DIRECTIVES = ("# build-os:", "# hash-also:")

_IGNORE = re.compile(rf"#[ \t]*{IGNORE_MARK}[ \t]*ignore\[([^\]#]*)\]")


def ignore_comment(rule_id: str) -> str:
    return f"# {IGNORE_MARK} ignore[{rule_id}]"


def suppressions_in(marked: list[KeyLine], source: Source) -> list[Suppression]:
    """Comments that stand alone, one above the other, all cover the line after the last."""
    found: list[list[Suppression]] = []
    covers: dict[int, int] = {}
    for key_line in reversed(marked):
        statement, line = key_line.statement, key_line.line
        if match := _IGNORE.search(statement.text, statement.comment):
            if not statement.end:
                line = covers[key_line.line] = covers.get(line + 1, line + 1)
            found.append(list(_listed(match, key_line, line, source)))
    return [each for listed in reversed(found) for each in listed]


def _listed(
    match: re.Match[str], key_line: KeyLine, line: int, source: Source
) -> Iterator[Suppression]:
    ids = list(re.compile(r"[^,\s]+").finditer(match.string, *match.span(1)))
    for index, word in enumerate(ids):
        if len(ids) == 1:
            removed = _whole_comment(match, key_line, source)
        elif index:
            removed = on_line(key_line.line, ids[index - 1].end(), word.end())
        else:
            removed = on_line(key_line.line, word.start(), ids[1].start())
        removal = replace("Remove the unused ignore", removed, "", safe=True)
        yield Suppression(word[0], line, on_line(key_line.line, *word.span()), removal)


def _whole_comment(match: re.Match[str], key_line: KeyLine, source: Source) -> Span:
    """A reason written after the brackets stays, as a comment."""
    statement, line = key_line.statement, key_line.line
    if match.string[match.end() :].strip():
        return on_line(line, match.start() + 1, match.end())
    start = len(match.string[: match.start()].rstrip())
    if statement.end or start or line + 1 == len(source.lines):
        return on_line(line, start, source.line_span(line).end)
    return Span(line, 0, line + 1, 0)
