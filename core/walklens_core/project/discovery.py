"""Finding our files beneath a folder."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.language import limits
from walklens_core.project.project import Project


class Listing(NamedTuple):
    """The files in one folder that may be ours, or why it could not be listed."""

    folder: str
    paths: list[str]
    error: OSError | None = None


class TooManyFilesError(Exception):
    def __init__(self) -> None:
        super().__init__(
            f"more than {limits.FILES_PER_SCAN:,} files to check; name a smaller folder, "
            "or exclude some in walklens.toml"
        )


def discover(project: Project, root: str) -> Iterator[Listing]:
    """One listing for each folder, in path order. Links are followed, each folder once."""
    scope, pending, found = project.scope, [root], 0
    seen: set[object] = set()
    while pending:
        folder = pending.pop()
        stamp = project.files.stamp(folder)
        if stamp is not None:
            if stamp.identity in seen:
                continue
            seen.add(stamp.identity)
        try:
            names = project.files.list(folder)
        except OSError as error:
            yield Listing(folder, [], error)
            continue
        if scope.survey(folder, names) and folder != root:
            continue
        paths, folders, prefix = [], [], os.path.join(folder, "")
        for name, is_folder in sorted(names.items()):
            path = prefix + name
            if is_folder:
                if not scope.skips_by_name(path, True):
                    folders.append(path)
            elif project.registry.is_claimed(path, project.is_file) and not scope.skips_by_name(
                path, False
            ):
                paths.append(path)
        found += len(paths)
        if found > limits.FILES_PER_SCAN:
            raise TooManyFilesError
        pending += reversed(folders)
        yield Listing(folder, paths)
