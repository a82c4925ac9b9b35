"""The repro page: a failure, how to run into it again, and the input, byte for byte."""

from collections.abc import Collection

from walklens_core.folio.pages.repro import rules
from walklens_core.folio.syntax.grammar import Field, MapEntry
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.page import Page
from walklens_core.folio.syntax.values import BROKEN, TEXT, Broken, Value
from walklens_core.passes.catalogue import BUILD_PIPELINES
from walklens_core.passes.names import page_spelling
from walklens_core.passes.strings import (
    PipelineSyntaxError,
    Segment,
    parse_pipelines,
    print_pipelines,
)
from walklens_core.text.edits import change_to
from walklens_core.text.findings import Rule
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.spans import Span
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of


class _PipelineString(Value):
    def read(self, text: str) -> tuple[Segment, ...]:
        try:
            return parse_pipelines(text)
        except PipelineSyntaxError as error:
            found = text[error.offset : error.offset + 1]
            message = f"{error}, found {code(found) if found else 'the end'} ({error.rule})"
            part = (error.offset, error.offset + len(found)) if text else None
            better = _repaired(text)
            is_safe = better == "".join(text.split()) and len(_names_only(text).split()) == 1
            raise InvalidValueError(
                rules.INVALID_PIPELINE, message, better, safe=is_safe, columns=part
            ) from None

    def write(self, value: tuple[Segment, ...]) -> str:
        return print_pipelines(value)


def _names_only(text: str) -> str:
    """The names, trimmed and run together, so that a space left in it was inside a name."""
    return "".join(name.strip() for name in text.replace("(", ",").replace(")", ",").split(","))


def _repaired(text: str) -> str | None:
    tidy = "".join(text.split()).lower().replace("_", "-").rstrip(",")
    for candidate in (tidy, tidy + ")"):
        try:
            return print_pipelines(parse_pipelines(candidate))
        except PipelineSyntaxError:
            continue
    return None


PIPELINE = Field("pipeline", _PipelineString(), "the stages and passes that the build ran")
FAILED_STAGE = Field("failed-stage", TEXT, "the stage that failed")
FAILED_PASS = Field("failed-pass", TEXT, "the pass that failed; empty unless it was injected")
ARTIFACT_STAGE = Field(
    "artifact-stage", TEXT, "`source` for the authored file, or the stage whose dump is kept"
)
REASON = Field("reason", TEXT, "the text of the panic, on one line")
CONFIG = MapEntry(meaning="a setting of the replay")
SETTINGS = Section("config", CONFIG, "the settings of the replay")


class ReproPage(Page):
    kind = "repro"
    layout = Layout(
        "a build that hit an internal error, which `vize repro` runs again",
        [PIPELINE, FAILED_STAGE, FAILED_PASS, REASON, ARTIFACT_STAGE],
        [
            SETTINGS,
            Section("artifact", None, "the input, byte for byte, up to the end of the file"),
        ],
    )

    @property
    def segments(self) -> tuple[Segment, ...]:
        """None of them, if the pipeline cannot be read."""
        segments: tuple[Segment, ...] | Broken = self.scan.value("pipeline")
        return () if segments is BROKEN else segments

    @property
    def config(self) -> dict[str, tuple[int, str]]:
        """The line and value of each key."""
        entries = self.scan.entries(SETTINGS)
        return {key: (line, value) for line, (key, value) in entries if key is not BROKEN}

    @property
    def artifact(self) -> str:
        tail = self.scan.tail
        return "\n".join(self.source.lines[tail.start :]) if tail else ""

    def is_failed_stage(self, stage: str) -> bool:
        return page_spelling(stage) == page_spelling(self.scan.value("failed-stage", ""))

    def passes(self, *, of_failed_stage: bool = False) -> list[str]:
        """Those of the whole pipeline, also if the failed stage is not in it."""
        chosen = [each for each in self.segments if self.is_failed_stage(each.stage)]
        segments = chosen if of_failed_stage and chosen else self.segments
        return list(dict.fromkeys(name for each in segments for name in each.passes))

    def canonical(self) -> str:
        head, artifact = super().canonical(), self.artifact
        if not artifact:
            return head
        if not artifact.endswith("\n"):
            artifact += "\n"
        return f"{head}[repro.artifact]\n{artifact}"

    def advise(self) -> None:
        config = self.config
        if self.segments:
            self._advise_on_failure()
        if "inject-panic" in config:
            name, passes = config["inject-panic"][1], self.passes()
            if self.segments and name not in passes:
                span, message = self._setting("inject-panic"), "the pipeline has no pass"
                self._suggest(rules.PASS_NOT_IN_PIPELINE, span, message, name, passes)
        elif not any(line in self.scan.problems for line, _ in self.scan.entries(SETTINGS)):
            self._advise_on_replay(config)

    def _advise_on_failure(self) -> None:
        stages = dict.fromkeys(segment.stage for segment in self.segments)
        if "failed-stage" in self.scan.scalars and not any(map(self.is_failed_stage, stages)):
            span, stage = self.scalar_span("failed-stage"), self.scan.value("failed-stage")
            message = "the pipeline has no stage"
            self._suggest(rules.STAGE_NOT_IN_PIPELINE, span, message, stage, stages)
        name, passes = self.scan.value("failed-pass", ""), self.passes(of_failed_stage=True)
        if name and name not in passes:
            span, message = self.scalar_span("failed-pass"), "the failed stage has no pass"
            self._suggest(rules.PASS_NOT_IN_PIPELINE, span, message, name, passes)

    def _advise_on_replay(self, config: dict[str, tuple[int, str]]) -> None:
        if "inject-when" in config:
            span = self.span(config["inject-when"][0], 0, len("inject-when"))
            message = "`inject-when` does nothing without `inject-panic`"
            self.report(rules.INJECT_WHEN_ALONE, span, message)
        if "mode" in config and (mode := config["mode"][1]) not in BUILD_PIPELINES:
            span, message = self._setting("mode"), "vize cannot replay in mode"
            self._suggest(rules.NOT_REPLAYABLE, span, message, mode, BUILD_PIPELINES)
        if (stage := self.scan.value("artifact-stage", "source")) != "source":
            span, message = self.scalar_span("artifact-stage"), "vize cannot replay from stage"
            self._suggest(rules.NOT_REPLAYABLE, span, message, stage, ["source"])

    def _setting(self, key: str) -> Span:
        line, value = self.config[key]
        return self.span(line, len(key) + 1 if value else 0)

    def _suggest(
        self, rule: Rule, span: Span, message: str, word: str, known: Collection[str]
    ) -> None:
        better = meant(word, known) if 0 < len(word) < 100 else None
        fixes = (change_to(better, span, safe=False),) if better else ()
        advice = f"; use {one_of([better] if better else known)}" if known else ""
        self.report(rule, span, f"{message} {code(word)}{advice}", fixes=fixes)
