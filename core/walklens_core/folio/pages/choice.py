"""Chooses the page that reads a text, by its header."""

from collections.abc import Callable, Mapping
from typing import Any

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.dump_names import holds_template, promised_page
from walklens_core.folio.syntax.opening import Opening, find_opening
from walklens_core.folio.syntax.page import Page
from walklens_core.language.analysis import Analysis
from walklens_core.language.registration import Registration
from walklens_core.text.source import WHITE_SPACE, Source

KnownPages = Mapping[str, Callable[[], Registration[Any]]]


def choose_page(
    source: Source, known: KnownPages, *, must_be_page: bool, top: int = 0
) -> Analysis | None:
    """The page for a text that starts on line `top`. None if it need not be one, and is not."""
    if not must_be_page and holds_template(source):
        return None
    promised = promised_page(source)
    must_be_page = must_be_page or promised is not None
    opening = find_opening(source, known, must_be_page=must_be_page)
    if opening is None:
        return None
    if opening.header is None and must_be_page:
        # The sections of `[vir]` alone do not carry their page's name.
        from walklens_core.folio.pages.vir.page import opening_at_section

        opening = opening_at_section(source) or opening
    if opening.header is None:
        from walklens_core.folio.pages.unknown import UnknownPage

        if promised:
            opening = _naming_the_damage(opening, promised)

        def meanings() -> dict[str, str]:
            return {header: load().analysis.layout.meaning for header, load in known.items()}

        return UnknownPage(source, opening, meanings)
    page: type[Page] = known[opening.header]().analysis
    if opening.problem and page.layout.is_loose:
        head = "".join(source.lines[: opening.body]).strip(WHITE_SPACE)
        if head == f"[{opening.header}]":
            opening = opening._replace(problem=None)
    elif problem := opening.problem:
        rule = page.layout.header_rule(problem.rule, source.lines[problem.span.line])
        opening = opening._replace(problem=problem._replace(rule=rule))
    return page(source, opening._replace(top=top))


def _naming_the_damage(opening: Opening, promised: str) -> Opening:
    """For a dump with no header, under a name that vize gives only to pages."""
    problem = opening.problem
    if problem is None or problem.severity != "error":
        return opening
    damage = "is empty" if problem.rule is rules.MISSING_HEADER else "has no header"
    message = (
        f"the file {damage}, but vize writes {promised} under this name; "
        "it was cut short or overwritten, so dump it again"
    )
    return opening._replace(problem=problem._replace(message=message))
