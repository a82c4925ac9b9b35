"""Settings, once read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from walklens_core.language import limits
from walklens_core.project.files import is_within
from walklens_core.text.findings import Severity

Level = Severity | Literal["off"]


class Patterns:
    """Patterns as in `.gitignore`, relative to the folder `base`."""

    def __init__(self, base: str, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        self.base = base
        self._spec = GitIgnoreSpec.from_lines(lines)

    @staticmethod
    def is_valid(line: str) -> bool:
        # A `**/` at the start and a `/**` at the end are tried once for each folder at most.
        inner = line.removeprefix("**/").removesuffix("/**")
        if inner.replace("**/", "*/").count("*") > limits.PATTERN_WILDCARDS:
            return False
        try:
            Patterns("", [line])
        except (ValueError, re.error):
            return False
        return True

    def verdict(self, path: str, is_folder: bool = False) -> bool | None:
        """True if matched, False if taken back by a `!` pattern, None if not mentioned."""
        if path == self.base or not is_within(path, self.base):
            return None
        relative = path[len(self.base) :].lstrip(os.sep)
        return self._spec.check_file(relative + "/" * is_folder).include


class Override(NamedTuple):
    """Rule levels for the files that `paths` matches, or for all files."""

    paths: Patterns | None
    levels: Mapping[str, Level]


class Settings(NamedTuple):
    """None stands for not set. Of the `overrides`, a later one wins."""

    validate_on: Literal["type", "save"] | None = None
    code_lens: bool | None = None
    excludes: tuple[Patterns, ...] = ()
    overrides: tuple[Override, ...] = ()

    def under(self, other: Settings) -> Settings:
        """These settings with `other` taking precedence."""
        return Settings(
            other.validate_on or self.validate_on,
            self.code_lens if other.code_lens is None else other.code_lens,
            self.excludes + other.excludes,
            self.overrides + other.overrides,
        )

    def is_excluded(self, path: str, is_folder: bool = False) -> bool:
        return any(patterns.verdict(path, is_folder) for patterns in self.excludes)

    def levels(self, path: str) -> dict[str, Level]:
        levels: dict[str, Level] = {}
        for override in self.overrides:
            if override.paths is None or override.paths.verdict(path):
                levels |= override.levels
        return levels
