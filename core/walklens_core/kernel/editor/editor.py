"""What an editor is told about a kernel page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from walklens_core.folio.editor.page_editor import PageEditor
from walklens_core.folio.syntax.grammar import Field, LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN, Broken
from walklens_core.kernel import rules
from walklens_core.kernel.editor import figures
from walklens_core.kernel.editor.completion import KernelCompleter
from walklens_core.kernel.editor.explanations import explain_step, explain_unreached
from walklens_core.kernel.editor.fixes import opt_fixes
from walklens_core.kernel.editor.view import replay_chart
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.axes import AXIS_TYPES, Axis, shape
from walklens_core.kernel.replay.names import function_name
from walklens_core.kernel.replay.state import Step
from walklens_core.kernel.replay.targets import TARGETS
from walklens_core.kernel.syntax.display import WrittenOpt
from walklens_core.kernel.syntax.layout import AXES
from walklens_core.language.answers import Completion, Hint, Hover, Lens, Show, Symbol
from walklens_core.pictures.model import View
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding
from walklens_core.text.spans import Position, Span
from walklens_core.text.wording import code

_VIEW = "replay"


class KernelEditor(PageEditor[KernelPage]):
    @cached_property
    def _steps(self) -> dict[int, Step]:
        """The replay's steps, by the lines of their opts."""
        steps = self.page.replay.steps if self.page.replay else ()
        return dict(zip(self.page.opt_lines, steps, strict=False))

    def hover(self, at: Position) -> Hover | None:
        row, span = self.scan.rows[at.line], self.page.span(at.line)
        if not isinstance(row, WrittenOpt):
            return super().hover(at)
        if not span.touches(at):
            return None
        part, step = self.part_at(at), self._steps.get(at.line)
        if part:
            span = self.page.span(at.line, part.start, part.end)
        if step is None:
            return Hover(span, explain_unreached(row.opt))
        return Hover(span, explain_step(step, part.value if part else "all"))

    def explain(self, line: int, part: LinePart) -> str | None:
        meaning = super().explain(line, part)
        if line == self.page.opening.line and not part.field:
            facts = [f"- {label}: {code(value, 200)}" for label, value in figures.facts(self.page)]
            details = "\n".join(facts) + "\n\n" if len(facts) > 4 else ""
            return f"{code(figures.headline(self.page), 300)}\n\n{details}{meaning}"
        key = part.field.key if part.field and not part.is_key else ""
        if key == "name" and part.value:
            return f"function name {code(function_name(part.value), 200)}\n\n{meaning}"
        targets = self.page.replay.kernel.scheduler.targets if self.page.replay else TARGETS
        if key == "target" and part.value is not BROKEN and (cores := targets[part.value].cores):
            listing = "\n".join(f"- `tc_sel={n}`: {core}" for n, core in enumerate(cores))
            return f"{meaning}\n\nTensor cores, as N×M×K:\n\n{listing}"
        return meaning

    def hints(self, lines: range) -> Iterator[Hint]:
        if self.page.replay is None:
            return
        # The list that the first opt sees is sorted, so it need not be the one written.
        for block in self.scan.blocks_of(AXES.name)[:1]:
            if block.line in lines and block.line < block.start:
                yield self._hint(block.line, figures.starting_axes(self.page, self.page.replay))
        for line, step in self._steps.items():
            if line in lines and step.after:
                yield self._hint(line, f"→ {shape(step.after.axes)}")

    def _hint(self, line: int, label: str) -> Hint:
        return Hint(Position(line, self.page.span(line).end), label)

    def lenses(self, lines: range) -> Iterator[Lens]:
        if (line := self.page.opening.line) in lines:
            yield Lens(self.page.span(line), figures.headline(self.page), Show(_VIEW))

    def completions(self, at: Position) -> Iterable[Completion]:
        return KernelCompleter(self, at).completions()

    def choices(self, line: int, field: Field) -> Mapping[str, str]:
        replay = self.page.replay
        if field.key == "name" and replay and replay.is_complete:
            return {replay.name: "the replayed name"}
        return super().choices(line, field)

    def entry_completions(self, line: int, span: Span) -> Iterator[Completion]:
        for name, axis_type in AXIS_TYPES.items():
            text = f"type={name} size="
            yield Completion(
                text, span, text, "struct", axis_type.meaning, snippet=text + "${1:16}"
            )

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        row = self.scan.rows[line]
        span = self.page.span(line)
        if isinstance(row, WrittenOpt):
            step = self._steps.get(line)
            detail = shape(step.after.axes) if step and step.after else ""
            return Symbol(str(row.opt), "function", span, self.page.part_span(line, "op"), detail)
        if isinstance(row, Axis) and not any(isinstance(value, Broken) for value in row):
            detail = f"{row.type}, role {row.role}" if row.role else row.type
            return Symbol(str(row), "variable", span, span, detail)
        return None

    def fixes(self, finding: Finding) -> Sequence[Fix]:
        line = finding.span.line
        if finding.rule.id == rules.BAD_OPT.id and line in self.page.pastes:
            from walklens_core.kernel.editor.conversion import conversions

            found = conversions(self.page, self.page.pastes[line])
            is_sure = line <= self.page.last_sure_line
            return [fix._replace(safe=fix.safe and is_sure) for fix in found]
        if step := self._steps.get(line):
            # The finding's severity may have been changed by settings, so it is matched by id.
            for note in step.notes:
                if note.rule.id == finding.rule.id:
                    return list(opt_fixes(self.page, line, step, note.rule))
        return super().fixes(finding)

    def safe_fix(self, finding: Finding) -> Fix | None:
        # The fixes of an opt that was replayed are slow to find, and none is safe.
        return None if finding.span.line in self._steps else super().safe_fix(finding)

    def summary(self) -> dict[str, object]:
        return figures.summary(self.page)

    def view_names(self) -> Sequence[str]:
        return [_VIEW]

    def view(self, name: str) -> View | None:
        return replay_chart(self.page) if name == _VIEW else None
