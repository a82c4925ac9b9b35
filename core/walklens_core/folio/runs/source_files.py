"""Finds and reads the file that a dump names. A path inside a dump is untrusted."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.project.cache import content
from walklens_core.project.files import is_within
from walklens_core.project.project import Project

_SUFFIXES = (".vue", ".html", ".htm", ".pug", ".template.txt")
# With no workspace, how many folders above its own a dump's source may be.
_NEAR_LEVELS = 4
_MOST_INPUT_FOLDERS = 64
_LONGEST_PATH = 4096


class SourceFile(NamedTuple):
    """A file that exists. Without `data`, `refusal` ends a sentence on why it is not shown."""

    path: str
    data: bytes | None
    refusal: str = ""


def files_named(
    project: Project, folder: str, written: str, *, is_build: bool = False
) -> Iterator[SourceFile]:
    """Each file that a path written in a dump in `folder` may stand for, the likeliest first."""
    if not folder or "\0" in written or len(written) > _LONGEST_PATH:
        return
    tried = set()
    for base, near in _bases(project, folder, written, is_build):
        path = os.path.normpath(os.path.join(base, written))
        if path not in tried and (found := read_source(project, path, near)):
            yield found
        tried.add(path)


def read_source(project: Project, path: str, near: str) -> SourceFile | None:
    """A file as the user now has it, unsaved edits included. None if there is no such file.

    Only a file that is open or in the workspace is read; with no workspace, one beneath `near`.
    """
    if not project.is_file(path):
        return None
    real = project.files.resolve(path)
    if not real.lower().endswith(_SUFFIXES):
        return SourceFile(path, None, "is not a Vue, HTML or Pug file")
    if buffer := project.buffers.get(path) or project.buffers.get(real):
        return SourceFile(buffer.source.path, buffer.source.text.encode(errors="replace"))
    if project.roots:
        if not any(is_within(real, project.files.resolve(root)) for root in project.roots):
            return SourceFile(path, None, "is outside the workspace")
    elif near == os.path.dirname(near) or not is_within(real, project.files.resolve(near)):
        return SourceFile(path, None, "is too far from the dump to be shown without a workspace")
    data = project.cache.made(real, content)
    return SourceFile(path, data, "cannot be read" if data is None else "")


def _bases(
    project: Project, folder: str, written: str, is_build: bool
) -> Iterator[tuple[str, str]]:
    """Each folder that the path may count from, with the folder that a near file would be in."""
    parent, parts = os.path.dirname(folder), os.path.normpath(written).split(os.sep)
    own_folders = [each for each in (*project.roots, project.current_folder) if each]
    if os.path.isabs(written):
        is_own = project.current_folder and is_within(written, project.current_folder)
        yield folder, project.current_folder if is_own else parent
        return
    bases: list[tuple[str, str]] = []
    ancestor, level = folder, 0
    while not bases or ancestor != bases[-1][0]:
        is_near = os.pardir not in parts and 0 < level < _NEAR_LEVELS + len(parts)
        bases.append((ancestor, ancestor if is_near else parent))
        ancestor, level = os.path.dirname(ancestor), level + 1
    # The dump folder may lie anywhere, far from where the command was run.
    bases += [(each, each) for each in own_folders]
    yield from bases
    if is_build:
        # `vize build src` names its files from inside `src`, and does not record that folder.
        for near in dict.fromkeys(near for _, near in bases):
            for name in (project.cache.made(near, _folders_in) or [])[:_MOST_INPUT_FOLDERS]:
                yield os.path.join(near, name), near


def _folders_in(project: Project, folder: str) -> list[str]:
    return sorted(name for name, is_folder in project.files.list(folder).items() if is_folder)
