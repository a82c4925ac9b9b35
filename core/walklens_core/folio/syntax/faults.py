"""What is wrong with one line. A fault has no line number, so it survives edits above it."""

from typing import Any, NamedTuple

from walklens_core.text.findings import Rule


class _Broken:
    def __repr__(self) -> str:
        return "BROKEN"


# Stands for a value that was written but could not be read. Checks that need it stay quiet.
BROKEN: Any = _Broken()


class Mend(NamedTuple):
    """A fix within the line: columns `start` to `end` become `text`."""

    title: str
    start: int
    end: int
    text: str
    safe: bool


class Fault(NamedTuple):
    rule: Rule
    start: int
    end: int
    message: str
    mend: Mend | None = None


def name_display_form(faults: dict[int, tuple[Fault, ...]], lines: list[int]) -> None:
    """Leave one fault of these lines, which all lack their span for one reason."""
    first, *others = lines
    message = "no line has a span: this is vize's Display form, which it cannot read back"
    faults[first] = (faults[first][0]._replace(message=message, mend=None),)
    for line in others:
        del faults[line]


class Refusal(Exception):
    """Raised by a value type. `better` is the text that was probably meant.

    `part` narrows the fault to some columns of the value.
    """

    def __init__(
        self,
        rule: Rule,
        message: str,
        better: str | None = None,
        *,
        safe: bool = False,
        part: tuple[int, int] | None = None,
    ) -> None:
        self.rule, self.message, self.better = rule, message, better
        self.safe, self.part = safe, part

    def at(self, start: int, end: int, label_start: int | None = None) -> Fault:
        """The fault for a value in these columns. An empty value is shown on its label."""
        mend = None
        if self.better is not None:
            mend = Mend(f"Change to {self.better}", start, end, self.better, self.safe)
        if self.part:
            start, end = start + self.part[0], start + self.part[1]
        elif start == end and label_start is not None:
            start = label_start
        return Fault(self.rule, start, end, self.message, mend)
