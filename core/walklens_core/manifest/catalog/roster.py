"""Who is in a catalog and who mentions whom, kept so that no question needs a search."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from walklens_core.manifest.catalog.program import Program
from walklens_core.manifest.model.derived import HEAP_PAGES, pages

MOST_PROGRAMS = 32
# With more programs than this, findings give no totals, or one edit would change every finding.
MOST_COUNTED = 2 * MOST_PROGRAMS

# A check looks at this many namesakes or producers, so that it stays quick when there are many.
FEW = 16


class ProgramsByPath(dict[str, Program]):
    """Programs by path. `first_paths` is kept by `few` until one comes or goes."""

    first_paths: list[str] | None = None


K = TypeVar("K")
Groups = dict[K, ProgramsByPath]


class Chain(NamedTuple):
    """Where following `colocate_with` leads. `end` is None in a circle or at an unknown name."""

    end: str | None
    is_on_cycle: bool = False


class Load(NamedTuple):
    """What `meshd --autoload` would load. Namesakes count once, as only one of them can load."""

    programs: int
    pages: int
    locksteps: int

    @property
    def excesses(self) -> tuple[bool, bool, bool]:
        return self.programs > MOST_PROGRAMS, self.pages > HEAP_PAGES, self.locksteps > 1

    @property
    def is_spelled_out(self) -> bool:
        return self.programs <= MOST_COUNTED


class Roster:
    def __init__(self) -> None:
        self.programs: dict[str, Program] = {}
        self.named: Groups[str] = {}
        self.at_home: Groups[str] = {}
        self.mentioning: Groups[str] = {}
        self.feeding: dict[str, Groups[str]] = {}  # By consumer, then by record type.
        self.starting: Groups[str] = {}
        self.locksteps: Groups[str] = {}
        self._sizes: dict[str, Groups[int]] = {}  # By name, then by pages.
        self._pages: dict[str, int] = {}
        self._total_pages = 0
        self._chains: dict[str, Chain] = {}

    @property
    def load(self) -> Load:
        return Load(len(self.starting), self._total_pages, len(self.locksteps))

    def replace(self, old: Program | None, new: Program | None) -> None:
        if old:
            del self.programs[old.path]
            self._file(old, None)
        if new:
            self.programs[new.path] = new
            self._file(new, new)
        if self._chains and anchor(old) != anchor(new):
            self._chains.clear()

    def _file(self, program: Program, present: Program | None) -> None:
        name, path = program.name, program.path
        _set(self.named, name, path, present)
        if program.is_at_home:
            _set(self.at_home, name, path, present)
        for mention in program.mentions:
            _set(self.mentioning, mention.name, path, present)
            if mention.type:
                _set_within(self.feeding, mention.name, mention.type, path, present)
        if program.autostarts:
            _set(self.starting, name, path, present)
            if program.values["peer"] == "lockstep":
                _set(self.locksteps, name, path, present)
            _set_within(self._sizes, name, pages(program.values["view_bytes"]), path, present)
            self._total_pages -= self._pages.pop(name, 0)
            if name in self._sizes:
                self._pages[name] = min(self._sizes[name])
                self._total_pages += self._pages[name]

    def holders(self, name: str) -> list[Program]:
        """The programs that a mention of `name` may mean, likeliest first."""
        found = few(self.at_home, name)
        if len(self.named.get(name, ())) > len(found):
            found += [each for each in few(self.named, name) if not each.is_at_home]
        if len(found) > 1:
            found.sort(key=lambda each: (each.stem != name, not each.is_at_home, each.path))
            # In a source tree `NAME-wasm` is the same program, and the manifest of `NAME` wins.
            if found[0].stem == name and found[0].folder.is_source:
                return [each for each in found if each.stem == name]
        return found

    def chain(self, name: str) -> Chain:
        """Each program is walked once, however many chains pass through it."""
        trail: dict[str, None] = {}
        while name not in self._chains and name not in trail:
            holders = self.holders(name)
            target = holders[0].values["colocate_with"] if holders else None
            if target is None:
                is_known = holders and "colocate_with" not in holders[0].manifest.unknown
                self._chains[name] = Chain(name if is_known else None)
            else:
                trail[name] = None
                name = target
        end = self._chains[name].end if name in self._chains else None
        is_on_cycle = False
        for each in trail:
            is_on_cycle = is_on_cycle or each == name
            self._chains[each] = Chain(end, is_on_cycle)
        return self._chains[next(iter(trail), name)]

    def followers(self, name: str) -> Iterator[Program]:
        """Every program whose chain of `colocate_with` passes through `name`."""
        pending, seen = [name], {name}
        while pending:
            target = pending.pop()
            for program in self.mentioning.get(target, {}).values():
                if program.values["colocate_with"] == target:
                    yield program
                    if program.name not in seen:
                        seen.add(program.name)
                        pending.append(program.name)


def anchor(program: Program | None) -> object:
    """What the chains of `colocate_with` depend on."""
    if program is None:
        return None
    values, is_source = program.values, program.folder.is_source
    is_unknown = "colocate_with" in program.manifest.unknown
    return program.name, is_source, values["colocate_with"], values["replicas"], is_unknown


def few(groups: Groups[K], key: K) -> list[Program]:
    """The first by path, so that what was edited when makes no difference to a finding."""
    group = groups.get(key)
    if group is None:
        return []
    if group.first_paths is None:
        group.first_paths = sorted(group)[:FEW]
    return [group[path] for path in group.first_paths]


def _set(groups: Groups[K], key: K, path: str, program: Program | None) -> None:
    group = groups.setdefault(key, ProgramsByPath())
    group.first_paths = None
    if program:
        group[path] = program
    else:
        group.pop(path, None)
    if not group:
        del groups[key]


def _set_within(
    outer: dict[str, Groups[K]], name: str, key: K, path: str, program: Program | None
) -> None:
    _set(outer.setdefault(name, {}), key, path, program)
    if not outer[name]:
        del outer[name]
