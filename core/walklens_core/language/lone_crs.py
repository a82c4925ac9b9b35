"""A file whose lines all end in CR alone, which every upstream tool reads as one long line."""

from walklens_core.text.edits import replace
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import Span, on_line


def ends_lines_in_cr(source: Source) -> bool:
    lines = source.lines
    is_one_line = len(lines) == 1 or (len(lines) == 2 and not lines[1])
    return is_one_line and lines[0].count("\r") > 1 and "\r" in lines[0].rstrip()


def with_lf(source: Source) -> Source:
    text = "\n".join(source.lines).replace("\r\n", "\n").replace("\r", "\n")
    return source._replace(lines=text.split("\n"))


def name_the_cause(source: Source, findings: list[Finding]) -> list[Finding]:
    """Upstream's refusal keeps its rule, but says what is wrong, and the rest follows from it."""
    refusal = next((each for each in findings if each.severity == "error"), None)
    if refusal is None:
        return findings
    whole = Span(0, 0, *source.end)
    fix = replace("Use LF line ends", whole, "\n".join(with_lf(source).lines), safe=True)
    message = "a CR alone does not end a line, so this file is one long line; save it with LF"
    first_line = on_line(0, 0, max(source.lines[0].index("\r"), 1))
    return [Finding(refusal.rule, first_line, message, fixes=(fix,))]
