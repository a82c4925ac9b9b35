"""Decides which program `vize` stands for, in a way that a repository cannot steer."""

import os
import shlex
import shutil

DEFAULT_COMMAND = "vize"
PIPELINES = ("dom", "ssr", "vapor")


class VizeNotFoundError(Exception):
    """There is no vize to run. The message says how to get one."""


def find_vize(command: str = DEFAULT_COMMAND) -> list[str]:
    """The arguments that start vize, for a path, a name on PATH, or either with arguments."""
    try:
        is_one_path = os.path.isabs(command) and os.path.isfile(command)
        words = [command] if is_one_path else shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise VizeNotFoundError(f"the vize command {command!r} cannot be read: {error}") from None
    name = os.path.expanduser(words[0].strip('"')) if words else DEFAULT_COMMAND
    program = shutil.which(name, path=search_path())
    # On Windows, `which` also looks in the current folder.
    if program is None or not (os.path.dirname(name) or os.path.isabs(program)):
        where = "" if os.path.dirname(name) else " on PATH"
        raise VizeNotFoundError(
            f"{name} was not found{where}. Install it with `npm install --global vize`, or name "
            "it with --vize or the editor setting walklens.vize"
        )
    return [os.path.abspath(program), *words[1:]]


def search_path() -> str:
    """PATH without its relative entries, which would lead into whatever repository is current."""
    entries = os.environ.get("PATH", os.defpath).split(os.pathsep)
    return os.pathsep.join(filter(os.path.isabs, entries))
