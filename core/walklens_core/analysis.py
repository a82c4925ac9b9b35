"""The one entry point that both front ends call."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from walklens_core.claims import REGISTRY, Reader, read_if_page, read_page, reader_for_path
from walklens_core.language import limits, lone_crs, rules
from walklens_core.language.analysis import NEIGHBOURS, Analysis, Step, TooManyErrors
from walklens_core.language.conflicts import conflicts_in, without_marks
from walklens_core.passes.description import Pass
from walklens_core.passes.pipeline import Pipeline
from walklens_core.passes.runner import NO_OBSERVER, Observer, run
from walklens_core.project.files import Files
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import FILE_START, on_line
from walklens_core.text.wording import code, shortened


def open_project(
    files: Files, roots: Iterable[str] = (), observer: Observer = NO_OBSERVER
) -> Project:
    def load(project: Project, path: str) -> Analysis | None:
        reader = reader_for_path(path, project.is_file)
        if reader is None:
            return None
        return analyse_bytes(files.read(path, limits.FILE_BYTES + 1), path, reader, observer)

    return Project(files, roots, REGISTRY, load)


def analyse(
    source: Source,
    reader: Reader,
    previous: Analysis | None = None,
    observer: Observer = NO_OBSERVER,
) -> Analysis | None:
    """Run the checks on the text alone. None means that the text is not ours."""
    analysis, is_one_line = reader(source), lone_crs.ends_lines_in_cr(source)
    if analysis and analysis.is_guest:
        return analysis
    if analysis is None and is_one_line and (as_lines := reader(lone_crs.with_lf(source))):
        analysis = None if as_lines.is_read_only else read_page(source)
    if conflicted := _conflicted(source, reader, analysis):
        return conflicted
    if analysis is None:
        return None
    if refusal := _past_limits(source):
        return refusal
    if excess := analysis.past_own_limit():
        return _refused(source, excess)
    reusable = previous if type(previous) is type(analysis) and previous.ran_through else None
    stops = _run(analysis, analysis.steps(reusable), observer)
    analysis.findings += stops
    analysis.ran_through = not stops
    if is_one_line and not stops:
        analysis.findings = lone_crs.name_the_cause(source, analysis.findings)
    return analysis


def analyse_bytes(
    data: bytes, path: str, reader: Reader, observer: Observer = NO_OBSERVER
) -> Analysis | None:
    """Like `analyse`, for a file's content."""
    if len(data) > limits.FILE_BYTES:
        head = Source.of(data[:4096].decode(errors="replace"), path)
        return _too_large(head) if reader(head) else None
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        return _not_utf8(error, path, reader)
    return analyse(Source.of(text, path), reader, None, observer)


def neighbour_findings(
    analysis: Analysis, project: Project, observer: Observer = NO_OBSERVER
) -> list[Finding]:
    """Run the checks that read other files."""
    found: list[Finding] = []
    if analysis.source.path and analysis.reads_other_files:
        step = NEIGHBOURS, lambda: found.extend(analysis.check_neighbours(project))
        found += _run(analysis, [step], observer)
    return found


def _run(analysis: Analysis, steps: Sequence[Step], observer: Observer) -> list[Finding]:
    """Run steps as a pipeline, and return the finding that says why it stopped, if it did."""
    pipeline = _pipeline(analysis.kind, tuple([description for description, _ in steps]))
    failure = run(pipeline, lambda event, _: steps[event.position][1](), observer)
    if failure is None:
        return []
    if isinstance(failure.error, TooManyErrors):
        message = f"checking stopped after {limits.FINDINGS_PER_FILE:,} errors; mend these first"
        return [Finding(rules.TOO_MANY_FINDINGS, analysis.findings[-1].span, message)]
    message = (
        f"walklens failed in its {code(failure.event.description.name)} pass, so some findings "
        f"may be missing: {shortened(repr(failure.error), 200)}"
    )
    return [Finding(rules.INTERNAL_ERROR, FILE_START, message)]


@lru_cache(maxsize=128)
def _pipeline(stage: str, passes: tuple[Pass, ...]) -> Pipeline:
    return Pipeline(stage, passes)


def _conflicted(source: Source, reader: Reader, analysis: Analysis | None) -> Analysis | None:
    spans = conflicts_in(source)
    # A conflict can hide the header that says whether the file is ours.
    if not spans or (analysis := analysis or reader(without_marks(source))) is None:
        return None
    refusal, verbatim_start = Analysis(source), analysis.verbatim_start()
    refusal.is_read_only = analysis.is_read_only
    for span in spans[: limits.FINDINGS_PER_FILE]:
        if span.line < verbatim_start:
            message = (
                f"a merge left a conflict from here to line {span.end_line + 1}; "
                "keep the lines that you want, and remove the marks"
            )
            refusal.report(rules.MERGE_CONFLICT, source.line_span(span.line), message)
    return refusal if refusal.findings else None


def _past_limits(source: Source) -> Analysis | None:
    lines = source.lines
    size = sum(map(len, lines)) + len(lines) - 1
    if size > limits.FILE_BYTES:
        return _too_large(source)
    if size <= limits.LINE_CHARACTERS or max(map(len, lines)) <= limits.LINE_CHARACTERS:
        return None
    line = next(n for n, text in enumerate(lines) if len(text) > limits.LINE_CHARACTERS)
    message = (
        f"this line has {len(lines[line]):,} characters; the limit is {limits.LINE_CHARACTERS:,}"
    )
    return _refused(source, Finding(rules.LINE_TOO_LONG, on_line(line, 0, 1), message))


def _too_large(source: Source) -> Analysis:
    message = f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MiB"
    return _refused(source, Finding(rules.FILE_TOO_LARGE, FILE_START, message))


def _not_utf8(error: UnicodeDecodeError, path: str, reader: Reader) -> Analysis | None:
    source = Source.of(error.object.decode(errors="replace"), path)
    # vize writes only UTF-8, so a file with one of its names was saved again by something else.
    named_by_vize = reader is read_if_page and re.match(r"\d{3}-l\d\.", os.path.basename(path))
    if not named_by_vize and reader(source) is None:
        return None
    return _refused(source, rules.not_utf8(error))


def _refused(source: Source, reason: Finding) -> Analysis:
    analysis = Analysis(source)
    analysis.findings.append(reason)
    return analysis
