"""Editor answers that all stage pages share, above all for the ids of ops, regions and effects."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from walklens_core.folio.editor.page_editor import PageEditor
from walklens_core.folio.runs.run import Run
from walklens_core.folio.stages.fields import ID_ROLES, Words
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field, LinePart, MapEntry
from walklens_core.folio.syntax.layout import AnySection
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN, Choice
from walklens_core.language.analysis import Analysis
from walklens_core.language.answers import Symbol
from walklens_core.project.project import Project
from walklens_core.text.spans import Location, Position, Span
from walklens_core.text.wording import code, shortened

PageT = TypeVar("PageT", bound=StagePage)

_TALLIED = 12
# The steps of a run, and the same for fixtures, which are named `STEM.level.folio` or `.dump`.
_DEFINING_STEPS = ("s2", "lower"), ("s3", "lower")
_OTHER_STEPS = ("s2", "provenance"), ("s3", "partition"), ("s3", "values")
_DEFINING_LEVELS = "s2", "l2", "s3", "l3"
_OTHER_LEVELS = "provenance", "partition", "values", "placement", "extraction"
_SUFFIXES = ".folio", ".dump"


class Id(NamedTuple):
    role: str
    number: int


class StageEditor(PageEditor[PageT]):
    pages_in_same_file: Sequence[Analysis] = ()  # Set for a page of a snapshot.

    def id_of(self, line: int, part: LinePart) -> Id | None:
        if part.field and part.field.role in ID_ROLES and isinstance(part.value, int):
            return Id(part.field.role, part.value)
        return None

    def definition_of(self, id: Id) -> Span | None:
        """Where this page defines an id."""
        return None

    def describe(self, id: Id) -> str | None:
        """What an id that this page defines stands for, as Markdown."""
        return None

    def mentions(self, id: Id) -> Iterator[Span]:
        """Where this page names an id, in order."""
        for section in self.scan.layout.sections:
            columns = [n for n, field in enumerate(_fields(section)) if field.role == id.role]
            for line, row in self.scan.entries(section) if columns else ():
                if id.number in row and any(row[n] == id.number for n in columns):
                    for part in self.parts(line):
                        if not part.is_key and self.id_of(line, part) == id:
                            yield self.page.span(line, part.start, part.end)

    def explain(self, line: int, part: LinePart) -> str | None:
        plain = super().explain(line, part)
        if part.is_key or part.field is None or part.value is BROKEN:
            return plain
        if id := self.id_of(line, part):
            known = self.describe(id) or next(
                filter(None, (each.describe(id) for each in self._others(defining_only=True))), None
            )
            return f"{known or f'{id.role.capitalize()} {id.number}'}\n\n{plain}"
        if isinstance(words := part.field.type, Words) and len(part.value) > 1:
            meanings = "\n".join(f"- {code(word)}: {words.meanings[word]}" for word in part.value)
            return f"{plain}\n\n{meanings}"
        return plain

    def definitions(self, at: Position) -> Sequence[Location]:
        """From an id's own definition, the jump goes to the same op on the other level."""
        if (id := self._id_at(at)) is None:
            return super().definitions(at)
        own = self.definition_of(id)
        here = [Location(self.page.source.path, own)] if own else []
        if own and not own.touches(at):
            return here
        return [
            Location(other.page.source.path, span)
            for other in self._others(defining_only=True)
            if (span := other.definition_of(id))
        ] or here

    def references(self, at: Position) -> Iterator[Location]:
        if id := self._id_at(at):
            for editor in self, *self._others():
                for span in editor.mentions(id):
                    yield Location(editor.page.source.path, span)

    def highlights(self, at: Position) -> Iterable[Span]:
        id = self._id_at(at)
        return self.mentions(id) if id else ()

    def _id_at(self, at: Position) -> Id | None:
        part = self.part_at(at)
        return part and self.id_of(at.line, part)

    def _others(self, *, defining_only: bool = False) -> Iterator["StageEditor[Any]"]:
        """The pages of other kinds that share ids with this one. Each is read only when reached."""
        own_path = self.page.source.path
        paths = _companion_paths(self.project, own_path, defining_only=defining_only)
        in_other_files = (self.project.analysis(path) for path in paths if path != own_path)
        for page in chain(self.pages_in_same_file, in_other_files):
            if isinstance(page, StagePage) and page.kind != self.page.kind:
                editor = page.editor(self.project)
                assert isinstance(editor, StageEditor)
                yield editor

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        assert block.section is not None
        span, fields = self.page.span(line), _fields(block.section)
        row = self.scan.row_at(block.section, line)
        if isinstance(block.section.grammar, MapEntry):
            name, _, detail = self.scan.lines[line].partition("=")
        elif fields and row[0] is not BROKEN:
            name = f"{fields[0].role or fields[0].key} {row[0]}"
            words = (row[n] for n in _choices(fields) if row[n] is not BROKEN)
            detail = " ".join(words)
        else:
            return None
        return Symbol(label(name), "field", span, span, shortened(detail))

    def facts(self) -> Iterator[tuple[str, str]]:
        """Adds how often each word of a fixed list is used."""
        yield from super().facts()
        for section in self.scan.layout.sections:
            fields = _fields(section)
            for n in _choices(fields):
                if tally := tallied(row[n] for _, row in self.scan.entries(section)):
                    yield f"{section.name} by {fields[n].key}", tally


def _fields(section: AnySection) -> Sequence[Field]:
    """The field of each item of a section's rows, if they are plain tuples."""
    return section.grammar.fields if section.grammar else ()


def _choices(fields: Sequence[Field]) -> list[int]:
    return [n for n, field in enumerate(fields) if isinstance(field.type, Choice)]


def label(text: str) -> str:
    """Text as the name of a symbol, which cannot be blank."""
    return shortened(text).strip() or '""'


def tallied(words: Iterable[Any]) -> str:
    """`3 static, 1 dynamic`."""
    counts = Counter(word for word in words if word is not BROKEN).most_common()
    shown = [f"{count:,} {shortened(word)}" for word, count in counts[:_TALLIED]]
    rest = sum(count for _, count in counts[_TALLIED:])
    if rest:
        shown.append(f"{rest:,} other")
    return ", ".join(shown)


def _companion_paths(project: Project, path: str, *, defining_only: bool) -> list[str]:
    """The pages of the same run, or the fixtures with the same stem, tree and graph first."""
    run = Run.around(project, path)
    if run.is_page_left_over:
        return []
    if any(dump.path == path for dump in run.dumps):
        steps = _DEFINING_STEPS if defining_only else _DEFINING_STEPS + _OTHER_STEPS
        return [dump.path for stage, step in steps if (dump := run.dump(stage, step))]
    name, suffix = os.path.splitext(path)
    stem, _, own_level = name.rpartition(".")
    if suffix not in _SUFFIXES or own_level not in _DEFINING_LEVELS + _OTHER_LEVELS:
        return []
    levels = _DEFINING_LEVELS if defining_only else _DEFINING_LEVELS + _OTHER_LEVELS
    paths = (f"{stem}.{level}{each}" for level in levels for each in _SUFFIXES)
    return list(filter(project.is_file, paths))
