"""What the smaller stage pages add to the shared editor answers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from walklens_core.folio.pages.facts import PREAMBLE, FactAlphaPage
from walklens_core.folio.pages.generated import GENERATED, TextPage
from walklens_core.folio.pages.operands import COLUMNS, ValuesPage
from walklens_core.folio.pages.provenance import RULE, ProvenancePage
from walklens_core.folio.pages.token_tree.page import TokenTreePage
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.stages.editor import StageEditor, label, tallied
from walklens_core.folio.stages.indented import IndentedEditor
from walklens_core.folio.syntax.grammar import LinePart, keyed_parts
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Hint, Symbol
from walklens_core.text.spans import Location, Position
from walklens_core.text.wording import code, counted, fenced, shortened

_RULE_FAMILIES = {
    "lower": "made an op, or recorded a fact on one",
    "condense": "shrank or removed white space",
    "drop": "discarded some source",
    "normalize": "spelled out a shorthand",
    "pass": "a finding of the pass that it names",
    "error": "a fault in the template",
}
_EXCERPT_BYTES = 400


class ProvenanceEditor(StageEditor[ProvenancePage]):
    def explain(self, line: int, part: LinePart) -> str | None:
        is_rule = part.field is RULE and not part.is_key
        if is_rule and (meaning := _RULE_FAMILIES.get(part.value.partition(".")[0])):
            return f"{code(part.value)}: {meaning}"
        return super().explain(line, part)

    def entry_symbol(self, block: Block, line: int, row: Any) -> Symbol | None:
        if BROKEN in row[:3]:
            return None
        span, node = self.page.span(line), "" if row[1] is None else f" %{row[1]}"
        return Symbol(label(row[0] + node), "function", span, span, shortened(row[2]))

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        if tally := tallied(row[0] for _, row in self.scan.entries("records")):
            yield "by rule", tally


class ValuesEditor(StageEditor[ValuesPage]):
    def hints(self, lines: range) -> Iterator[Hint]:
        """Names each column that holds something."""
        for line in lines:
            for start, _, _, field, value, _ in self.parts(line):
                if field and field in COLUMNS and value not in (None, ""):
                    yield Hint(Position(line, start), f"{field.key}:", before=True)


class TokenTreeEditor(IndentedEditor[TokenTreePage]):
    def entry_symbol(self, block: Block, line: int, row: Any) -> Symbol | None:
        if row.role not in ("element", "attr", "interpolation"):
            return None
        span = self.page.span(line, row.indent)
        return Symbol(row.role, "property" if row.role == "attr" else "class", span, span)

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        rows = [row for _, row in self.scan.entries("tree") if row.role]
        yield "by role", tallied(row.role for row in rows) or "none"
        yield "missing tokens", f"{sum(row.is_missing for row in rows):,}"


class TextEditor(StageEditor[TextPage]):
    def explain(self, line: int, part: LinePart) -> str | None:
        if part.field is not GENERATED or part.value is BROKEN:
            return super().explain(line, part)
        if why := self.page.misfit(part.value):
            return f"Not in the text: {why}."
        start, end = part.value
        excerpt = fenced(self._excerpt(part.value))
        return f"{counted(end - start, 'byte')} of this page's text\n\n{excerpt}"

    def definitions(self, at: Position) -> Sequence[Location]:
        """A generated range leads into the page's own text."""
        part, source = self.part_at(at), self.page.source
        if part is None or part.field is not GENERATED or part.value is BROKEN:
            return super().definitions(at)
        data = source.text.encode(errors="replace")
        text = Origin("", source.path, data, len(data) - len(self.page.data), len(data))
        location = text.location(part.value) if self.page.text and self.page.is_accepted else None
        return [location] if location else []

    def entry_symbol(self, block: Block, line: int, row: Any) -> Symbol | None:
        if row[1] is BROKEN:
            return None
        span = self.page.span(line)
        return Symbol(label(self._excerpt(row[1])), "field", span, span, "{}:{}".format(*row[1]))

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from super().facts()
        yield "[text]", counted(len(self.page.data), "byte")

    def _excerpt(self, span: tuple[int, int]) -> str:
        start, end = span
        return self.page.data[start : min(end, start + _EXCERPT_BYTES)].decode(errors="ignore")


class FactAlphaEditor(StageEditor[FactAlphaPage]):
    def parts(self, line: int) -> Iterable[LinePart]:
        n, text = line - self.page.first_line, self.scan.lines[line]
        if n == 0:
            return [LinePart(0, len(text), "namespace")]
        if 0 < n <= len(PREAMBLE) and (value := self.page.preamble[n - 1]) is not BROKEN:
            return keyed_parts(PREAMBLE[n - 1], 0, len(text), value)
        return super().parts(line) if self.page.is_understood else ()

    def explain(self, line: int, part: LinePart) -> str | None:
        if line == self.page.first_line:
            return "`fact-alpha`: names a group of facts, whose own page follows"
        return super().explain(line, part)

    def facts(self) -> Iterator[tuple[str, str]]:
        for field, value in zip(PREAMBLE, self.page.preamble, strict=True):
            if value is not BROKEN:
                yield field.key, shortened(str(value))
        if self.page.is_understood:
            yield from super().facts()
