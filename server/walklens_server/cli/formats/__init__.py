"""The output formats of `check`. Each module has a `write(reports, out)`."""

import os
from typing import NamedTuple

from walklens_core.text.findings import Finding
from walklens_core.text.source import Source


class Report(NamedTuple):
    name: str
    source: Source
    findings: list[Finding]

    def name_of(self, path: str) -> str:
        """How to call a file that one of the findings points into."""
        return self.name if path == self.source.path else relative_name(path)


def relative_name(path: str) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # On another drive.
        return path
