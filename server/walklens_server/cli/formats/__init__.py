"""How the commands print. Each format of `check` is a module with a `write(results, out)`."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.text.findings import Finding
from walklens_core.text.source import Source


class Report(NamedTuple):
    """The findings of one file."""

    name: str
    source: Source
    findings: list[Finding]

    def name_of(self, path: str) -> str:
        """How to call a file that one of the findings points into."""
        return self.name if path == self.source.path else relative_name(path)


class UnusablePath(NamedTuple):
    """A path that could not be used."""

    name: str
    message: str


class Results(NamedTuple):
    reports: list[Report]
    failures: list[UnusablePath]

    def findings(self) -> Iterator[tuple[Report, Finding]]:
        return ((report, finding) for report in self.reports for finding in report.findings)


def relative_name(path: str) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # On another drive.
        return path
