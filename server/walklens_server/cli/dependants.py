"""Finds the files that depend on others, for a commit hook that names only what changed."""

import os

from walklens_core.analysis import neighbour_findings
from walklens_core.project.discovery import discover
from walklens_core.project.scope import SETTINGS_NAMES
from walklens_server.cli.formats import relative_name
from walklens_server.cli.inputs import Inputs


def dependants_of(inputs: Inputs, names: list[str]) -> list[str]:
    """The folder of each settings file, and the manifests below here that read a named file."""
    project, found, others = inputs.project, [], set()
    for name in names:
        decision = project.scope.decide(inputs.route_of(name))
        governing = project.scope.settings_file(decision.path)
        if os.path.basename(name) in SETTINGS_NAMES:
            is_ours = governing is not None and governing.source.path == decision.path
            found += [os.path.dirname(name) or "."] if is_ours else []
        elif not decision.is_claimed and project.is_file(decision.path):
            others.add(decision.path)
    if not others:
        return found
    for listing in discover(project, project.current_folder):
        for path in (each.path for each in listing.found if each.path.endswith(".toml")):
            if analysis := project.analysis(path):
                neighbour_findings(analysis, project)  # Reads the catalog, which is no one's own.
                inputs.disk.stamped = set()
                neighbour_findings(analysis, project)
                found += [relative_name(path)] if inputs.disk.stamped & others else []
    return found
