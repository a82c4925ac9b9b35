"""The `[s1]` page: the template as a lossless tree of tokens."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from walklens_core.folio.pages.token_tree.order import GROUPS, TOKENS, TokenOrder
from walklens_core.folio.pages.tree.lines import indent_of
from walklens_core.folio.pages.tree.nesting import too_deep
from walklens_core.folio.stages import rules
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field, Grammar, LinePart
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.printer import print_page
from walklens_core.folio.syntax.values import BROKEN, OFFSETS, TEXT, U32, Broken, Choice
from walklens_core.language import limits
from walklens_core.text.problems import InvalidValueError, LineProblem, line_change_to
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code

_ROLE = Field("", Choice("role", TOKENS | GROUPS))
_OFFSETS = Field(
    "", OFFSETS, "Where the gap before the token starts, then the token's bytes.", SOURCE_SPAN
)
_MISSING = Field("missing", TEXT, "the token was expected, but is not in the source")


class TokenOffsets(NamedTuple):
    gap: int
    start: int
    end: int


class Token(NamedTuple):
    """One line of the tree. An unknown `role` is empty, and only a token has `offsets`."""

    indent: int
    role: str
    offsets: TokenOffsets | Broken | None = None
    is_missing: bool = False


class _TokenLine(Grammar[Token]):
    is_distinctive = True
    leading_field = _ROLE

    def parse(self, line: str, problems: list[LineProblem]) -> Token:
        indent = indent_of(line, problems)
        text = line[indent:]
        if text in GROUPS:
            return Token(indent, text)
        role, _, rest = text.partition(" ")
        if role not in TOKENS or (role == "close" and rest[:1].isalpha()):
            if not problems:
                problems.append(_unknown(indent, text if role == "close" or not role else role))
            return Token(indent, "", BROKEN)
        numbers, space, flag = rest.partition(" ")
        columns = min(indent + len(role) + 1, len(line) - 1), len(line)
        try:
            gap, start, end = map(U32.read, numbers.split(":"))
        except (InvalidValueError, ValueError):
            rule, message = rules.INVALID_TOKEN, "expected three offsets, `gap:start:end`"
        else:
            if space and flag != "missing":
                rule, message = rules.INVALID_TOKEN, "only `missing` may follow the offsets"
            elif not gap <= start <= end:
                rule, message = rules.TOKEN_ORDER, f"the offsets {gap}, {start}, {end} go down"
            elif space and start != end:
                rule = rules.MISSING_TOKEN_WIDTH
                message = f"a missing token has no width, but this one runs from {start} to {end}"
            else:
                return Token(indent, role, TokenOffsets(gap, start, end), bool(space))
        problems.append(LineProblem(rule, *columns, message))
        return Token(indent, role, BROKEN)

    def write(self, row: Token) -> str:
        text = " " * row.indent + row.role
        if isinstance(row.offsets, TokenOffsets):
            text += " {}:{}:{}".format(*row.offsets)
        return f"{text} missing" if row.is_missing else text

    def parts(self, line: str, row: Token) -> Iterator[LinePart]:
        end = row.indent + len(row.role)
        if row.role:
            yield LinePart(
                row.indent, end, "property" if row.offsets else "keyword", _ROLE, row.role
            )
        if isinstance(row.offsets, tuple):
            stop = line.rindex(" ") if row.is_missing else len(line)
            yield LinePart(end + 1, stop, "number", _OFFSETS, (row.offsets.start, row.offsets.end))
            if row.is_missing:
                yield LinePart(stop + 1, len(line), "keyword", _MISSING, is_key=True)


def _unknown(indent: int, word: str) -> LineProblem:
    end, better = indent + len(word), meant(word, _ROLE.type.meanings)
    if better and better != word:
        fix = line_change_to(better, indent, end, safe=better == word.lower())
        message = f"{code(word)} is not a token; did you mean {code(better)}?"
        return LineProblem(rules.UNEXPECTED_LINE, indent, end, message, fix)
    message = f"nothing may follow {code(word)}" if better else f"{code(word)} is not a token"
    return LineProblem(rules.UNEXPECTED_LINE, indent if word else 0, end, message)


class _TokenLayout(Layout):
    no_equals_rule = shared.UNKNOWN_FIELD


TREE = Section("tree", _TokenLine(), "one token or group on each line, in source order")


class TokenTreePage(StagePage):
    kind = "l1-tokens"
    layout = _TokenLayout(
        "the template as a lossless tree of tokens",
        [Field("bytes", U32, "the length of the source block")],
        [TREE],
    )
    _last_end = 0
    _misplaced: Mapping[int, LineProblem] = {}

    def line_problems(self) -> Mapping[int, Sequence[LineProblem]]:
        order = TokenOrder(self.scan.lines)
        for line, row in self.scan.entries(TREE):
            if row.indent >= 2 * limits.NESTING_DEPTH and order.depth >= limits.NESTING_DEPTH:
                order.misplaced[line] = too_deep(row.indent)
                break
            order.take(line, row.indent, row.role)
        else:
            order.finish()
        self._misplaced = order.misplaced
        return self.scan.problems | {
            line: (problem, *self.scan.problems.get(line, ()))
            for line, problem in order.misplaced.items()
        }

    def check(self, previous: Self | None) -> None:
        end: int | Broken = 0
        for line, row in self.scan.entries(TREE):
            if row.offsets is BROKEN or line in self._misplaced:
                end = BROKEN
            elif row.offsets:
                if end is not BROKEN and row.offsets.gap != end:
                    self._report_gap(line, row.offsets, end)
                end = self._last_end = row.offsets.end

    def _report_gap(self, line: int, offsets: TokenOffsets, end: int) -> None:
        row = self.scan.row_at(TREE, line)
        start = row.indent + len(row.role) + 1
        columns = start, self.scan.lines[line].index(":")
        fix = line_change_to(str(end), *columns, safe=False) if end <= offsets.start else None
        message = f"the gap starts at {offsets.gap}, but the text before it ends at {end}"
        self.report_problem(line, LineProblem(rules.TOKEN_GAP, *columns, message, fix))

    def advise(self) -> None:
        end = self._last_end
        self.check_count(rules.BYTES_COUNT, "bytes", end, f"the tokens end at {end:,}")

    def canonical(self) -> str:
        return print_page(self.scan, {"bytes": self._last_end})
