"""A run, or a tree of runs, as the subject of `show`."""

import os
from argparse import Namespace
from collections.abc import Iterator, Mapping

from walklens_core.folio.builds.digest import RunDigest, Unreadable, digest_of, read_run
from walklens_core.folio.builds.finding import RunPlace, find_runs
from walklens_core.folio.builds.summary import Summary, sum_up
from walklens_core.folio.builds.summary_views import summary_views
from walklens_core.folio.builds.what_if import AddedPass, total_walks_with
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.runs.sources import feed_origin
from walklens_core.language.steps import finish
from walklens_core.pictures.model import View
from walklens_server.cli.inputs import Inputs
from walklens_server.cli.subjects import Subject
from walklens_server.cli.subjects.files import files_subject


def runs_subject(name: str, inputs: Inputs, arguments: Namespace) -> Subject | None:
    """For a feed, a dump folder, or a folder that holds runs. Raises RefusedError."""
    project, is_folder = inputs.project, os.path.isdir(name)
    places = finish(find_runs(project, inputs.route_of(name)))
    if not places:
        return None
    added = AddedPass.read(arguments.what_if) if arguments.what_if else None
    what_if = {}
    if added and arguments.format == "json":  # Now, so that a refusal cannot cut the array short.
        what_if["what_if_walks"] = total_walks_with(added, finish(sum_up(project, places)).plans)
    is_one_run = [place.name for place in places] == ["."]
    # A summary stands for the pages of its runs, but JSON has an object for each.
    has_pages = arguments.format == "json" or (is_one_run and not added)
    left_out = () if has_pages else {place.folder for place in places}
    files = files_subject(name, inputs, left_out) if is_folder else None
    errors = files.errors if files else []

    def name_of(place: RunPlace) -> str:
        folder = os.path.normpath(os.path.join(name, place.name))
        return os.path.join(folder, os.path.basename(place.feed_path)) if is_folder else name

    def name_the_unreadable(summary: Summary) -> Summary:
        for each in summary.unreadable:
            what = "" if each.place.feed_path else ": its stage feed"
            errors.append(f"{name_of(each.place)}{what} {each.message}")
        return summary

    def read(place: RunPlace) -> tuple[RunDigest | Unreadable, Mapping[str, object] | None]:
        report = read_run(project, place)
        if isinstance(report, Unreadable):
            return report, None
        members = report.summary(feed_origin(project, place.folder, report.feed))
        return digest_of(place, report), {"path": name_of(place), "kind": "run", **members}

    def objects() -> Iterator[Mapping[str, object]]:
        if files:
            yield from files.objects()
        summary = Summary()
        for digest, run_object in project.map(read, places):
            summary.add(digest)
            if run_object:
                yield run_object
        name_the_unreadable(summary)
        if len(places) > 1 or added:
            yield {"path": name, "kind": "runs", **summary.members(), **what_if}

    def views() -> Iterator[View]:
        summary = name_the_unreadable(finish(sum_up(project, places)))
        if not has_pages:
            yield from summary_views(project, summary, added)
        elif not is_folder and not summary.unreadable:
            from walklens_server.cli.subjects.component import report_views

            feed = places[0].load(project)
            origin = feed_origin(project, places[0].folder, feed)
            yield from report_views(RunReport(feed), origin, origin.source_path or name)
        if files:
            yield from files.views()

    def page() -> Iterator[str]:
        from walklens_core.folio.builds.report_page import report_page

        summary = name_the_unreadable(finish(sum_up(project, places)))
        return report_page(project, f"Runs in {name}", places, summary, added)

    return Subject(name, objects, views, errors, None if is_one_run else page)
