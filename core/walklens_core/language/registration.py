"""Pairs one kind of analysis with its editor and its rules, for the registry in `claims`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from walklens_core.language.analysis import Analysis
from walklens_core.text.findings import RuleBook

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor
    from walklens_core.project.project import Project

AnalysisT = TypeVar("AnalysisT", bound=Analysis)


class Registration(Generic[AnalysisT]):
    """One language or page. `editor` imports its modules when called, since `check` needs none."""

    def __init__(
        self,
        analysis: type[AnalysisT],
        editor: Callable[[AnalysisT, Project], Editor],
        *rule_books: RuleBook,
    ) -> None:
        self.analysis, self.editor, self.rule_books = analysis, editor, rule_books
