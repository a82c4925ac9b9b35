"""The hovers of a plan."""

from itertools import islice

from walklens_core.folio.editor.pass_notes import pass_purpose
from walklens_core.folio.pages.plan.context import PlanContext, member_list, walk_shape
from walklens_core.folio.pages.plan.model import Plan, PlannedWalk
from walklens_core.folio.pages.remarks.culprit_words import explain_culprit
from walklens_core.folio.pages.remarks.summary import blockers, tally_remarks
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.passes.catalogue import CATALOGUE, RETIRED
from walklens_core.passes.description import Fusability, Pass
from walklens_core.passes.pipeline import Pipeline
from walklens_core.text.wording import code, counted, duration, listed

_LISTED = 20


def explain_plan(context: PlanContext) -> str:
    plan, timings = context.plan, context.timings
    items = [
        f"- walk {walk.number}: {_names(walk)} ({walk_shape(walk)})"
        + (f", {timings.label(walk.number)}" if timings.walks else "")
        for walk in islice(plan.walks(), _LISTED)
    ]
    if plan.walk_count > _LISTED:
        items.append(f"- and {plan.walk_count - _LISTED:,} more")
    written = context.page.scan.value("walks")
    is_miscounted = written is not BROKEN and written != plan.walk_count
    if timings.walks:
        time = f"The measured walks took {duration(timings.total)}, by {code(timings.source_name)}."
    else:
        time = f"Not measured: {timings.why_not()}."
    return _paragraphs(
        f"**{context.headline()}**",
        f"The page says {written}." if is_miscounted else "",
        "" if context.page.has_sure_walks else "Some lines cannot be read, so this is a guess.",
        "\n".join(items),
        time if plan.walk_count else "",
    )


def explain_walk(context: PlanContext, line: int) -> str:
    walk = context.plan.walk_at(line)
    return _paragraphs(
        f"**Walk {walk.number}** ({walk_shape(walk)}): {_names(walk)}",
        _misnumbered(context.plan, walk, line),
        _why(context.plan, walk),
        _preserved(context.plan, walk),
        _time(context, walk),
        f"The whole plan: {context.headline()}.",
    )


def explain_pass(context: PlanContext, line: int) -> str:
    plan = context.plan
    walk, member = plan.walk_at(line), plan.description(line)
    tree, purpose = context.tree(line), pass_purpose(member.name)
    is_known = member.name in CATALOGUE or member.name in RETIRED
    addition, result = context.addition(line), tree.describe() if tree else ""
    if addition:
        result = f"It {addition.describe()}; see `l2.{addition.step}`. {result}".rstrip()
    # Each note with whether it has something to tell. Those that do not share one paragraph.
    notes = [
        (_time(context, walk), walk.number in context.timings.walks),
        (result, bool(addition or (tree and tree.dump))),
        (_remarks(context, line), bool(context.remarks(line))),
    ]
    return _paragraphs(
        f"{code(member.name)} runs in **walk {walk.number}**, {_place(walk, line)}",
        purpose if is_known else "",
        _misnumbered(plan, walk, line),
        f"Members, in order: {_names(walk)}." if len(walk.lines) > 1 else "",
        _why(plan, walk),
        what_if(plan, line),
        *(note for note, tells in notes if tells),
        " ".join(note for note, tells in [(purpose, is_known), *notes] if note and not tells),
    )


def what_if(plan: Plan, line: int) -> str:
    """What a barrier costs, found by planning its neighbourhood again without it."""
    member = plan.description(line)
    if not member.is_barrier:
        return ""
    before, after = (
        [] if near is None else [plan.description(near)]
        for near in (plan.record_before(line), plan.record_after(line))
    )

    def walks(*middle: Pass) -> int:
        return len(Pipeline("", [*before, *middle, *after]).walks)

    removed = walks(member) - walks()
    fused = walks(member) - walks(member._replace(fusability=Fusability.FUSABLE))
    text = (
        f"What if: removing it would save {counted(removed, 'walk')}; making it fusable would save "
        f"{counted(fused, 'walk') if fused else 'none'}."
    )
    if member.kind.is_mandatory:
        text += " It is mandatory, though, so vize allows neither."
    return text


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _names(walk: PlannedWalk) -> str:
    return member_list(walk, code, 100)


def _place(walk: PlannedWalk, line: int) -> str:
    size, place = len(walk.lines), walk.lines.index(line) + 1
    if size == 1:
        return "alone, as its lead and exit"
    role = "its lead" if place == 1 else "its exit" if place == size else "a member"
    return f"as {role} (pass {place:,} of {size:,})"


def _misnumbered(plan: Plan, walk: PlannedWalk, line: int) -> str:
    written = plan.record(line).walk
    if written is BROKEN or written == walk.number:
        return ""
    return (
        f"The record says walk {written}, but the fusability of the passes makes it {walk.number}."
    )


def _why(plan: Plan, walk: PlannedWalk) -> str:
    if walk.lead.is_barrier:
        return "A barrier needs the whole tree, so it has a walk to itself."
    before, after = plan.record_before(walk.lines[0]), plan.record_after(walk.lines[-1])
    opening, closing = (
        f"the {edge} of the plan" if near is None else f"the barrier {code(plan.names[near] or '')}"
        for near, edge in ((before, "start"), (after, "end"))
    )
    if len(walk.lines) == 1:
        return f"It is fusable, but has nothing to fuse with between {opening} and {closing}."
    return f"They are fused because all are fusable and adjacent, between {opening} and {closing}."


def _preserved(plan: Plan, walk: PlannedWalk) -> str:
    if (preserved := plan.preserved(walk)) is None:
        return ""
    if preserved.is_empty:
        return "It preserves no analysis, so each is computed again afterwards."
    return "It preserves every analysis."


def _time(context: PlanContext, walk: PlannedWalk) -> str:
    timings = context.timings
    measured = timings.walks.get(walk.number)
    if measured is None:
        return f"Not measured: {timings.why_not(walk.number)}."
    heading = f"The whole walk took {timings.label(walk.number)}, by {code(timings.source_name)}."
    if len(walk.lines) == 1:
        return heading
    steps = [
        f"- {code(name)}: "
        + (duration(measured.steps[line]) if line in measured.steps else "not measured")
        for name, line in islice(zip(walk.names, walk.lines, strict=True), _LISTED)
    ]
    rest = measured.nanos - sum(measured.steps.values())
    if len(measured.steps) == len(walk.lines) and rest > 0:
        steps.append(f"- outside the steps: {duration(rest)}")
    return "\n".join([f"{heading} Its steps:", "", *steps])


def _remarks(context: PlanContext, line: int) -> str:
    if remarks := context.remarks(line):
        reasons = [f"{n:,} by {code(why)}" for why, n in blockers(remarks).most_common(5)]
        missed = f" Missed: {listed(reasons)}." if reasons else ""
        culprits = [f"- {explain_culprit(each)}" for each in context.culprits(line)[:3]]
        return _paragraphs(f"{tally_remarks(remarks)}.{missed}", "\n".join(culprits))
    known = context.run.remarks()
    if isinstance(known, str):
        return f"Remarks are not known: {known}." if context.run.dumps else ""
    return "The run has no remarks from it."
