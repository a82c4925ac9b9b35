"""Editor answers for a snapshot: those of the page at the cursor, and nothing that edits it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from walklens_core.folio.snapshots.analysis import Snapshot
from walklens_core.folio.stages.editor import StageEditor
from walklens_core.language.analysis import Analysis
from walklens_core.language.answers import (
    Fold,
    Hint,
    Hover,
    Lens,
    RefusedError,
    Show,
    Symbol,
    Token,
)
from walklens_core.language.editor import Editor
from walklens_core.language.registration import Registration
from walklens_core.pictures.model import View
from walklens_core.project.project import Project
from walklens_core.text.spans import Location, Position, Span


class SnapshotEditor(Editor):
    """A view is named `N/view`, where N counts the pages from 0."""

    def __init__(self, snapshot: Snapshot, project: Project) -> None:
        self._snapshot = snapshot
        self._editors = [page.editor(project) for page in snapshot.pages]
        # Pages share ids until a kind comes again, which starts the next case of the test.
        case: list[Analysis] = []
        for page, editor in zip(snapshot.pages, self._editors, strict=True):
            if any(other.kind == page.kind for other in case):
                case = []
            case.append(page)
            if isinstance(editor, StageEditor):
                editor.pages_in_same_file = case

    def _at(self, at: Position) -> Editor:
        index = bisect_right(self._snapshot.starts, at.line) - 1
        return self._editors[index] if index >= 0 else Editor()

    def _within(self, lines: range) -> Iterator[tuple[Editor, range]]:
        """Each page's editor, with those of `lines` that are the page's."""
        bounds = pairwise([*self._snapshot.starts, len(self._snapshot.source.lines)])
        for editor, (start, end) in zip(self._editors, bounds, strict=True):
            yield editor, range(max(start, lines.start), min(end, lines.stop))

    def hover(self, at: Position) -> Hover | None:
        return self._at(at).hover(at)

    def definitions(self, at: Position) -> Sequence[Location]:
        return self._at(at).definitions(at)

    def references(self, at: Position) -> Iterable[Location]:
        return self._at(at).references(at)

    def highlights(self, at: Position) -> Iterable[Span]:
        path = self._snapshot.source.path
        return [each.span for each in self.references(at) if each.path == path]

    def tokens(self, lines: range) -> Iterator[Token]:
        for editor, own in self._within(lines):
            yield from editor.tokens(own)

    def hints(self, lines: range) -> Iterator[Hint]:
        for editor, own in self._within(lines):
            yield from editor.hints(own)

    def lenses(self, lines: range) -> Iterator[Lens]:
        for index, (editor, own) in enumerate(self._within(lines)):
            for span, title, action in editor.lenses(own) if own else ():
                if isinstance(action, Show):
                    action = action._replace(view=f"{index}/{action.view}")
                yield Lens(span, title, action)

    def symbols(self) -> Iterator[Symbol]:
        for editor in self._editors:
            yield from editor.symbols()

    def folds(self) -> Iterator[Fold]:
        for editor in self._editors:
            yield from editor.folds()

    def formatted(self) -> str:
        raise RefusedError("insta compares the text of a snapshot, so it is never changed")

    def summary(self) -> dict[str, object]:
        pairs = zip(self._snapshot.pages, self._editors, strict=True)
        return {"pages": [{"kind": page.kind, **editor.summary()} for page, editor in pairs]}

    def view_names(self) -> Sequence[str]:
        editors = enumerate(self._editors)
        return [f"{index}/{name}" for index, editor in editors for name in editor.view_names()]

    def view(self, name: str) -> View | None:
        page, _, own_name = name.partition("/")
        editors = {str(index): editor for index, editor in enumerate(self._editors)}
        return editors[page].view(own_name) if page in editors else None


SNAPSHOT = Registration(Snapshot, SnapshotEditor)
