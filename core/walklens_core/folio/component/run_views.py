"""The views of a dump folder: its steps, its plan, what changed the tree, and the remarks."""

import os
from collections.abc import Iterator

from walklens_core.folio.component.timeline import STEP_MEANINGS
from walklens_core.folio.pages.plan.context import PlanContext
from walklens_core.folio.pages.plan.page import PlanPage
from walklens_core.folio.pages.plan.timeline import capped, timeline
from walklens_core.folio.pages.remarks.culprit_chart import culprits_chart
from walklens_core.folio.pages.remarks.culprit_words import plain
from walklens_core.folio.pages.remarks.culprits import Hoisting
from walklens_core.folio.pages.remarks.summary import remarks_chart
from walklens_core.folio.runs.feed import option_facts
from walklens_core.folio.runs.run import Dump, Run
from walklens_core.folio.runs.sources import run_origin
from walklens_core.pictures.model import Chart, Row, View
from walklens_core.project.project import Project
from walklens_core.text.spans import FILE_START, Location
from walklens_core.text.wording import counted, duration, listed, shortened


def run_views(project: Project, folder: str) -> list[View] | None:
    """What `show` prints for a folder; None if it is not a dump folder."""
    run = Run(project, folder)
    if not run.dumps and run.feed is None:
        return None
    pages = (project.analysis(dump.path) for dump in run.dumps if dump.step == "plan")
    plans = [PlanContext(page, project) for page in pages if isinstance(page, PlanPage)]
    facts = list(_facts(run))
    if not plans:
        facts.append(("plan", "none in this folder; vize writes one for the dom target only"))
    remarks = run.remarks()
    if isinstance(remarks, str):
        facts.append(("remarks", f"not known: {remarks}"))
    plain_facts = tuple((label, plain(value)) for label, value in facts)
    title = f"Run in {shortened(os.path.basename(folder))}"
    views: list[View] = [
        Chart(title, plain_facts, capped(_step_row(run, dump) for dump in run.dumps))
    ]
    for context in plans:
        views += timeline(context), _what_passes_did(context)
    if not isinstance(remarks, str):
        origin, given = run_origin(run), [each.remark for each in remarks]
        if hoisting := Hoisting.in_folder(run):
            views.append(culprits_chart(hoisting.culprits, origin))
        views.append(
            remarks_chart(
                "Remarks by blocker", given, lambda _, span: origin.location(span), hoisting, 40
            )
        )
    return views


def _facts(run: Run) -> Iterator[tuple[str, str]]:
    feed = run.feed
    if feed is None or feed.problem:
        yield "feed", f"{feed.name} {feed.problem}" if feed else "none in this folder"
    elif run.recorded and run.recorded.source:
        path, note = shortened(run.recorded.source.path, 200), run_origin(run).note
        yield "source", f"{path} ({note})" if note else path
    if feed and feed.target:
        yield "target", shortened(feed.target)
    if run.recorded and not run.dump("s2", "plan"):
        yield from option_facts(run.recorded)


def _step_row(run: Run, dump: Dump) -> Row:
    notes = [STEP_MEANINGS.get((dump.stage, dump.step), "the tree after the pass")]
    if (text := run.text_of(dump)) is not None:
        notes.append(counted(len(text.splitlines()), "line"))
    timings = next((each.timings for each in run.documents if each.timings), ())
    step = "step", dump.stage, dump.step
    own = [each.nanos for each in timings if (each.scope, each.stage, each.step) == step]
    if len(own) == 1:
        notes.append(f"step took {duration(own[0])}")
    return Row(dump.name, ", ".join(notes), target=Location(dump.path, FILE_START))


def _what_passes_did(context: PlanContext) -> Chart:
    rows, changing_passes = [], []
    for line, name in enumerate(context.plan.names):
        if name is None:
            continue
        tree, addition = context.tree(line), context.addition(line)
        note = plain(tree.describe()) if tree else "The folder has no dump of this pass."
        target = Location(tree.dump.path, FILE_START) if tree and tree.dump else None
        if tree and tree.is_changed:
            changing_passes.append(shortened(name))
        elif addition:
            note, target = addition.describe(), addition.location(context.run)
        rows.append(Row(shortened(name), note, target=target))
    facts = (("tree changed by", listed(changing_passes)),) if changing_passes else ()
    return Chart("What each pass did", facts, capped(rows))
