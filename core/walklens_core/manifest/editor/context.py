"""What every answer starts from: the analysis, and the catalog once something asks for it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from walklens_core.manifest.analysis import ManifestAnalysis
from walklens_core.manifest.catalog.index import Catalog, Catalogs
from walklens_core.manifest.catalog.program import Mention, Program
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.syntax.scan import position
from walklens_core.manifest.syntax.statement import KeyLine
from walklens_core.project.project import Project

# Enough for every finding of a real manifest, and a bound on the time that a flood of them takes.
_TRIAL_CHARACTERS = 150_000
_RELATIONS = {"feeds": "fed by", "reads": "read by", "colocate_with": "followed by"}


class Context:
    def __init__(self, analysis: ManifestAnalysis, project: Project) -> None:
        self.analysis, self.project = analysis, project
        self.manifest, self.source = analysis.manifest, analysis.source

    @cached_property
    def _entered(self) -> tuple[Catalog, Program] | None:
        return self.project.index(Catalogs).enter(self.manifest)

    @cached_property
    def program_source(self) -> ProgramSource:
        return ProgramSource(self.project, self.analysis)

    @cached_property
    def trials(self) -> Iterator[int]:
        """One for each finding whose fixes may be tried. A trial costs a whole analysis."""
        weight = len(self.source.lines) + sum(each.statement.end for each in self.analysis.scanned)
        return iter(range(1, 2 + _TRIAL_CHARACTERS // weight))

    @property
    def catalog(self) -> Catalog | None:
        return self._entered[0] if self._entered else None

    @property
    def program(self) -> Program | None:
        return self._entered[1] if self._entered else None

    def programs(self) -> Iterable[Program]:
        return self.catalog.roster.programs.values() if self.catalog else ()

    def users(self) -> dict[str, tuple[str, list[tuple[Program, Mention]]]]:
        """Who mentions this program, under each key that they do it with, and the verb for it."""
        name = self.manifest.values["name"]
        others: dict[str, Program] = {}
        if self.catalog and name:
            others = self.catalog.roster.mentioning.get(name, others)
        found: dict[str, tuple[str, list[tuple[Program, Mention]]]] = {}
        for _, program in sorted(others.items()):
            for mention in program.mentions:
                if mention.name == name:
                    _, users = found.setdefault(mention.key, (_RELATIONS[mention.key], []))
                    users.append((program, mention))
        return found

    def key_line_at(self, line: int) -> KeyLine | None:
        scanned = self.analysis.scanned
        index = position(scanned, line)
        return scanned[index] if index < len(scanned) and scanned[index].line == line else None

    def region_at(self, key: str, item: int, part: int) -> Region | None:
        """`part` matters only in `request`, whose one item holds two regions."""
        regions = (each for each in self.manifest.regions if (each.key, each.item) == (key, item))
        window = max(part, 0) // 2 * 2
        return next((each for each in regions if key != "request" or each.part == window), None)
