"""Remark lines: `stage.pass kind name @start:end key=value ...`, with exactly one space between."""

from typing import Any, NamedTuple

from walklens_core.folio.pages.remarks import rules, values
from walklens_core.folio.pages.remarks.strings import quoted, read_string
from walklens_core.folio.syntax.grammar import Field, Grammar, LinePart
from walklens_core.folio.syntax.values import BROKEN, Broken
from walklens_core.text.problems import LineProblem, line_fix
from walklens_core.text.wording import code


class RemarkRow(NamedTuple):
    """One remark. `path` is None on a page whose lines have none."""

    path: str | Broken | None
    stage: str | Broken = BROKEN
    pass_name: str | Broken = BROKEN
    kind: str | Broken = BROKEN
    name: str | Broken = BROKEN
    span: tuple[int, int] | Broken = BROKEN
    arguments: tuple[tuple[Any, Any], ...] = ()


class _Reader:
    """Reads one line from left to right, and notes its parts if given a list for them."""

    def __init__(
        self, line: str, problems: list[LineProblem], parts: list[LinePart] | None
    ) -> None:
        self.line, self.problems, self.parts = line, problems, parts
        self.at = 0

    def path(self) -> Any:
        line = self.line
        if line[0] == '"':
            path, end = read_string(line, 0, self.problems)
        else:
            path, end = BROKEN, self._word_end(0)
            fix = (
                line_fix("Quote the path", 0, end, quoted(line[:end]), safe=False) if end else None
            )
            message = "an entry starts with a path in double quotes"
            self.problems.append(LineProblem(rules.PATH_NOT_QUOTED, 0, end or 1, message, fix))
        self._note(0, end, values.PATH, path)
        self.at = end + 1 if line.startswith(" ", end) else end
        return path

    def remark(self, path: Any) -> RemarkRow:
        first = self.at
        words = self.line[first:].split(" ", 4)[:4]
        # Where a word is missing or extra, those after the first problem are not what they seem.
        is_aligned = len(words) == 4 and all(words) and ":" in words[3] and "=" not in words[3]
        if self.problems and not is_aligned:
            return RemarkRow(path)
        read: list[Any] = [*self._origin()]
        for field in (values.KIND, values.NAME, values.SPAN):
            if self.problems and not is_aligned:
                return RemarkRow(path, *read)
            read.append(self._take(field))
        if self.problems and not is_aligned:
            return RemarkRow(path, *read)
        return RemarkRow(path, *read)._replace(arguments=self._arguments())

    def _origin(self) -> tuple[Any, Any]:
        start, end = self.at, self._word_end(self.at)
        dot = self.line.find(".", start, end)
        if dot >= 0:
            stage = self._read(values.STAGE, start, dot)
            self.at = dot + 1
            return stage, self._take(values.PASS)
        found = code(self.line[start:end]) if end > start else "nothing"
        message = f"expected `stage.pass`, such as `s2.hoist-static`, found {found}"
        problem = LineProblem(rules.INVALID_REMARK_ORIGIN, start, end, message)
        self.problems.append(self._blaming_spaces(problem))
        self.at = min(end + 1, len(self.line))
        return BROKEN, BROKEN

    def _arguments(self) -> tuple[tuple[Any, Any], ...]:
        line, seen = self.line, set()
        arguments: list[tuple[Any, Any]] = []
        while (start := self.at) < len(line):
            equals = line.find("=", start)
            if equals < 0 or " " in line[start:equals]:
                # Straight after a faulty word, this is most likely the rest of it.
                if not self.problems or self.problems[-1].end != start - 1:
                    self.problems.append(self._blaming_spaces(self._not_an_argument(equals)))
                break
            key = self._read(values.KEY, start, equals)
            if key is not BROKEN and key in seen:
                message = f"the remark already has {code(key)}"
                self.problems.append(LineProblem(rules.DUPLICATE_ARG, start, equals, message))
            seen.add(key)
            self.at = equals + 1
            is_string = line.startswith('"', self.at)
            arguments.append((key, self._string() if is_string else self._take(values.ARGUMENT)))
        return tuple(arguments)

    def _not_an_argument(self, equals: int) -> LineProblem:
        start, end = self.at, self._word_end(self.at)
        rule = rules.ARG_MISSING_EQUALS if equals < 0 else rules.INVALID_IDENTIFIER
        return LineProblem(
            rule, start, end, f"expected `key=value`, found {code(self.line[start:end])}"
        )

    def _string(self) -> Any:
        line, start = self.line, self.at
        text, end = read_string(line, start, self.problems)
        self._note(start, end, values.ARGUMENT, text)
        self.at = end + 1
        if end < len(line) and line[end] != " ":
            if text is not BROKEN:
                message = 'a space must follow the string; a quote inside one is written `\\"`'
                self.problems.append(
                    LineProblem(rules.TEXT_AFTER_STRING, end, self._word_end(end), message)
                )
            self.at = len(line)
        return text

    def _take(self, field: Field) -> Any:
        start, end = self.at, self._word_end(self.at)
        self.at = min(end + 1, len(self.line))
        return self._read(field, start, end)

    def _read(self, field: Field, start: int, end: int) -> Any:
        value = field.read(self.line[start:end], start, self.problems)
        if value is BROKEN and start == end and self.line[start - 1 : start + 1] == "  ":
            self.problems[-1] = self._blaming_spaces(self.problems[-1]._replace(start=start))
        self._note(start, end, field, value)
        return value

    def _blaming_spaces(self, problem: LineProblem) -> LineProblem:
        """Keep upstream's rule for an empty word, but say what made it."""
        start = problem.start
        end = len(self.line) - len(self.line[start:].lstrip(" "))
        if end == start:
            return problem
        message = "there is an extra space; the parts of a remark are exactly one space apart"
        fix = line_fix("Remove the extra space", start, end, "", safe=True)
        return LineProblem(problem.rule, start, end, message, fix)

    def _note(self, start: int, end: int, field: Field, value: Any) -> None:
        if self.parts is not None:
            token_kind = field.type.token_kind
            if field is values.ARGUMENT and isinstance(value, int):
                token_kind = "keyword" if isinstance(value, bool) else "number"
            self.parts.append(LinePart(start, end, token_kind, field, value, field is values.KEY))

    def _word_end(self, start: int) -> int:
        end = self.line.find(" ", start)
        return len(self.line) if end < 0 else end


