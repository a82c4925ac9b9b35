"""What a run has to say in its component: hovers, hints, one lens, and the way to its pages."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property

from walklens_core.folio.component.analysis import ComponentAnalysis
from walklens_core.folio.component.cursor_ops import Touched, op_at
from walklens_core.folio.component.hovers import explain_op
from walklens_core.folio.component.known_runs import CompiledRuns, FailedRun, KnownRun, run_of
from walklens_core.folio.component.report import RunReport, report_of
from walklens_core.folio.component.timeline import outcome_in_words, run_timeline
from walklens_core.folio.pages.remarks.culprit_chart import CULPRITS, culprits_chart
from walklens_core.folio.pages.remarks.culprit_words import cause_label
from walklens_core.folio.pages.remarks.culprits import Culprit
from walklens_core.folio.pages.tree.op_index import Op
from walklens_core.folio.runs.facts import Facts
from walklens_core.folio.runs.origin import Origin, span_of
from walklens_core.folio.runs.run import Dump, Run
from walklens_core.folio.runs.template_tag import template_tag
from walklens_core.folio.stages.editor import Id, StageEditor
from walklens_core.folio.stages.fields import OP
from walklens_core.language.answers import Hint, Hover, Lens, Show
from walklens_core.language.editor import Editor
from walklens_core.pictures.model import Chart, Row, View
from walklens_core.project.project import Project
from walklens_core.text.spans import FILE_START, Location, Position, Span, on_line
from walklens_core.text.wording import code, counted, duration, shortened

TIMELINE = "timeline"

_TIMED_WALKS = 4


class ComponentEditor(Editor):
    """Says nothing while no run of the file is known."""

    def __init__(self, component: ComponentAnalysis, project: Project) -> None:
        self._component, self._project = component, project
        self._path = component.source.path
        self._is_template_copy = self._path.endswith(".dump")

    @cached_property
    def known(self) -> KnownRun | None:
        content = self._component.content
        if not self._is_template_copy:
            return run_of(self._project, self._path, content)
        run = Run.around(self._project, self._path)
        if run.recorded is None or (template := run.recorded.template) is None:
            return None
        return KnownRun(run, report_of(run), Origin.of_template(template, 0, self._path, content))

    @property
    def _failure(self) -> FailedRun | None:
        return self._project.index(CompiledRuns).failures.get(self._path)

    def hover(self, at: Position) -> Hover | None:
        touched = self._touched(at)
        if self.known is None or touched is None:
            is_on_tag = not self._is_template_copy and self._tag_span.touches(at)
            if is_on_tag and (self.known or self._failure):
                return Hover(self._tag_span, code(self._headline(), 400))
            return None
        report, origin = self.known.report, self.known.origin
        offset = origin.offset_at(at) or 0
        culprits = (each for each in report.culprits or () if each.span[0] <= offset < each.span[1])
        culprit = next((each for each in culprits if each.cause.kind != "unknown-binding"), None)
        place = origin.source_location(culprit.span if culprit else touched.span)
        if place is None or (touched.op.id is None and culprit is None):
            return None
        return Hover(place.span, explain_op(report, origin, touched.op, culprit))

    def references(self, at: Position) -> Iterator[Location]:
        """The op's lines in each page of the run."""
        touched = self._touched(at)
        if self.known and touched and self.known.origin.source_location(touched.span):
            for dump in self.known.run.dumps:
                for span in self._mentions(self.known.run, dump, touched.op):
                    yield Location(dump.path, span)

    def hints(self, lines: range) -> Iterator[Hint]:
        if self.known is None:
            return
        culprits = self.known.report.culprits or []
        for culprit in sorted(culprits, key=lambda each: each.span):
            place = self.known.origin.source_location(culprit.span)
            if place and place.span.end_line >= lines.stop:
                return
            if place and place.span.end_line in lines:
                yield Hint(Position(place.span.end_line, place.span.end), _hint_label(culprit))

    def lenses(self, lines: range) -> Iterator[Lens]:
        if (self.known or self._failure) and self._tag_span.line in lines:
            yield Lens(self._tag_span, self._headline(), Show(TIMELINE))

    def view_names(self) -> Sequence[str]:
        return [TIMELINE, CULPRITS] if self.known else []

    def view(self, name: str) -> View | None:
        title = f"Run of {shortened(os.path.basename(self._path))}"
        if name == TIMELINE and self._failure:
            return _failure_chart(title, self._failure, self._path)
        if self.known is None:
            return None
        report, origin = self.known.report, self.known.origin
        if name == TIMELINE:
            return run_timeline(report, origin, title, self._page_location)
        if name == CULPRITS and report.culprits is not None:
            if origin.is_copy and (parse := self.known.run.dump("s1", "parse")):
                origin = origin._replace(path=parse.path)
            return culprits_chart(report.culprits, origin)
        return None

    def _touched(self, at: Position) -> Touched | None:
        offset = self.known.origin.offset_at(at) if self.known else None
        if self.known is None or offset is None:
            return None
        return op_at(self.known.report.tree, self.known.feed.template or b"", offset)

    @cached_property
    def _tag_span(self) -> Span:
        tag = None if self._is_template_copy else template_tag(self._component.content)
        return span_of(self._component.content, *tag.name) if tag else FILE_START

    def _headline(self) -> str:
        if self._failure:
            return f"not compiled: {shortened(self._failure.errors[0].message, 100)}"
        assert self.known is not None
        headline = _run_headline(self.known.report)
        return f"{headline} · edited since" if self.known.origin.edited else headline

    def _page_location(self, stage: str, step: str, line: int) -> Location | None:
        dump = self.known.run.dump(stage, step) if self.known else None
        return dump and Location(dump.path, on_line(line, 0, 0))

    def _mentions(self, run: Run, dump: Dump, op: Op) -> Iterator[Span]:
        if op.id is None:
            if dump == run.dump("s2", "lower"):
                yield on_line(op.line, op.indent, op.indent + len(op.keyword.name))
        elif dump.step == "facts":
            facts = Facts((run.text_of(dump) or b"").decode(errors="replace").split("\n"))
            yield from (fact.id_span for fact in facts.mentions(op.id))
        elif dump.step != "parse" and (page := self._project.analysis(dump.path)):
            editor = page.editor(self._project)
            if isinstance(editor, StageEditor):
                yield from editor.mentions(Id(OP, op.id))


def _run_headline(report: RunReport) -> str:
    """`dom: accepted · 2 walks (9.0 µs, 56 µs) · 3 culprits`."""
    parts = [f"{shortened(report.feed.target)}: {outcome_in_words(report.feed)}"]
    if report.walks is not None:
        times = [duration(walk.nanos) for walk in report.walks if walk.nanos is not None]
        is_listed = 0 < len(times) == len(report.walks) <= _TIMED_WALKS
        walks = counted(len(report.walks), "walk")
        parts.append(f"{walks} ({', '.join(times)})" if is_listed else walks)
    if report.culprits is not None and report.feed.pages:
        parts.append(counted(len(report.culprits), "culprit"))
    return " · ".join(parts)


def _hint_label(culprit: Culprit) -> str:
    label, count = cause_label(culprit.cause), len(culprit.blocks)
    return f"{label}, blocks {count:,}" if count > 1 else label


def _failure_chart(title: str, failure: FailedRun, path: str) -> Chart:
    rows = [
        Row("error", error.message, target=Location(path, error.place_in(failure.file)))
        for error in failure.errors
    ]
    return Chart(title, (("outcome", "not compiled"),), tuple(rows))
