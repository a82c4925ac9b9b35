"""The checks that look beyond one manifest."""

from collections.abc import Iterator

from walklens_core.manifest.catalog.build import check_build, check_variant_backends
from walklens_core.manifest.catalog.index import Catalog
from walklens_core.manifest.catalog.links import check_mentions, check_producers
from walklens_core.manifest.catalog.machine import check_images, check_load, check_namesakes
from walklens_core.manifest.catalog.program import PACKAGE_FILE, Program
from walklens_core.manifest.rules.source_rules import PACKAGE_FILE_MISSING
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source


def check_in_catalog(catalog: Catalog, program: Program, source: Source) -> Iterator[Finding]:
    if program.folder.is_source:
        yield from check_build(program, source)
    elif catalog.has_packages and not catalog.is_built and not program.is_variant:
        message = f"the build skips this folder, as it has no `{PACKAGE_FILE}`"
        yield Finding(PACKAGE_FILE_MISSING, program.manifest.span("name", 0, 0), message)
    if program.is_variant:
        yield from check_variant_backends(catalog, program)
    if program.mentions:
        yield from check_mentions(catalog, program)
    if program.values["name"] is None:
        return
    if program.values["inbox_type"]:
        yield from check_producers(catalog, program)
    if program.folder.is_source or catalog.is_built:
        yield from check_namesakes(catalog, program)
        yield from check_images(catalog, program)
    if program.autostarts:
        yield from check_load(catalog, program)
