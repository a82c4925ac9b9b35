"""The editor for a `program.toml` that belongs to another tool."""

from walklens_core.language.editor import Editor
from walklens_core.text.source import Source


class ForeignEditor(Editor):
    def __init__(self, source: Source) -> None:
        self._source = source

    def formatted(self) -> str:
        """Not ours to tidy, and no reason for `fmt` to fail."""
        return self._source.text

    def summary(self) -> dict[str, object]:
        return {"debug": None, "derived": None}
