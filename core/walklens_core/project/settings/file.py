"""Reads a settings file, and puts each problem on its line."""

import os
import re
from typing import Any, NamedTuple

import tomli

from walklens_core.language import limits
from walklens_core.language.rules import FILE_TOO_LARGE, not_utf8
from walklens_core.project.settings import rules
from walklens_core.project.settings.model import Settings
from walklens_core.project.settings.table import KEYS, KeyPath, RuleIds, read_table
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import FILE_START, Span, on_line
from walklens_core.text.wording import shortened

_SYNTAX_ERRORS = 20  # Each costs another parse of the file.
_LEFT_OUT = "-"
_OUR_TABLE = re.compile(r"""[\s\["']*tool[\s."']+walklens(?![\w-])""")
_KEY = re.compile(r"""(?<![\w-])[\w-]+(?=["']?[ \t]*[=.\]])""")


class SettingsFile(NamedTuple):
    source: Source
    settings: Settings
    findings: list[Finding]


_UNUSABLE = Settings(has_doubtful_excludes=True)


def unreadable_settings(path: str, error: OSError) -> SettingsFile:
    message = f"the file cannot be read, so no setting applies: {error.strerror}"
    return SettingsFile(
        Source([""], path), _UNUSABLE, [Finding(rules.BAD_SETTING, FILE_START, message)]
    )


def read_settings(data: bytes, path: str, rule_ids: RuleIds) -> SettingsFile | None:
    """Read a `walklens.toml`, or a `pyproject.toml`: None if that has no `[tool.walklens]`."""
    source = Source.of(data.decode(errors="replace"), path)
    if len(data) > limits.SETTINGS_BYTES:
        message = (
            f"a settings file may have {limits.SETTINGS_BYTES >> 20} MiB; this one is not read"
        )
        return SettingsFile(source, _UNUSABLE, [Finding(FILE_TOO_LARGE, FILE_START, message)])
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return SettingsFile(source, _UNUSABLE, [not_utf8(error)])
    table, findings = _parse(source)
    left_out_tables = table.pop(_LEFT_OUT, None)
    left_out_lines = [source.text_at(finding.span) for finding in findings]
    prefix: KeyPath = ()
    if os.path.basename(path) == "pyproject.toml":
        prefix, tools = ("tool", "walklens"), table.get("tool")
        ours = tools.get("walklens") if isinstance(tools, dict) else None
        has_failed = bool(findings) and not table
        unread = source.lines if has_failed else left_out_lines
        if not isinstance(ours, dict) and not any(map(_OUR_TABLE.match, unread)):
            return _misnamed_table(source)
        table = ours if isinstance(ours, dict) else {}
    settings, problems = read_table(table, [os.path.dirname(path)], rule_ids)
    if left_out_tables or not all(_is_another_setting(line, rule_ids) for line in left_out_lines):
        settings = settings._replace(has_doubtful_excludes=True)
    keys = _Keys(source)
    for where, message in problems[:100]:
        findings.append(Finding(rules.BAD_SETTING, keys.locate((*prefix, *where)), message))
    return SettingsFile(source, settings, sorted(findings, key=lambda finding: finding.span))


def _misnamed_table(source: Source) -> SettingsFile | None:
    for number, line in enumerate(source.lines):
        if re.match(r"\s*\[(tools\.)?walklens\]", line):
            message = "walklens reads its settings in a pyproject.toml from `[tool.walklens]`"
            finding = Finding(rules.BAD_SETTING, source.line_span(number), message)
            return SettingsFile(source, _UNUSABLE, [finding])
    return None


def _is_another_setting(line: str, rule_ids: RuleIds) -> bool:
    """Whether a line that is not TOML was plainly not meant as an exclude."""
    key = line.partition("=")[0].strip()
    return key != "exclude" and (key in KEYS or key in rule_ids())


def _parse(source: Source) -> tuple[dict[str, Any], list[Finding]]:
    """The table that is left when each line that is not TOML has been emptied."""
    lines = source.lines.copy()
    findings: list[Finding] = []
    for _ in range(_SYNTAX_ERRORS):
        try:
            return tomli.loads("\n".join(lines)), findings
        except tomli.TOMLDecodeError as error:
            line = _culprit(lines, error.lineno - 1)
            message = (
                f"this line is not valid TOML, so it is left out: {shortened(error.msg.lower())}"
            )
            findings.append(Finding(rules.SETTINGS_SYNTAX, source.line_span(line), message))
            # What follows a broken table header must not land in the table above it.
            lines[line] = f"[{_LEFT_OUT}.{line}]" if lines[line].lstrip().startswith("[") else ""
        except (RecursionError, ValueError):
            message = "a value is nested too deeply or is too large, so no setting applies"
            return {}, [Finding(rules.SETTINGS_SYNTAX, FILE_START, message)]
    message = "there are too many lines that are not TOML, so no setting applies"
    return {}, [*findings, Finding(rules.SETTINGS_SYNTAX, FILE_START, message)]


def _culprit(lines: list[str], line: int) -> int:
    """The line to blame for an error on `line`: an unclosed list is noticed only further down."""
    starts = (n for n in range(line - 1, -1, -1) if re.match(r"\s*[\w\"'.-]+\s*=", lines[n]))
    start = next(starts, None)
    if start is not None:
        try:
            tomli.loads("\n".join(lines[start:line]))
        except tomli.TOMLDecodeError:
            return start
    return next((n for n in range(line, 0, -1) if lines[n].strip()), 0)


class _Keys:
    """Where keys are written. tomli keeps no positions, so this goes by the order of the text."""

    def __init__(self, source: Source) -> None:
        self._keys = [
            (key[0], on_line(n, *key.span()), line.lstrip().startswith("[["))
            for n, line in enumerate(source.lines)
            for key in _KEY.finditer(line[:1000].partition("#")[0])
        ]

    def locate(self, where: KeyPath) -> Span:
        found = -1
        for step in where:
            if isinstance(step, int):
                headers = self._indices("overrides", max(found, 0))
                headers = [n for n in headers if self._keys[n][2]]
                found = headers[step] if step < len(headers) else found
            else:
                found = next(iter(self._indices(step, found + 1)), found)
        return self._keys[found][1] if found >= 0 else FILE_START

    def _indices(self, key: str, start: int) -> list[int]:
        return [n for n in range(start, len(self._keys)) if self._keys[n][0] == key]
