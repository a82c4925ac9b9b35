"""An entry that was broken over two lines, as by an editor that wraps long ones."""

from walklens_core.folio.syntax.scan import Scan
from walklens_core.text.edits import replace
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.spans import Span


def is_wrapped(scan: Scan, line: int) -> bool:
    """Whether this line and the next are both faulty, yet make one sound entry together."""
    if line not in scan.problems or line + 1 not in scan.problems or scan.layout.is_loose:
        return False
    block = scan.block_at(line)
    grammar = block.section.grammar if block and block.section else None
    if grammar is None or not grammar.is_distinctive or None in scan.rows[line : line + 2]:
        return False
    first, second = _halves(scan, line)
    return bool(first and second) and grammar.accepts(f"{first} {second}")


def wrapped_entry(scan: Scan, line: int, rule: Rule) -> Finding:
    """The one finding for both lines. `rule` is what vize makes of the first half."""
    first, second = _halves(scan, line)
    end = len(scan.lines[line + 1])
    gap = Span(line, len(first), line + 1, end - len(second))
    fixes = (replace("Join the two lines", gap, " ", safe=False),)
    span = Span(line, first.rfind(" ") + 1, line, len(first))
    return Finding(rule, span, "the entry goes on in the next line; it must be on one", fixes=fixes)


def _halves(scan: Scan, line: int) -> tuple[str, str]:
    return scan.lines[line].rstrip(" "), scan.lines[line + 1].lstrip(" ")
