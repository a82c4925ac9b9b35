"""The entries of vize's pages in the registry of languages.

Each is a function, so that checking one page does not import the other twenty.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from walklens_core.folio.stages import rules as stage_rules
from walklens_core.folio.stages.page import StagePage
from walklens_core.language.registration import Registration
from walklens_core.project.project import Project

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor

Load = Callable[[], Registration[Any]]
VIZE_PAGES: dict[str, Load] = {}


def _page(*headers: str) -> Callable[[Load], Load]:
    def register(load: Load) -> Load:
        VIZE_PAGES.update(dict.fromkeys(headers, load))
        return load

    return register


def _stage_editor(page: StagePage, project: Project) -> Editor:
    from walklens_core.folio.stages.editor import StageEditor

    return StageEditor(page, project)


@_page("fusion-plan-folio", "fusion-plan-dump")
def _plan() -> Registration[Any]:
    from walklens_core.folio.pages.plan.page import PlanPage
    from walklens_core.folio.pages.plan.rules import BOOK

    def editor(page: PlanPage, project: Project) -> Editor:
        from walklens_core.folio.pages.plan.editor import PlanEditor

        return PlanEditor(page, project)

    return Registration(PlanPage, editor, BOOK)


@_page("budget-observer")
def _budget() -> Registration[Any]:
    from walklens_core.folio.pages.budget.page import BudgetPage
    from walklens_core.folio.pages.budget.rules import BOOK

    def editor(page: BudgetPage, project: Project) -> Editor:
        from walklens_core.folio.pages.budget.editor import BudgetEditor

        return BudgetEditor(page, project)

    return Registration(BudgetPage, editor, BOOK)


@_page("repro")
def _repro() -> Registration[Any]:
    from walklens_core.folio.pages.repro.page import ReproPage
    from walklens_core.folio.pages.repro.rules import BOOK

    def editor(page: ReproPage, project: Project) -> Editor:
        from walklens_core.folio.pages.repro.editor import ReproEditor

        return ReproEditor(page, project)

    return Registration(ReproPage, editor, BOOK)


@_page("remarks")
def _remarks() -> Registration[Any]:
    from walklens_core.folio.pages.remarks.page import RemarksPage
    from walklens_core.folio.pages.remarks.rules import BOOK

    def editor(page: RemarksPage, project: Project) -> Editor:
        from walklens_core.folio.pages.remarks.editor import RemarksEditor

        return RemarksEditor(page, project)

    return Registration(RemarksPage, editor, BOOK)


@_page("remarks-corpus")
def _corpus() -> Registration[Any]:
    from walklens_core.folio.pages.remarks.page import CorpusPage

    return Registration(CorpusPage, _remarks().editor)


@_page("l2-dump-v2")
def _tree() -> Registration[Any]:
    from walklens_core.folio.pages.tree.page import TreePage
    from walklens_core.folio.pages.tree.rules import BOOK

    def editor(page: TreePage, project: Project) -> Editor:
        from walklens_core.folio.pages.tree.editor import TreeEditor

        return TreeEditor(page, project)

    return Registration(TreePage, editor, BOOK)


@_page("disegno")
def _old_tree() -> Registration[Any]:
    from walklens_core.folio.pages.tree.page import OldTreePage

    return Registration(OldTreePage, _tree().editor)


@_page("l2-provenance-dump-v2", "s2-provenance-folio")
def _provenance() -> Registration[Any]:
    from walklens_core.folio.pages.provenance.page import ProvenancePage

    def editor(page: ProvenancePage, project: Project) -> Editor:
        from walklens_core.folio.pages.provenance.editor import ProvenanceEditor

        return ProvenanceEditor(page, project)

    return Registration(ProvenancePage, editor, stage_rules.BOOK)


@_page("l3-dump-v2")
def _graph() -> Registration[Any]:
    from walklens_core.folio.pages.graph.page import GraphPage
    from walklens_core.folio.pages.graph.rules import BOOK

    def editor(page: GraphPage, project: Project) -> Editor:
        from walklens_core.folio.pages.graph.editor import GraphEditor

        return GraphEditor(page, project)

    return Registration(GraphPage, editor, BOOK)


@_page("s3-folio")
def _old_graph() -> Registration[Any]:
    from walklens_core.folio.pages.graph.page import OldGraphPage

    return Registration(OldGraphPage, _graph().editor)


@_page("s3-partition-folio", "s3-partition-dump")
def _partition() -> Registration[Any]:
    from walklens_core.folio.pages.partition import PartitionPage

    return Registration(PartitionPage, _stage_editor, stage_rules.BOOK)


@_page("s3-reactivity-folio", "s3-reactivity-dump")
def _reactivity() -> Registration[Any]:
    from walklens_core.folio.pages.reactivity import ReactivityPage

    return Registration(ReactivityPage, _stage_editor, stage_rules.BOOK)


@_page("s3-placement-folio", "s3-placement-dump")
def _placement() -> Registration[Any]:
    from walklens_core.folio.pages.placement import PlacementPage

    return Registration(PlacementPage, _stage_editor, stage_rules.BOOK)


@_page("s3-extraction-folio", "s3-extraction-dump")
def _extraction() -> Registration[Any]:
    from walklens_core.folio.pages.extraction import ExtractionPage

    return Registration(ExtractionPage, _stage_editor, stage_rules.BOOK)


@_page("s3-values-folio", "s3-values-dump")
def _values() -> Registration[Any]:
    from walklens_core.folio.pages.operands.page import ValuesPage

    def editor(page: ValuesPage, project: Project) -> Editor:
        from walklens_core.folio.pages.operands.editor import ValuesEditor

        return ValuesEditor(page, project)

    return Registration(ValuesPage, editor, stage_rules.BOOK)


@_page("vir")
def _vir() -> Registration[Any]:
    from walklens_core.folio.pages.vir.page import VirPage

    def editor(page: VirPage, project: Project) -> Editor:
        from walklens_core.folio.pages.vir.editor import VirEditor

        return VirEditor(page, project)

    return Registration(VirPage, editor, stage_rules.BOOK)


@_page("s1")
def _token_tree() -> Registration[Any]:
    from walklens_core.folio.pages.token_tree.page import TokenTreePage

    def editor(page: TokenTreePage, project: Project) -> Editor:
        from walklens_core.folio.pages.token_tree.editor import TokenTreeEditor

        return TokenTreeEditor(page, project)

    return Registration(TokenTreePage, editor, stage_rules.BOOK)


@_page("projection")
def _projection() -> Registration[Any]:
    from walklens_core.folio.pages.generated.page import ProjectionPage

    def editor(page: ProjectionPage, project: Project) -> Editor:
        from walklens_core.folio.pages.generated.editor import TextEditor

        return TextEditor(page, project)

    return Registration(ProjectionPage, editor, stage_rules.BOOK)


@_page("emit-document")
def _emit() -> Registration[Any]:
    from walklens_core.folio.pages.generated.page import EmitPage

    return Registration(EmitPage, _projection().editor)


@_page("expression-facts-alpha")
def _facts() -> Registration[Any]:
    from walklens_core.folio.pages.facts.page import FactsPage

    return Registration(FactsPage, _stage_editor, stage_rules.BOOK)


@_page("fact-alpha")
def _fact_alpha() -> Registration[Any]:
    from walklens_core.folio.pages.facts.page import FactAlphaPage

    def editor(page: FactAlphaPage, project: Project) -> Editor:
        from walklens_core.folio.pages.facts.editor import FactAlphaEditor

        return FactAlphaEditor(page, project)

    return Registration(FactAlphaPage, editor, stage_rules.BOOK)


@_page("sfc-summary")
def _summary() -> Registration[Any]:
    from walklens_core.folio.pages.summary import SummaryPage

    return Registration(SummaryPage, _stage_editor, stage_rules.BOOK)
