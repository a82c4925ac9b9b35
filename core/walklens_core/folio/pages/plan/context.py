"""A plan together with what the files around it add."""

from collections.abc import Callable
from functools import cached_property

from walklens_core.folio.pages.plan.additions import Addition, Additions
from walklens_core.folio.pages.plan.model import PlannedWalk
from walklens_core.folio.pages.plan.page import PlanPage
from walklens_core.folio.pages.plan.timings import Timings
from walklens_core.folio.pages.remarks.culprits import HOIST_STATIC, Culprit, Hoisting
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.sources import page_origin
from walklens_core.folio.runs.trees import TreeAfter, tree_after
from walklens_core.passes.names import page_spelling, passes_in_walks
from walklens_core.passes.remarks import Remark
from walklens_core.project.project import Project
from walklens_core.text.spans import Location
from walklens_core.text.wording import listed, shortened

# A real run dumps a handful of passes; looking up a huge plan's every pass would be quadratic.
_MOST_DUMPED_PASSES = 1_000


class PlanContext:
    """A plan and its run. It is made for one question, so that it sees the files as they are."""

    def __init__(self, page: PlanPage, project: Project) -> None:
        self.page, self.plan = page, page.plan
        self.run = Run.around(project, page.source.path)
        self.stage = page_spelling(page.stage)

    @cached_property
    def timings(self) -> Timings:
        return Timings(self.run, self.stage, self.plan)

    @cached_property
    def origin(self) -> Origin:
        return page_origin(self.run, self.page.scan.header)

    @cached_property
    def _remarks(self) -> dict[str, list[Remark]]:
        found: dict[str, list[Remark]] = {}
        remarks = self.run.remarks()
        for stage, name, remark in () if isinstance(remarks, str) else remarks:
            if stage == self.stage:
                found.setdefault(name, []).append(remark)
        return found

    def remarks(self, line: int) -> list[Remark]:
        return self._remarks.get(self.plan.description(line).name, [])

    @cached_property
    def hoisting(self) -> Hoisting | None:
        return Hoisting.in_folder(self.run)

    def culprits(self, line: int) -> list[Culprit]:
        is_hoisting = self.plan.description(line).name == HOIST_STATIC
        return self.hoisting.culprits if is_hoisting and self.hoisting else []

    @cached_property
    def _additions(self) -> Additions:
        return Additions.in_folder(self.run)

    def addition(self, line: int) -> Addition | None:
        """What the pass added, if it was part of the run."""
        name = self.plan.description(line).name
        if line > _MOST_DUMPED_PASSES or (
            self.run.recorded and not self.run.recorded.text_of(self.stage, name)
        ):
            return None
        return self._additions.of_pass(name)

    def tree(self, line: int) -> TreeAfter | None:
        if not self.run.dumps or line > _MOST_DUMPED_PASSES:
            return None
        name = self.plan.description(line).name
        earlier = list(filter(None, self.plan.names[:line]))
        return tree_after(self.run, self.stage, name, earlier.count(name), len(earlier))

    def location(self, line: int) -> Location:
        return Location(self.page.source.path, self.page.value_span(line, "pass"))

    def headline(self) -> str:
        """`4 passes in 3 walks, 1 saved by fusion`."""
        passes, walks = self.plan.pass_count, self.plan.walk_count
        text = passes_in_walks(passes, walks)
        return f"{text}, {f'{passes - walks:,}' if passes > walks else 'none'} saved by fusion"


def walk_label(walk: PlannedWalk) -> str:
    """For a lens, which shares its line with those of the walk's first pass."""
    if len(walk.lines) > 1:
        return f"walk {walk.number}: {member_list(walk, shortened, 3)}"
    return f"walk {walk.number}: {shortened(walk.lead.name)} ({walk_shape(walk)})"


def walk_headline(walk: PlannedWalk) -> str:
    """Plain text."""
    return f"walk {walk.number}: {member_list(walk, shortened, 20)} ({walk_shape(walk)})"


def member_list(walk: PlannedWalk, written: Callable[[str], str], limit: int) -> str:
    """Only the names that are shown are put into words; the others are just counted."""
    return listed([*map(written, walk.names[:limit]), *walk.names[limit:]], limit=limit)


def walk_shape(walk: PlannedWalk) -> str:
    if walk.lead.is_barrier:
        return "barrier"
    return "fused" if len(walk.lines) > 1 else "fusable, alone"
