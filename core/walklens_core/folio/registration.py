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


def _stage_editor(page: StagePage, project: Project) -> Editor:
    from walklens_core.folio.stages.editor import StageEditor

    return StageEditor(page, project)


def _plan() -> Registration[Any]:
    from walklens_core.folio.pages.plan.page import PlanPage
    from walklens_core.folio.pages.plan.rules import BOOK

    def editor(page: PlanPage, project: Project) -> Editor:
        from walklens_core.folio.pages.plan.editor import PlanEditor

        return PlanEditor(page, project)

    return Registration(PlanPage, editor, BOOK)


def _budget() -> Registration[Any]:
    from walklens_core.folio.pages.budget.page import BudgetPage
    from walklens_core.folio.pages.budget.rules import BOOK

    def editor(page: BudgetPage, project: Project) -> Editor:
        from walklens_core.folio.pages.budget.editor import BudgetEditor

        return BudgetEditor(page, project)

    return Registration(BudgetPage, editor, BOOK)


def _repro() -> Registration[Any]:
    from walklens_core.folio.pages.repro.page import ReproPage
    from walklens_core.folio.pages.repro.rules import BOOK

    def editor(page: ReproPage, project: Project) -> Editor:
        from walklens_core.folio.pages.repro.editor import ReproEditor

        return ReproEditor(page, project)

    return Registration(ReproPage, editor, BOOK)


def _remarks() -> Registration[Any]:
    from walklens_core.folio.pages.remarks.page import RemarksPage
    from walklens_core.folio.pages.remarks.rules import BOOK

    def editor(page: RemarksPage, project: Project) -> Editor:
        from walklens_core.folio.pages.remarks.editor import RemarksEditor

        return RemarksEditor(page, project)

    return Registration(RemarksPage, editor, BOOK)


def _corpus() -> Registration[Any]:
    from walklens_core.folio.pages.remarks.page import CorpusPage

    return Registration(CorpusPage, _remarks().editor)


def _tree() -> Registration[Any]:
    from walklens_core.folio.pages.tree.page import TreePage
    from walklens_core.folio.pages.tree.rules import BOOK

    def editor(page: TreePage, project: Project) -> Editor:
        from walklens_core.folio.pages.tree.editor import TreeEditor

        return TreeEditor(page, project)

    return Registration(TreePage, editor, BOOK)


def _old_tree() -> Registration[Any]:
    from walklens_core.folio.pages.tree.page import OldTreePage

    return Registration(OldTreePage, _tree().editor)


def _provenance() -> Registration[Any]:
    from walklens_core.folio.pages.provenance import ProvenancePage

    def editor(page: ProvenancePage, project: Project) -> Editor:
        from walklens_core.folio.pages.list_editors import ProvenanceEditor

        return ProvenanceEditor(page, project)

    return Registration(ProvenancePage, editor, stage_rules.BOOK)


def _graph() -> Registration[Any]:
    from walklens_core.folio.pages.graph.page import GraphPage
    from walklens_core.folio.pages.graph.rules import BOOK

    def editor(page: GraphPage, project: Project) -> Editor:
        from walklens_core.folio.pages.graph.editor import GraphEditor

        return GraphEditor(page, project)

    return Registration(GraphPage, editor, BOOK)


def _old_graph() -> Registration[Any]:
    from walklens_core.folio.pages.graph.page import OldGraphPage

    return Registration(OldGraphPage, _graph().editor)


def _partition() -> Registration[Any]:
    from walklens_core.folio.pages.graph_companions import PartitionPage

    return Registration(PartitionPage, _stage_editor, stage_rules.BOOK)


def _reactivity() -> Registration[Any]:
    from walklens_core.folio.pages.graph_companions import ReactivityPage

    return Registration(ReactivityPage, _stage_editor, stage_rules.BOOK)


def _placement() -> Registration[Any]:
    from walklens_core.folio.pages.graph_companions import PlacementPage

    return Registration(PlacementPage, _stage_editor, stage_rules.BOOK)


def _extraction() -> Registration[Any]:
    from walklens_core.folio.pages.graph_companions import ExtractionPage

    return Registration(ExtractionPage, _stage_editor, stage_rules.BOOK)


def _values() -> Registration[Any]:
    from walklens_core.folio.pages.operands import ValuesPage

    def editor(page: ValuesPage, project: Project) -> Editor:
        from walklens_core.folio.pages.list_editors import ValuesEditor

        return ValuesEditor(page, project)

    return Registration(ValuesPage, editor, stage_rules.BOOK)


def _vir() -> Registration[Any]:
    from walklens_core.folio.pages.vir.page import VirPage

    def editor(page: VirPage, project: Project) -> Editor:
        from walklens_core.folio.pages.vir.editor import VirEditor

        return VirEditor(page, project)

    return Registration(VirPage, editor, stage_rules.BOOK)


def _token_tree() -> Registration[Any]:
    from walklens_core.folio.pages.token_tree.page import TokenTreePage

    def editor(page: TokenTreePage, project: Project) -> Editor:
        from walklens_core.folio.pages.list_editors import TokenTreeEditor

        return TokenTreeEditor(page, project)

    return Registration(TokenTreePage, editor, stage_rules.BOOK)


def _projection() -> Registration[Any]:
    from walklens_core.folio.pages.generated import ProjectionPage

    def editor(page: ProjectionPage, project: Project) -> Editor:
        from walklens_core.folio.pages.list_editors import TextEditor

        return TextEditor(page, project)

    return Registration(ProjectionPage, editor, stage_rules.BOOK)


def _emit() -> Registration[Any]:
    from walklens_core.folio.pages.generated import EmitPage

    return Registration(EmitPage, _projection().editor)


def _facts() -> Registration[Any]:
    from walklens_core.folio.pages.facts import FactsPage

    return Registration(FactsPage, _stage_editor, stage_rules.BOOK)


def _fact_alpha() -> Registration[Any]:
    from walklens_core.folio.pages.facts import FactAlphaPage

    def editor(page: FactAlphaPage, project: Project) -> Editor:
        from walklens_core.folio.pages.list_editors import FactAlphaEditor

        return FactAlphaEditor(page, project)

    return Registration(FactAlphaPage, editor, stage_rules.BOOK)


def _summary() -> Registration[Any]:
    from walklens_core.folio.pages.summary import SummaryPage

    return Registration(SummaryPage, _stage_editor, stage_rules.BOOK)


VIZE_PAGES: dict[str, Callable[[], Registration[Any]]] = {
    "fusion-plan-folio": _plan,
    "fusion-plan-dump": _plan,
    "budget-observer": _budget,
    "remarks": _remarks,
    "remarks-corpus": _corpus,
    "repro": _repro,
    "l2-dump-v2": _tree,
    "disegno": _old_tree,
    "l2-provenance-dump-v2": _provenance,
    "s2-provenance-folio": _provenance,
    "l3-dump-v2": _graph,
    "s3-folio": _old_graph,
    "s3-partition-folio": _partition,
    "s3-partition-dump": _partition,
    "s3-values-folio": _values,
    "s3-values-dump": _values,
    "s3-reactivity-folio": _reactivity,
    "s3-reactivity-dump": _reactivity,
    "s3-placement-folio": _placement,
    "s3-placement-dump": _placement,
    "s3-extraction-folio": _extraction,
    "s3-extraction-dump": _extraction,
    "vir": _vir,
    "s1": _token_tree,
    "projection": _projection,
    "emit-document": _emit,
    "fact-alpha": _fact_alpha,
    "expression-facts-alpha": _facts,
    "sfc-summary": _summary,
}
