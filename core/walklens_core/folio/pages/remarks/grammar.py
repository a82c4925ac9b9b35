"""Remark lines: `stage.pass kind name @start:end key=value ...`, with exactly one space between."""

from typing import Any, NamedTuple

from walklens_core.folio.pages.remarks import rules, values
from walklens_core.folio.pages.remarks.strings import quoted, read_string
from walklens_core.folio.syntax.faults import BROKEN, Fault, Mend
from walklens_core.folio.syntax.grammar import Field, Grammar, Piece
from walklens_core.text.wording import code


class Entry(NamedTuple):
    """Any member may be BROKEN. `path` is None on a page whose lines have none."""

    path: Any
    stage: Any = BROKEN
    pass_name: Any = BROKEN
    kind: Any = BROKEN
    name: Any = BROKEN
    span: Any = BROKEN
    arguments: tuple[tuple[Any, Any], ...] = ()


class _Reader:
    """Reads one line from left to right, and notes its pieces if given a list for them."""

    def __init__(self, line: str, faults: list[Fault], pieces: list[Piece] | None) -> None:
        self.line, self.faults, self.pieces = line, faults, pieces
        self.at = 0

    def path(self) -> Any:
        line = self.line
        if line[0] == '"':
            path, end = read_string(line, 0, self.faults)
        else:
            path, end = BROKEN, self._word_end(0)
            mend = Mend("Quote the path", 0, end, quoted(line[:end]), safe=False) if end else None
            message = "an entry starts with a path in double quotes"
            self.faults.append(Fault(rules.PATH_NOT_QUOTED, 0, end or 1, message, mend))
        self._note(0, end, values.PATH, path)
        self.at = end + line.startswith(" ", end)
        return path

    def remark(self, path: Any) -> Entry:
        first = self.at
        words = self.line[first:].split(" ", 4)[:4]
        # Where a word is missing or extra, those after the first fault are not what they seem.
        is_aligned = len(words) == 4 and all(words) and ":" in words[3] and "=" not in words[3]
        if self.faults and not is_aligned:
            return Entry(path)
        read: list[Any] = [*self._origin()]
        for field in (values.KIND, values.NAME, values.SPAN):
            if self.faults and not is_aligned:
                return Entry(path, *read)
            read.append(self._take(field))
        if self.faults and not is_aligned:
            return Entry(path, *read)
        return Entry(path, *read)._replace(arguments=self._arguments())

    def _origin(self) -> tuple[Any, Any]:
        start, end = self.at, self._word_end(self.at)
        dot = self.line.find(".", start, end)
        if dot >= 0:
            stage = self._read(values.STAGE, start, dot)
            self.at = dot + 1
            return stage, self._take(values.PASS)
        found = code(self.line[start:end]) if end > start else "nothing"
        message = f"expected `stage.pass`, such as `s2.hoist-static`, found {found}"
        fault = Fault(rules.INVALID_REMARK_ORIGIN, start, end, message)
        self.faults.append(self._blaming_spaces(fault))
        self.at = min(end + 1, len(self.line))
        return BROKEN, BROKEN

    def _arguments(self) -> tuple[tuple[Any, Any], ...]:
        line, seen = self.line, set()
        arguments: list[tuple[Any, Any]] = []
        while (start := self.at) < len(line):
            equals = line.find("=", start)
            if equals < 0 or " " in line[start:equals]:
                # Straight after a faulty word, this is most likely the rest of it.
                if not self.faults or self.faults[-1].end != start - 1:
                    self.faults.append(self._blaming_spaces(self._not_an_argument(equals)))
                break
            key = self._read(values.KEY, start, equals)
            if key is not BROKEN and key in seen:
                message = f"the remark already has {code(key)}"
                self.faults.append(Fault(rules.DUPLICATE_ARG, start, equals, message))
            seen.add(key)
            self.at = equals + 1
            is_string = line.startswith('"', self.at)
            arguments.append((key, self._string() if is_string else self._take(values.ARGUMENT)))
        return tuple(arguments)

    def _not_an_argument(self, equals: int) -> Fault:
        start, end = self.at, self._word_end(self.at)
        rule = rules.ARG_MISSING_EQUALS if equals < 0 else rules.INVALID_IDENTIFIER
        return Fault(rule, start, end, f"expected `key=value`, found {code(self.line[start:end])}")

    def _string(self) -> Any:
        line, start = self.line, self.at
        text, end = read_string(line, start, self.faults)
        self._note(start, end, values.ARGUMENT, text)
        self.at = end + 1
        if end < len(line) and line[end] != " ":
            if text is not BROKEN:
                message = 'a space must follow the string; a quote inside one is written `\\"`'
                self.faults.append(
                    Fault(rules.TEXT_AFTER_STRING, end, self._word_end(end), message)
                )
            self.at = len(line)
        return text

    def _take(self, field: Field) -> Any:
        start, end = self.at, self._word_end(self.at)
        self.at = min(end + 1, len(self.line))
        return self._read(field, start, end)

    def _read(self, field: Field, start: int, end: int) -> Any:
        value = field.read(self.line[start:end], start, self.faults)
        if value is BROKEN and start == end and self.line[start - 1 : start + 1] == "  ":
            self.faults[-1] = self._blaming_spaces(self.faults[-1]._replace(start=start))
        self._note(start, end, field, value)
        return value

    def _blaming_spaces(self, fault: Fault) -> Fault:
        """Keep upstream's rule for an empty word, but say what made it."""
        start = fault.start
        end = len(self.line) - len(self.line[start:].lstrip(" "))
        if end == start:
            return fault
        message = "there is a space too many; the parts of a remark are exactly one space apart"
        mend = Mend("Remove the extra space", start, end, "", safe=True)
        return Fault(fault.rule, start, end, message, mend)

    def _note(self, start: int, end: int, field: Field, value: Any) -> None:
        if self.pieces is not None:
            looks = field.type.looks
            if field is values.ARGUMENT and isinstance(value, int):
                looks = "keyword" if isinstance(value, bool) else "number"
            self.pieces.append(Piece(start, end, looks, field, value, field is values.KEY))

    def _word_end(self, start: int) -> int:
        end = self.line.find(" ", start)
        return len(self.line) if end < 0 else end


