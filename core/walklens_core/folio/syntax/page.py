"""The analysis that every page builds on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.dump_names import lacks_its_ending
from walklens_core.folio.syntax.grammar import MapEntry
from walklens_core.folio.syntax.layout import Layout
from walklens_core.folio.syntax.opening import Opening
from walklens_core.folio.syntax.safety import is_block_mark
from walklens_core.folio.syntax.scan import Scan
from walklens_core.folio.syntax.scanner import scan_page
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.folio.syntax.wrapping import is_wrapped, wrapped_entry
from walklens_core.language.analysis import ADVISE, CHECK, PARSE, Analysis, Step
from walklens_core.language.rules import byte_order_mark, crlf_line_ends
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.findings import Finding
from walklens_core.text.problems import LineProblem
from walklens_core.text.source import WHITE_SPACE, Source
from walklens_core.text.spans import Span, on_line
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, listed


class Page(Analysis):
    """A page declares its `layout`, and overrides `assemble`, `check` and `advise` as it needs.

    Those three also run on a page with parse errors, where values may be `BROKEN`.
    """

    language = "folio"
    layout: Layout

    def __init__(self, source: Source, opening: Opening) -> None:
        super().__init__(source)
        self.opening, self.header = opening, opening.header or ""
        self.scan = Scan(self.layout, self.header, opening.body, source.lines)
        self.scan.rows = [None] * len(source.lines)
        # Both are set by the parse step. A page can be readable yet refused, for a mark or CRLF.
        self.is_readable = False
        self.is_accepted = False
        self.seems_cut_short = False  # Then nothing may correct the count that shows it.

    def verbatim_start(self) -> int:
        tails = [section for section in self.layout.sections if section.grammar is None]
        openers = {self.layout.section_line(self.header, section) for section in tails}
        lines = self.source.lines
        return next((n for n, line in enumerate(lines) if line.rstrip("\r") in openers), len(lines))

    def steps(self, previous: Analysis | None) -> Sequence[Step]:
        before = previous if isinstance(previous, type(self)) else None
        return (
            (PARSE, lambda: self._parse(before)),
            (CHECK, lambda: self.check(before)),
            (ADVISE, self.advise),
        )

    @property
    def is_understood(self) -> bool:
        """False for a version of the page that we do not know, whose entries are left alone."""
        return True

    @cached_property
    def last_sure_line(self) -> int:
        """Below this line we are not sure what a line is, so no fix there is safe."""
        if any(is_block_mark(self.scan.lines[line]) for line in self.scan.problems):
            return -1
        if self.opening.problem:
            return self.opening.problem.span.line
        return len(self.scan.lines) if self.scan.first_guess is None else self.scan.first_guess

    @property
    def was_tail_converted(self) -> bool:
        """Whether a verbatim tail got its CRLF with the rest of the file, not from its source."""
        return all(line.endswith("\r") for line in self.source.lines[:-1])

    def judge_wrong_count(self, written: int, counted: int) -> str:
        """Set `seems_cut_short`, and return what to add to the message about the count."""
        self.seems_cut_short = written > counted and lacks_its_ending(self.source)
        return "; the file seems to be cut short, so dump it again" if self.seems_cut_short else ""

    def line_problems(self) -> Mapping[int, Sequence[LineProblem]]:
        """The parse problems by line, for a page in which one line's problem can hide another's."""
        return self.scan.problems

    def assemble(self, previous: Self | None) -> None:
        """Build the model, and report the parse errors that take several lines to see."""

    def check(self, previous: Self | None) -> None:
        """Laws and verifier checks."""

    def advise(self) -> None:
        """Hints and warnings."""

    def canonical(self) -> str:
        """The Full print. Only for a page that is accepted."""
        from walklens_core.folio.syntax.printer import print_page

        return print_page(self.scan) if self.is_understood else self.source.text

    def indent(self, line: int) -> int:
        """How many columns the scan trimmed from the start of a line."""
        if not self.layout.is_loose:
            return 0
        return self.source.lines[line].find(self.scan.lines[line])

    def span(self, line: int, start: int = 0, end: int | None = None) -> Span:
        """Columns of a scanned line as a span of the source; by default, all of them."""
        indent = self.indent(line)
        end = len(self.scan.lines[line]) if end is None else end
        return on_line(line, start + indent, end + indent)

    def scalar_span(self, key: str) -> Span:
        """The value of a scalar that is present, or its whole line if the value is empty."""
        line = self.scan.scalars[key].line
        return self.span(line, len(key) + 1 if len(self.scan.lines[line]) > len(key) + 1 else 0)

    def report_problem(self, line: int, problem: LineProblem) -> None:
        finding = problem.finding(line, self.indent(line))
        fixes = tuple(map(self._with_own_line_ends, finding.fixes))
        self.report(finding.rule, finding.span, finding.message, fixes=fixes)

    def _with_own_line_ends(self, fix: Fix) -> Fix:
        newline = self.source.newline
        edits = (Edit(span, text.replace("\n", newline)) for span, text in fix.edits)
        return fix._replace(edits=tuple(edits))

    def report_problems(self, problems: Mapping[int, Sequence[LineProblem]]) -> None:
        for line in sorted(problems):
            for problem in problems[line]:
                self.report_problem(line, problem)

    def _parse(self, previous: Self | None) -> None:
        if self.source.has_bom and not self.layout.is_loose:
            self.findings.append(byte_order_mark(self.source, "vize"))
        self.scan = self._scan(previous.scan if previous else None)
        about_the_form = len(self.findings)
        if self.opening.problem:
            self.findings.append(self.opening.problem)
        if self.is_understood:
            self._report_parse_problems()
            self._report_repeated_keys()
            self._report_missing_scalars()
            self._report_missing_sections()
        self.assemble(previous)
        self.is_readable = not _has_errors(self.findings[about_the_form:])
        self.is_accepted = self.is_readable and not about_the_form

    def _scan(self, previous: Scan | None) -> Scan:
        """Scan the exact lines or, if a CR is forgiven or is what vize refuses, clean ones."""

        def scan(lines: list[str]) -> Scan:
            return scan_page(self.layout, self.scan.header, self.opening.body, lines, previous)

        lines = self.source.lines
        if self.layout.is_loose:
            return scan([line.strip(WHITE_SPACE) for line in lines])
        if "\r" not in "".join(lines):
            return scan(lines)
        if self.layout.accepts_crlf:
            lines = [line.removesuffix("\r") for line in lines[:-1]] + lines[-1:]
        # A file that Windows converted twice has two CRs.
        cleaned = scan([line.rstrip("\r") for line in lines[:-1]] + lines[-1:])
        if cleaned.lines == lines:
            return cleaned
        refused = [n for n in range(self.opening.body) if lines[n] != cleaned.lines[n]]
        if not refused:
            exact = scan(lines)
            refused = [
                n
                for n, problems in sorted(exact.problems.items())
                if lines[n] != cleaned.lines[n] and _first_rule(cleaned, n) != problems[0].rule
            ]
            if not refused:
                return exact
        self.findings.append(crlf_line_ends(self.source, refused[0], "vize"))
        return cleaned

    def _report_parse_problems(self) -> None:
        problems, continued = self.line_problems(), -1
        for line in sorted(problems):
            if line == continued:
                continue
            if is_wrapped(self.scan, line):
                self.findings.append(wrapped_entry(self.scan, line, problems[line][0].rule))
                continued = line + 1
            else:
                for problem in problems[line]:
                    self.report_problem(line, problem)

    def _report_repeated_keys(self) -> None:
        for section in self.layout.sections:
            if isinstance(section.grammar, MapEntry):
                seen: dict[object, int] = {}
                for line, (key, _) in self.scan.entries(section):
                    if key is not BROKEN and (first := seen.setdefault(key, line)) != line:
                        written = self.scan.lines[line].partition("=")[0]
                        message = f"the key {code(written)} is already set on line {first + 1}"
                        span = self.span(line, 0, len(written) or 1)
                        self.report(rules.DUPLICATE_MAP_KEY, span, message)

    def _report_missing_scalars(self) -> None:
        missing = [key for key in self.layout.required() if key not in self.scan.scalars]
        if not missing or self.opening.body == self.opening.line:
            return
        # A scalar that is mistyped or misplaced has had its finding.
        unknown = 0
        for line in self._unread_lines():
            text = self.scan.lines[line].lstrip()
            word = re.split("[= :\t]", text, maxsplit=1)[0]
            held = {key for key in missing if f"{key}=" in text or text.startswith(key)}
            if found := held or {meant(word, missing)} - {None}:
                missing = [key for key in missing if key not in found]
            elif _first_rule(self.scan, line) is rules.UNKNOWN_FIELD:
                unknown += 1
        # One unknown name where one is lacking is a single slip, however unlike they are.
        if missing and not len(missing) == unknown == 1:
            message = f"the page lacks {listed([code(key + '=') for key in missing])}"
            self.report(rules.MISSING_FIELD, self.span(self.opening.line), message)

    def _unread_lines(self) -> Iterator[int]:
        """The lines that a finding covers, and that a scalar may therefore be hidden in."""
        yield from range(self.opening.body if self.opening.problem else 0)
        yield from self.scan.problems
        for block in self.scan.blocks:
            if block.section is None:
                yield from range(block.start, block.end)[: len(self.layout.scalars)]

    def _report_missing_sections(self) -> None:
        for section in self.layout.sections:
            if section.is_required and not self.scan.blocks_of(section.name):
                wanted = self.layout.section_line(self.scan.header, section)
                message = f"the page lacks its section {code(wanted)}"
                self.report(rules.MISSING_SECTION, self.span(self.opening.line), message)


def name_display_form(problems: dict[int, tuple[LineProblem, ...]], lines: list[int]) -> None:
    """Leave one problem of these lines, which all lack their span for one reason."""
    first, *others = lines
    message = "no line has a span: this is vize's Display form, which it cannot read back"
    problems[first] = (problems[first][0]._replace(message=message, fix=None),)
    for line in others:
        del problems[line]


def _first_rule(scan: Scan, line: int) -> object:
    return scan.problems[line][0].rule if line in scan.problems else None


def _has_errors(findings: list[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)
