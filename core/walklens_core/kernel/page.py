"""The analysis of a `[kernel-folio]` page."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Self

from walklens_core.folio.syntax import rules as folio_rules
from walklens_core.folio.syntax.opening import Opening
from walklens_core.folio.syntax.page import Page
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.kernel import limits, rules
from walklens_core.kernel.replay.launch import final_notes
from walklens_core.kernel.replay.names import corrected_name
from walklens_core.kernel.replay.opts import Opt
from walklens_core.kernel.replay.run import Replay, replay, schedulers_that_accept
from walklens_core.kernel.replay.schedulers import MOROK, SCHEDULERS
from walklens_core.kernel.replay.state import Kernel, OptPart, State, StepNote
from walklens_core.kernel.replay.targets import TARGETS
from walklens_core.kernel.syntax.display import WrittenOpt, read_display
from walklens_core.kernel.syntax.layout import AXES, LAYOUT, OPTS, UNREAD
from walklens_core.text.edits import Fix, replace
from walklens_core.text.findings import Finding, Related, Rule
from walklens_core.text.problems import InvalidValueError, LineProblem
from walklens_core.text.source import Source
from walklens_core.text.spans import Span
from walklens_core.text.wording import code, counted, one_of, shortened

if TYPE_CHECKING:
    from walklens_core.kernel.syntax.paste.finder import Paste

_SECTION_RULES = folio_rules.DUPLICATE_SECTION, folio_rules.UNKNOWN_SECTION
_FIELD_RULES = folio_rules.UNKNOWN_FIELD, folio_rules.FIELD_MISSING_EQUALS
_SIGN_OF_A_LOG = re.compile(r"\*\*\* |TC\([0-9]++\): |MATVEC: | actions")


class KernelPage(Page):
    """A kernel page, with its opts replayed.

    `replay` covers the opts before the first line that is not one, for the editor's sake. It is
    judged only if the whole page `is_readable`.
    """

    language = kind = "kernel"
    layout = LAYOUT

    def __init__(self, source: Source, opening: Opening) -> None:
        super().__init__(source, opening)
        self.opt_lines: list[int] = []
        self.pastes: dict[int, Paste] = {}  # By first line.
        self.opts: list[Opt] = []
        self.replay: Replay | None = None

    def past_own_limit(self) -> Finding | None:
        lines = self.source.lines
        written = len(lines) - lines.count("") - lines.count("\r")
        if written <= limits.LINES:
            return None
        message = f"the page has {written:,} lines; walklens reads at most {limits.LINES:,}"
        return Finding(rules.KERNEL_TOO_LARGE, self.source.line_span(self.opening.line), message)

    def part_span(self, line: int, part: OptPart) -> Span:
        """A part of the opt on a line, or the whole opt if it has no such part."""
        return self.span(line, *self.written(line).columns.get(part, ()))

    def written(self, line: int) -> WrittenOpt:
        """The opt on a line that has a readable one."""
        row = self.scan.row_at(OPTS, line)
        assert isinstance(row, WrittenOpt)
        return row

    def lines_span(self, first: int, last: int) -> Span:
        return Span(first, self.indent(first), last, self.span(last).end)

    def is_only_list(self, paste: Paste) -> bool:
        """Whether the page has no opt, readable or not, outside the paste."""
        ends = self.opt_lines[:1] + self.opt_lines[-1:]
        return all(paste.first <= line <= paste.last for line in ends)

    def state_before(self, line: int) -> State | None:
        """The state that an opt on this line would act on, if that is known."""
        earlier = bisect_left(self.opt_lines, line)
        if self.replay is None or earlier > min(len(self.replay.steps), limits.OPTS - 1):
            return None
        return self.replay.steps[earlier - 1].after if earlier else self.replay.kernel.start

    def report(
        self,
        rule: Rule,
        span: Span,
        message: str,
        related: tuple[Related, ...] = (),
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        """Reports what the shared scan finds in scalars and records under this page's own rules."""
        if rule is folio_rules.MISSING_FIELD:
            rule, message = rules.MISSING_TARGET, "the page needs a target, such as `target=cuda`"
        elif rule is UNREAD.rule:
            rule = rules.BAD_OPT
        elif rule.language == "folio" and rule not in _SECTION_RULES:
            is_scalar = rule in _FIELD_RULES or self.scan.block_at(span.line) is None
            rule = rules.BAD_SCALAR if is_scalar else rules.BAD_AXIS
        super().report(rule, span, message, related, fixes)

    def report_problem(self, line: int, problem: LineProblem) -> None:
        if problem is not UNREAD and not self._is_in_pasted_log(line):
            super().report_problem(line, problem)

    def assemble(self, previous: Self | None) -> None:
        axes, opts = list(self.scan.entries(AXES)), list(self.scan.entries(OPTS))
        self.opt_lines = [line for line, _ in opts]
        for paste in self._pasted_logs:
            self._report_paste(paste)
        if any(isinstance(row, str) for _, row in opts):
            self._report_unread()
        self._check_count([line for line, _ in axes], limits.AXES, "axes")
        readable = [line for line, row in opts if isinstance(row, WrittenOpt)]
        self._check_count(readable, limits.OPTS, "opts")

        keys = "cores", "dtype", "dtype_in", "reduce", "pad_safe"
        scalars = {key: self.scan.value(key, None) for key in keys}
        target, scheduler = self.scan.value("target"), self.scan.value("scheduler", MOROK.id)
        declared = [target, scheduler, *scalars.values()]
        declared += [value for _, axis in axes for value in axis]
        if BROKEN not in declared and len(axes) <= limits.AXES:
            kernel = Kernel(TARGETS[target], tuple(axis for _, axis in axes), **scalars)
            lines = takewhile(set(readable).__contains__, self.opt_lines[: limits.OPTS])
            self.opts = [self.written(line).opt for line in lines]
            self.replay = replay(kernel.under(SCHEDULERS[scheduler]), self.opts)

    def check(self, previous: Self | None) -> None:
        if self.is_readable and self.replay:
            for index, step in enumerate(self.replay.steps):
                for note in step.notes:
                    if step.is_illegal:
                        note = note._replace(message=note.message + self._other_schedulers_advice())
                    self._report_note(index, note)

    def _other_schedulers_advice(self) -> str:
        assert self.replay is not None
        others = schedulers_that_accept(self.replay.kernel, self.opts)
        scalars = one_of(f"scheduler={scheduler.id}" for scheduler in others)
        return f"; the whole list is legal with {scalars}" if others else ""

    def advise(self) -> None:
        if self.is_readable and self.replay and self.replay.is_complete:
            for index, note in final_notes(self.replay):
                self._report_note(index, note)
            self._check_claims(self.replay)

    def _report_note(self, index: int | None, note: StepNote) -> None:
        """Reports a note on its opt or, if it is about the declared kernel, on the axes' line."""
        if index is None:
            span = self.span(self.scan.blocks_of(AXES.name)[0].line)
        else:
            span = self.part_span(self.opt_lines[index], note.part)
        self.report(note.rule, span, note.message)

    def _check_count(self, lines: list[int], most: int, what: str) -> None:
        if len(lines) > most:
            message = f"the page has {len(lines):,} {what}; walklens replays at most {most:,}"
            self.report(rules.KERNEL_TOO_LARGE, self.span(lines[most]), message)

    def _check_claims(self, replay: Replay) -> None:
        state, claim = replay.state, self.scan.value("name", "")
        if claim and (right := corrected_name(claim, state.prefixes, state.axes)):
            message = f"the replay gives the name {code(right, 200)}"
            self._report_claim(rules.NAME_MISMATCH, "name", right, message)
        flag = state.dont_use_locals
        if self.scan.value("dont_use_locals", flag) != flag:
            right = str(flag).lower()
            message = f"the replay gives `{right}`, as there is {'a' if flag else 'no'} NOLOCALS"
            self._report_claim(rules.FLAG_MISMATCH, "dont_use_locals", right, message)

    def _report_claim(self, rule: Rule, key: str, right: str, message: str) -> None:
        span = self.scalar_span(key)
        # The claim may be right and the opts wrong, so only the user may overwrite it.
        fix = replace(f"Change to {shortened(right)}", span, right, safe=False)
        self.report(rule, span, message, fixes=(fix,))

    @cached_property
    def _pasted_logs(self) -> list[Paste]:
        """The lines of logs, anywhere on the page. Each run of them gets one finding."""
        lines, problems = self.scan.lines, self.scan.problems
        if not any(_SIGN_OF_A_LOG.search(lines[line]) for line in problems):
            return []
        from walklens_core.kernel.logs.pasted import pasted_log

        found = []
        written = (line for line in range(self.opening.body, len(lines)) if lines[line])
        for is_unread, group in groupby(written, problems.__contains__):
            run = list(group)
            text = lines[run[0] : run[-1] + 1]
            if is_unread and any(map(_SIGN_OF_A_LOG.search, text)):
                found.append(pasted_log(text, run[0]))
        return [paste for paste in found if paste]

    def _is_in_pasted_log(self, line: int) -> bool:
        index = bisect_right(self._pasted_logs, line, key=lambda paste: paste.first)
        return index > 0 and line <= self._pasted_logs[index - 1].last

    def _report_unread(self) -> None:
        from walklens_core.kernel.syntax.paste.finder import find_pastes

        for run in self._unread_runs():
            for found in find_pastes(self.scan.lines[run.start : run.stop], run.start):
                if not isinstance(found, int):
                    self._report_paste(found)
                    continue
                text = self.scan.lines[found]
                try:
                    read_display(text)
                except InvalidValueError as error:
                    self.report_problem(found, error.at(0, len(text)))

    def _unread_runs(self) -> Iterator[range]:
        """The stretches of `.opts` that lie between lines that are opts."""
        lines, rows = self.scan.lines, self.scan.rows

        def stands_alone(line: int) -> bool:
            ends_a_list = lines[line + 1 : line + 2] in (["]"], [")"])
            is_opt = isinstance(rows[line], WrittenOpt) and not ends_a_list
            return is_opt or self._is_in_pasted_log(line)

        for block in self.scan.blocks_of(OPTS.name):
            for is_opt, group in groupby(range(block.start, block.end), stands_alone):
                if not is_opt:
                    run = list(group)
                    yield range(run[0], run[-1] + 1)

    def _report_paste(self, paste: Paste) -> None:
        self.pastes[paste.first] = paste
        span = self.lines_span(paste.first, paste.last)
        if error := paste.error_span:
            start = error.start + self.indent(error.line)
            span = error._replace(start=start, end=error.end + self.indent(error.end_line))
        message = f"this paste cannot be converted: {paste.reason}"
        if paste.schedule:
            advice = "the fix converts it"
            if not self.is_only_list(paste):
                advice = "a logged list is a whole schedule, so remove the section's other lines"
            message = (
                f"this is a paste of {counted(len(paste.schedule.opts), 'opt')}; a page has one "
                f"on each line, as in `UPCAST(0, 4)`; {advice}"
            )
        self.report(rules.BAD_OPT, span, message)