class RemarkLine(Grammar):
    is_distinctive = True

    def parse(self, line: str, faults: list[Fault]) -> Entry:
        return self._read(_Reader(line, faults, None))

    def pieces(self, line: str, row: Entry) -> list[Piece]:
        pieces: list[Piece] = []
        self._read(_Reader(line, [], pieces))
        return pieces

    def write(self, row: Entry) -> str:
        words = [] if row.path is None else [quoted(row.path)]
        words += (
            f"{row.stage}.{row.pass_name}",
            row.kind,
            row.name,
            values.SPAN.type.write(row.span),
        )
        words += [f"{key}={values.ARGUMENT.type.write(value)}" for key, value in row.arguments]
        return " ".join(words)

    def _read(self, reader: _Reader) -> Entry:
        return reader.remark(None)


class FileLine(RemarkLine):
    def write(self, row: Entry) -> str:
        return quoted(row.path)

    def _read(self, reader: _Reader) -> Entry:
        path, end = reader.path(), len(reader.line)
        if path is not BROKEN and reader.at < end:
            mend = Mend("Remove the extra text", reader.at, end, "", safe=False)
            message = "nothing may follow a path under `files`"
            reader.faults.append(Fault(rules.TEXT_AFTER_PATH, reader.at, end, message, mend))
        return Entry(path)


class BaselineLine(RemarkLine):
    def _read(self, reader: _Reader) -> Entry:
        return reader.remark(reader.path())


class ExplanationLine(BaselineLine):
    is_distinctive = False

    def _read(self, reader: _Reader) -> Entry:
        pieces = reader.pieces = [] if reader.pieces is None else reader.pieces
        entry = super()._read(reader)
        if reader.faults:
            return entry
        _, _, _, kind, _, span, *arguments = pieces
        if entry.kind != "missed":
            message = f"only a `missed` remark is explained, not {code(entry.kind)}"
            reader.faults.append(Fault(rules.INVALID_EXPLANATION, kind.start, kind.end, message))
        if [(key, type(value)) for key, value in entry.arguments] != [("reason", str)]:
            start, end = (arguments or [span])[0].start, pieces[-1].end
            message = 'an explanation has one argument, `reason="..."`, in quotes'
            reader.faults.append(Fault(rules.INVALID_EXPLANATION, start, end, message))
        return entry
