"""The C of one package: its own files, and all that they include."""

import os
from functools import cached_property
from itertools import islice

from walklens_core.manifest.catalog.program import PACKAGE_FILE, WASM_TWIN, folder_of, is_package
from walklens_core.manifest.sources.c.calls import Lookup, Write
from walklens_core.manifest.sources.c.constants import Constant, Constants
from walklens_core.manifest.sources.c.expression import literal_value
from walklens_core.manifest.sources.c.file import CFile
from walklens_core.manifest.sources.tree import MOST_FILES, SourceTree
from walklens_core.project.files import Stamp
from walklens_core.project.project import Project

FILE_BYTES = 4 * 2**20
PACKAGE_BYTES = 16 * 2**20
MOST_INCLUDES = 10_000
_MOST_LOOKUPS = 1_000
_READING_WEIGHT = 256  # About how much larger a package's tables are than its `sexc.json`.


class PackageSource:
    """It `is_whole` unless an own file could not be read, so what it lacks is truly absent."""

    def __init__(
        self, folder: str, own_files: list[CFile], files: dict[str, CFile], is_whole: bool
    ) -> None:
        self.folder = folder
        self.own_files = own_files
        self.files = files
        self.is_whole = is_whole

    @cached_property
    def constants(self) -> Constants:
        return Constants(self.files.values())

    @cached_property
    def writes(self) -> list[Write]:
        return [write for file in self.own_files for write in file.calls.writes]

    @cached_property
    def writes_by_name(self) -> dict[str, list[Write]]:
        """The writes at each constant."""
        found: dict[str, list[Write]] = {}
        for write in self.writes:
            if write.name in self.constants.definitions:
                found.setdefault(write.name, []).append(write)
        return found

    @cached_property
    def writes_by_offset(self) -> dict[int, Write]:
        """The first write at each offset that is given as a number."""
        return {write.offset: write for write in reversed(self.writes) if write.offset is not None}

    @cached_property
    def written_constants(self) -> dict[int, Constant]:
        """By offset, whatever their prefix."""
        names = filter(self.writes_whole_view, self.writes_by_name)
        return {each.value: each for each in map(self.constants.named, names) if each}

    def writes_whole_view(self, name: str) -> bool:
        """Whether it writes at a constant that counts from the view's start, not from a part's."""
        return any(not write.is_relative for write in self.writes_by_name.get(name, ()))

    @cached_property
    def bases(self) -> dict[str, set[int | None]]:
        """What each constant counts from, unless it is also written alone. None is computed."""
        alone = {each.name for each in self.writes if not (each.is_indexed or each.is_relative)}
        found: dict[str, set[int | None]] = {}
        for file in self.own_files:
            for name in file.calls.bases.keys() - alone:
                found.setdefault(name, set()).update(map(self._value_of, file.calls.bases[name]))
        return found

    def _value_of(self, word: str) -> int | None:
        return self.constants.value(word) if word.isidentifier() else literal_value(word)

    @cached_property
    def knows_every_write(self) -> bool:
        """Whether each constant that is written at has a value, and no header of one is missing."""
        names = {write.name for write in self.writes if write.name.isupper()}
        return self.is_whole and all(self.constants.value(name) is not None for name in names)

    @cached_property
    def addressed_names(self) -> set[str]:
        """The constants that the program reads or writes at."""
        return set(self.writes_by_name).union(*(file.calls.read_names for file in self.own_files))

    @cached_property
    def main_paths(self) -> set[str]:
        """The own files, and those that define what they write at."""
        definitions = (self.constants.definitions[name][0] for name in self.writes_by_name)
        return {file.path for file in self.own_files} | {each.text.path for each in definitions}

    @cached_property
    def stored_names(self) -> set[str]:
        return {name for file in self.own_files for name in file.calls.stored_names}

    @cached_property
    def lookups(self) -> list[Lookup]:
        return [lookup for file in self.own_files for lookup in file.calls.lookups][:_MOST_LOOKUPS]

    @property
    def has_computed_lookup(self) -> bool:
        """Also true if there are too many lookups to follow."""
        is_computed = any(file.calls.has_computed_lookup for file in self.own_files)
        return is_computed or len(self.lookups) == _MOST_LOOKUPS


def package_folders(project: Project, manifest_path: str) -> list[str]:
    """A manifest's folder and its wasm twin, if they are packages. A built catalog has none."""
    folder = folder_of(manifest_path)
    if folder is None or not is_package(project, folder):
        return []
    twin = folder + WASM_TWIN
    return [folder, twin] if is_package(project, twin) else [folder]


def package_sources(project: Project, manifest_path: str) -> list[PackageSource]:
    return [package_source(project, folder) for folder in package_folders(project, manifest_path)]


def package_source(project: Project, folder: str) -> PackageSource:
    """As it is now. It is read again only if a file or folder that was looked at has changed."""
    last = project.cache.load(os.path.join(folder, PACKAGE_FILE), _LastReading, _READING_WEIGHT)
    if last.source is None or not last.is_current(project, last.source):
        tree = SourceTree(project, folder)
        last.source = _read_package(project, folder, tree)
        last.stamps, last.roots = tree.stamps, project.roots
    return last.source


class _LastReading:
    """A package's source, which the project's cache keeps with the package's file."""

    def __init__(self, project: Project, path: str) -> None:
        self.source: PackageSource | None = None
        self.stamps: dict[str, Stamp | None] = {}
        self.roots = project.roots

    def is_current(self, project: Project, source: PackageSource) -> bool:
        """This runs after each keystroke, and most of the paths are headers that never change."""
        paths = source.main_paths if project.vouches_for(self.stamps) else self.stamps
        is_unchanged = all(project.files.stamp(path) == self.stamps[path] for path in paths)
        return is_unchanged and self.roots == project.roots


def _read_package(project: Project, folder: str, tree: SourceTree) -> PackageSource:
    own_paths = list(dict.fromkeys(islice(tree.own_files(), MOST_FILES + 1)))
    reached = own_paths[:MOST_FILES]
    seen = set(reached)
    files: dict[str, CFile] = {}
    bytes_left, includes_left = PACKAGE_BYTES, MOST_INCLUDES
    for path in reached:  # It grows as includes are found.
        stamp = tree.stamp(path)
        if stamp is None or stamp.size > min(FILE_BYTES, bytes_left):
            continue
        file = project.cache.made(path, _read_file)
        if file is None:
            continue
        files[path] = file
        bytes_left -= stamp.size
        includes = list(dict.fromkeys(file.includes))[:includes_left]
        includes_left -= len(includes)
        for written in includes:
            included = tree.included(written, path)
            if included and included not in seen and len(reached) < MOST_FILES:
                seen.add(included)
                reached.append(included)
    own_files = [files[path] for path in own_paths if path in files]
    return PackageSource(folder, own_files, files, len(own_files) == len(own_paths))


def _read_file(project: Project, path: str) -> CFile:
    return CFile(path, project.files.read(path, FILE_BYTES))
