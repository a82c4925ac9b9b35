"""Path patterns written as in `.gitignore`, for ignore files and for our settings."""

import os
import re
from collections.abc import Iterable

from walklens_core.language import limits
from walklens_core.project.files import is_within, split

# pathspec lets a pattern match all that lies beneath a folder, where git asks about one entry at
# a time. Ending both pattern and path with a character that no name holds gives git's answer.
_END = "\0"
_UNESCAPED_TRAILING_SPACES = re.compile(r"(?<!\\)((?:\\\\)*(?:\\ )?) *$")
# Character classes, escapes or slashes in brackets, and stray `**`: pathspec reads these otherwise.
_DOUBTFUL = re.compile(r"\[[^\]]*(?:[\[\\/]|$)|\[[!^]?\]|[^/!]\*\*/|\*\*\*|//")


def is_readable(line: str) -> bool:
    """Whether we can match a pattern exactly, and in bounded time."""
    # A `**/` at the start and a `/**` at the end are tried once for each folder at most.
    inner = line.removeprefix("!").removeprefix("**/").removesuffix("/**")
    if inner.replace("**/", "*/").count("*") > limits.PATTERN_WILDCARDS:
        return False
    if len(line) > limits.PATTERN_CHARACTERS or line.strip() == "!" or "[[" in line:
        return False
    try:
        Patterns("", [line])
    except (ValueError, re.error):
        return False
    return True


def is_read_as_git_does(line: str) -> bool:
    return is_readable(line) and not _DOUBTFUL.search(line)


class Patterns:
    """A list of patterns, relative to the folder `base`. The last one that matches decides."""

    def __init__(self, base: str, lines: Iterable[str]) -> None:
        from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

        self.base = base
        self._covered_folders: dict[str, bool] = {}
        self._last_first: list[tuple[GitIgnoreSpecPattern, bool]] = []
        for written in lines:
            line = _UNESCAPED_TRAILING_SPACES.sub(r"\1", written, count=1)
            body = line.removesuffix("/")
            if not body.removeprefix("!") or line.startswith("#"):
                continue
            GitIgnoreSpecPattern(body)  # Raises for what the ending would hide, such as a last `\`.
            ending = "/*" + _END if body.endswith("/**") else _END
            self._last_first.append((GitIgnoreSpecPattern(body + ending), body != line))
        self._last_first.reverse()

    def verdict(self, relative_path: str, is_folder: bool) -> bool | None:
        """True if this very entry is matched, False if a `!` takes it back, else None."""
        entry = relative_path.replace(os.sep, "/") + _END
        for pattern, is_for_folders in self._last_first:
            if (is_folder or not is_for_folders) and pattern.match_file(entry):
                return pattern.include
        return None

    def covers(self, path: str, is_folder: bool = False) -> bool:
        """Whether `path` is matched, or lies in a folder that is."""
        if path == self.base or not is_within(path, self.base):
            return False
        parent = split(path)[0]
        if parent not in self._covered_folders:
            self._covered_folders[parent] = self.covers(parent, is_folder=True)
        if self._covered_folders[parent]:
            return True
        return bool(self.verdict(path[len(self.base) :].lstrip(os.sep), is_folder))


class PathFilter:
    """Patterns that pick files. Unlike in git, a `!` reaches into a folder that was matched."""

    def __init__(self, base: str, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._base, self._spec = base, GitIgnoreSpec.from_lines(lines)

    def matches(self, path: str) -> bool:
        relative = path[len(self._base) :].lstrip(os.sep)
        return is_within(path, self._base) and self._spec.match_file(relative)
