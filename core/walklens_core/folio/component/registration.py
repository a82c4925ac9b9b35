"""Pairs the texts that belong to a run, but are no pages, with their editors."""

from typing import Any

from walklens_core.folio.component.analysis import ComponentAnalysis
from walklens_core.folio.component.editor import ComponentEditor
from walklens_core.folio.component.facts_editor import FactsAnalysis, FactsEditor
from walklens_core.language.registration import Registration

BY_KIND: dict[str, Registration[Any]] = {
    ComponentAnalysis.kind: Registration(ComponentAnalysis, ComponentEditor),
    FactsAnalysis.kind: Registration(FactsAnalysis, FactsEditor),
}
