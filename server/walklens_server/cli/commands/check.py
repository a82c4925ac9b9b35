"""`walklens check`."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from typing import TextIO

from walklens_core.language.analysis import Analysis
from walklens_core.passes.runner import NO_OBSERVER, Observer
from walklens_core.text.findings import SEVERITIES, Severity
from walklens_core.text.wording import counted, listed
from walklens_core.verdict import full_verdict
from walklens_server.cli.console import say
from walklens_server.cli.formats import Report, Results, UnusablePath, relative_name
from walklens_server.cli.inputs import Inputs
from walklens_server.cli.triage import triaged

_ENDINGS_OF_FILES_READ = (
    *(".toml", ".vue", ".c", ".h"),
    *(".gitignore", "sexc.json", "product-stage-feed.json", "stages.json"),
)


def main(arguments: Namespace) -> int:
    if not arguments.trace:
        return _check(arguments, NO_OBSERVER)
    from walklens_server.cli.trace import Trace

    trace = Trace()
    status = _check(arguments, trace.observer)
    print(*trace.lines(), sep="\n", file=sys.stderr)
    return status


def _check(arguments: Namespace, observer: Observer) -> int:
    inputs = Inputs(arguments, observer)
    inputs.add(arguments.paths)
    if arguments.with_dependants:
        from walklens_server.cli.dependants import dependants_of

        inputs.add(dependants_of(inputs, arguments.paths))
    output_file = None if arguments.output_file == "-" else arguments.output_file
    if output_file and (why := _why_not_output(inputs, output_file)):
        say(f"the report is not written to {output_file}: {why}")
        return 2
    fixed = _fix(inputs) if arguments.fix else 0
    reports, checked, fixable = [], 0, 0
    project = inputs.project
    items = inputs.items
    # A trace counts every file, so then none may stand in for another.
    ours = (
        triaged(inputs, items, lambda _: {}) if observer is NO_OBSERVER else inputs.analysed(items)
    )
    for each, analysis in ours:
        checked += 1
        if isinstance(analysis, Analysis) and (
            findings := full_verdict(analysis, project, observer)
        ):
            reports.append(Report(each.name, analysis.source, findings))
            if not arguments.fix and not each.is_outside_search:
                fixable += sum(map(bool, map(analysis.editor(project).safe_fix, findings)))
    reports += _settings_reports(inputs)
    reports.sort(key=lambda report: report.name)

    failures = [UnusablePath(name, message) for message, name in inputs.failures.items()]
    write, results = _writer(arguments.format), Results(reports, failures)
    if output_file:
        os.makedirs(os.path.dirname(output_file) or ".", exist_ok=True)
        with open(output_file, "w", encoding="utf-8", errors="backslashreplace") as out:
            write(results, out)
    else:  # With `--fix -`, standard output carries the text.
        write(results, sys.stderr if arguments.fix and inputs.stdin is not None else sys.stdout)
    counts = Counter(finding.severity for report in reports for finding in report.findings)
    inputs.summarise(_summary(counts, checked or len(reports), fixed, fixable), "check")
    if inputs.failures:
        return 2
    return int(bool(counts["error"] or (arguments.fail_on_warnings and counts["warning"])))


def _fix(inputs: Inputs) -> int:
    """Fix every file before checking any, since a fix in one can settle a finding in another."""
    from walklens_core.fixing import fix_all
    from walklens_server.cli import writing

    if not writing.settings_allow_writing(inputs):
        return 0
    fixed = 0
    for each, analysis in inputs.analysed(inputs.items):
        source = fix_all(analysis, inputs.reader(each), inputs.project)
        if source != analysis.source and writing.is_within_reach(each):
            fixed += writing.rewrite(inputs, each, analysis.source, source.text)
    writing.hand_back_stdin(inputs)
    return fixed


def _why_not_output(inputs: Inputs, name: str) -> str | None:
    """A path put after the option by mistake must not be overwritten."""
    decision = inputs.project.scope.decide(inputs.route_of(name))
    if os.path.isdir(decision.path):
        return "it is a folder; name a file"
    if not inputs.project.is_file(decision.path):
        return None
    is_input = any(each.path == decision.path for each in inputs.items)
    if decision.is_claimed or is_input or decision.path.endswith(_ENDINGS_OF_FILES_READ):
        return "it is a file that walklens reads"
    return "`exclude` in the settings covers it" if decision.is_excluded else None


def _settings_reports(inputs: Inputs) -> list[Report]:
    paths = [each.path for each in inputs.items] + inputs.settings_paths
    return [
        Report(relative_name(file.source.path), file.source, file.findings)
        for file in inputs.project.scope.faulty_settings_files(paths)
    ]


def _summary(counts: Counter[Severity], files: int, fixed: int, fixable: int) -> str:
    if not files:
        return ""
    found = listed([counted(counts[each], each) for each in SEVERITIES if counts[each]])
    summary = f"{found or 'no findings'} in {counted(files, 'file')}"
    if fixed:
        summary += f", after fixing {counted(fixed, 'file')}"
    if fixable:
        summary += f"; {fixable:,} fixable with `--fix`"
    return summary


def _writer(format: str) -> Callable[[Results, TextIO], None]:
    """Only the format that is asked for is imported."""
    match format:
        case "json":
            from walklens_server.cli.formats.json import write
        case "github":
            from walklens_server.cli.formats.github import write
        case "gitlab":
            from walklens_server.cli.formats.gitlab import write
        case "sarif":
            from walklens_server.cli.formats.sarif import write
        case _:
            from walklens_server.cli.formats.text import write
    return write
