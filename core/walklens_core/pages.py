"""Every page that we know, by header."""

from importlib import import_module

from walklens_core.folio.opening import find_opening
from walklens_core.folio.page import Page
from walklens_core.language.analysis import Analysis
from walklens_core.text.source import WHITE_SPACE, Source

# Module and class, named in text so that checking one page does not import the other twenty.
PAGES = {
    "fusion-plan-folio": "folio.plan.page:PlanPage",
    "fusion-plan-dump": "folio.plan.page:PlanPage",
    "budget-observer": "folio.budget:BudgetPage",
    "remarks": "folio.remarks.page:RemarksPage",
    "remarks-corpus": "folio.remarks.page:CorpusPage",
    "repro": "folio.repro.page:ReproPage",
    "l2-dump-v2": "folio.stages.tree.page:TreePage",
    "disegno": "folio.stages.tree.page:OldTreePage",
    "l2-provenance-dump-v2": "folio.stages.provenance:ProvenancePage",
    "s2-provenance-folio": "folio.stages.provenance:ProvenancePage",
    "l3-dump-v2": "folio.stages.graph.page:GraphPage",
    "s3-folio": "folio.stages.graph.page:OldGraphPage",
    "s3-partition-folio": "folio.stages.companions:PartitionPage",
    "s3-partition-dump": "folio.stages.companions:PartitionPage",
    "s3-values-folio": "folio.stages.operands:ValuesPage",
    "s3-values-dump": "folio.stages.operands:ValuesPage",
    "s3-reactivity-folio": "folio.stages.companions:ReactivityPage",
    "s3-reactivity-dump": "folio.stages.companions:ReactivityPage",
    "s3-placement-folio": "folio.stages.companions:PlacementPage",
    "s3-placement-dump": "folio.stages.companions:PlacementPage",
    "s3-extraction-folio": "folio.stages.companions:ExtractionPage",
    "s3-extraction-dump": "folio.stages.companions:ExtractionPage",
    "vir": "folio.stages.vir.page:VirPage",
    "s1": "folio.stages.token_tree:TokenTreePage",
    "projection": "folio.stages.generated:ProjectionPage",
    "emit-document": "folio.stages.generated:EmitPage",
    "fact-alpha": "folio.stages.facts:FactAlphaPage",
    "expression-facts-alpha": "folio.stages.facts:FactsPage",
    "sfc-summary": "folio.stages.summary:SummaryPage",
    "kernel-folio": "kernel.page:KernelPage",
}


def page_class(header: str) -> type[Page]:
    module, name = PAGES[header].split(":")
    page: type[Page] = getattr(import_module(f"walklens_core.{module}"), name)
    return page


def _meanings() -> dict[str, str]:
    return {header: page_class(header).layout.meaning for header in PAGES}


def page_analysis(source: Source, *, must_be_page: bool) -> Analysis | None:
    opening = find_opening(source, PAGES, must_be_page=must_be_page)
    if opening is None:
        return None
    if opening.header is None and must_be_page:
        # The sections of `[vir]` alone do not carry their page's name.
        from walklens_core.folio.stages.vir.page import opening_at_section

        opening = opening_at_section(source) or opening
    if opening.header is None:
        from walklens_core.folio.unknown import UnknownPage

        return UnknownPage(source, opening, _meanings)
    page = page_class(opening.header)
    if opening.problem and page.layout.is_loose:
        head = "".join(source.lines[: opening.body]).strip(WHITE_SPACE)
        if head == f"[{opening.header}]":
            opening = opening._replace(problem=None)
    elif problem := opening.problem:
        rule = page.layout.header_rule(problem.rule, source.lines[problem.span.line])
        opening = opening._replace(problem=problem._replace(rule=rule))
    return page(source, opening)
