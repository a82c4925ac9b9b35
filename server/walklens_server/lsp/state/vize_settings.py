"""Which vize the editor's user has chosen. No file of the workspace has a say in it."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from walklens_core.project.files import is_within
from walklens_server.vize.command import DEFAULT_COMMAND, PIPELINES, Vize, find_vize

_LAUNCHER = "vize.cmd" if os.name == "nt" else "vize"


def chosen_pipeline(section: Mapping[str, Any]) -> str:
    pipeline = section.get("pipeline")
    return pipeline if pipeline in PIPELINES else PIPELINES[0]


def chosen_vize(section: Mapping[str, Any], component: str, roots: Iterable[str]) -> Vize:
    """The vize for a component of the workspace `roots`. Raises VizeNotFoundError."""
    command, trusted = section.get("vize"), _trusted_folder(section, component)
    if not isinstance(command, str) or not command.strip():
        installed = _installed_vize(component, trusted) if trusted else None
        command = installed or DEFAULT_COMMAND
    # A home folder is no repository, and holds the user's own programs.
    home = os.path.realpath(os.path.expanduser("~"))
    repositories = [root for root in map(os.path.realpath, roots) if not is_within(home, root)]

    def may_search(entry: str) -> bool:
        """An editor that was started by `npm run` has the workspace's programs on its PATH."""
        folder = os.path.realpath(entry)
        is_in_workspace = any(is_within(folder, root) for root in repositories)
        return not is_in_workspace or _trusted_folder(section, folder) is not None

    return find_vize(command, relative_to=trusted, may_search=may_search)


def _trusted_folder(section: Mapping[str, Any], path: str) -> str | None:
    listed = section.get("trustedFolders")
    for each in listed if isinstance(listed, list) else ():
        folder = os.path.expanduser(each) if isinstance(each, str) else ""
        if os.path.isabs(folder) and is_within(path, os.path.realpath(folder)):
            return os.path.realpath(folder)
    return None


def _installed_vize(component: str, trusted: str) -> str | None:
    """The nearest one that a package manager has put into the trusted folder."""
    folder = component
    while folder != trusted:
        folder = os.path.dirname(folder)
        program = os.path.join(folder, "node_modules", ".bin", _LAUNCHER)
        if os.path.isfile(program):
            return program
    return None
