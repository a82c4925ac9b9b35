"""Temporary files, for showing a view in an editor that has no plugin of ours."""

import os
import re
from contextlib import suppress


class Scratch:
    def __init__(self) -> None:
        self._paths: list[str] = []

    def write(self, title: str, suffix: str, text: str) -> str:
        """A new file each time, since editors do not reload one that is already open."""
        from tempfile import mkstemp

        descriptor, path = mkstemp(suffix, re.sub(r"\W+", "-", title, flags=re.ASCII) + "-")
        self._paths.append(path)
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text + "\n")
        return path

    def remove(self) -> None:
        for path in self._paths:
            with suppress(OSError):
                os.unlink(path)
