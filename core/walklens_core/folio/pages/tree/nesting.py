"""One walk down the op tree, which finds each line's owner, misplaced lines and broken checks."""

from walklens_core.folio.pages.tree import keywords, rules
from walklens_core.folio.pages.tree.keywords import ATTRIBUTE, BINDING, BRANCH, EMPTY, NODE
from walklens_core.folio.pages.tree.lines import OPS, Line
from walklens_core.folio.syntax.scan import Scan
from walklens_core.folio.syntax.values import BROKEN, Broken
from walklens_core.language import limits
from walklens_core.language.rules import NESTING_TOO_DEEP
from walklens_core.text.findings import Rule
from walklens_core.text.problems import LineProblem, line_fix

ROOT = -1
_DEEPEST_INDENT = 2 * limits.NESTING_DEPTH


def too_deep(indent: int) -> LineProblem:
    message = f"the tree nests deeper than the limit of {limits.NESTING_DEPTH:,} levels"
    return LineProblem(NESTING_TOO_DEEP, 0, indent, message)


class _Owner:
    """An open line. `owns` is None after a slip, where nothing can be said of the lines below."""

    __slots__ = (
        "has_empty",
        "indent",
        "last",
        "last_rule",
        "line",
        "name",
        "open_else",
        "owns",
        "span",
    )

    def __init__(
        self, line: int, indent: int, name: str, owns: int | None, span: tuple[int, int] | Broken
    ) -> None:
        self.line, self.indent, self.name, self.owns = line, indent, name, owns
        self.span = span
        self.last = -1  # The category of the latest child.
        self.has_empty = False
        self.open_else: int | None = None
        self.last_rule: Rule | None = None  # What was wrong with the latest child.


