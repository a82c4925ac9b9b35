"""Findings for scripts: one array, with lines and columns counted from 1."""

import json
from typing import TextIO

from walklens_server.cli.formats import Report


def write(reports: list[Report], out: TextIO) -> None:
    rows = [
        json.dumps(
            {
                "path": report.name,
                "line": finding.span.line + 1,
                "column": finding.span.start + 1,
                "end_line": finding.span.end_line + 1,
                "end_column": finding.span.end + 1,
                "rule": finding.rule.id,
                "severity": finding.severity,
                "message": finding.message,
            }
        )
        for report in reports
        for finding in report.findings
    ]
    out.write("[" + ",\n ".join(rows) + "]\n")
