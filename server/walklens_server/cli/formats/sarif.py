"""Findings as a SARIF 2.1.0 log, for code scanning."""

import json
import os
import re
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from walklens_core import __version__
from walklens_core.claims import all_rules
from walklens_core.language.explanation import explain
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.spans import Span
from walklens_server.cli.formats import Report, Results, UnusablePath
from walklens_server.cli.formats.repository import fingerprinted, repository_name

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note", "hint": "note"}


def write(results: Results, out: TextIO) -> None:
    rules = {finding.rule.id: finding.rule for _, finding in results.findings()}
    driver = {
        "name": "walklens",
        "version": __version__,
        "rules": [_rule(rules[id]) for id in sorted(rules)],
    }
    invocation = {
        "executionSuccessful": not results.failures,
        "toolExecutionNotifications": [_notification(each) for each in results.failures],
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(*each) for each in fingerprinted(results)],
    }
    json.dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, out, indent=2)
    out.write("\n")


def _rule(rule: Rule) -> dict[str, object]:
    why, markdown = _braced(rule.why), _braced(explain(rule.id, all_rules()) or rule.why)
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.id.replace("-", " ")},
        "fullDescription": {"text": why},
        "help": {"text": why, "markdown": markdown},
    }


def _result(report: Report, finding: Finding, fingerprint: str) -> dict[str, object]:
    numbered = list(enumerate(finding.related, 1))
    # A viewer shows a related place only if the message links to it.
    links = "".join(f"\n[{_link_text(related.message)}]({id})" for id, related in numbered)
    result: dict[str, object] = {
        "ruleId": finding.rule.id,
        "level": _LEVELS[finding.severity],
        "message": {"text": _plain(finding.message) + links},
        "locations": [_location(report.source.path, finding.span)],
        "partialFingerprints": {"walklens/v1": fingerprint},
    }
    if numbered:
        result["relatedLocations"] = [
            {"id": id, "message": {"text": _plain(message)}, **_location(*location)}
            for id, (location, message) in numbered
        ]
    return result


def _notification(failure: UnusablePath) -> dict[str, object]:
    return {
        "level": "error",
        "message": {"text": _plain(failure.message)},
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(failure.name)}}],
    }


def _braced(text: str) -> str:
    """A single brace would start a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _link_text(text: str) -> str:
    return re.sub(r"[\\\[\]]", r"\\\g<0>", _braced(text))


def _plain(text: str) -> str:
    """Even plain SARIF text can hold links, written `[text](target)`."""
    return _link_text(text) if "](" in text else _braced(text)


def _location(path: str, span: Span) -> dict[str, object]:
    region = {
        "startLine": span.line + 1,
        "startColumn": span.start + 1,
        "endLine": span.end_line + 1,
        "endColumn": span.end + 1,
    }
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _artifact(path: str) -> dict[str, str]:
    name = repository_name(path)
    is_outside = os.path.isabs(name) or name.startswith("../")
    return {"uri": Path(path).absolute().as_uri() if is_outside else quote(os.fsencode(name))}
