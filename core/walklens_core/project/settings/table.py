"""Turns a table of settings, from TOML or from an editor, into `Settings`."""

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from walklens_core.language import limits
from walklens_core.project.patterns import PathFilter, Patterns, is_readable
from walklens_core.project.settings.model import Level, Override, Settings
from walklens_core.text.findings import SEVERITIES
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of

KEYS = ("exclude", "rules", "overrides", "validateOn", "codeLens", "diagnosticMode")
_LEVELS = (*SEVERITIES, "off")

_RELATIVE_ADVICE = "write the path from the settings' own folder down"
# What other tools' patterns may hold, but git's would take letter for letter.
_PATTERN_SLIPS = (
    (r"(?<!\\)\[[^\]]*$", "close the `[`, or write `\\[` for the character"),
    (r"\\\w|//", "write one `/` between folders"),
    (r"(^|/)\.\.?(/|$)", "name a path beneath this file's folder, without `..` or `.`"),
    (r"^(~|[A-Za-z]:)/", _RELATIVE_ADVICE),
    (r"\{[^{}]*,[^{}]*\}", "write a pattern for each choice in the braces"),
    (r"^\^|\$$|\|", "write it as in `.gitignore`, not as a regular expression"),
    (r"^\s", "remove the space at its start"),
)

# Keys, and for an entry of `overrides` its index.
KeyPath = tuple[str | int, ...]
RuleIds = Callable[[], Collection[str]]


class Problem(NamedTuple):
    where: KeyPath
    message: str


def read_table(
    table: Mapping[str, Any], bases: Sequence[str], rule_ids: RuleIds
) -> tuple[Settings, list[Problem]]:
    """Patterns are relative to each of `bases`. A bad setting is left out, and the rest apply."""
    reader = _Reader(bases, rule_ids)
    return reader.settings(table), reader.problems


class _Reader:
    def __init__(self, bases: Sequence[str], rule_ids: RuleIds) -> None:
        self.bases, self.rule_ids = bases, rule_ids
        self.problems: list[Problem] = []
        self.has_doubtful_excludes = False

    def settings(self, table: Mapping[str, Any]) -> Settings:
        self._known_keys(table, KEYS, ())
        overrides = [Override(None, self._levels(table.get("rules"), ("rules",)))]
        entries = self._typed(table.get("overrides"), list, "a list of tables", ("overrides",))
        for n, entry in enumerate(entries or ()):
            overrides += self._override(entry, ("overrides", n))
        return Settings(
            self._choice(table.get("validateOn"), ("type", "save"), ("validateOn",)),
            self._typed(table.get("codeLens"), bool, "`true` or `false`", ("codeLens",)),
            self._choice(
                table.get("diagnosticMode"), ("workspace", "openFiles"), ("diagnosticMode",)
            ),
            self._excludes(table.get("exclude")),
            tuple(override for override in overrides if override.levels),
            self.has_doubtful_excludes,
        )

    def _excludes(self, value: object) -> tuple[Patterns, ...]:
        problems_before = len(self.problems)
        lines = self._patterns(value, ("exclude",))
        self.has_doubtful_excludes |= len(self.problems) > problems_before
        return tuple(Patterns(base, lines) for base in self.bases) if lines else ()

    def _override(self, entry: object, where: KeyPath) -> list[Override]:
        if not isinstance(entry, dict):
            self.problems.append(Problem(where[:1], "each entry of `overrides` must be a table"))
            return []
        if self._known_keys(entry, ("paths", "rules"), where) and "paths" not in entry:
            self.problems.append(Problem(where, "an entry of `overrides` needs `paths`"))
        levels = self._levels(entry.get("rules"), (*where, "rules"))
        paths = self._patterns(entry.get("paths"), (*where, "paths"))
        return [Override(PathFilter(base, paths), levels) for base in self.bases if paths]

    def _levels(self, value: object, where: KeyPath) -> dict[str, Level]:
        table = self._typed(value, dict, "a table from rule id to level", where)
        if not table:
            return {}
        known = self.rule_ids()
        self._known_keys(table, known, where, "rule")
        levels = {
            key: self._choice(table[key], _LEVELS, (*where, key)) for key in table if key in known
        }
        return {key: level for key, level in levels.items() if level}

    def _patterns(self, value: object, where: KeyPath) -> list[str]:
        sound = []
        for written in self._typed(value, list, "a list of patterns", where) or ():
            if fault := _pattern_fault(written, self.bases):
                message = f"{code(str(written))} in {code(str(where[-1]))} {fault}"
                self.problems.append(Problem(where, message))
            else:
                sound.append(_without_leading_dot(written))
        return sound

    def _known_keys(
        self,
        table: Mapping[str, Any],
        known: Collection[str],
        where: KeyPath,
        what: str = "setting",
    ) -> bool:
        unknown = [key for key in table if key not in known]
        for key in unknown:
            advice = (
                f"use {one_of(known)}" if what == "setting" else "`walklens explain` lists them"
            )
            if better := meant(key, known):
                advice = f"did you mean {code(better)}?"
            if key == "exclude":
                advice = "it belongs at the top of the settings, above every `[table]`"
                self.has_doubtful_excludes = True
            may_hold_paths = isinstance(table[key], list | dict | str) and table[key] not in _LEVELS
            self.has_doubtful_excludes |= may_hold_paths and better in (None, "exclude")
            self.problems.append(Problem((*where, key), f"{code(key)} is not a {what}; {advice}"))
        return not unknown

    def _typed(self, value: object, kind: type, wanted: str, where: KeyPath) -> Any:
        if value is None or isinstance(value, kind):
            return value
        self.problems.append(Problem(where, f"{code(str(where[-1]))} must be {wanted}"))
        return None

    def _choice(self, value: object, words: tuple[str, ...], where: KeyPath) -> Any:
        if value is None or value in words:
            return value
        wanted = one_of(f'"{word}"' for word in words)
        self.problems.append(Problem(where, f"{code(str(where[-1]))} must be {wanted}"))
        return None


def _pattern_fault(written: object, bases: Sequence[str]) -> str | None:
    if not isinstance(written, str) or not is_readable(written):
        return f"is not a path pattern with at most {limits.PATTERN_WILDCARDS} wildcards"
    pattern = _without_leading_dot(written).removeprefix("!")
    for slip, advice in _PATTERN_SLIPS:
        if re.search(slip, pattern):
            return f"would match nothing; {advice}"
    if any(_starts_with_whole_path(pattern, base) for base in bases):
        return f"would match nothing; {_RELATIVE_ADVICE}"
    return None


def _starts_with_whole_path(pattern: str, base: str) -> bool:
    """One folder is no evidence: under `/app`, `/app/gen` may well mean `/app/app/gen`."""
    folder = base.replace(os.sep, "/")
    return folder.count("/") > 1 and pattern.startswith(folder + "/")


def _without_leading_dot(pattern: str) -> str:
    """`./gen` means the `gen` beside the settings, which a pattern spells `/gen`."""
    pattern = re.sub(r"^(!?)\./?$", r"\1/*", pattern)
    return re.sub(r"^(!?)(?:\./)+", r"\1/", pattern)
