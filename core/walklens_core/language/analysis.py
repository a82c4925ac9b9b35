"""What a language finds out about one version of one file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from walklens_core.language import limits
from walklens_core.passes.description import Fusability, Kind, Pass
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding, Related, Rule
from walklens_core.text.source import Source
from walklens_core.text.spans import Span

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor
    from walklens_core.project.project import Project

# Our own analysis runs on the pass manager, as a few coarse passes.
PARSE = Pass("parse", Kind.LOWERING, Fusability.BARRIER)
CHECK = Pass("check", Kind.DIAGNOSTIC, Fusability.BARRIER)
ADVISE = Pass("advise", Kind.OPTIONAL, Fusability.FUSABLE)
NEIGHBOURS = Pass("neighbours", Kind.DIAGNOSTIC, Fusability.BARRIER)

Step = tuple[Pass, Callable[[], None]]


class Suppression(NamedTuple):
    """One rule id, written at `span`, that is to be ignored on `line`."""

    rule_id: str
    line: int
    span: Span
    removal: Fix


class TooManyErrors(Exception):
    """Stops an analysis that has nothing more of use to say."""


class Analysis:
    """The findings and model of one text. A language subclasses it, and `analyse` runs its steps.

    A step can be cut short, by a bug or by `TooManyErrors`, so `__init__` gives every attribute a
    usable empty value.
    """

    language = ""
    kind = "unknown"
    is_guest = False  # Whether the file is another tool's, so that we never judge its text.
    header = ""  # Of a page that we know, without its brackets.
    is_read_only = False  # Whether the file is one that no format or fix may ever change.

    def __init__(self, source: Source) -> None:
        self.source = source
        self.findings: list[Finding] = []
        self.ran_through = False  # Whether every step did, so that a later version may reuse them.
        self._errors = 0

    def past_own_limit(self) -> Finding | None:
        """Why the text is too large for this language to start on, if it is."""
        return None

    def verbatim_start(self) -> int:
        """The line from which on the text may hold anything. Asked before any step has run."""
        return len(self.source.lines)

    def steps(self, previous: Analysis | None) -> Sequence[Step]:
        """The checks on the text alone.

        `previous` is an earlier version whose steps all ran, or None. Work may be reused from it,
        but it must stay valid, and no reference to it may be kept.
        """
        return ()

    def report(
        self,
        rule: Rule,
        span: Span,
        message: str,
        related: tuple[Related, ...] = (),
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        if rule.severity == "error":
            self._errors += 1
            if self._errors > limits.FINDINGS_PER_FILE:
                raise TooManyErrors
        self.findings.append(Finding(rule, span, message, related, fixes))

    def suppressions(self) -> Sequence[Suppression]:
        return ()

    def prepare(self, project: Project) -> Iterator[tuple[int, int]]:
        """Read what `check_neighbours` will need, in short steps that yield (done, total)."""
        return iter(())

    @property
    def reads_other_files(self) -> bool:
        """If not, the same text has the same findings wherever it lies."""
        return type(self).check_neighbours is not Analysis.check_neighbours

    def check_neighbours(self, project: Project) -> Iterable[Finding]:
        """The checks that look at other files. They work whether or not `prepare` has run."""
        return ()

    def all_findings(self, from_neighbours: Sequence[Finding]) -> list[Finding]:
        """The text's own findings together with those of `check_neighbours`."""
        return [*self.findings, *from_neighbours]

    def editor(self, project: Project) -> Editor:
        """The answers about this file, from the editor that the registry pairs with it."""
        return project.registry.editor_for(self, project)
