"""Folds, an outline and jumps for `l2.facts`, which is no page and gets no findings."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from walklens_core.folio.runs.facts import Fact, Facts, entries_of
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.sources import page_origin
from walklens_core.folio.stages.editor import Id, StageEditor
from walklens_core.folio.stages.fields import OP
from walklens_core.language.analysis import Analysis
from walklens_core.language.answers import Fold, Hover, ItemKind, Symbol
from walklens_core.language.editor import Editor
from walklens_core.project.project import Project
from walklens_core.text.spans import Location, Position, Span
from walklens_core.text.wording import counted, shortened


class FactsAnalysis(Analysis):
    language = "component"
    kind = "l2-facts"
    is_guest = True

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.source.lines)


class FactsEditor(Editor):
    def __init__(self, analysis: FactsAnalysis, project: Project) -> None:
        self._source, self._facts, self._project = analysis.source, analysis.facts, project

    def folds(self) -> Iterator[Fold]:
        facts = self._facts.by_line.values()
        return (Fold(fact.line, fact.last_line) for fact in facts if fact.last_line > fact.line)

    def symbols(self) -> Iterator[Symbol]:
        for table in self._facts.tables:
            entries = entries_of(table)
            children = map(self._entry_symbol, sorted(entries, key=lambda each: each.op_id or 0))
            detail = counted(len(entries), "entry", "entries")
            yield self._symbol(table, table.name, "namespace", detail)._replace(children=children)

    def hover(self, at: Position) -> Hover | None:
        fact = self._facts.by_line.get(at.line)
        if fact and (span := fact.enclosing_span):
            origin = page_origin(self._run, "")
            return Hover(self._text_span(fact), origin.describe(span))
        if fact and (id := self._id_at(at)) and (tree := self._tree()):
            described = tree.describe(id)
            return Hover(fact.id_span, described) if described else None
        return None

    def definitions(self, at: Position) -> Sequence[Location]:
        """From a span to the source, and from a node id to its op in the tree."""
        fact = self._facts.by_line.get(at.line)
        if fact and (span := fact.enclosing_span):
            place = page_origin(self._run, "").location(span)
            return [place] if place else []
        id, tree = self._id_at(at), self._tree()
        defined = tree.definition_of(id) if id and tree else None
        return [Location(tree.page.source.path, defined)] if tree and defined else []

    def references(self, at: Position) -> Iterator[Location]:
        yield from (Location(self._source.path, span) for span in self.highlights(at))
        id, tree = self._id_at(at), self._tree()
        if id and tree and (defined := tree.definition_of(id)):
            yield from tree.references(Position(defined.line, defined.start))

    def highlights(self, at: Position) -> list[Span]:
        id = self._id_at(at)
        return [fact.id_span for fact in self._facts.mentions(id.number)] if id else []

    @cached_property
    def _run(self) -> Run:
        return Run.around(self._project, self._source.path)

    def _tree(self) -> StageEditor[Any] | None:
        dump = None if self._run.is_page_left_over else self._run.dump("s2", "lower")
        page = self._project.analysis(dump.path) if dump else None
        editor = page.editor(self._project) if page else None
        return editor if isinstance(editor, StageEditor) else None

    def _id_at(self, at: Position) -> Id | None:
        fact = self._facts.by_line.get(at.line)
        if fact is None or fact.own_id is None or not fact.id_span.touches(at):
            return None
        return Id(OP, fact.own_id)

    def _entry_symbol(self, entry: Fact) -> Symbol:
        name = entry.name if entry.op_id is None else f"%{entry.op_id}"
        detail = entry.value_of("level") or entry.value_of("kind") or entry.value
        return self._symbol(entry, name, "field", detail)

    def _symbol(self, fact: Fact, name: str, kind: ItemKind, detail: str) -> Symbol:
        end = self._source.line_span(fact.last_line).end
        extent = Span(fact.line, fact.indent, fact.last_line, end)
        label = shortened(name).strip() or "?"
        return Symbol(label, kind, extent, self._text_span(fact), shortened(detail))

    def _text_span(self, fact: Fact) -> Span:
        return Span(fact.line, fact.indent, fact.line, fact.indent + len(fact.text))
