"""Which files git tracks. An ignore file does not hide those, so a search must not either."""

import os
import re

from walklens_core.language import limits
from walklens_core.project.files import Files

_HEADER_BYTES = 12
_STAT_BYTES = 40
_HAS_EXTENDED_FLAGS = 0x40


def tracked_paths(files: Files, repository: str) -> list[str]:
    """The paths in the index, below `repository` and with `/`. git itself is never run."""
    try:
        git_folder = _git_folder(files, repository)
        index = files.read(os.path.join(git_folder, "index"), limits.FILE_BYTES)
        hash_bytes = _hash_bytes(files, git_folder)
        parts = [index, *_shared_parts(files, git_folder, index)]
        return [name for part in parts for name in _names_in(part, hash_bytes)]
    except (OSError, ValueError, IndexError):
        return []


def _git_folder(files: Files, repository: str) -> str:
    """A worktree or a submodule has a file that names the folder."""
    path = os.path.join(repository, ".git")
    stamp = files.stamp(path)
    if stamp is None or stamp.is_folder:
        return path
    named = files.read(path, limits.SETTINGS_BYTES).removeprefix(b"gitdir:").strip()
    return os.path.normpath(os.path.join(repository, os.fsdecode(named)))


def _shared_parts(files: Files, git_folder: str, index: bytes) -> list[bytes]:
    """With `core.splitIndex`, most entries are in a second file, whose hash the index holds."""
    parts = []
    for name in files.list(git_folder):
        shared = re.fullmatch(r"sharedindex\.([0-9a-f]{40,64})", name)
        if shared and bytes.fromhex(shared[1]) in index:
            parts.append(files.read(os.path.join(git_folder, name), limits.FILE_BYTES))
    return parts


def _hash_bytes(files: Files, git_folder: str) -> int:
    path = os.path.join(git_folder, "config")
    config = files.read(path, limits.SETTINGS_BYTES) if files.stamp(path) else b""
    return 32 if re.search(rb"(?i)objectformat *= *sha256", config) else 20


def _names_in(index: bytes, hash_bytes: int) -> list[str]:
    """Versions 2 and 3 pad each entry. Version 4 shares the start of a name with the one before."""
    version, count = int.from_bytes(index[4:8]), int.from_bytes(index[8:12])
    names: list[str] = []
    entry, name = _HEADER_BYTES, b""
    for _ in range(count):
        flags = entry + _STAT_BYTES + hash_bytes
        start = flags + (4 if index[flags] & _HAS_EXTENDED_FLAGS else 2)
        if version == 4:
            dropped = index[start] & 0x7F
            while index[start] & 0x80:
                start += 1
                dropped = (dropped + 1) << 7 | index[start] & 0x7F
            end = index.index(0, start + 1)
            name = name[: len(name) - dropped] + index[start + 1 : end]
            entry = end + 1
        else:
            end = index.index(0, start)
            name = index[start:end]
            entry += (end - entry) // 8 * 8 + 8
        names.append(os.fsdecode(name))
    return names
