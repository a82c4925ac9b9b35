"""One line of the op tree, read without regard to the lines around it."""

from typing import Any, NamedTuple

from walklens_core.folio.pages.tree import rules
from walklens_core.folio.pages.tree.keywords import EMPTY, KEYWORDS, ORIGINAL_REF, Keyword, Slot
from walklens_core.folio.stages.cursor import Cursor, Stop, reprinted
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.faults import BROKEN, Fault, Mend
from walklens_core.folio.syntax.grammar import Field, Grammar, Piece
from walklens_core.folio.syntax.values import Choice
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, listed


class _Keywords(Choice):
    looks = "keyword"


KEYWORD = Field("", _Keywords("op", {name: each.meaning for name, each in KEYWORDS.items()}))


class Line(NamedTuple):
    """`keyword` is None if it is not known. `span` is BROKEN if it was not read, as on `empty`."""

    indent: int
    keyword: Keyword | None
    span: Any
    pieces: list[Piece]
    text: str

    def has(self, key: str) -> bool:
        return _has(self.pieces, key)


def indent_of(line: str, faults: list[Fault]) -> int:
    indent = len(line) - len(line.lstrip(" "))
    if indent % 2:
        message = f"an indent of {indent:,} is odd; each level is two spaces"
        mend = Mend("Empty the line", 0, indent, "", safe=True) if indent == len(line) else None
        faults.append(Fault(rules.ODD_INDENT, 0, indent, message, mend))
    return indent


class TreeLine(Grammar):
    is_distinctive = True

    def parse(self, line: str, faults: list[Fault]) -> Line:
        indent = indent_of(line, faults)
        cursor = Cursor(line, indent, [])
        end = cursor.word_end()
        keyword, span = KEYWORDS.get(line[indent:end]), BROKEN
        if keyword is None:
            if not faults:
                faults.append(_unknown(line, indent, end))
            return Line(indent, None, span, [], line)
        cursor.take(KEYWORD, end, keyword.name)
        cursor.take_space()
        try:
            span = _read_rest(cursor, keyword)
        except Stop:
            span = BROKEN
        faults += cursor.faults
        return Line(indent, keyword, span, cursor.pieces, line)

    def write(self, row: Line) -> str:
        return reprinted(row.text, row.pieces)

    def pieces(self, line: str, row: Line) -> list[Piece]:
        return row.pieces


def _has(pieces: list[Piece], key: str) -> bool:
    return any(piece.field and piece.field.key == key for piece in pieces)


def _unknown(line: str, start: int, end: int) -> Fault:
    word, mend = line[start:end], None
    if not word:
        start, message = 0, "a line of spaces is read as an op; only an empty line is skipped"
        mend = Mend("Empty the line", 0, len(line), "", safe=True)
    elif word[0] == "\t":
        message = "a tab does not indent; each level is two spaces"
    elif better := meant(word, KEYWORDS):
        message = f"{code(word)} is not an op; did you mean {code(better)}?"
        mend = Mend(f"Change to {better}", start, end, better, safe=better == word.lower())
    else:
        advice = "pages have no comments" if word[0] in "#;/" else "expected one like `ui.element`"
        message = f"{code(word)} is not an op; {advice}"
    return Fault(rules.UNKNOWN_OP, start, end, message, mend)


def _read_rest(cursor: Cursor, keyword: Keyword) -> Any:
    """Read the fields, and return the span."""
    line, slots = cursor.line, keyword.slots
    if keyword.category == EMPTY:
        if cursor.at < len(line):
            mend = Mend("Remove the extra text", cursor.at - 1, len(line), "", safe=False)
            message = "`empty` stands alone, without even a span"
            raise cursor.stop(rules.UNKNOWN_OP, cursor.at, len(line), message, mend)
        return BROKEN
    if keyword.name == "ui.for" and line.startswith("original-ref=", cursor.at):
        slots = (ORIGINAL_REF,)
    for field, read, is_required, needs in slots:
        if needs and not _has(cursor.pieces, needs):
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
    slot, end, mend = by_key.get(key), start + len(key), None
    if not equals and not (slot and slot.read is None):
        return
    keys = listed([code(each) for each in by_key])
    if slot is None:
        better = meant(key, by_key)
        advice = f"did you mean {code(better)}?" if better else f"it takes {keys or 'none'}"
        message = f"{code(keyword.name)} has no field {code(key)}; {advice}"
        if better:
            mend = Mend(f"Change to {better}", start, end, better, safe=better == key.lower())
    elif _has(cursor.pieces, key):
        message = f"{code(key)} is given twice"
    elif slot.needs and f" {slot.needs}=" not in cursor.line:
        message = f"{code(key)} needs {code(slot.needs + '=')} before it"
    else:
        message = f"{code(key)} is out of order; the order of fields is {keys}"
    raise cursor.stop(shared.INVALID_SPAN, start, end, message, mend)
