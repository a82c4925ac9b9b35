"""Keeping each catalog in step with the disk and the open buffers."""

import os
from collections.abc import Iterable, Iterator

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.dependants import affected_by_change, affected_by_load, linked
from walklens_core.manifest.catalog.images import holds_any_image
from walklens_core.manifest.catalog.program import (
    PACKAGE_FILE,
    VARIANTS,
    WASM_TWIN,
    Folder,
    Program,
    folder_of,
    is_foreign,
)
from walklens_core.manifest.catalog.roster import Roster
from walklens_core.manifest.model.manifest import HasManifest, Manifest
from walklens_core.project.files import Stamp, is_within
from walklens_core.project.project import Index, Project

_UNLISTED = Stamp(True, -1, None)


class Catalog:
    """The folders that share a parent.

    Editors need not report changes on disk, so whoever reads a neighbour has its stamp compared
    first. The files that such a discovery affects wait in `stale` for the next reported change.
    """

    def __init__(self, project: Project, path: str) -> None:
        self.project, self.path = project, path
        self.roster = Roster()
        self.stale: set[str] = set()
        self.error_counts: dict[str, int] = {}  # By path. `picture.error_counts` keeps it.
        self.uncounted: set[str] = set()
        self._prefix = os.path.join(path, "")
        self._real_prefix = os.path.join(project.files.resolve(path), "")
        self._stamp: Stamp | None = _UNLISTED
        self._folders: dict[str, Folder] = {}
        self._built: set[str] = set()
        self._packaged: set[str] = set()
        self._unread: list[str] = []
        self._is_scanned = False

    @property
    def is_built(self) -> bool:
        return bool(self._built)

    @property
    def has_packages(self) -> bool:
        """Whether the build would count some folder of it."""
        return bool(self._packaged)

    def scan(self) -> Iterator[tuple[int, int]]:
        """Read the folders that are new or gone. A scan that is dropped halfway can be resumed."""
        stamp = self.project.files.stamp(self.path)
        if stamp != self._stamp:
            self._stamp = stamp
            names = self.project.names(self.path)
            folders = {name for name, is_folder in names.items() if is_folder} - names.links
            present = {self._prefix + name for name in folders}
            self._unread = sorted(present ^ self._folders.keys(), reverse=True)
        total = len(self._unread)
        while self._unread:
            self.refresh(self._unread.pop())
            yield max(total - len(self._unread), 0), total
        self._is_scanned = True

    def complete(self) -> "Catalog":
        for _ in self.scan():
            pass
        return self

    def member(self, manifest: Manifest, folder: str) -> Program:
        """The program for a text, which need not be the one that the catalog knows at its path."""
        known = self.roster.programs.get(manifest.path)
        if known is None or known.manifest is not manifest or self._has_changed(known.folder):
            self.refresh(folder, manifest.path)
            known = self.roster.programs.get(manifest.path)
        if known and known.manifest is manifest:
            return known
        return Program(manifest, self._folders.get(folder) or self._list(folder))

    def holders(self, name: str) -> list[Program]:
        """The programs called `name`, as they are now."""
        found = self.roster.holders(name)
        if found:
            return self.roster.holders(name) if self.revalidate(found) else found
        folder = self._folders.get(self._prefix + name)
        if folder:
            self.refresh(folder.path)
        return self.roster.holders(name)

    def has_unread(self, name: str) -> bool:
        """Whether the folder `name` has a manifest that cannot be read, as in a merge conflict."""
        path = os.path.join(self._prefix + name, MANIFEST_NAME)
        analysis = self.project.analysis(path)
        return bool(analysis and not isinstance(analysis, HasManifest) and self.holds(path))

    def revalidate(self, programs: Iterable[Program]) -> bool:
        """Read again those that have changed. True if any had."""
        changed = [each for each in programs if self._manifest(each.path) is not each.manifest]
        for program in changed:
            self.refresh(program.folder.path)
        return bool(changed)

    def refresh(self, path: str, also: str | None = None) -> None:
        """Read one folder again. `also` is a manifest in it that may exist only as a buffer."""
        old = self._folders.pop(path, None)
        folder = self._list(path) if old is None or self._has_changed(old) else old
        paths = dict.fromkeys((*folder.manifests, *(old.manifests if old else ())))
        if also:
            paths[also] = None
        self.uncounted.update(paths)
        old_kind, load = (self.is_built, self.has_packages), self.roster.load
        kept = tuple([each for each in paths if self._update(each, folder)])
        if kept or (folder.stamp and folder.stamp.is_folder):
            # A file that cannot be read just now stays listed, to be tried again.
            listed = tuple(dict.fromkeys(folder.manifests + kept))
            self._folders[path] = (
                folder if listed == folder.manifests else folder._replace(manifests=listed)
            )
        if kept and folder.has_image and folder.may_be_built:
            self._built.add(path)
        else:
            self._built.discard(path)
        if kept and folder.is_source:
            self._packaged.add(path)
        else:
            self._packaged.discard(path)
        if self._is_scanned:
            self._mark_stale(affected_by_load(self.roster, load))
            if old_kind != (self.is_built, self.has_packages):
                self._mark_stale(self.roster.programs)
            if path + WASM_TWIN in self._folders:
                self.refresh(path + WASM_TWIN)

    def affected(self, folder: str, path: str) -> set[str]:
        """Take in a reported change in `folder`, and give the files to check again."""
        is_manifest = folder_of(path) == folder
        self.refresh(folder, path if is_manifest else None)
        found, self.stale = self.stale, set()
        if program := self.roster.programs.get(path):
            found.update(linked(self.roster, program))
        if folder in self._folders and (not is_manifest or path.endswith(MANIFEST_NAME)):
            found.update(
                each for each in self._folders[folder].manifests if each in self.roster.programs
            )
        return found

    def _mark_stale(self, paths: Iterable[str]) -> None:
        found = set(paths)
        self.stale |= found
        self.uncounted |= found

    def holds(self, path: str) -> bool:
        """Whether a file counts here. A link does not: it belongs where it really lies."""
        decision = self.project.scope.decide(path)
        is_in_place = decision.path == self._real_prefix + path.removeprefix(self._prefix)
        return is_in_place and not decision.is_excluded

    def _update(self, path: str, folder: Folder) -> bool:
        """Bring one manifest up to date. True if it is a member."""
        manifest = self._manifest(path) if self.holds(path) else None
        old = self.roster.programs.get(path)
        if (
            old
            and old.manifest is manifest
            and old.folder._replace(manifests=folder.manifests) == folder
        ):
            return True
        new = Program(manifest, folder) if manifest else None
        self.roster.replace(old, new)
        if self._is_scanned and (old or new):
            self._mark_stale(affected_by_change(self.roster, old, new))
        return new is not None

    def _manifest(self, path: str) -> Manifest | None:
        analysis = self.project.analysis(path)
        if isinstance(analysis, HasManifest) and not is_foreign(analysis, self.project):
            return analysis.manifest
        return None

    def _has_changed(self, folder: Folder) -> bool:
        stamp = self.project.files.stamp
        if stamp(folder.path) != folder.stamp:
            return True
        if folder.is_source and folder.is_twin != self._is_twin(folder.path):
            return True
        variants = folder.variants_stamp
        return variants is not None and stamp(os.path.join(folder.path, VARIANTS)) != variants

    def _list(self, path: str) -> Folder:
        project, prefix = self.project, path + os.sep
        stamp, names = project.files.stamp(path), project.names(path)
        project.scope.survey(path, names)
        manifests = [prefix + MANIFEST_NAME] if names.get(MANIFEST_NAME) is False else []
        variants_stamp = None
        if manifests and names.get(VARIANTS):
            variants_stamp = project.files.stamp(prefix + VARIANTS)
            files = sorted(
                name for name in project.names(prefix + VARIANTS) if name.endswith(".toml")
            )
            manifests += [
                prefix + VARIANTS + os.sep + name for name in files if name != MANIFEST_NAME
            ]
        is_source, has_image = PACKAGE_FILE in names, holds_any_image(names)
        is_twin = is_source and self._is_twin(path)
        return Folder(path, stamp, variants_stamp, is_source, has_image, is_twin, tuple(manifests))

    def _is_twin(self, path: str) -> bool:
        first = path.removesuffix(WASM_TWIN)
        needed = (os.path.join(first, name) for name in (MANIFEST_NAME, PACKAGE_FILE))
        return first != path and all(map(self.project.is_file, needed))


