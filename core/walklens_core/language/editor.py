"""The questions that an editor, `show` and `fmt` ask about one file."""

from collections.abc import Iterable, Iterator, Sequence

from walklens_core.language import answers
from walklens_core.pictures.model import View
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding
from walklens_core.text.spans import Location, Position, Span


class Editor:
    """The answers about one file, made on demand. Each is empty until a language overrides it.

    Positions and line ranges always lie inside the text. Where an answer can be long it is an
    iterable, so that the server can pause between items when the user types.
    """

    def hover(self, at: Position) -> answers.Hover | None:
        return None

    def prepare_lenses(self, lines: range) -> Iterator[None]:
        """Do the slow part of `lenses` in short steps, between which the server can pause."""
        return iter(())

    def lenses(self, lines: range) -> Iterable[answers.Lens]:
        return ()

    def completions(self, at: Position) -> Iterable[answers.Completion]:
        """Best first."""
        return ()

    def definitions(self, at: Position) -> Sequence[Location]:
        return ()

    def references(self, at: Position) -> Iterable[Location]:
        """Every mention, definitions included."""
        return ()

    def highlights(self, at: Position) -> Iterable[Span]:
        """The mentions in this file."""
        return ()

    def renamable(self, at: Position) -> Span | None:
        return None

    def rename(self, at: Position, name: str) -> answers.Rename:
        raise answers.RefusedError("there is nothing to rename here")

    def folder_renamed(self, new_folder: str) -> answers.Rename:
        """What else must change, by the old paths, when this file's folder gets a new path."""
        return answers.Rename({})

    def symbols(self) -> Iterable[answers.Symbol]:
        return ()

    def exports(self) -> Iterable[answers.Symbol]:
        """The symbols that a search of the whole workspace should find."""
        return ()

    def links(self) -> Iterable[answers.Link]:
        return ()

    def hints(self, lines: range) -> Iterable[answers.Hint]:
        return ()

    def tokens(self, lines: range) -> Iterable[answers.Token]:
        """In order, none empty and none overlapping."""
        return ()

    def folds(self) -> Iterable[answers.Fold]:
        return ()

    def fixes(self, finding: Finding) -> Sequence[Fix]:
        """Best first. A language adds here the fixes that are too costly to build eagerly."""
        return finding.fixes

    def safe_fix(self, finding: Finding) -> Fix | None:
        """The fix that `check --fix` applies. Override it where unsafe fixes are slow to build."""
        fixes = self.fixes(finding)
        return fixes[0] if fixes and fixes[0].safe else None

    def formatted(self) -> str:
        """The whole text, tidied."""
        raise answers.RefusedError("it does not parse")

    def summary(self) -> dict[str, object]:
        """The members that `show --format json` prints beside `path` and `kind`."""
        return {}

    def view_names(self) -> Sequence[str]:
        """The views that `show` prints."""
        return ()

    def view(self, name: str) -> View | None:
        return None
