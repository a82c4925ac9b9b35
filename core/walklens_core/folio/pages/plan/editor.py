"""What an editor can ask about a plan."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise

from walklens_core.folio.editor.page_editor import PageEditor
from walklens_core.folio.editor.pass_notes import known_passes, stage_note
from walklens_core.folio.pages.plan import hovers, layout, rules
from walklens_core.folio.pages.plan.context import PlanContext, walk_label, walk_shape
from walklens_core.folio.pages.plan.model import PlannedWalk
from walklens_core.folio.pages.plan.page import PlanPage
from walklens_core.folio.pages.plan.timeline import timeline, walk_chart
from walklens_core.folio.pages.remarks.culprit_chart import CULPRITS, culprits_chart
from walklens_core.folio.pages.remarks.summary import remarks_chart
from walklens_core.folio.runs.trees import tree_diff
from walklens_core.folio.syntax.grammar import Field, LinePart
from walklens_core.folio.syntax.rules import INVALID_INTEGER
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Completion, Fold, GoTo, Lens, Show, Symbol
from walklens_core.passes.catalogue import CATALOGUE
from walklens_core.pictures.model import View
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import FILE_START, Location, Position, Span
from walklens_core.text.wording import counted, duration, shortened

TIMELINE = "timeline"
_EDITS_PER_BATCH = 1_000


class PlanEditor(PageEditor[PlanPage]):
    def explain(self, line: int, part: LinePart) -> str | None:
        field, plan = part.field, self.page.plan
        if field is layout.WALKS or line == self.scan.body - 1:
            return hovers.explain_plan(self._context())
        if field is layout.STAGE and not part.is_key:
            return stage_note(part.value)
        declared = super().explain(line, part)
        if not plan.is_record(line):
            return declared
        if field is layout.WALK:
            return hovers.explain_walk(self._context(), line)
        if field is layout.PASS:
            return hovers.explain_pass(self._context(), line)
        if field is layout.FUSABILITY and part.value == "barrier":
            return f"{declared}\n\n{hovers.what_if(plan, line)}"
        return declared

    def lenses(self, lines: range) -> Iterator[Lens]:
        context, plan = self._context(), self.page.plan
        timings = context.timings
        if self.page.opening.line in lines:
            time = f" · {duration(timings.total)} measured" if timings.walks else ""
            span = self.page.span(self.page.opening.line)
            yield Lens(span, context.headline() + time, Show(TIMELINE))
        lead = plan.opens_walk.rfind(1, 0, lines.start + 1)
        for walk in plan.walks(range(max(lead, 0), lines.stop)):
            # The short lenses go first, so that a narrow editor still shows them.
            if context.run.dumps or context.run.documents:
                for line in filter(lines.__contains__, walk.lines):
                    yield from self._pass_lenses(context, line)
            if walk.lines[0] in lines:
                time = f" · {timings.label(walk.number)}" if timings.is_expected else ""
                action = Show(f"walk:{walk.number}")
                yield Lens(self.page.span(walk.lines[0]), walk_label(walk) + time, action)

    def _pass_lenses(self, context: PlanContext, line: int) -> Iterator[Lens]:
        span, name = self.page.span(line), self.page.plan.description(line).name
        if culprits := context.culprits(line):
            yield Lens(span, counted(len(culprits), "culprit"), Show(CULPRITS))
        if remarks := context.remarks(line):
            yield Lens(span, counted(len(remarks), "remark"), Show(f"remarks:0:{name}"))
        tree, addition = context.tree(line), context.addition(line)
        if tree and tree.dump and tree.is_changed and tree.before:
            yield Lens(span, tree.verdict, Show(f"diff:{self._key(line)}"))
        if addition and (place := addition.location(context.run)):
            yield Lens(span, addition.headline, GoTo((place,)))
        elif tree and tree.dump and not (tree.is_changed and tree.before):
            yield Lens(span, "open the dump", GoTo((Location(tree.dump.path, FILE_START),)))

    def _key(self, line: int) -> str:
        """Names a record in a way that outlasts edits to other lines."""
        name = self.page.plan.description(line).name
        return f"{self.page.plan.lines_of(name).index(line)}:{name}"

    def view_names(self) -> Sequence[str]:
        return [TIMELINE]

    def view(self, name: str) -> View | None:
        context, plan = self._context(), self.page.plan
        if name == TIMELINE:
            return timeline(context)
        if name == CULPRITS and context.hoisting:
            return culprits_chart(context.hoisting.culprits, context.origin)
        kind, _, key = name.partition(":")
        if kind == "walk":
            walk = next((walk for walk in plan.walks() if str(walk.number) == key), None)
            return walk and walk_chart(context, walk)
        turn, _, pass_name = key.partition(":")
        line = next((n for k, n in enumerate(plan.lines_of(pass_name)) if str(k) == turn), None)
        if line is not None and kind == "remarks":
            origin, title = context.origin, f"Remarks of {shortened(pass_name)}"
            return remarks_chart(
                title,
                context.remarks(line),
                lambda _, span: origin.location(span),
                context.hoisting,
            )
        if line is not None and kind == "diff" and (tree := context.tree(line)):
            return tree_diff(context.run, shortened(pass_name), tree)
        return None

    def summary(self) -> dict[str, object]:
        walks = self.page.plan.walks()
        return {"walks": [walk.names for walk in walks] if self.page.is_accepted else None}

    def definitions(self, at: Position) -> Sequence[Location]:
        tree = self._context().tree(at.line) if self._is_on(layout.PASS, at) else None
        return [Location(tree.dump.path, FILE_START)] if tree and tree.dump else []

    def references(self, at: Position) -> Iterator[Location]:
        """The records of the pass or walk, then a pass's dump and what its remarks are about."""
        yield from (Location(self.page.source.path, span) for span in self.highlights(at))
        if self._is_on(layout.PASS, at):
            yield from self.definitions(at)
            context = self._context()
            spans = dict.fromkeys((remark.start, remark.end) for remark in context.remarks(at.line))
            yield from filter(None, (context.origin.location(span) for span in spans))

    def highlights(self, at: Position) -> list[Span]:
        plan = self.page.plan
        if self._is_on(layout.PASS, at):
            lines = plan.lines_of(plan.description(at.line).name)
            return [self.page.value_span(line, "pass") for line in lines]
        if self._is_on(layout.WALK, at):
            return [self.page.value_span(line, "walk") for line in plan.walk_at(at.line).lines]
        return []

    def outline(self, block: Block) -> Iterator[Symbol]:
        for walk in self.page.plan.walks(range(block.start, block.end)):
            lines = [line for line in walk.lines if line < block.end]
            extent = self._extent(lines[0], lines[-1] + 1)
            selection = self.page.value_span(lines[0], "walk")
            members = map(self._member_symbol, lines)
            yield Symbol(
                f"walk {walk.number}", "struct", extent, selection, walk_shape(walk), members
            )

    def _member_symbol(self, line: int) -> Symbol:
        member, name = self.page.plan.description(line), self.page.value_span(line, "pass")
        return Symbol(shortened(member.name), "function", self.page.span(line), name, member.kind)

    def folds(self) -> Iterator[Fold]:
        yield from super().folds()
        for walk in self.page.plan.walks():
            if len(walk.lines) > 1:
                yield Fold(walk.lines[0], walk.lines[-1])

    def fixes(self, finding: Finding) -> Sequence[Fix]:
        if finding.rule.id in rules.NUMBERING_LAWS:
            return [self._renumbering]
        if finding.rule.id == INVALID_INTEGER.id and not finding.fixes:
            is_mended = any(edit.span.line == finding.span.line for edit in self._renumbering.edits)
            return [self._renumbering._replace(safe=False)] if is_mended else []
        return super().fixes(finding)

    @cached_property
    def _renumbering(self) -> Fix:
        page, plan = self.page, self.page.plan
        numbers = (edit for walk in plan.walks() for edit in self._walk_edits(walk))
        edits = list(_joined_if_many(numbers, page.source))
        scalar = self.scan.scalars.get("walks")
        if scalar and scalar.value != plan.walk_count:
            edits.insert(0, Edit(page.span(scalar.line, len("walks=")), str(plan.walk_count)))
        return Fix("Renumber the plan", tuple(edits), safe=page.is_safe_to_renumber)

    def _walk_edits(self, walk: PlannedWalk) -> Iterator[Edit]:
        for line in walk.lines:
            written, span = self.page.plan.record(line).walk, self.page.value_span(line, "walk")
            if written != walk.number and (written is not BROKEN or span.start):
                yield Edit(span, str(walk.number))

    def choices(self, line: int, field: Field) -> Mapping[str, str]:
        plan, row = self.page.plan, self.page.plan.record(line)
        if field is layout.WALKS:
            return {str(plan.walk_count): "the number of walks that the passes come to"}
        if field is layout.PASS:
            return known_passes(self.page.stage)
        if field is layout.WALK:
            if row.fusability is not BROKEN:
                return {str(plan.walk_at(line).number): "the walk that this pass runs in"}
            numbers = {self._walk_for(line, is_barrier=each) for each in (True, False)}
            return {str(number): "" for number in sorted(numbers)}
        choices = super().choices(line, field)
        if row.name is not BROKEN and row.name in CATALOGUE:
            usual = CATALOGUE[row.name].description
            return dict(sorted(choices.items(), key=lambda choice: choice[0] not in usual))
        return choices

    def entry_completions(self, line: int, span: Span) -> Iterator[Completion]:
        """A whole record for each known pass."""
        for name, purpose in known_passes(self.page.stage).items():
            member = CATALOGUE[name].description
            number = self._walk_for(line, is_barrier=member.is_barrier)
            text = layout.RECORD.write(
                layout.PassRecord(number, name, member.kind, member.fusability)
            )
            yield Completion(f"walk={number} pass={name}", span, text, "snippet", "", purpose)

    def _walk_for(self, line: int, *, is_barrier: bool) -> int:
        """The walk that a pass on `line` would run in."""
        plan = self.page.plan
        above = plan.record_before(line)
        joins = above is not None and not is_barrier and not plan.description(above).is_barrier
        walks_above = plan.opens_walk.count(1, 0, line)
        return walks_above - 1 if joins else walks_above

    def _is_on(self, field: Field, at: Position) -> bool:
        part = self.part_at(at)
        return part is not None and part.field is field and self.page.plan.is_record(at.line)

    def _context(self) -> PlanContext:
        return PlanContext(self.page, self.project)


def _joined_if_many(edits: Iterator[Edit], source: Source) -> Iterator[Edit]:
    """Edits in order. Each full batch becomes one, which takes a fifth of the memory."""
    while len(batch := list(islice(edits, _EDITS_PER_BATCH))) == _EDITS_PER_BATCH:
        first, last = batch[0].span, batch[-1].span
        texts = [batch[0].text]
        for (above, _), (below, text) in pairwise(batch):
            texts += source.text_at(Span(above.end_line, above.end, below.line, below.start)), text
        yield Edit(Span(first.line, first.start, last.end_line, last.end), "".join(texts))
    yield from batch
