"""Between URIs and paths. Every spelling of one file's URI gives the same path."""

import os
from types import ModuleType
from urllib.parse import quote, unquote_to_bytes, urlsplit


def path_of(uri: str, system: ModuleType = os.path) -> str:
    """The path of a URI. Empty if it is no file, such as an unsaved buffer or a `git:` revision."""
    try:
        scheme, host, rest, _, _ = urlsplit(uri)
        # A URI holds the bytes of the name, whatever encoding Python takes names to be in.
        path = os.fsdecode(unquote_to_bytes(rest))
    except ValueError:
        return ""
    if scheme.lower() != "file" or not rest:
        return ""
    if host not in ("", "localhost"):
        path = f"//{host}{path}"
    elif system.sep == "\\" and path[2:3] == ":":
        path = path[1].upper() + path[2:]
    return str(system.normpath(path))


def uri_of(path: str, system: ModuleType = os.path) -> str:
    path = path.replace(system.sep, "/")
    try:
        escaped = quote(os.fsencode(path), safe="/:")
    except UnicodeEncodeError:  # A name from inside a file, which no file here can have.
        escaped = quote(path, safe="/:", errors="replace")
    if escaped.startswith("//"):
        return f"file:{escaped}"
    return f"file:///{escaped.removeprefix('/')}"
