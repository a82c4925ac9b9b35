"""Findings as a SARIF 2.1.0 log, for code scanning."""

import json
import os
import re
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from walklens_core import __version__
from walklens_core.claims import all_rules
from walklens_core.language.explanation import explain
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.spans import Span
from walklens_server.cli.formats import Report

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note", "hint": "note"}


def write(reports: list[Report], out: TextIO) -> None:
    found = [(report, finding) for report in reports for finding in report.findings]
    rules = {finding.rule.id: finding.rule for _, finding in found}
    run = {
        "tool": {
            "driver": {
                "name": "walklens",
                "version": __version__,
                "rules": [_rule(rules[id]) for id in sorted(rules)],
            }
        },
        "columnKind": "unicodeCodePoints",
        "results": [_result(report, finding) for report, finding in found],
    }
    json.dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, out, indent=2)
    out.write("\n")


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.id.replace("-", " ")},
        "fullDescription": {"text": rule.why},
        "help": {"text": rule.why, "markdown": explain(rule.id, all_rules()) or rule.why},
    }


def _result(report: Report, finding: Finding) -> dict[str, Any]:
    result: dict[str, Any] = {
        "ruleId": finding.rule.id,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [_location(report.name, finding.span)],
    }
    if finding.related:
        result["relatedLocations"] = [
            {"id": n, "message": _message(message), **_location(report.name_of(path), span)}
            for n, ((path, span), message) in enumerate(finding.related, 1)
        ]
    return result


def _message(text: str) -> dict[str, str]:
    """Even plain SARIF text can hold links, written `[text](target)`."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}


def _location(name: str, span: Span) -> dict[str, Any]:
    is_absolute = os.path.isabs(name)
    uri = Path(name).as_uri() if is_absolute else quote(os.fsencode(name.replace(os.sep, "/")))
    region = {
        "startLine": span.line + 1,
        "startColumn": span.start + 1,
        "endLine": span.end_line + 1,
        "endColumn": span.end + 1,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