class RemarkLine(Grammar[RemarkRow]):
    is_distinctive = True

    def parse(self, line: str, problems: list[LineProblem]) -> RemarkRow:
        return self._read(_Reader(line, problems, None))

    def parts(self, line: str, row: RemarkRow) -> list[LinePart]:
        parts: list[LinePart] = []
        self._read(_Reader(line, [], parts))
        return parts

    def write(self, row: RemarkRow) -> str:
        words = [] if row.path is None else [quoted(str(row.path))]
        words.append(f"{row.stage}.{row.pass_name} {row.kind} {row.name}")
        words.append(values.SPAN.type.write(row.span))
        words += [f"{key}={values.ARGUMENT.type.write(value)}" for key, value in row.arguments]
        return " ".join(words)

    def _read(self, reader: _Reader) -> RemarkRow:
        return reader.remark(None)


class FileLine(RemarkLine):
    def write(self, row: RemarkRow) -> str:
        return quoted(str(row.path))

    def _read(self, reader: _Reader) -> RemarkRow:
        path, end = reader.path(), len(reader.line)
        if path is not BROKEN and reader.at < end:
            fix = line_fix("Remove the extra text", reader.at, end, "", safe=False)
            message = "nothing may follow a path under `files`"
            reader.problems.append(LineProblem(rules.TEXT_AFTER_PATH, reader.at, end, message, fix))
        return RemarkRow(path)


class BaselineLine(RemarkLine):
    def _read(self, reader: _Reader) -> RemarkRow:
        return reader.remark(reader.path())


class ExplanationLine(BaselineLine):
    is_distinctive = False

    def _read(self, reader: _Reader) -> RemarkRow:
        parts = reader.parts = [] if reader.parts is None else reader.parts
        entry = super()._read(reader)
        if reader.problems:
            return entry
        _path, _stage, _pass, kind, _name, span, *arguments = parts
        if entry.kind != "missed":
            message = f"only a `missed` remark is explained, not {code(str(entry.kind))}"
            reader.problems.append(
                LineProblem(rules.INVALID_EXPLANATION, kind.start, kind.end, message)
            )
        if [(key, type(value)) for key, value in entry.arguments] != [("reason", str)]:
            start, end = (arguments or [span])[0].start, parts[-1].end
            message = 'an explanation has one argument, `reason="..."`, in quotes'
            reader.problems.append(LineProblem(rules.INVALID_EXPLANATION, start, end, message))
        return entry
