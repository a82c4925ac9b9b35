"""Editor answers for the provenance page."""

from collections.abc import Iterator

from walklens_core.folio.pages.provenance.page import RECORDS, RULE, ProvenancePage
from walklens_core.folio.stages.editor import StageEditor, label, tallied
from walklens_core.folio.syntax.grammar import LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Symbol
from walklens_core.text.wording import code, shortened

_RULE_FAMILIES = {
    "lower": "made an op, or recorded a fact on one",
    "condense": "shrank or removed white space",
    "drop": "discarded some source",
    "normalize": "spelled out a shorthand",
    "pass": "a finding of the pass that it names",
    "error": "a fault in the template",
}


class ProvenanceEditor(StageEditor[ProvenancePage]):
    def explain(self, line: int, part: LinePart) -> str | None:
        is_rule = part.field is RULE and not part.is_key
        if is_rule and (meaning := _RULE_FAMILIES.get(part.value.partition(".")[0])):
            return f"{code(part.value)}: {meaning}"
        return super().explain(line, part)

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        row = self.scan.row_at(RECORDS, line)
        if row.rule is BROKEN or row.node is BROKEN or row.before is BROKEN:
            return None
        span, node = self.page.span(line), "" if row.node is None else f" %{row.node}"
        return Symbol(label(row.rule + node), "function", span, span, shortened(row.before))

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        if tally := tallied(row.rule for _, row in self.scan.entries(RECORDS)):
            yield "by rule", tally
