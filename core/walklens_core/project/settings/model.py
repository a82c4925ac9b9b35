"""Settings, once read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from walklens_core.text.findings import Finding, Severity

if TYPE_CHECKING:
    from walklens_core.project.patterns import PathFilter, Patterns

Level = Severity | Literal["off"]


class Override(NamedTuple):
    """Rule levels for the files that `paths` matches, or for all files."""

    paths: PathFilter | None
    levels: Mapping[str, Level]


class Settings(NamedTuple):
    """The settings for some files. None stands for not set, and a later override wins."""

    validate_on: Literal["type", "save"] | None = None
    code_lens: bool | None = None
    diagnostic_mode: Literal["workspace", "openFiles"] | None = None
    excludes: tuple[Patterns, ...] = ()
    overrides: tuple[Override, ...] = ()
    has_doubtful_excludes: bool = False  # Something that may have been meant as one was left out.

    def under(self, other: Settings) -> Settings:
        """These settings with `other` taking precedence."""
        return Settings(
            other.validate_on or self.validate_on,
            self.code_lens if other.code_lens is None else other.code_lens,
            other.diagnostic_mode or self.diagnostic_mode,
            self.excludes + other.excludes,
            self.overrides + other.overrides,
            self.has_doubtful_excludes or other.has_doubtful_excludes,
        )

    def is_excluded(self, path: str, is_folder: bool = False) -> bool:
        return any(patterns.covers(path, is_folder) for patterns in self.excludes)

    def levels(self, path: str) -> dict[str, Level]:
        levels: dict[str, Level] = {}
        for override in self.overrides:
            if override.paths is None or override.paths.matches(path):
                levels |= override.levels
        return levels

    def regraded(self, path: str, findings: list[Finding]) -> list[Finding]:
        """The findings of a file at the levels that are set for it, less those that are off."""
        levels = self.levels(path)
        graded = ((finding, levels.get(finding.rule.id, finding.severity)) for finding in findings)
        return [finding.at_severity(level) for finding, level in graded if level != "off"]
