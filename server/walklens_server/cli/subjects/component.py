"""A Vue component as something to show: it is compiled there and then."""

import os
from argparse import Namespace

from walklens_core.folio.component.report import RunReport
from walklens_core.folio.component.timeline import run_timeline
from walklens_core.folio.pages.remarks.culprit_chart import culprits_chart
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.sources import file_origin
from walklens_core.language import limits
from walklens_core.pictures.model import View
from walklens_core.project.project import Project
from walklens_core.text.wording import shortened, visible
from walklens_server.cli.subjects import CannotShowError, Subject
from walklens_server.vize.command import VizeNotFoundError, find_vize
from walklens_server.vize.compilation import Compilation, CompileFailedError


def component_subject(name: str, project: Project, arguments: Namespace) -> Subject:
    path = os.path.abspath(name)
    try:
        file = project.files.read(path, limits.FILE_BYTES)
        feed = Compilation(find_vize(arguments.vize), name, arguments.pipeline).run().feed
    except OSError as error:
        raise CannotShowError(f"{visible(name)}: {error.strerror or error}") from None
    except VizeNotFoundError as error:
        raise CannotShowError(str(error)) from None
    except CompileFailedError as failure:
        return Subject(name, list, list, failure.sentences(name, file))
    report, origin = RunReport(feed), file_origin(feed, path, file)

    def objects() -> list[dict[str, object]]:
        return [{"path": name, "kind": "run", **report.summary(origin)}]

    return Subject(name, objects, lambda: report_views(report, origin, name), [])


def report_views(report: RunReport, origin: Origin, name: str) -> list[View]:
    timeline = run_timeline(report, origin, f"Run of {shortened(os.path.basename(name))}")
    if report.culprits is None or not report.feed.pages:
        return [timeline]
    return [timeline, culprits_chart(report.culprits, origin)]
