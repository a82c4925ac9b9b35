"""A tree of runs on about one screen, for a terminal or an editor."""

from collections.abc import Generator

from walklens_core.folio.builds.figures import Table, tables_of
from walklens_core.folio.builds.finding import find_runs
from walklens_core.folio.builds.summary import Summary, sum_up
from walklens_core.folio.builds.what_if import AddedPass
from walklens_core.language.answers import RefusedError
from walklens_core.pictures.model import Chart, Row, View
from walklens_core.project.project import Project

SUMMARY_VIEW = "summary"


def summary_views(project: Project, summary: Summary, added: AddedPass | None) -> list[View]:
    return [_chart(table) for table in tables_of(project, summary, added, ranked=3)]


def named_summary(project: Project, folder: str, name: str) -> Generator[None, None, list[View]]:
    """The view `summary`, or `summary:barrier:hoist-static` with a pass added."""
    what_if = name.removeprefix(SUMMARY_VIEW).removeprefix(":")
    added = AddedPass.read(what_if) if what_if else None
    places = yield from find_runs(project, folder)
    if not places:
        raise RefusedError("this folder holds no run of vize; `walklens dump` makes them")
    summary = yield from sum_up(project, places)
    return summary_views(project, summary, added)


def _chart(table: Table) -> Chart:
    """Long lists are cut short. The HTML report has them whole."""
    rows = [figure.row for figure in table.figures]
    if table.rows_on_screen and len(rows) > table.rows_on_screen:
        shown, left_out = rows[: table.rows_on_screen], rows[table.rows_on_screen :]
        rows = [*shown, Row(f"and {len(left_out):,} more", depth=left_out[0].depth)]
    return Chart(table.title, table.facts, tuple(rows), columns=table.columns)
