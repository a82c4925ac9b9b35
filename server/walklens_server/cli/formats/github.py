"""Findings as GitHub Actions annotations."""

from typing import TextIO

from walklens_core.text.wording import visible
from walklens_server.cli.formats import Results
from walklens_server.cli.formats.repository import repository_name

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def write(results: Results, out: TextIO) -> None:
    for report, finding in results.findings():
        name = repository_name(report.source.path)
        line, start, end_line, end = finding.span
        place = (
            f"file={visible(name.translate(_IN_PROPERTY))},line={line + 1},endLine={end_line + 1}"
        )
        # GitHub takes columns only within one line.
        if line == end_line:
            place += f",col={start + 1},endColumn={end + 1}"
        # It shows ten annotations for a step, and its log has only their messages.
        message = f"{name}:{line + 1}:{start + 1}: {finding.message} [{finding.rule.id}]"
        command = _COMMANDS[finding.severity]
        out.write(f"::{command} {place},title={finding.rule.id}::{_escaped(message)}\n")
    for failure in results.failures:
        out.write(f"::error title=walklens::{_escaped(failure.message)}\n")


def _escaped(message: str) -> str:
    return visible(message).translate(_IN_MESSAGE)
