"""A Vue component, or a run's copy of its template, while it is open in an editor."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from walklens_core.folio.component.known_runs import CompiledRuns, DumpedRuns
from walklens_core.folio.component.rules import TEMPLATE_ERROR
from walklens_core.language.analysis import Analysis
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding


class ComponentAnalysis(Analysis):
    """A component, whose text is never judged. All that is said of it comes from a run of vize."""

    language = "component"
    kind = "component"
    is_guest = True

    @cached_property
    def content(self) -> bytes:
        return self.source.text.encode(errors="replace")

    def prepare(self, project: Project) -> Iterator[tuple[int, int]]:
        path = self.source.path
        if path.endswith(".dump") or path in project.index(CompiledRuns).runs:
            return iter(())
        return ((0, 0) for _ in project.index(DumpedRuns).search())

    def check_neighbours(self, project: Project) -> Iterable[Finding]:
        failure = project.index(CompiledRuns).failures.get(self.source.path)
        placed = failure.placed_in(self.content) if failure else ()
        return [Finding(TEMPLATE_ERROR, span, message) for span, message in placed]
