"""Temporary files: the pages of a compiled component, and views for editors with no plugin."""

import os
import re


class Scratch:
    def __init__(self) -> None:
        self._folder: str | None = None

    @property
    def folder(self) -> str:
        """Only its user can read it. It is made anew if the system has cleaned it away."""
        from tempfile import mkdtemp

        if self._folder is None or not os.path.isdir(self._folder):
            self._folder = os.path.realpath(mkdtemp(prefix="walklens-"))
        return self._folder

    def write(self, title: str, suffix: str, text: str) -> str:
        """A new file each time, since editors do not reload one that is already open."""
        from tempfile import mkstemp

        prefix = re.sub(r"\W+", "-", title, flags=re.ASCII) + "-"
        descriptor, path = mkstemp(suffix, prefix, self.folder)
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text + "\n")
        return path

    def remove(self) -> None:
        if self._folder is not None:
            from shutil import rmtree

            rmtree(self._folder, ignore_errors=True)
