"""What an editor can ask about a repro."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from walklens_core.folio.editor.completion import exact_first
from walklens_core.folio.editor.page_editor import PageEditor
from walklens_core.folio.editor.pass_notes import known_passes, pass_note, stage_note
from walklens_core.folio.pages.plan.timeline import LEGEND, capped
from walklens_core.folio.pages.repro.page import (
    ARTIFACT_STAGE,
    CONFIG,
    FAILED_PASS,
    FAILED_STAGE,
    PIPELINE,
    REASON,
    SETTINGS,
    ReproPage,
)
from walklens_core.folio.syntax.grammar import Field, LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN, TEXT
from walklens_core.language.answers import Completion, Hint, Lens, Show, Symbol
from walklens_core.passes.catalogue import BUILD_PIPELINES, CATALOGUE, described
from walklens_core.passes.names import STAGES, page_spelling
from walklens_core.passes.pipeline import Pipeline
from walklens_core.passes.strings import WORD, print_pipelines
from walklens_core.pictures.model import Bar, BarStyle, Chart, Row, View, legend_of
from walklens_core.text.spans import Location, Position, Span
from walklens_core.text.wording import code, counted, listed, shortened

TIMELINE = "timeline"

# The words of a pipeline string. A pass's value is its stage and its name.
_STAGE, _PASS = Field("", TEXT, "a stage"), Field("", TEXT, "a pass")
_TOKEN = re.compile(f"{WORD.pattern}|[(),]")
_SETTINGS = {
    "mode": "the backend to replay with: `dom` (the default), `ssr` or `vapor`",
    "inject-panic": "a pass that is made to fail on purpose",
    "inject-when": "an element tag; the injected failure happens only if the artifact has it",
}


class ReproEditor(PageEditor[ReproPage]):
    def parts(self, line: int) -> Iterable[LinePart]:
        parts = list(super().parts(line))
        if parts and parts[-1].field is PIPELINE:
            return [parts[0], *self._words(line, parts[-1].start)]
        return parts

    def _words(self, line: int, start: int) -> Iterator[LinePart]:
        """Read loosely, so that a half-typed pipeline keeps its hovers."""
        stage, is_inside = "", False
        for token in _TOKEN.finditer(self.scan.lines[line], start):
            word = token[0]
            if word in ("(", ")", ","):
                is_inside = word == "(" or (is_inside and word == ",")
            elif is_inside:
                yield LinePart(*token.span(), "function", _PASS, (stage, word))
            else:
                stage = word
                yield LinePart(*token.span(), "type", _STAGE, word)

    def _passes(self) -> list[tuple[Span, str, str]]:
        """Where each pass of the pipeline is written, with its stage and name."""
        if (scalar := self.scan.scalars.get("pipeline")) is None:
            return []
        parts = (part for part in self.parts(scalar.line) if part.field is _PASS)
        return [
            (self.page.span(scalar.line, p.start, p.end), p.value[0], p.value[1]) for p in parts
        ]

    def _has_failed(self, stage: str, name: str) -> bool:
        return name == self.scan.value("failed-pass") and self.page.is_failed_stage(stage)

    def _failure(self) -> str:
        """As vize prints it: `stage.pass: reason`."""
        stage, name = (self.scan.value(key, "") or "?" for key in ("failed-stage", "failed-pass"))
        return (
            f"{shortened(stage)}.{shortened(name)}: {shortened(self.scan.value('reason', ''), 200)}"
        )

    def _pipelines(self) -> list[Pipeline]:
        return [Pipeline(stage, map(described, names)) for stage, names in self.page.segments]

    def _headline(self) -> str:
        pipelines = self._pipelines()
        passes = [member.name for pipeline in pipelines for member in pipeline.passes]
        walks = counted(sum(len(pipeline.walks) for pipeline in pipelines), "walk")
        bound = "" if all(name in CATALOGUE for name in passes) else "at most "
        return f"{counted(len(passes), 'pass', 'passes')} in {bound}{walks}"

    def explain(self, line: int, part: LinePart) -> str | None:
        field, value = part.field, part.value
        if field is _STAGE or (field is FAILED_STAGE and value and not part.is_key):
            note = stage_note(value)
            return f"{note}\n\nThe build failed here." if self.page.is_failed_stage(value) else note
        if field is _PASS:
            stage, name = value
            note = pass_note(name) + self._walk_note(part)
            if self._has_failed(stage, name):
                return f"**Failed here**: {code(self._failure(), 300)}\n\n{note}"
            return note
        if field is PIPELINE and self.page.segments:
            return f"**{self._headline()}**: {PIPELINE.meaning}"
        if field is FAILED_PASS and value and not part.is_key:
            return pass_note(value)
        if field is REASON:
            return f"A replay must fail with exactly {code(self._failure(), 300)}"
        if field is CONFIG.key or field is CONFIG.value:
            key, setting = self.scan.row_at(SETTINGS, line)
            if key not in _SETTINGS:
                return f"{code(key)}: a setting that walklens does not know"
            note = f"{code(key)}: {_SETTINGS[key]}"
            if key == "mode" and setting in BUILD_PIPELINES:
                note += f"\n\nA build runs `{print_pipelines([BUILD_PIPELINES[setting]])}` for it."
            return note
        return super().explain(line, part)

    def _walk_note(self, part: LinePart) -> str:
        starts = [span.start for span, _, _ in self._passes()]
        position = starts.index(part.start)
        for pipeline in self._pipelines():
            if walk := pipeline.walk_of(position):
                names = [member.name for member in pipeline.members(walk)]
                is_sure = all(each.name in CATALOGUE for each in pipeline.passes[: walk.end])
                company = (
                    f"fused: {listed([code(n) for n in names])}" if walk.length > 1 else "alone"
                )
                return (
                    f"\n\nIt runs in walk {walk.number} of its stage, {company}." if is_sure else ""
                )
            position -= len(pipeline.passes)
        return ""

    def hints(self, lines: range) -> Iterator[Hint]:
        for span, stage, name in self._passes():
            if span.line in lines and self._has_failed(stage, name):
                yield Hint(Position(span.line, span.end), "✗ failed")

    def lenses(self, lines: range) -> Iterator[Lens]:
        if self.page.segments and (line := self.scan.scalars["pipeline"].line) in lines:
            place, _, _ = self._failure().partition(": ")
            title = f"{self._headline()} · failed in {place}"
            yield Lens(self.page.span(line), title, Show(TIMELINE))

    def definitions(self, at: Position) -> Sequence[Location]:
        """From a pass that is named elsewhere to its place in the pipeline."""
        part, row = self.part_at(at), self.scan.rows_of(SETTINGS)[at.line]
        if part is None or not (part.field is FAILED_PASS or (row and row.key == "inject-panic")):
            return []
        wanted, path = row.value if row else part.value, self.page.source.path
        return [Location(path, span) for span, _, name in self._passes() if name == wanted]

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        key, value = self.scan.row_at(SETTINGS, line)
        if key is BROKEN or not key.strip():
            return None
        span, selection = self.page.span(line), self.page.span(line, 0, len(key))
        return Symbol(shortened(key), "property", span, selection, shortened(value))

    def choices(self, line: int, field: Field) -> Mapping[str, str]:
        page, key = self.page, self.scan.lines[line].partition("=")[0]
        if field is FAILED_STAGE:
            return {stage: STAGES.get(page_spelling(stage), "") for stage, _ in page.segments}
        if field is FAILED_PASS or (field is CONFIG.value and key == "inject-panic"):
            purposes = known_passes("")
            names = page.passes(of_failed_stage=field is FAILED_PASS)
            return {name: purposes.get(name, "") for name in names}
        if field is ARTIFACT_STAGE:
            return {"source": "the authored file", **STAGES}
        if field is CONFIG.key:
            return {
                each: why
                for each, why in _SETTINGS.items()
                if each == key or each not in page.config
            }
        if field is CONFIG.value and key == "mode":
            return {mode: f"`{print_pipelines([each])}`" for mode, each in BUILD_PIPELINES.items()}
        return {}

    def completions(self, at: Position) -> Iterable[Completion]:
        scalar = self.scan.scalars.get("pipeline")
        if scalar is None or scalar.line != at.line or at.column < len("pipeline="):
            return super().completions(at)
        return exact_first(self._pipeline_completions(at), self.page.source)

    def _pipeline_completions(self, at: Position) -> Iterator[Completion]:
        text, skip = self.scan.lines[at.line], len("pipeline=")
        touched = (
            word for word in WORD.finditer(text, skip) if word.start() <= at.column <= word.end()
        )
        start, end = next((word.span() for word in touched), (at.column, at.column))
        span, head = self.page.span(at.line, start, end), text[skip:start]
        if head.rfind("(") > head.rfind(")"):
            stage = re.split("[,)]", head.rpartition("(")[0])[-1]
            for name, purpose in known_passes(stage).items():
                yield Completion(name, span, name, "function", CATALOGUE[name].stage, purpose)
            return
        is_open = text.startswith("(", end)
        for mode, segment in () if is_open else BUILD_PIPELINES.items():
            whole = print_pipelines([segment])
            yield Completion(whole, span, whole, "snippet", f"the {mode} build")
        for stage, meaning in STAGES.items():
            written, snippet = (stage, "") if is_open else (f"{stage}()", f"{stage}($0)")
            yield Completion(stage, span, written, "module", "", meaning, snippet)

    def view_names(self) -> Sequence[str]:
        return [TIMELINE]

    def view(self, name: str) -> View | None:
        if name != TIMELINE:
            return None
        artifact = self.page.artifact
        size = (
            counted(len(artifact.removesuffix("\n").split("\n")), "line") if artifact else "empty"
        )
        facts = [
            ("failure", self._failure()),
            ("pipeline", self._headline() if self.page.segments else "cannot be read"),
            *(
                (shortened(key), shortened(value))
                for key, (_, value) in list(self.page.config.items())[:20]
            ),
            ("artifact", f"{shortened(self.scan.value('artifact-stage', '?'))}, {size}"),
        ]
        rows = capped(self._rows())
        return Chart(
            "Repro",
            tuple(facts),
            rows,
            ("first", "last") if rows else None,
            legend_of(rows, LEGEND),
        )

    def _rows(self) -> Iterator[Row]:
        places, done, has_stopped = self._passes(), 0, False
        for pipeline in self._pipelines():
            for walk in pipeline.walks:
                for member in pipeline.members(walk):
                    has_failed = not has_stopped and self._has_failed(pipeline.stage, member.name)
                    style: BarStyle = "striped" if walk.is_barrier else "solid"
                    note = f"walk {walk.number}, {member.fusability}"
                    if member.name not in CATALOGUE:
                        note = "not a known pass, drawn as a barrier"
                    yield Row(
                        shortened(f"{pipeline.stage}.{member.name}"),
                        f"{note}, not reached" if has_stopped else note,
                        (
                            Bar(
                                done / len(places),
                                (done + 1) / len(places),
                                "fault" if has_failed else style,
                            ),
                        ),
                        fault="failed here" if has_failed else "",
                        target=Location(self.page.source.path, places[done][0]),
                    )
                    done, has_stopped = done + 1, has_stopped or has_failed