class Nesting:
    """Who owns each line. vize's parser refuses `misplaced`, and its verifier `failed_checks`."""

    def __init__(self, scan: Scan) -> None:
        self.scan, self.problems = scan, scan.problems
        self.owners: dict[int, int] = {}
        self.misplaced: dict[int, LineProblem] = {}
        self.failed_checks: dict[int, list[LineProblem]] = {}
        self.op_count = 0

    def walk(self) -> None:
        owner = _Owner(ROOT, -2, "", keywords.NODES, BROKEN)
        stack, chains, owners = [owner], [], self.owners
        for line, row in self.scan.entries(OPS):
            indent, keyword, span = row.indent, row.keyword, row.span
            if keyword is None or indent % 2:
                owner.last = max(owner.last, ATTRIBUTE)  # This line may have been its branch.
            while owner.indent >= indent - indent % 2:
                stack.pop()
                owner = stack[-1]
            owners[line] = owner.line
            if keyword is None or indent != owner.indent + 2 or indent == _DEEPEST_INDENT:
                owner = self._doubt(line, row, owner, stack)
            if keyword is None or indent % 2:
                continue
            name, category, owns = keyword.name, keyword.category, keyword.owns
            if BINDING <= category <= NODE:
                self.op_count += 1
            if span is not BROKEN:
                outer = span if owner.span is BROKEN else owner.span
                if not outer[0] <= span[0] <= span[1] <= outer[1]:
                    self._check_span(line, row, owner, outer)
            if owner.owns is not None:
                self._place(line, row, owner, name, category)
            if owns:
                owner = _Owner(line, indent, name, owns, owner.span if category == EMPTY else span)
                stack.append(owner)
                if owns == keywords.BRANCHES:
                    chains.append(owner)
        for chain in chains:
            if chain.last < 0:
                self._fail(chain.line, rules.IF_WITHOUT_BRANCH, "this `ui.if` has no `branch`")

    def _doubt(self, line: int, row: Line, owner: _Owner, stack: list[_Owner]) -> _Owner:
        """Report a line that is too deep, and open a stand-in that takes whatever is below it."""
        deepest = owner.indent + 2
        if owner.owns is not None and row.indent % 2 == 0 and row.indent > deepest:
            message = f"the line is indented by {row.indent:,}; at most {deepest:,} fits here"
            above = self.scan.rows_of(OPS)[line - 1]
            if above and above.keyword and above.indent == deepest:
                message += f", as `{above.keyword.name}` owns no lines"
            is_blank = row.indent == len(row.text)
            fix = line_fix(
                "Remove the extra indent", 0 if is_blank else deepest, row.indent, "", safe=is_blank
            )
            self.misplaced[line] = LineProblem(rules.OVER_INDENTED, 0, row.indent, message, fix)
            owner.last_rule = rules.OVER_INDENTED
        elif row.indent == _DEEPEST_INDENT:
            if not any(each.rule is NESTING_TOO_DEEP for each in reversed(self.misplaced.values())):
                self.misplaced[line] = too_deep(row.indent)
            return owner
        if owner.owns is None:
            return owner
        owner.last = max(owner.last, ATTRIBUTE)
        stack.append(_Owner(owner.line, deepest, "", None, BROKEN))
        return stack[-1]

    def _place(self, line: int, row: Line, owner: _Owner, name: str, category: int) -> None:
        rule, message = self._misplacement(owner, name, category)
        if rule is None:
            if category == BRANCH:
                self._check_branch(line, row, owner)
            elif category == EMPTY:
                owner.has_empty = True
        # A run of lines that are wrong in one way has one cause, such as a mistyped owner.
        elif owner.last_rule not in (rule, rules.OVER_INDENTED) and line not in self.problems:
            self.misplaced[line] = LineProblem(rule, row.indent, row.indent + len(name), message)
        owner.last_rule = rule
        owner.last = category if category <= NODE or owner.owns == keywords.BRANCHES else owner.last

    def _misplacement(self, owner: _Owner, name: str, category: int) -> tuple[Rule | None, str]:
        owns = owner.owns
        if category == EMPTY:
            if owner.has_empty:
                return rules.MISPLACED_EMPTY, "the loop already has an `empty`"
            is_loop = owner.name == "ui.for"
            if not is_loop or not (
                owner.line in self.problems or self.scan.row_at(OPS, owner.line).has("host-left")
            ):
                return rules.MISPLACED_EMPTY, "`empty` belongs to a `ui.for` with `host-left=`"
        elif name == "ui.slots-object" and owner.name != "ui.component":
            return rules.MISPLACED_SLOTS_OBJECT, _belongs(name, "a `ui.component`", owner)
        elif category == BRANCH:
            if owns != keywords.BRANCHES:
                return rules.MISPLACED_BRANCH, _belongs(name, "a `ui.if`", owner)
        elif owns == keywords.ANYTHING:
            if category == ATTRIBUTE and owner.last > ATTRIBUTE:
                return rules.ATTR_OUT_OF_ORDER, "`attr` must come before bindings and child nodes"
            if category == BINDING and owner.last > BINDING:
                return rules.BINDING_AFTER_CHILD, f"`{name}` must come before the child nodes"
        elif owns == keywords.BRANCHES:
            return rules.EXPECTED_BRANCH, f"a `ui.if` owns only `branch` lines, not `{name}`"
        elif owns == keywords.ATTRIBUTES:
            if category != ATTRIBUTE:
                return rules.EXPECTED_ATTR, f"a `ui.model` owns only `attr` lines, not `{name}`"
        elif category != NODE:
            rule = rules.MISPLACED_ATTR if category == ATTRIBUTE else rules.MISPLACED_BINDING
            return rule, _belongs(name, "an element, component or slot", owner)
        return None, ""

    def _check_span(self, line: int, row: Line, owner: _Owner, outer: tuple[int, int]) -> None:
        assert row.span is not BROKEN
        (start, end), columns = row.span, (row.parts[-1].start, row.parts[-1].end)
        if start > end:
            fix = line_fix("Swap the ends", *columns, f"@{end}:{start}", safe=False)
            message = f"the span runs backwards: it starts at {start} and ends at {end}"
            self.failed_checks[line] = [LineProblem(rules.SPAN_BACKWARDS, *columns, message, fix)]
        if start < outer[0] or end > outer[1]:
            name = "ui.for" if owner.name == "empty" else owner.name
            message = f"the span {start}:{end} is not within its `{name}`, {outer[0]}:{outer[1]}"
            problem = LineProblem(rules.SPAN_ESCAPES_OWNER, *columns, message)
            self.failed_checks.setdefault(line, []).append(problem)

    def _check_branch(self, line: int, row: Line, chain: _Owner) -> None:
        if chain.open_else is not None:
            message = "this branch has no condition, so it must be the last"
            self._fail(chain.open_else, rules.ELSE_NOT_LAST, message)
        is_else = line not in self.problems and row.text.startswith("branch @", row.indent)
        chain.open_else = line if is_else and chain.last >= 0 else None
        if is_else and chain.last < 0:
            self._fail(line, rules.LEADING_ELSE, "the first branch needs a condition")

    def _fail(self, line: int, rule: Rule, message: str) -> None:
        row = self.scan.row_at(OPS, line)
        self.failed_checks.setdefault(line, []).append(
            LineProblem(rule, row.indent, len(row.text), message)
        )


def _belongs(name: str, where: str, owner: _Owner) -> str:
    here = f"under `{owner.name}`" if owner.name else "at the top of the tree"
    return f"`{name}` belongs to {where}, but stands {here}"