class Catalogs(Index):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._catalogs: dict[str, Catalog] = {}

    def at(self, path: str) -> Catalog:
        if path not in self._catalogs:
            self._catalogs[path] = Catalog(self.project, path)
        return self._catalogs[path]

    def around(self, manifest_path: str) -> Catalog | None:
        """None for a manifest that is neither a `program.toml` nor a variant."""
        folder = folder_of(manifest_path)
        return self.at(os.path.dirname(folder)) if folder else None

    def enter(self, manifest: Manifest) -> tuple[Catalog, Program] | None:
        """A manifest's catalog, read in full, and the manifest as a member of it."""
        folder = folder_of(manifest.path)
        if folder is None:
            return None
        catalog = self.at(os.path.dirname(folder)).complete()
        return catalog, catalog.member(manifest, folder)

    def changed(self, path: str) -> Iterable[str]:
        found: set[str] = set()
        folder = path
        for _ in range(3):  # Variants and native images lie two levels down in their folder.
            parent = os.path.dirname(folder)
            if parent != folder and parent in self._catalogs:
                found |= self._catalogs[parent].affected(folder, path)
            folder = parent
        if folder_of(path) is None:
            for gone in [each for each in self._catalogs if is_within(each, path)]:
                found.update(self._catalogs.pop(gone).roster.programs)
        return found
