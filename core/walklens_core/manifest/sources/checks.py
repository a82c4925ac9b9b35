"""Every check of a manifest in a source tree against what stands beside it."""

from collections.abc import Iterator

from walklens_core.manifest.model.manifest import HasManifest
from walklens_core.manifest.sources.build import check_packages
from walklens_core.manifest.sources.lookups import check_lookups
from walklens_core.manifest.sources.mismatches import check_layout
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.sources.variants import check_variant
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding


def check_against_sources(
    project: Project, analysis: HasManifest, *, reads_c: bool
) -> Iterator[Finding]:
    program = ProgramSource(project, analysis)
    yield from check_packages(program)
    if not reads_c:
        return
    of_layout = check_layout(program)
    yield from of_layout
    yield from check_lookups(program)
    if program.parent:
        yield from check_variant(program, program.parent, of_layout)
