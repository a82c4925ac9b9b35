"""Which other files number their ops as a page does."""

import os

from walklens_core.folio.runs.run import Run
from walklens_core.project.project import Project

# The steps of a run, and the same for fixtures, which are named `STEM.level.folio` or `.dump`.
_DEFINING_STEPS = ("s2", "lower"), ("s3", "lower")
_OTHER_STEPS = ("s2", "provenance"), ("s3", "partition"), ("s3", "values")
_DEFINING_LEVELS = "s2", "l2", "s3", "l3"
_OTHER_LEVELS = "provenance", "partition", "values", "placement", "extraction"
_SUFFIXES = ".folio", ".dump"


def companion_paths(project: Project, path: str, *, defining_only: bool) -> list[str]:
    """The pages of the same run, or the fixtures with the same stem, tree and graph first."""
    run = Run.around(project, path)
    if run.is_page_left_over:
        return []
    if any(dump.path == path for dump in run.dumps):
        steps = _DEFINING_STEPS if defining_only else _DEFINING_STEPS + _OTHER_STEPS
        return [dump.path for stage, step in steps if (dump := run.dump(stage, step))]
    name, suffix = os.path.splitext(path)
    stem, _, own_level = name.rpartition(".")
    if suffix not in _SUFFIXES or own_level not in _DEFINING_LEVELS + _OTHER_LEVELS:
        return []
    levels = _DEFINING_LEVELS if defining_only else _DEFINING_LEVELS + _OTHER_LEVELS
    paths = (f"{stem}.{level}{each}" for level in levels for each in _SUFFIXES)
    return list(filter(project.is_file, paths))
