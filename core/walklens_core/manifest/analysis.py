"""The analysis of one version of one manifest."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from walklens_core.language.analysis import (
    ADVISE,
    CHECK,
    PARSE,
    Analysis,
    Step,
    Suppression,
    TooManyErrors,
)
from walklens_core.language.rules import byte_order_mark
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.checks import check_in_catalog
from walklens_core.manifest.catalog.index import Catalogs
from walklens_core.manifest.catalog.program import is_foreign, is_package
from walklens_core.manifest.checks.advice import advise
from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.checks.conditions import check_conditions
from walklens_core.manifest.checks.lines import is_table_header, read_keys
from walklens_core.manifest.checks.pairings import check_loadable, check_pairings, check_required
from walklens_core.manifest.checks.placement import check_placement
from walklens_core.manifest.checks.view import check_view
from walklens_core.manifest.model.manifest import HasManifest, Manifest
from walklens_core.manifest.rules.syntax_rules import NOT_A_MANIFEST
from walklens_core.manifest.syntax.scan import IGNORE_MARK, rescan, scan
from walklens_core.manifest.syntax.statement import KeyLine
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source


class ManifestAnalysis(HasManifest):
    language = "manifest"
    kind = "manifest"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.manifest = Manifest(source.path)
        self.scanned: list[KeyLine] = []
        self.may_be_foreign = os.path.basename(source.path) in (MANIFEST_NAME, "")

    def steps(self, previous: Analysis | None) -> Sequence[Step]:
        return (PARSE, lambda: self._parse(previous)), (CHECK, self._check), (ADVISE, self._advise)

    def _parse(self, previous: Analysis | None) -> None:
        if isinstance(previous, ManifestAnalysis):
            self.scanned = rescan(self.source.lines, previous.source.lines, previous.scanned)
        else:
            self.scanned = scan(self.source.lines)
        refusals = read_keys(self.scanned, self.manifest)
        if refusals and (header := self._foreign_header()):
            self.looks_foreign = True
            message = "this file has a table and none of mesh's keys, so it is not checked"
            self.report(NOT_A_MANIFEST, header.key_span, message)
            return
        if self.source.has_bom:
            self.findings.append(byte_order_mark(self.source, "mesh"))
        for finding in refusals:
            self.report(*finding)

    def _foreign_header(self) -> KeyLine | None:
        if self.may_be_foreign and self.manifest.key_lines.keys() <= {"name"}:
            return next((each for each in self.scanned if is_table_header(each.statement)), None)
        return None

    def _check(self) -> None:
        if self.looks_foreign:
            return
        checker = Checker(self.manifest, self)
        checker.read_values()
        check_required(checker, self.source)
        check_conditions(checker)
        check_pairings(checker)
        if checker.values["place"] in ("pin", "split"):
            check_placement(checker)
        check_view(checker)
        checker.report_value_problems()
        self.manifest.is_accepted = not self.findings
        check_loadable(checker)

    def _advise(self) -> None:
        advise(self.manifest, self)

    def suppressions(self) -> Sequence[Suppression]:
        marked = [key_line for key_line in self.scanned if IGNORE_MARK in key_line.statement.text]
        if not marked:
            return ()
        from walklens_core.manifest.syntax.ignores import suppressions_in

        return suppressions_in(marked, self.source)

    def prepare(self, project: Project) -> Iterator[tuple[int, int]]:
        catalog = project.index(Catalogs).around(self.source.path)
        return catalog.scan() if catalog else iter(())

    def check_neighbours(self, project: Project, *, reads_c: bool = True) -> Iterator[Finding]:
        if is_foreign(self, project):
            for _ in self.prepare(project):  # So that the catalog tells when this changes.
                pass
            if not self.looks_foreign:
                message = f"a variant of another tool's {MANIFEST_NAME} is not checked"
                yield Finding(NOT_A_MANIFEST, self.source.line_span(0), message)
        elif self.looks_foreign:
            yield from analysed(self.source).findings
        elif entered := project.index(Catalogs).enter(self.manifest):
            catalog, program = entered
            yield from check_in_catalog(catalog, program, self.source)
            if program.folder.is_source and is_package(project, program.folder.path):
                from walklens_core.manifest.sources.checks import check_against_sources

                yield from check_against_sources(project, self, reads_c=reads_c)

    def all_findings(self, from_neighbours: Sequence[Finding]) -> list[Finding]:
        """The neighbours have the last word on whose file this is."""
        if from_neighbours and (self.looks_foreign or from_neighbours[0].rule is NOT_A_MANIFEST):
            return list(from_neighbours)
        return super().all_findings(from_neighbours)


def analysed(source: Source, previous: ManifestAnalysis | None = None) -> ManifestAnalysis:
    """Every step, unobserved, for a text that is known to be mesh's."""
    analysis = ManifestAnalysis(source)
    analysis.may_be_foreign = False
    with suppress(TooManyErrors):
        for _, step in analysis.steps(previous):
            step()
    return analysis
