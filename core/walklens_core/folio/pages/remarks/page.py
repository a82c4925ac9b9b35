"""The `[remarks]` and `[remarks-corpus]` pages."""

from collections.abc import Mapping, Sequence

from walklens_core.folio.pages.remarks import rules
from walklens_core.folio.pages.remarks.grammar import (
    BaselineLine,
    ExplanationLine,
    FileLine,
    RemarkLine,
    RemarkRow,
)
from walklens_core.folio.pages.remarks.strings import quoted, read_string
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.page import Page, name_display_form
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.text.edits import replace
from walklens_core.text.problems import LineProblem
from walklens_core.text.spans import on_line
from walklens_core.text.wording import code

ENTRIES = Section("entries", RemarkLine(), "remarks, with spans into the template")
FILES = Section("files", FileLine(), "every file that the baseline covers")
EXPLAINED = Section("explained", ExplanationLine(), "why some missed remarks are accepted")


class _RemarksLayout(Layout):
    accepts_crlf = True
    no_equals_rule = shared.UNKNOWN_FIELD


class RemarksPage(Page):
    kind = "remarks"
    layout = _RemarksLayout(
        "what the passes decided about one template, and why",
        sections=[ENTRIES],
    )

    def line_problems(self) -> Mapping[int, Sequence[LineProblem]]:
        problems = self.scan.problems
        if len(problems) < 2:
            return problems
        lines = [line for line, _ in self.scan.entries(ENTRIES)]
        if len(lines) > 1 and all(map(self._lacks_span, lines)):
            problems = dict(problems)
            name_display_form(problems, lines)
        return problems

    def _lacks_span(self, line: int) -> bool:
        problems = self.scan.problems.get(line)
        if not problems or problems[0].rule is not shared.INVALID_SPAN:
            return False
        offered = self.scan.lines[line].split(" ", 4)[3:4]
        return not offered or "=" in offered[0]


class CorpusPage(RemarksPage):
    kind = "remarks-corpus"
    layout = _RemarksLayout(
        "a baseline of the remarks on many files",
        sections=[
            FILES,
            Section("entries", BaselineLine(), "remarks, with spans into the whole file"),
            EXPLAINED,
        ],
    )

    def advise(self) -> None:
        if self.scan.guessed:
            return
        entries = list(self.scan.entries(ENTRIES))
        self._advise_on_files(entries)
        # An entry that cannot be read may be the very one that is explained.
        if not any(line in self.scan.problems for line, _ in entries):
            missed = {subject(entry) for _, entry in entries if entry.kind == "missed"}
            for line, entry in self.scan.entries(EXPLAINED):
                if line not in self.scan.problems and subject(entry) not in missed:
                    message = "no `missed` entry has this path, pass, name and span"
                    self.report(rules.UNMATCHED_EXPLANATION, self.span(line), message)

    def _advise_on_files(self, entries: list[tuple[int, RemarkRow]]) -> None:
        files = list(self.scan.entries(FILES))
        known = {entry.path for _, entry in files}
        if BROKEN in known:
            return
        for line, entry in entries:
            if isinstance(entry.path, str) and entry.path not in known:
                known.add(entry.path)
                text = quoted(entry.path) + self.source.newline
                fixes = tuple(
                    replace("List the file", on_line(last, 0, 0), text, safe=False)
                    for last, _ in files[-1:]
                )
                span = self.span(line, 0, read_string(self.scan.lines[line], 0, [])[1])
                message = f"{code(entry.path)} is not listed under `files`"
                self.report(rules.UNLISTED_FILE, span, message, fixes=fixes)


def subject(entry: RemarkRow) -> tuple[object, ...]:
    """What an explanation shares with the entry that it explains."""
    return entry.path, entry.stage, entry.pass_name, entry.name, entry.span
