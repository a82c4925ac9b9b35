"""Facts about expressions, alone or behind the four lines of a `[fact-alpha]` preamble."""

from typing import Self

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import Field, MapEntry, MapRow
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.opening import Opening, find_opening
from walklens_core.folio.syntax.values import BOOL, BROKEN, TEXT, U32, Value
from walklens_core.text.edits import Fix, change_to
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import Span
from walklens_core.text.wording import code, listed

_GROUP, _PAGE = "expression-facts", "expression-facts-alpha"
PREAMBLE = (
    Field("group", TEXT, "which facts the second page holds"),
    Field("schema_version", U32, "the version of the second page's format"),
)
_PREAMBLE_LINES = 4


def _map(name: str, value: Value, meaning: str) -> Section[MapRow]:
    return Section(name, MapEntry(U32, value, f"By expression id: {meaning}."), meaning)


class FactsPage(StagePage):
    kind = "expression-facts"
    layout = Layout(
        "facts about each expression",
        sections=[
            _map("references", TEXT, "the names that an expression uses"),
            _map("exact", BOOL, "whether its list of names is complete"),
            _map("constant", BOOL, "whether its value never changes"),
        ],
    )

    def check(self, previous: Self | None) -> None:
        if not self.is_understood or self.scan.guessed:
            return
        maps = {
            section.name: {key: line for line, (key, _) in self.scan.entries(section)}
            for section in self.layout.sections
        }
        first: dict[object, int] = {}
        for lines in reversed(maps.values()):
            first |= lines
        first.pop(BROKEN, None)
        # A line that cannot be read may hold the very id that is lacking.
        for line in self.scan.problems:
            if (block := self.scan.block_at(line)) and block.section:
                maps.pop(block.section.name, None)
        if first and (empty := [code(name) for name, keys in maps.items() if not keys]):
            message = f"no expression is in {listed(empty)}; each must be in all three maps"
            self.report(rules.FACT_KEYS_DIFFER, self._key_span(min(first.values())), message)
        for key, line in first.items():
            if lacking := [code(name) for name, keys in maps.items() if keys and key not in keys]:
                message = f"expression {key} is missing from {listed(lacking)}"
                self.report(rules.FACT_KEYS_DIFFER, self._key_span(line), message)

    def _key_span(self, line: int) -> Span:
        return self.span(line, 0, self.scan.lines[line].index("="))


class FactAlphaPage(FactsPage):
    """Its `opening` and its scan are those of the second page."""

    kind = "fact-alpha"

    def __init__(self, source: Source, opening: Opening) -> None:
        self.first_line = start = opening.line
        head = [line.removesuffix("\r") for line in source.lines[start : start + _PREAMBLE_LINES]]
        self.preamble = [_value(head, n, field) for n, field in enumerate(PREAMBLE, 1)]
        spoiled = opening.problem and opening.problem._replace(rule=rules.INVALID_FACT_HEADER)
        problem = spoiled or _misfit(source, opening, head, self.preamble)
        second = Opening(_PAGE, start, start + len(head))
        if problem:
            near = source.lines[start : start + 2 * _PREAMBLE_LINES]
            bare = [line.removesuffix("\r") for line in near]
            self._is_known = f"[{_PAGE}]" in bare
            if self._is_known:
                line = start + bare.index(f"[{_PAGE}]")
                second = Opening(_PAGE, line, line + 1)
        elif self.preamble == [_GROUP, 1]:
            second = _second_opening(source, start)
            self._is_known = second.header is not None
        else:
            self._is_known = False
            message = f"only version 1 of `{_GROUP}` is known, so the second page is not checked"
            problem = Finding(shared.UNKNOWN_PAGE, source.line_span(start + 1), message)
        problem = problem or second.problem
        super().__init__(source, second._replace(header=_PAGE, problem=problem))
        self.header = "fact-alpha"  # The registry finds the editor by this.

    @property
    def is_understood(self) -> bool:
        return self._is_known

    def canonical(self) -> str:
        if not self.is_understood:
            return self.source.text
        return f"[fact-alpha]\ngroup={_GROUP}\nschema_version=1\n\n{super().canonical()}"


def _value(head: list[str], line: int, field: Field) -> object:
    key, equals, text = (head[line] if line < len(head) else "").partition("=")
    return field.read(text, 0, []) if equals and text and key == field.key else BROKEN


def _misfit(
    source: Source, opening: Opening, head: list[str], values: list[object]
) -> Finding | None:
    """The first line of the preamble that is wrong. A lost line would make the rest wrong too."""
    wanted = {
        "`[fact-alpha]` on the very first line": opening.line == opening.top,
        "`group=` and a name": values[0] is not BROKEN,
        "`schema_version=` and a number": values[1] is not BROKEN,
        "an empty line": head[3:] == [""] and len(source.lines) > opening.top + _PREAMBLE_LINES,
    }
    for line, (what, is_there) in enumerate(wanted.items(), opening.top):
        if not is_there:
            span = source.line_span(min(line, len(source.lines) - 1))
            return Finding(rules.INVALID_FACT_HEADER, span, f"expected {what}")
    return None


def _second_opening(source: Source, start: int) -> Opening:
    end = start + _PREAMBLE_LINES
    rest = source._replace(lines=[""] * end + source.lines[end:])
    opening = find_opening(rest, [_PAGE], must_be_page=True)
    assert opening is not None
    if opening.header or opening.problem is None:
        return opening
    # Here no other page can follow, so an unknown one is a mistake.
    rule, span = opening.problem.rule, opening.problem.span
    fixes: tuple[Fix, ...] = ()
    if rule is shared.MISSING_HEADER:
        span = source.line_span(start)
    elif rule.severity != "error":
        rule = shared.WRONG_FIRST_SECTION
        fixes = (change_to(f"[{_PAGE}]", span, safe=False),)
    problem = Finding(rule, span, f"the page `[{_PAGE}]` must follow the preamble", fixes=fixes)
    return opening._replace(body=max(opening.body, end), problem=problem)
