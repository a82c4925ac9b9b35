"""A manifest's answers, each from the module that knows it."""

from collections.abc import Iterable, Iterator, Sequence

from walklens_core.language import answers
from walklens_core.language.answers import RefusedError
from walklens_core.language.editor import Editor
from walklens_core.language.lone_crs import ends_lines_in_cr
from walklens_core.manifest.analysis import ManifestAnalysis
from walklens_core.manifest.catalog.picture import catalog_graph, count_errors
from walklens_core.manifest.debug import debug
from walklens_core.manifest.editor import navigation, outline, renaming
from walklens_core.manifest.editor.completion import completions
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.fixes.offer import fixes_for, safe_fix_for
from walklens_core.manifest.editor.formatting import formatted
from walklens_core.manifest.editor.hover import hover
from walklens_core.manifest.editor.lenses import CATALOG, VIEW_MAP, lenses
from walklens_core.manifest.editor.source_answers import source_definitions
from walklens_core.manifest.editor.view_map import view_map
from walklens_core.manifest.model.derived import derived
from walklens_core.pictures.model import View
from walklens_core.project.project import Project
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import Location, Position, Span


class ManifestEditor(Editor):
    def __init__(self, analysis: ManifestAnalysis, project: Project) -> None:
        self._context = Context(analysis, project)
        self._manifest = analysis.manifest

    def hover(self, at: Position) -> answers.Hover | None:
        return hover(self._context, at)

    def prepare_lenses(self, lines: range) -> Iterator[None]:
        name_line = self._manifest.key_lines.get("name")
        if name_line and name_line.line in lines and self._context.catalog:
            yield from count_errors(self._context.catalog)

    def lenses(self, lines: range) -> Iterable[answers.Lens]:
        return lenses(self._context, lines)

    def completions(self, at: Position) -> Iterable[answers.Completion]:
        return completions(self._context, at)

    def definitions(self, at: Position) -> Sequence[Location]:
        if name := navigation.name_at(self._context, at):
            return navigation.definitions(self._context, name)
        return source_definitions(self._context, at)

    def references(self, at: Position) -> Iterable[Location]:
        name = navigation.name_at(self._context, at)
        return navigation.references(self._context, name) if name else ()

    def highlights(self, at: Position) -> Iterable[Span]:
        name = navigation.name_at(self._context, at)
        return navigation.spans_of(name, self._manifest) if name else ()

    def renamable(self, at: Position) -> Span | None:
        name = navigation.name_at(self._context, at)
        return name.span if name else None

    def rename(self, at: Position, name: str) -> answers.Rename:
        old = navigation.name_at(self._context, at)
        return renaming.rename(self._context, old, name) if old else super().rename(at, name)

    def folder_renamed(self, new_folder: str) -> answers.Rename:
        return renaming.folder_renamed(self._context, new_folder)

    def symbols(self) -> Iterable[answers.Symbol]:
        return outline.symbols(self._manifest)

    def exports(self) -> Iterable[answers.Symbol]:
        return outline.exports(self._manifest)

    def links(self) -> Iterable[answers.Link]:
        return outline.links(self._context)

    def hints(self, lines: range) -> Iterable[answers.Hint]:
        return outline.hints(self._manifest, lines)

    def tokens(self, lines: range) -> Iterable[answers.Token]:
        return outline.tokens(self._context, lines)

    def folds(self) -> Iterable[answers.Fold]:
        return outline.folds(self._context)

    def fixes(self, finding: Finding) -> Sequence[Fix]:
        return fixes_for(self._context, finding)

    def safe_fix(self, finding: Finding) -> Fix | None:
        return safe_fix_for(self._context, finding)

    def formatted(self) -> str:
        if self._manifest.refused:
            raise RefusedError("it does not parse")
        if ends_lines_in_cr(self._context.source):
            raise RefusedError("its lines end in a CR alone")
        return formatted(self._context.source, list(self._manifest.key_lines.values()))

    def summary(self) -> dict[str, object]:
        if not self._manifest.is_accepted:
            return {"debug": None, "derived": None}
        return {"debug": debug(self._manifest), "derived": derived(self._manifest)}

    def view_names(self) -> Sequence[str]:
        return [VIEW_MAP]

    def view(self, name: str) -> View | None:
        if name == CATALOG and (catalog := self._context.catalog):
            return catalog_graph(self._context.project, catalog.path)
        return view_map(self._context.program_source) if name == VIEW_MAP else None


class ForeignEditor(Editor):
    """For a file that belongs to another tool."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def formatted(self) -> str:
        """Not ours to tidy, and no reason for `fmt` to fail."""
        return self._source.text

    def summary(self) -> dict[str, object]:
        return {"debug": None, "derived": None}
