"""Records: `key=value` words in a fixed order."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.grammar import Field, Grammar, LinePart, fields_of, keyed_parts
from walklens_core.folio.syntax.patterns import RowPattern, TupleT
from walklens_core.folio.syntax.safety import NO_COMMENTS, is_comment, is_typo
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.problems import LineProblem, line_change_to, line_fix
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, listed

WORD = re.compile(f"[^{WHITE_SPACE}]+")
Word = re.Match[str]


class Record(Grammar[TupleT]):
    """Declared by its row: a named tuple with an `Annotated[type, Field(...)]` for each word.

    `replaced` gives a page its own version of some of those fields.
    """

    is_distinctive = True

    def __init__(self, row_type: type[TupleT], *replaced: Field) -> None:
        by_key = {field.key: field for field in (*fields_of(row_type), *replaced)}
        self.row_type = row_type
        self.fields = tuple(by_key.values())
        self._index = {key: n for n, key in enumerate(by_key)}

    @cached_property
    def pattern(self) -> RowPattern[TupleT]:
        template = " ".join(f"{field.key}={{}}" for field in self.fields)
        return RowPattern(self.row_type, self.fields, template)

    def parse(self, line: str, problems: list[LineProblem]) -> TupleT:
        return self.pattern.read(line) or self._read_words(line, problems)

    def _read_words(self, line: str, problems: list[LineProblem]) -> TupleT:
        words = list(WORD.finditer(line))
        values: list[Any] = []
        for field, word in zip(self.fields, words, strict=False):
            if not word[0].startswith(f"{field.key}="):
                break
            values.append(_value_in(word, field, problems))
        if not len(values) == len(words) == len(self.fields):
            self._recover(line, words, values, problems)
        return tuple.__new__(self.row_type, values)

    def write(self, row: TupleT) -> str:
        pairs = zip(self.fields, row, strict=True)
        return " ".join([f"{field.key}={field.type.write(value)}" for field, value in pairs])

    def parts(self, line: str, row: TupleT) -> Iterator[LinePart]:
        for word in WORD.finditer(line):
            key, equals, _ = word[0].partition("=")
            if equals and (n := self._index.get(key)) is not None:
                yield from keyed_parts(self.fields[n], *word.span(), row[n])

    def columns(self, line: str, key: str) -> tuple[int, int]:
        """Where the value of `key` stands; the whole line if it is not there."""
        words = (word for word in WORD.finditer(line) if word[0].startswith(f"{key}="))
        word = next(words, None)
        return (word.start() + len(key) + 1, word.end()) if word else (0, len(line))

    def _recover(
        self, line: str, words: list[Word], values: list[Any], problems: list[LineProblem]
    ) -> None:
        """Report why the line stops fitting after `values`, and add those that can be found."""
        done = len(values)
        rest, is_refused = words[done:], done > 0 and values[-1] is BROKEN
        # A space that is lost or stray spoils a value and the shape at once.
        spacing = self._lost_space(words, done) if done else None
        if spacing := spacing or (self._stray_space(words, done) if is_refused else None):
            rule = (problems.pop() if is_refused else self._misshapen(line, done, rest)).rule
            problems.append(spacing._replace(rule=rule))
            values[-1] = BROKEN
        elif not is_refused or (rest and words[done - 1][0].count("=") == 1):
            problems.append(self._misshapen(line, done, rest))
        # What follows a comment mark is switched off, and so is no part of the record.
        live = list(takewhile(lambda word: not is_comment(word[0]), rest))
        found = {word[0].partition("=")[0]: word for word in reversed(live) if "=" in word[0]}
        for field in self.fields[done:]:
            word = found.get(field.key)
            values.append(_value_in(word, field, problems) if word else BROKEN)

    def _lost_space(self, words: list[Word], done: int) -> LineProblem | None:
        """The problem if the last value that was read has the next field stuck to it."""
        if done == len(self.fields):
            return None
        word, wanted = words[done - 1], f"{self.fields[done].key}="
        at = word[0].find(wanted, len(self.fields[done - 1].key) + 1)
        if at < 0:
            return None
        end = word.start() + at
        before = word[0][at - 1]
        start = end - 1 if before in ",;" or not before.isprintable() else end
        found = f", not {code(word.string[start])}" if start < end else ""
        message = f"a space must come before {code(wanted)}{found}"
        fix = line_fix("Separate the fields", start, end, " ", safe=False)
        return LineProblem(rules.RECORD_WRONG_FIELD, start, end + len(wanted), message, fix)

    def _stray_space(self, words: list[Word], done: int) -> LineProblem | None:
        """The problem if the word after a refused value is the rest of that value."""
        if done == len(words) or "=" in words[done][0] or is_comment(words[done][0]):
            return None
        field, word, after = self.fields[done - 1], words[done - 1], words[done]
        value = word[0][len(field.key) + 1 :]
        if field.read(value + after[0], 0, []) is BROKEN:
            return None
        message = f"no space may stand {'in the value of' if value else 'after'} `{field.key}=`"
        joined = word.string[: word.end()] + word.string[after.start() :]
        is_sure = not value and after[0][0].isalnum() and self.accepts(joined)
        fix = line_fix("Remove the space", word.end(), after.start(), "", safe=is_sure)
        return LineProblem(
            rules.RECORD_WRONG_FIELD, word.end() - len(value), after.end(), message, fix
        )

    def _misshapen(self, line: str, done: int, rest: list[Word]) -> LineProblem:
        """The problem of a line whose first `done` words fit, and whose `rest` do not."""
        wanted = [field.key for field in self.fields[done:]]
        if not rest:
            return _cut_short(line, wanted)
        start, end = rest[0].start(), rest[-1].end()
        if not wanted:
            message = f"nothing may follow {code(self.fields[-1].key + '=')} in a record"
            fix = line_fix("Remove the extra text", len(line[:start].rstrip()), end, "", safe=False)
            return LineProblem(rules.RECORD_EXTRA_FIELD, start, end, message, fix)
        return self._wrong_word(rest, wanted)

    def _wrong_word(self, rest: list[Word], wanted: list[str]) -> LineProblem:
        word, expected = rest[0], code(wanted[0] + "=")
        start, end = word.span()
        by_key = {word[0].partition("=")[0]: word[0] for word in rest if "=" in word[0]}
        key, equals, _ = word[0].partition("=")
        message, fix = f"expected {expected}, found {code(word[0])}", None
        if is_comment(word[0]):
            message += f"; {NO_COMMENTS}"
        elif len(rest) == len(wanted) and by_key.keys() == set(wanted):
            order = listed([code(field.key) for field in self.fields])
            message = f"{expected} belongs here; the order of keys is {order}"
            ordered = " ".join(by_key[key] for key in wanted)
            fix = line_fix("Put the keys in order", start, rest[-1].end(), ordered, safe=True)
        elif equals and key in wanted and wanted[0] not in by_key:
            message = f"{expected} is missing before {code(key + '=')}"
        elif equals and meant(key, wanted[:1]):
            end = start + len(key)
            fix = line_change_to(wanted[0], start, end, safe=is_typo(key, wanted[0]))
        elif not equals:
            message += "; a record has no space inside a value or around `=`"
            tidy = "=".join(part.strip(" ") for part in word.string.split("="))
            if tidy != word.string and self.accepts(tidy):
                fix = line_fix("Remove the spaces around =", 0, len(word.string), tidy, safe=True)
        return LineProblem(rules.RECORD_WRONG_FIELD, start, end, message, fix)


def _value_in(word: Word, field: Field, problems: list[LineProblem]) -> Any:
    key, _, value = word[0].partition("=")
    return field.read(value, word.start() + len(key) + 1, problems)


def _cut_short(line: str, wanted: list[str]) -> LineProblem:
    words = list(WORD.finditer(line))
    if not words:
        message = "a line of white space is read as a record; only an empty line is skipped"
        fix = line_fix("Empty the line", 0, len(line), "", safe=True)
        return LineProblem(rules.RECORD_MISSING_FIELD, 0, len(line), message, fix)
    message = f"the record ends before {listed([code(key + '=') for key in wanted])}"
    return LineProblem(rules.RECORD_MISSING_FIELD, *words[-1].span(), message)
