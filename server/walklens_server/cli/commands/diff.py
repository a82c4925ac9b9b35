"""`walklens diff`: what changed between two runs, manifests or kernel logs, or trees of them."""

import os
from argparse import Namespace

from walklens_core.claims import comparisons
from walklens_core.language.comparison import Difference, NotComparableError, Sides
from walklens_core.project.discovery import TooManyFilesError
from walklens_server.cli.console import say
from walklens_server.cli.formats import relative_name
from walklens_server.cli.formats.json import finding_object, write_array
from walklens_server.cli.formats.views import write_views
from walklens_server.cli.inputs import command_project
from walklens_server.disk import CommandDisk


def main(arguments: Namespace) -> int:
    disk, names = CommandDisk(), (arguments.old, arguments.new)
    for name in names:
        if disk.stamp(os.path.realpath(name)) is None:
            say(f"cannot read {name}: no such file or folder")
            return 2
    project = command_project(disk, names)
    old, new = (project.scope.decide(os.path.join(os.getcwd(), name)).path for name in names)
    try:
        found = comparisons(project, Sides(old, new, arguments.ignore_spans, arguments.target))
    except (NotComparableError, TooManyFilesError) as error:
        say(f"cannot compare {arguments.old} with {arguments.new}: {error}")
        return 2

    differences = [difference for each in found for difference in each.differences]
    if arguments.format == "json":
        write_array(map(_difference_object, differences))
    else:
        views = [view for each in found for view in each.views]
        write_views(arguments.format, f"{arguments.old} → {arguments.new}", views)
    unreadable = [sentence for each in found for sentence in each.unreadable]
    for line in *unreadable, "; ".join(each.summary for each in found):
        say(line)
    if unreadable:
        return 2
    if arguments.fail_on == "regressed":
        return int(any(each.is_regression for each in differences))
    return int(bool(differences))


def _difference_object(difference: Difference) -> dict[str, object]:
    members = {"path": difference.path, "kind": difference.kind, "change": difference.change}
    if difference.findings is None:
        return {**members, **difference.members}
    findings = [finding_object(relative_name(path), each) for path, each in difference.findings]
    return {**members, **difference.members, "findings": findings}
