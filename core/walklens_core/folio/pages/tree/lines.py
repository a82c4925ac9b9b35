"""One line of the op tree, read without regard to the lines around it."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from walklens_core.folio.pages.tree import rules
from walklens_core.folio.pages.tree.keywords import EMPTY, KEYWORDS, ORIGINAL_REF, Keyword, Slot
from walklens_core.folio.stages.cursor import Cursor, UnreadableRestError, reprinted
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import Field, Grammar, LinePart
from walklens_core.folio.syntax.layout import Section
from walklens_core.folio.syntax.safety import NO_COMMENTS, is_comment
from walklens_core.folio.syntax.values import BROKEN, Broken, Choice
from walklens_core.text.problems import LineProblem, line_change_to, line_fix
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, listed

_MEANINGS = {name: keyword.meaning for name, keyword in KEYWORDS.items()}
KEYWORD = Field("", Choice("op", _MEANINGS, token_kind="keyword"))


class Line:
    """One line of the tree. An unknown `keyword` is None, and a `span` not read is BROKEN."""

    __slots__ = ("_parts", "indent", "keyword", "span", "text")

    def __init__(
        self,
        text: str,
        indent: int,
        keyword: Keyword | None,
        span: tuple[int, int] | Broken,
        parts: list[LinePart] | None = None,
    ) -> None:
        self.text, self.indent, self.keyword, self.span = text, indent, keyword, span
        self._parts = parts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Line) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def parts(self) -> list[LinePart]:
        """Found when first asked for, since checking a sound line needs none."""
        if self._parts is None:
            self._parts = _read_line(self.text, []).parts
        return self._parts

    def has(self, key: str) -> bool:
        return _has(self.parts, key)


def indent_of(line: str, problems: list[LineProblem]) -> int:
    indent = len(line) - len(line.lstrip(" "))
    if indent % 2:
        message = f"an indent of {indent:,} is odd; each level is two spaces"
        fix = line_fix("Empty the line", 0, indent, "", safe=True) if indent == len(line) else None
        problems.append(LineProblem(rules.ODD_INDENT, 0, indent, message, fix))
    return indent


class TreeLine(Grammar[Line]):
    is_distinctive = True
    leading_field = KEYWORD

    def parse(self, line: str, problems: list[LineProblem]) -> Line:
        rest = line.lstrip(" ")
        indent, keyword = len(line) - len(rest), KEYWORDS.get(rest.partition(" ")[0])
        has_span = keyword and keyword.category != EMPTY
        if keyword and has_span and indent % 2 == 0 and (found := _usual_line(keyword.name)(rest)):
            return Line(line, indent, keyword, (int(found[1]), int(found[2])))
        return _read_line(line, problems)

    def write(self, row: Line) -> str:
        return reprinted(row.text, row.parts)

    def parts(self, line: str, row: Line) -> list[LinePart]:
        return row.parts


LINE = TreeLine()
OPS = Section("ops", LINE, "one op on each line, indented under its owner")


@cache
def _usual_line(keyword: str) -> Callable[[str], re.Match[str] | None]:
    return re.compile(KEYWORDS[keyword].usual_pattern()).fullmatch


def _read_line(line: str, problems: list[LineProblem]) -> Line:
    indent = indent_of(line, problems)
    cursor = Cursor(line, indent, [])
    end = cursor.word_end()
    keyword = KEYWORDS.get(line[indent:end])
    if keyword is None:
        if not problems:
            problems.append(_unknown(line, indent, end))
        return Line(line, indent, None, BROKEN, [])
    cursor.take(KEYWORD, end, keyword.name)
    cursor.take_space()
    try:
        span = _read_rest(cursor, keyword)
    except UnreadableRestError:
        span = BROKEN
    problems += cursor.problems
    return Line(line, indent, keyword, span, cursor.parts)


def _has(parts: list[LinePart], key: str) -> bool:
    return any(part.field and part.field.key == key for part in parts)


def _unknown(line: str, start: int, end: int) -> LineProblem:
    word, fix = line[start:end], None
    if not word:
        start, message = 0, "a line of spaces is read as an op; only an empty line is skipped"
        fix = line_fix("Empty the line", 0, len(line), "", safe=True)
    elif word[0] == "\t":
        message = "a tab does not indent; each level is two spaces"
    elif better := meant(word, KEYWORDS):
        message = f"{code(word)} is not an op; did you mean {code(better)}?"
        fix = line_change_to(better, start, end, safe=better == word.lower())
    else:
        advice = NO_COMMENTS if is_comment(word) else "expected one like `ui.element`"
        message = f"{code(word)} is not an op; {advice}"
    return LineProblem(rules.UNKNOWN_OP, start, end, message, fix)


def _read_rest(cursor: Cursor, keyword: Keyword) -> Any:
    """Read the fields, and return the span."""
    line, slots = cursor.line, keyword.slots
    if keyword.category == EMPTY:
        if cursor.at < len(line):
            fix = line_fix("Remove the extra text", cursor.at - 1, len(line), "", safe=False)
            message = "`empty` stands alone, without even a span"
            raise cursor.stop(rules.UNKNOWN_OP, cursor.at, len(line), message, fix)
        return BROKEN
    if keyword.name == "ui.for" and line.startswith("original-ref=", cursor.at):
        slots = (ORIGINAL_REF,)
    for field, read, is_required, needs in slots:
        if needs and not _has(cursor.parts, needs):
            continue
        if read is None:
            # A flag that leads the fields is a whole word.
            is_leading = cursor.is_spaced
            cursor.key(field, " " if is_leading else "")
            cursor.is_spaced = is_leading
        elif not field.key:
            if is_required or line[cursor.at : cursor.at + 1] not in ("", "@"):
                read(cursor, field)
        elif cursor.key(field):
            read(cursor, field)
        elif is_required:
            raise cursor.missing_key(field.key)
    cursor.reach_span()
    if line[cursor.at] != "@":
        _refuse_stray_field(cursor, keyword, slots)
    return cursor.last_span()


def _refuse_stray_field(cursor: Cursor, keyword: Keyword, slots: tuple[Slot, ...]) -> None:
    """vize takes a field that it does not expect for a bad span. Say what is wrong with it."""
    start = cursor.at
    key, equals, _ = cursor.line[start : cursor.word_end()].partition("=")
    by_key = {slot.field.key: slot for slot in slots if slot.field.key}
    slot, end, fix = by_key.get(key), start + len(key), None
    if not equals and not (slot and slot.read is None):
        return
    keys = listed([code(each) for each in by_key])
    if slot is None:
        better = meant(key, by_key)
        advice = f"did you mean {code(better)}?" if better else f"it takes {keys or 'none'}"
        message = f"{code(keyword.name)} has no field {code(key)}; {advice}"
        if better:
            fix = line_change_to(better, start, end, safe=better == key.lower())
    elif _has(cursor.parts, key):
        message = f"{code(key)} is given twice"
    elif slot.needs and f" {slot.needs}=" not in cursor.line:
        message = f"{code(key)} needs {code(slot.needs + '=')} before it"
    else:
        message = f"{code(key)} is out of order; the order of fields is {keys}"
    raise cursor.stop(shared.INVALID_SPAN, start, end, message, fix)
