"""The hover for one element, binding or interpolation of a component."""

from collections.abc import Iterator

from walklens_core.folio.component.report import RunReport
from walklens_core.folio.pages.plan.additions import level_in
from walklens_core.folio.pages.remarks import culprit_words
from walklens_core.folio.pages.remarks.culprits import HOIST_STATIC, Culprit
from walklens_core.folio.pages.remarks.summary import remark_label
from walklens_core.folio.pages.remarks.vocabulary import MAY_BE_HOISTED
from walklens_core.folio.pages.tree.keywords import ATTRIBUTE, BINDING
from walklens_core.folio.pages.tree.op_index import Op
from walklens_core.folio.runs.facts import entries_of
from walklens_core.folio.runs.origin import Origin
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.text.wording import code

_MOST_DECISIONS = 12
_HOISTED_PARTS = {"static-subtree": "the whole element", "static-props": "the props"}


def explain_op(report: RunReport, origin: Origin, op: Op, culprit: Culprit | None) -> str:
    """The hover for an op. `culprit` is the one under the cursor, if any."""
    if culprit:
        verdict = [culprit_words.explain_culprit(culprit), culprit_words.explain_gain(culprit)]
    elif op.keyword.name in ("ui.element", "ui.component"):
        verdict = list(_tag_verdict(report, origin, op))
    else:
        verdict = [_other_verdict(report, op)]
    decisions = list(dict.fromkeys(_decisions(report, op)))[:_MOST_DECISIONS]
    paragraphs = [*verdict, _identity(report, op), "\n".join(decisions)]
    if origin.edited:
        paragraphs.append("The template has changed since this run.")
    return "\n\n".join(filter(None, paragraphs))


def _tag_verdict(report: RunReport, origin: Origin, op: Op) -> Iterator[str]:
    tag, hoisting = op.fields().get(""), report.hoisting
    name = code(f"<{tag.value if tag else ''}>")
    applied = {each.name for _, each in _remarks(report, op) if each.kind is RemarkKind.APPLIED}
    if op not in hoisting.blocked:
        if "static-subtree" in applied:
            yield f"{name} is **static**: {MAY_BE_HOISTED['static-subtree']}."
        elif "static-props" in applied:
            yield f"{name} is a component: {MAY_BE_HOISTED['static-props']}."
        return
    culprits = [each for each in hoisting.holding_back(op) if origin.source_location(each.span)]
    clauses = culprit_words.explain_obstacles(hoisting, op, culprits)
    subject = f"The props of {name} are" if hoisting.blocked[op].is_component else f"{name} is"
    yield f"{subject} **not hoisted**: {clauses[0]}." if clauses else f"{subject} **not hoisted**."
    if clauses[1:]:
        yield "Also in its way:\n\n" + "\n".join(f"- {clause}" for clause in clauses[1:])


def _other_verdict(report: RunReport, op: Op) -> str:
    """For what is no culprit, where the run has looked for culprits."""
    owner, hoisting = op.owner, report.hoisting
    if report.culprits is None or owner is None:
        return ""
    if op.keyword.category == BINDING and _remarks(report, owner):
        return "This binding is constant, and holds nothing back."
    if owner in hoisting.blocked and op in hoisting.dynamic_children(owner):
        held = culprit_words.held_back([hoisting.blocked[owner]])
        return f"What it renders may change, which keeps {held} from being hoisted."
    return ""


def _identity(report: RunReport, op: Op) -> str:
    keyword = code(op.keyword.name)
    text = f"Op {op.id}, {keyword}." if op.id is not None else f"A fixed {keyword}."
    judged = _judged_by_hoisting(op)
    for pass_name, decision in report.additions.decisions_about(judged.id):
        if pass_name == HOIST_STATIC and (level := level_in(decision)):
            subject = "It" if judged is op else "Its element"
            text += f" {subject} is rated {code(level)}."
    return text


def _judged_by_hoisting(op: Op) -> Op:
    """`hoist-static` speaks of elements only, so a binding shares the verdict on its element."""
    is_part = op.keyword.category in (ATTRIBUTE, BINDING) or op.keyword.name == "ui.interpolation"
    return op.owner if is_part and op.owner else op


def _decisions(report: RunReport, op: Op) -> Iterator[str]:
    """A list item for each thing that a pass said of the op."""
    judged = _judged_by_hoisting(op)
    for pass_name, remark in _remarks(report, judged):
        yield f"- {code(pass_name)}: {_remark_in_words(remark)}"
    for pass_name, decision in report.additions.decisions_about(op.id):
        if pass_name != HOIST_STATIC:
            yield f"- {code(pass_name)}: {code(str(decision.after), 200)}"
    faults, scores = (report.additions.facts.table(name) for name in ("model_faults", "complexity"))
    for entry in entries_of(faults) if faults else ():
        if op.id is not None and entry.op_id == op.id:
            yield f"- `v-model`: {code(entry.value)}"
    for entry in entries_of(scores) if scores else ():
        if op.id is not None and entry.op_id == op.id:
            added = [
                code(f"{name} +{entry.value_of(name)}") for name in ("cyclomatic", "cognitive")
            ]
            kind = code(entry.value_of("kind"))
            yield f"- `template-complexity`: this {kind} scores {' and '.join(added)}"


def _remark_in_words(remark: Remark) -> str:
    """Markdown. The cause is left out, since the hover has begun with it."""
    label = f"{code(remark_label(remark))} is {remark.kind}"
    if remark.name not in _HOISTED_PARTS:
        return label
    verb = "may" if remark.kind is RemarkKind.APPLIED else "cannot"
    return f"{_HOISTED_PARTS[remark.name]} {verb} be hoisted ({label})"


def _remarks(report: RunReport, op: Op) -> list[tuple[str, Remark]]:
    """With its pass, each remark on an element. A loop shares its element's span, but has none."""
    span = op.span
    if span is None or report.tree.tag_at(span) is not op:
        return []
    remarks = report.feed.remarks or ()
    return [(name, each) for _, name, each in remarks if (each.start, each.end) == span]
