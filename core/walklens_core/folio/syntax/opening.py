"""Telling from its first lines which page a text is, even when the header is damaged."""

from collections.abc import Collection
from typing import NamedTuple

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.safety import is_typo_of_bracket_line
from walklens_core.text.edits import Edit, Fix, change_to, replace
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.source import BOM, WHITE_SPACE, Source
from walklens_core.text.spans import FILE_START, Span, on_line
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code

_BRACKETS = "[](){}<>"


class Opening(NamedTuple):
    """How a page starts. `header` is its name, or None if unknown, and its fields start at `body`.

    `line` holds the header, or what stands in its place. `problem` says what is wrong with it.
    """

    header: str | None
    line: int
    body: int
    problem: Finding | None = None
    top: int = 0  # The line where the text starts, which in a snapshot is not the first.


def bare_name(line: str) -> str:
    """What is left of a bracket line without brackets, spacing and capitals."""
    return "".join(line.strip(WHITE_SPACE + BOM + _BRACKETS).split()).lower()


def find_opening(source: Source, known: Collection[str], *, must_be_page: bool) -> Opening | None:
    """Which page a text is. None if it need not be a page, and does not start like one."""
    lines = source.lines
    first = next((n for n, line in enumerate(lines) if line.rstrip("\r")), None)
    if first is None:
        message = "the file is empty; a page starts with a header such as `[fusion-plan-folio]`"
        problem = Finding(rules.MISSING_HEADER, FILE_START, message)
        return Opening(None, 0, 0, problem) if must_be_page else None
    line, span = lines[first].rstrip("\r"), source.line_span(first)
    if line[0] == "[" and line[-1] == "]" and line[1:-1] in known:
        return Opening(line[1:-1], first, first + 1)
    name, trimmed = bare_name(line[:200]), line.strip(WHITE_SPACE)
    # A bare word such as `projection`, or `<projection>`, may well be a template's text.
    if name in known and (must_be_page or "-" in name or trimmed[0] in "[({"):
        return _spoiled(name, source, span)
    leading = line[1:].partition("]")[0]
    if line[0] == "[" and leading in known and (must_be_page or "-" in leading):
        return _followed(leading, source, span)
    if trimmed.startswith("[") and trimmed.endswith("]"):
        opening = _other_bracket(source, name, known, span)
        is_near = opening.problem is not None and opening.problem.rule is not rules.UNKNOWN_PAGE
        return opening if must_be_page or is_near else None
    return _content_first(source, first, known) if must_be_page else None


def _rule_for(line: str) -> Rule:
    is_bracket = line[0] == "[" and line[-1] == "]"
    return rules.WRONG_FIRST_SECTION if is_bracket else rules.CONTENT_BEFORE_HEADER


def _followed(header: str, source: Source, span: Span) -> Opening:
    """The header has more behind it: a line that was joined to it, or a comment."""
    extra = span._replace(start=len(header) + 2)
    text = source.text_at(extra).lstrip(WHITE_SPACE)
    fix = replace("Remove the extra text", extra, "", safe=False)
    if "=" in text or text.startswith("["):
        fix = replace("Start a new line", extra, source.newline + text, safe=False)
    message = f"the header `[{header}]` must stand alone on its line"
    problem = Finding(_rule_for(source.text_at(span)), extra, message, fixes=(fix,))
    return Opening(header, span.line, span.line + 1, problem)


def _spoiled(header: str, source: Source, span: Span) -> Opening:
    line = source.text_at(span).rstrip("\r")
    message = f"the header must be exactly `[{header}]`, not {code(line)}"
    if line.strip(WHITE_SPACE) == f"[{header}]":
        message = f"no space may stand around the header `[{header}]`"
    # Above a sound header, this line is a title. Other brackets may be there to switch it off.
    is_title = header_below(source, header, span) is not None
    is_sure = is_typo_of_bracket_line(line.lstrip(BOM), f"[{header}]") and not is_title
    fix = change_to(f"[{header}]", span, safe=is_sure)
    problem = Finding(_rule_for(line), span, message, fixes=(fix,))
    return Opening(header, span.line, span.line + 1, problem)


