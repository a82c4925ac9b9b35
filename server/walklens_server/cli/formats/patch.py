"""What `fmt` would change, as a patch that `git apply` and `patch -p1` both take."""

import os
import sys
from collections.abc import Iterator
from difflib import unified_diff

from walklens_core.text.width import painted
from walklens_core.text.wording import visible
from walklens_server.cli.console import wants_colour

_STYLES = {"+": "32", "-": "31", "@": "36"}


def print_patch(name: str, old: str, new: str) -> None:
    """At a terminal, unseen characters are spelled out."""
    colour, is_terminal = wants_colour(), sys.stdout.isatty()
    labels = _label(f"a/{name}"), _label(f"b/{name}")
    for line in unified_diff(list(_ended_lines(old)), list(_ended_lines(new)), *labels):
        text = line.removesuffix("\n")
        shown = visible(text.expandtabs()) if is_terminal else text
        print(painted(shown, _STYLES.get(line[0], ""), colour))
        if text == line:
            print("\\ No newline at end of file")


def _label(name: str) -> str:
    """As git writes one: quoted if it has odd characters, and ended by a tab if it has spaces."""
    name = name.replace(os.sep, "/")
    if name.isprintable() and not {'"', "\\"} & set(name):
        return name + "\t" if " " in name else name
    plain = set(range(0x20, 0x7F)) - set(b'"\\')
    return '"' + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in os.fsencode(name)) + '"'


def _ended_lines(text: str) -> Iterator[str]:
    *lines, last = text.split("\n")
    yield from (line + "\n" for line in lines)
    if last:
        yield last
