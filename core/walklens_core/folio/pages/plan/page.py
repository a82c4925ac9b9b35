"""The plan page: its laws and advice, put into words."""

from itertools import pairwise
from typing import Self

from walklens_core.folio.pages.plan import rules
from walklens_core.folio.pages.plan.layout import PASSES, PLAN, RECORD
from walklens_core.folio.pages.plan.model import Plan
from walklens_core.folio.syntax.opening import Opening
from walklens_core.folio.syntax.page import Page
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language import limits
from walklens_core.passes.catalogue import BUILD_PIPELINES, CATALOGUE
from walklens_core.passes.description import Fusability
from walklens_core.passes.names import (
    IDENTIFIER_FORM,
    as_identifier,
    is_identifier,
    page_spelling,
    passes_in_walks,
)
from walklens_core.text.edits import Fix, change_to, replace
from walklens_core.text.findings import Related, Rule
from walklens_core.text.source import Source
from walklens_core.text.spans import Location, Span
from walklens_core.text.wording import code, listed

# A build runs one of these last, so they have no order among themselves.
_BACKENDS = {segment.passes[-1] for segment in BUILD_PIPELINES.values()}


class PlanPage(Page):
    kind = "fusion-plan"
    layout = PLAN

    def __init__(self, source: Source, opening: Opening) -> None:
        super().__init__(source, opening)
        self._plan: Plan | None = None

    @property
    def plan(self) -> Plan:
        """Built here only when an overflow of parse errors stopped the steps early."""
        if self._plan is None:
            self._plan = Plan(self.scan.rows_of(PASSES))
        return self._plan

    @property
    def stage(self) -> str:
        return str(self.scan.value("stage", ""))

    @property
    def has_sure_walks(self) -> bool:
        """Whether no slip hides a record or its fusability."""
        for line in self.scan.problems:
            row = self.plan.rows[line]
            if row is None:
                if self.scan.block_at(line) or "pass=" in self.scan.lines[line]:
                    return False
            elif row.fusability is BROKEN:
                return False
        return True

    @property
    def is_safe_to_renumber(self) -> bool:
        """Whether the numbers are all that is in doubt."""
        if self.seems_cut_short:
            return False
        broken = (self.plan.broken_rules[line] for line in self.plan.lines_with_broken_rules())
        return self.is_readable and not any(rules.MANDATORY_FUSABLE in each for each in broken)

    def value_span(self, line: int, key: str) -> Span:
        return self.span(line, *RECORD.columns(self.scan.lines[line], key))

    def assemble(self, previous: Self | None) -> None:
        self._plan = Plan(self.scan.rows_of(PASSES), previous.plan if previous else None)

    def check(self, previous: Self | None) -> None:
        if "stage" in self.scan.scalars and not is_identifier(self.stage):
            self._report_name(rules.STAGE_NAME_SYNTAX, self.scalar_span("stage"), self.stage)
        written, computed = self.scan.value("walks"), self.plan.walk_count
        if written is not BROKEN and written != computed and self.has_sure_walks:
            message = (
                f"the plan has {passes_in_walks(self.plan.pass_count, computed)}, not {written}"
            )
            message += self.judge_wrong_count(written, computed)
            self.report(rules.WALKS_COUNT, self.scalar_span("walks"), message)
        # Only so many findings are shown, so the rest need not be put into words.
        room = dict.fromkeys(("error", "warning", "hint"), limits.FINDINGS_PER_FILE + 1)
        for line in self.plan.lines_with_broken_rules():
            for rule in self.plan.broken_rules[line]:
                if room[rule.severity]:
                    room[rule.severity] -= 1
                    self._report_rule(rule, line)

    def advise(self) -> None:
        known = self.plan.known_passes()
        self._advise_on_stage(known)
        order = list(CATALOGUE)
        for (earlier, first), (line, name) in pairwise(known):
            is_comparable = CATALOGUE[first].stage == CATALOGUE[name].stage
            if is_comparable and order.index(name) < order.index(first) and name not in _BACKENDS:
                message = f"vize runs {code(name)} before {code(first)}"
                related = self._related(earlier, "pass", f"{code(first)} runs here")
                self.report(rules.CATALOGUE_ORDER, self.value_span(line, "pass"), message, related)

    def _advise_on_stage(self, known: list[tuple[int, str]]) -> None:
        if not is_identifier(self.stage):
            return
        homes = {CATALOGUE[name].stage for _, name in known}
        here = page_spelling(self.stage)
        if len(homes) == 1 and here not in homes:
            home, span = homes.pop(), self.scalar_span("stage")
            names = listed([code(name) for _, name in known])
            message = f"vize runs {names} in stage {code(home)}, not {code(self.stage)}"
            self.report(rules.CATALOGUE_STAGE, span, message, fixes=_change(span, home))
            return
        for line, name in known:
            if (home := CATALOGUE[name].stage) != here:
                message = f"vize runs {code(name)} in stage {code(home)}, not {code(self.stage)}"
                self.report(rules.CATALOGUE_STAGE, self.value_span(line, "pass"), message)

    def _report_rule(self, rule: Rule, line: int) -> None:
        if rule is rules.PASS_NAME_SYNTAX:
            self._report_name(rule, self.value_span(line, "pass"), self.plan.description(line).name)
        elif rule is rules.MANDATORY_FUSABLE:
            self._report_mandatory(line)
        elif rule is rules.CATALOGUE_MISMATCH:
            self._report_mismatch(line)
        elif not self._follows_unread_line(line):
            self._report_number(rule, line)

    def _follows_unread_line(self, line: int) -> bool:
        above = next((n for n in range(line - 1, 0, -1) if self.scan.lines[n]), 0)
        return above in self.scan.problems and not self.plan.is_record(above)

    def _report_name(self, rule: Rule, span: Span, name: str) -> None:
        what = "stage" if rule is rules.STAGE_NAME_SYNTAX else "pass"
        message = f"the {what} name {code(name)} should be {IDENTIFIER_FORM}"
        better = as_identifier(name)
        fixes = _change(span, better, safe=better == name.strip()) if better else ()
        self.report(rule, span, message, fixes=fixes)

    def _report_mandatory(self, line: int) -> None:
        member, span = self.plan.description(line), self.value_span(line, "fusability")
        # Either of the two values may be the wrong one.
        fixes = (
            replace("Make the pass a barrier", span, Fusability.BARRIER.value, safe=False),
            replace(
                "Make the pass optional", self.value_span(line, "kind"), "optional", safe=False
            ),
        )
        message = f"{code(member.name)} is {code(member.kind)}, so it must be a `barrier`"
        self.report(rules.MANDATORY_FUSABLE, span, message, fixes=fixes)

    def _report_mismatch(self, line: int) -> None:
        member = self.plan.description(line)
        usual = CATALOGUE[member.name].description
        for key, written, known in (
            ("kind", member.kind.value, usual.kind.value),
            ("fusability", member.fusability.value, usual.fusability.value),
        ):
            if written != known:
                span = self.value_span(line, key)
                message = f"in vize, {code(member.name)} is {code(known)}, not {code(written)}"
                self.report(rules.CATALOGUE_MISMATCH, span, message, fixes=_change(span, known))

    def _report_number(self, rule: Rule, line: int) -> None:
        number, span = self.plan.record(line).walk, self.value_span(line, "walk")
        above = self.plan.record_before(line)
        if above is None:
            self.report(rule, span, f"walks count from 0, but the first pass is in walk {number}")
            return
        this, other = self.plan.description(line), self.plan.description(above)
        last = self.plan.record(above).walk
        assert last is not BROKEN
        if rule is rules.WALK_NUMBERING:
            message = f"walk {number} follows walk {last}; it must be {last} or {last + 1}"
        elif rule is rules.FUSABLE_SPLIT:
            message = (
                f"{code(this.name)} and {code(other.name)} are both fusable, so they share a "
                f"walk, but are numbered {number} and {last}"
            )
        else:
            barrier, neighbour = (this, other) if this.is_barrier else (other, this)
            message = (
                f"{code(barrier.name)} is a barrier, so it cannot share walk {number} with "
                f"{code(neighbour.name)}"
            )
        related = self._related(above, "walk", f"{code(other.name)} is in walk {last}")
        self.report(rule, span, message, related)

    def _related(self, line: int, key: str, message: str) -> tuple[Related, ...]:
        return (Related(Location(self.source.path, self.value_span(line, key)), message),)


def _change(span: Span, text: str, *, safe: bool = False) -> tuple[Fix, ...]:
    return (change_to(text, span, safe=safe),)
