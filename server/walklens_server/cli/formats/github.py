"""Findings as GitHub Actions annotations."""

import os
from typing import TextIO

from walklens_core.text.wording import visible
from walklens_server.cli.formats import Report

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def write(reports: list[Report], out: TextIO) -> None:
    for report in reports:
        file = visible(report.name.replace(os.sep, "/").translate(_IN_PROPERTY))
        for finding in report.findings:
            line, start, end_line, end = finding.span
            place = f"file={file},line={line + 1},endLine={end_line + 1}"
            # GitHub takes columns only within one line.
            if line == end_line:
                place += f",col={start + 1},endColumn={end + 1}"
            message = visible(finding.message).translate(_IN_MESSAGE)
            out.write(
                f"::{_COMMANDS[finding.severity]} {place},title={finding.rule.id}::{message}\n"
            )
