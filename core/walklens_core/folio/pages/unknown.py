"""A file that should be a page, but whose header we do not know."""

from collections.abc import Callable, Iterator, Mapping

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.opening import Opening
from walklens_core.language.analysis import Analysis
from walklens_core.language.answers import Completion
from walklens_core.language.editor import Editor
from walklens_core.language.registration import Registration
from walklens_core.project.project import Project
from walklens_core.text.source import Source
from walklens_core.text.spans import Position


class UnknownPage(Analysis):
    """A page that is left unchecked. `headers` gives each known header with its meaning."""

    language = "folio"

    def __init__(
        self, source: Source, opening: Opening, headers: Callable[[], Mapping[str, str]]
    ) -> None:
        super().__init__(source)
        self.opening, self.headers = opening, headers
        if opening.problem:
            self.findings.append(opening.problem)


class HeaderEditor(Editor):
    def __init__(self, page: UnknownPage, project: Project) -> None:
        self._page = page

    def completions(self, at: Position) -> Iterator[Completion]:
        from walklens_core.folio.editor.completion import bracket_word

        span = bracket_word(self._page.source, at)
        if span and at.line <= self._page.opening.line:
            for header, meaning in self._page.headers().items():
                yield Completion(f"[{header}]", span, f"[{header}]", "module", meaning)


UNKNOWN_PAGE = Registration(UnknownPage, HeaderEditor, rules.BOOK)
