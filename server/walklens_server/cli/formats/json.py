"""Output for scripts: one array, with lines and columns counted from 1."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import TextIO

from walklens_core.text.findings import Finding
from walklens_server.cli.formats import Results


def write(results: Results, out: TextIO) -> None:
    write_array((finding_object(report.name, each) for report, each in results.findings()), out)


def write_array(objects: Iterable[Mapping[str, object]], out: TextIO | None = None) -> None:
    """One object on each line, written as it comes."""
    out, separator = out or sys.stdout, ""
    out.write("[")
    for each in objects:
        out.write(separator + json.dumps(each))
        separator = ",\n "
    out.write("]\n")


def finding_object(name: str, finding: Finding) -> dict[str, object]:
    return {
        "path": name,
        "line": finding.span.line + 1,
        "column": finding.span.start + 1,
        "end_line": finding.span.end_line + 1,
        "end_column": finding.span.end + 1,
        "rule": finding.rule.id,
        "severity": finding.severity,
        "message": finding.message,
    }
