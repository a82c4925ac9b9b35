"""The manifest's entry in the registry of languages."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from walklens_core.language.registration import Registration
from walklens_core.manifest.analysis import ManifestAnalysis, analysed
from walklens_core.manifest.catalog.program import is_foreign
from walklens_core.manifest.rules import (
    advice_rules,
    catalog_rules,
    pairing_rules,
    source_rules,
    syntax_rules,
    upgrade_rules,
    value_rules,
    view_rules,
)
from walklens_core.project.project import Project

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor
    from walklens_core.manifest.editor.editor import ManifestEditor


def _editor(analysis: ManifestAnalysis, project: Project) -> Editor:
    if is_foreign(analysis, project):
        from walklens_core.manifest.editor.editor import ForeignEditor

        return ForeignEditor(analysis.source)
    ours = analysed(analysis.source) if analysis.looks_foreign else analysis
    return _editor_class()(ours, project)


@cache  # Even a repeated import would be a noticeable part of a hover.
def _editor_class() -> type[ManifestEditor]:
    from walklens_core.manifest.editor.editor import ManifestEditor

    return ManifestEditor


MANIFEST = Registration(
    ManifestAnalysis,
    _editor,
    advice_rules.BOOK,
    catalog_rules.BOOK,
    pairing_rules.BOOK,
    source_rules.BOOK,
    syntax_rules.BOOK,
    upgrade_rules.BOOK,
    value_rules.BOOK,
    view_rules.BOOK,
)
