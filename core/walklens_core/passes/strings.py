"""Pipeline strings, such as `s2(normalize,fold),s2-to-s3(lower)`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

WORD = re.compile("[a-z0-9-]+")


class Segment(NamedTuple):
    stage: str
    passes: tuple[str, ...]


class PipelineSyntaxError(ValueError):
    """Says where a pipeline string goes wrong. `offset` counts bytes and characters alike."""

    def __init__(self, rule: str, offset: int, problem: str) -> None:
        super().__init__(problem)
        self.rule, self.offset = rule, offset


def print_pipelines(segments: Iterable[Segment]) -> str:
    return ",".join(f"{stage}({','.join(passes)})" for stage, passes in segments)


def parse_pipelines(text: str) -> tuple[Segment, ...]:
    if not text:
        raise PipelineSyntaxError("pipeline-empty", 0, "expected `stage(pass,pass)`")
    segments = []
    at = 0
    while True:
        rule = "pipeline-unexpected-character" if at < len(text) else "pipeline-expected-stage"
        stage = _read_name(text, at, rule, "stage")
        at += len(stage)
        if not text.startswith("(", at):
            problem = "expected `(` after the stage"
            raise PipelineSyntaxError("pipeline-expected-open-paren", at, problem)
        passes, at = _read_passes(text, at + 1)
        segments.append(Segment(stage, passes))
        if at == len(text):
            return tuple(segments)
        if text[at] != ",":
            problem = "expected `,` or the end after `)`"
            raise PipelineSyntaxError("pipeline-expected-comma", at, problem)
        at += 1


def _read_passes(text: str, at: int) -> tuple[tuple[str, ...], int]:
    """The names from `at` on, and where the text goes on after their `)`."""
    if text.startswith(")", at):
        return (), at + 1
    names = []
    while True:
        rule = "pipeline-expected-pass" if at < len(text) else "pipeline-unterminated"
        names.append(_read_name(text, at, rule, "pass"))
        at += len(names[-1])
        if text.startswith(")", at):
            return tuple(names), at + 1
        if not text.startswith(",", at):
            problem = "expected `,` or `)` after the pass"
            raise PipelineSyntaxError("pipeline-unterminated", at, problem)
        at += 1


def _read_name(text: str, at: int, rule_if_absent: str, what: str) -> str:
    word = WORD.match(text, at)
    if word is None:
        problem = f"expected a {what} name of lower-case letters, digits and hyphens"
        raise PipelineSyntaxError(rule_if_absent, at, problem)
    if word[0].endswith("-"):
        problem = f"expected the {what} name to end in a letter or digit"
        raise PipelineSyntaxError("pipeline-trailing-hyphen", word.end() - 1, problem)
    return word[0]
