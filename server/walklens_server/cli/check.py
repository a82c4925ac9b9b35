"""`walklens check`."""

import os
import sys
from argparse import Namespace
from collections import Counter
from importlib import import_module

from walklens_core.analysis import neighbour_findings
from walklens_core.passes.runner import NO_OBSERVER, Observer
from walklens_core.text.findings import SEVERITIES
from walklens_core.text.wording import counted, listed
from walklens_core.verdict import verdict
from walklens_server.cli.console import say
from walklens_server.cli.formats import Report, relative_name
from walklens_server.cli.inputs import Inputs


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
    fixed = _fix(inputs) if arguments.fix else 0
    reports, checked = [], 0
    project = inputs.project
    for each, analysis in inputs.analysed():
        checked += 1
        neighbours = neighbour_findings(analysis, project, observer)
        if findings := verdict(analysis, neighbours, project.scope.settings(each.path)):
            reports.append(Report(each.name, analysis.source, findings))
    reports += _settings_reports(inputs)
    reports.sort(key=lambda report: report.name)

    # With `--fix -`, standard output carries the text.
    out = sys.stderr if arguments.fix and "-" in arguments.paths else sys.stdout
    import_module(f"walklens_server.cli.formats.{arguments.format}").write(reports, out)
    counts = Counter(finding.severity for report in reports for finding in report.findings)
    if checked or reports:
        found = listed([counted(counts[each], each) for each in SEVERITIES if counts[each]])
        after = f", after fixing {counted(fixed, 'file')}" if fixed else ""
        say(f"{found or 'no findings'} in {counted(checked or len(reports), 'file')}{after}")
    inputs.report_if_empty(checked + len(reports), "check")
    if inputs.failed:
        return 2
    return int(bool(counts["error"] or (arguments.fail_on_warnings and counts["warning"])))


def _fix(inputs: Inputs) -> int:
    """Fix every file before checking any, since a fix in one can settle a finding in another."""
    from walklens_core.fixing import fix_all

    fixed = 0
    texts = {each: each.stdin for each in inputs.items}
    for each, analysis in inputs.analysed():
        source = fix_all(analysis, inputs.reader(each), inputs.project)
        if source == analysis.source:
            continue
        if each.stdin is None:
            fixed += inputs.rewrite(each, analysis.source, source.text)
        else:
            texts[each] = source.text.encode()
            fixed += 1
    inputs.items = [each._replace(stdin=texts[each]) for each in inputs.items]
    for each in inputs.items:
        if each.stdin is not None:
            inputs.echo(each.stdin)
    return fixed


def _settings_reports(inputs: Inputs) -> list[Report]:
    """The problems of each settings file that governs something checked."""
    paths = [each.path for each in inputs.items]
    paths += [os.path.join(os.path.abspath(folder), "") for folder in inputs.folders]
    found = (inputs.project.scope.settings_file(path) for path in paths)
    faulty = {file.source.path: file for file in found if file and file.findings}
    return [
        Report(relative_name(path), file.source, file.findings) for path, file in faulty.items()
    ]
