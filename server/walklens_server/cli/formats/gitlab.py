"""Findings as a GitLab code quality report."""

from typing import TextIO

from walklens_server.cli.formats import Results
from walklens_server.cli.formats.json import write_array
from walklens_server.cli.formats.repository import fingerprinted, repository_name

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info", "hint": "info"}


def write(results: Results, out: TextIO) -> None:
    issues = (
        {
            "description": finding.message,
            "check_name": finding.rule.id,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {
                "path": repository_name(report.source.path),
                "lines": {"begin": finding.span.line + 1, "end": finding.span.end_line + 1},
            },
        }
        for report, finding, fingerprint in fingerprinted(results)
    )
    write_array(issues, out)
