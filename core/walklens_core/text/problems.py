"""What is wrong within one line.

A line's parse is kept when lines are added above it, so its problems have no line number. They
become findings when they are reported.
"""

from typing import NamedTuple

from walklens_core.text.edits import Edit, Fix, change_to, replace
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.spans import Span, on_line


def line_fix(title: str, start: int, end: int, text: str, *, safe: bool) -> Fix:
    """The fix of a `LineProblem`: columns `start` to `end` become `text`."""
    return replace(title, on_line(0, start, end), text, safe=safe)


def line_change_to(text: str, start: int, end: int, *, safe: bool) -> Fix:
    """The usual fix of a `LineProblem`, for a wrong word or number."""
    return change_to(text, on_line(0, start, end), safe=safe)


class LineProblem(NamedTuple):
    """A broken rule between two columns. `fix` comes from `line_fix`."""

    rule: Rule
    start: int
    end: int
    message: str
    fix: Fix | None = None

    def finding(self, line: int, indent: int = 0) -> Finding:
        """The finding on `line`, where the columns count from `indent`."""

        def placed(start: int, end: int) -> Span:
            return on_line(line, indent + start, indent + end)

        finding = Finding(self.rule, placed(self.start, self.end), self.message)
        if self.fix is None:
            return finding
        edits = tuple(Edit(placed(span.start, span.end), text) for span, text in self.fix.edits)
        return finding._replace(fixes=(self.fix._replace(edits=edits),))


class InvalidValueError(Exception):
    """Raised by a reader that sees a value's text, but not where it stands in its line.

    `better` is the text that was probably meant. `columns` narrows the problem to a stretch of the
    value.
    """

    def __init__(
        self,
        rule: Rule,
        message: str,
        better: str | None = None,
        *,
        safe: bool = False,
        columns: tuple[int, int] | None = None,
    ) -> None:
        self.rule, self.message, self.better = rule, message, better
        self.safe, self.columns = safe, columns

    def at(self, start: int, end: int, label_start: int | None = None) -> LineProblem:
        """The problem for a value in these columns. An empty value is shown on its label."""
        fix = None
        if self.better is not None:
            fix = line_change_to(self.better, start, end, safe=self.safe)
        if self.columns:
            first, last = self.columns
            start, end = start + first, start + last
        elif start == end and label_start is not None:
            start = label_start
        return LineProblem(self.rule, start, end, self.message, fix)