def _other_bracket(source: Source, name: str, known: Collection[str], span: Span) -> Opening:
    page, dot, _ = name.partition(".")
    if dot and page in known:
        if opening := header_below(source, page, span):
            return opening
        message = f"a section comes first; the page must start with `[{page}]`"
        fixes = (_add_header(source, span.line, page),)
        problem = Finding(rules.WRONG_FIRST_SECTION, span, message, fixes=fixes)
        return Opening(page, span.line, span.line, problem)
    written = source.text_at(span)
    # Section lines settle a tie, as between the L2 and L3 headers.
    likely = _first_known_bracket(source, span.line + 1, known)
    if header := (likely and meant(name, [likely[1]])) or meant(name, known):
        message = f"{code(written)} is not a known page; did you mean `[{header}]`?"
        prefix = f"{written[:-1]}."
        edits = [Edit(span, f"[{header}]")] + [
            Edit(on_line(n, 0, len(prefix)), f"[{header}.")
            for n, line in enumerate(source.lines)
            if n > span.line and line.startswith(prefix)
        ]
        fix = Fix(f"Change to [{header}]", tuple(edits), safe=False)
        problem = Finding(rules.HEADER_TYPO, span, message, fixes=(fix,))
    else:
        message = f"walklens does not know the page {code(written)}, so it is not checked"
        problem = Finding(rules.UNKNOWN_PAGE, span, message)
    return Opening(None, span.line, span.line + 1, problem)


def _content_first(source: Source, first: int, known: Collection[str]) -> Opening:
    span = source.line_span(first)
    found = _first_known_bracket(source, first, known)
    if found is None:
        message = "a page starts with a header in brackets, such as `[fusion-plan-folio]`"
        return Opening(None, first, first, Finding(rules.CONTENT_BEFORE_HEADER, span, message))
    line, header = found
    if source.lines[line].strip(WHITE_SPACE) == f"[{header}]":
        message = f"only empty lines may come before `[{header}]`"
        is_blank = not "".join(source.lines[first:line]).strip(WHITE_SPACE)
        fix = replace("Remove what precedes the header", Span(first, 0, line, 0), "", safe=is_blank)
        body = line + 1
    elif "=" in source.lines[first]:
        message = f"the header `[{header}]` is missing before this line"
        fix, line, body = _add_header(source, first, header), first, first
    else:
        message = f"expected the header `[{header}]`, found {code(source.text_at(span))}"
        fix = change_to(f"[{header}]", span, safe=False)
        line, body = first, first + 1
    problem = Finding(rules.CONTENT_BEFORE_HEADER, span, message, fixes=(fix,))
    return Opening(header, line, body, problem)


def _first_known_bracket(
    source: Source, start: int, known: Collection[str]
) -> tuple[int, str] | None:
    """The line and page of the next bracket line, if it is a known header or section line."""
    for n in range(start, len(source.lines)):
        line = source.lines[n].strip(WHITE_SPACE)
        if line.startswith("[") and line.endswith("]"):
            page = line[1:-1].partition(".")[0]
            return (n, page) if page in known else None
    return None


def header_below(source: Source, page: str, span: Span) -> Opening | None:
    """The opening if the section line at `span` has its page's header further down."""
    bare = (line.removesuffix("\r") for line in source.lines)
    line = next((n for n, text in enumerate(bare) if text == f"[{page}]"), None)
    if line is None:
        return None
    message = f"this section line comes before the header `[{page}]`; move it below"
    return Opening(page, line, line + 1, Finding(rules.WRONG_FIRST_SECTION, span, message))


def _add_header(source: Source, line: int, header: str) -> Fix:
    text, first = f"[{header}]{source.newline}", source.lines[line]
    # Anything else may be the header itself, damaged or switched off.
    is_sure = first.startswith(f"[{header}.") or (first[0].isalpha() and header not in first)
    return replace(f"Add [{header}]", on_line(line, 0, 0), text, safe=is_sure)
