"""Decides which program `vize` stands for, in a way that a repository cannot steer."""

import os
from collections.abc import Callable
from typing import NamedTuple

DEFAULT_COMMAND = "vize"
PIPELINES = ("dom", "ssr", "vapor")


class VizeNotFoundError(Exception):
    """There is no vize to run. The message says how to get one."""


class Vize(NamedTuple):
    """The arguments that start vize, and its PATH, where npm's launcher looks for `node`."""

    arguments: list[str]
    search_path: str = os.defpath


def find_vize(
    command: str = DEFAULT_COMMAND,
    *,
    relative_to: str | None = os.curdir,
    may_search: Callable[[str], bool] = lambda folder: True,
) -> Vize:
    """The vize that a path or a name on PATH stands for. Either may have arguments.

    A relative path counts from `relative_to`. With None there, it is refused.
    """
    # The server imports this module when it starts.
    import shlex
    import shutil

    try:
        is_one_path = os.path.isabs(command) and os.path.isfile(command)
        words = [command] if is_one_path else shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise VizeNotFoundError(f"the vize command {command!r} cannot be read: {error}") from None
    name = os.path.expanduser(words[0].strip('"')) if words else DEFAULT_COMMAND
    if os.path.dirname(name) and not os.path.isabs(name):
        if relative_to is None:
            raise VizeNotFoundError(
                f"{name} would be a program of whichever workspace is open. Give its full path, "
                "or list this folder in the setting walklens.trustedFolders"
            )
        name = os.path.join(relative_to, name)
    # A relative entry would lead into whatever repository is current.
    folders = filter(os.path.isabs, os.environ.get("PATH", os.defpath).split(os.pathsep))
    search_path = os.pathsep.join(filter(may_search, folders))
    program = shutil.which(name, path=search_path)
    # On Windows, `which` also looks in the current folder.
    if program is None or not (os.path.dirname(name) or os.path.isabs(program)):
        where = "" if os.path.dirname(name) else " on PATH"
        raise VizeNotFoundError(
            f"{name} was not found{where}. Install it with `npm install --global vize`, or name "
            "it with --vize or the editor setting walklens.vize. An editor runs a project's own "
            "vize only in the folders of walklens.trustedFolders"
        )
    return Vize([os.path.abspath(program), *words[1:]], search_path)
