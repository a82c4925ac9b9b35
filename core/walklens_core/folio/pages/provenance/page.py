"""The provenance page: why each L2 op exists."""

from contextlib import suppress
from typing import Annotated, NamedTuple

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.cursor import AT_SPAN, QUOTED, Cursor, UnreadableRestError
from walklens_core.folio.stages.fields import OP
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field, Grammar, LinePart, fields_of
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.patterns import RowPattern
from walklens_core.folio.syntax.values import BROKEN, U32, Broken, OrDash, Text
from walklens_core.text.problems import LineProblem


class _RuleName(Text):
    pattern = r"\S+"


_TEMPLATE = "rule={} node={} before={} after={} {}"
RULE = Field("rule", _RuleName("function"), "the decision that the compiler made")
_NODE = Field("node", OrDash(U32), "the op that it produced, or `-` for none", OP)
_BEFORE = Field("before", QUOTED, "the input")
_AFTER = Field("after", QUOTED, "a summary of the result; empty if the input was dropped")


class ProvenanceRow(NamedTuple):
    rule: Annotated[str | Broken, RULE]
    node: Annotated[int | Broken | None, _NODE]
    before: Annotated[str | Broken, _BEFORE]
    after: Annotated[str | Broken, _AFTER]
    span: Annotated[tuple[int, int] | Broken, AT_SPAN]


class _DecisionLine(Grammar[ProvenanceRow]):
    is_distinctive = True
    fields = fields_of(ProvenanceRow)
    _pattern = RowPattern(ProvenanceRow, fields, _TEMPLATE)
    is_surely_sound = _pattern.match

    def parse(self, line: str, problems: list[LineProblem]) -> ProvenanceRow:
        if row := self._pattern.read(line):
            return row
        values = [part.value for part in _read(line, problems) if not part.is_key]
        return ProvenanceRow._make(values + [BROKEN] * (len(self.fields) - len(values)))

    def write(self, row: ProvenanceRow) -> str:
        words = [field.type.write(value) for field, value in zip(self.fields, row, strict=True)]
        return _TEMPLATE.format(*words)

    def parts(self, line: str, row: ProvenanceRow) -> list[LinePart]:
        return _read(line, [])


def _read(line: str, problems: list[LineProblem]) -> list[LinePart]:
    cursor = Cursor(line, 0, problems)
    with suppress(UnreadableRestError):
        for field, following in (RULE, _NODE), (_NODE, _BEFORE):
            if not cursor.key(field):
                raise cursor.missing_key(field.key)
            end = cursor.word_end()
            if end == cursor.at and field is RULE:
                raise cursor.expected(rules.EXPECTED_FIELD, "the name of a rule")
            if end == len(line):
                cursor.at = end
                raise cursor.missing_key(following.key)
            cursor.value(field, end)
        for field in _BEFORE, _AFTER:
            if not cursor.key(field):
                raise cursor.missing_key(field.key)
            cursor.string(field)
        cursor.reach_span()
        cursor.last_span()
    return cursor.parts


RECORDS = Section("records", _DecisionLine(), "the decisions, in the order they were made")


class ProvenancePage(StagePage):
    kind = "l2-provenance"
    layout = Layout("why each L2 op exists", sections=[RECORDS])
