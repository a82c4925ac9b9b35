"""A manifest as a member of its catalog."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.model.manifest import HasManifest, Manifest
from walklens_core.manifest.model.values.plain import is_name
from walklens_core.project.files import Stamp
from walklens_core.project.project import Project
from walklens_core.text.findings import Related

VARIANTS = "variants"
PACKAGE_FILE = "sexc.json"
WASM_TWIN = "-wasm"
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-"


class Folder(NamedTuple):
    """A child of the catalog, as it was when last listed.

    `is_twin` marks a `NAME-wasm` beside a `NAME` in a source tree, whose manifest wins.
    """

    path: str
    stamp: Stamp | None = None
    variants_stamp: Stamp | None = None
    is_source: bool = False
    has_image: bool = False
    is_twin: bool = False
    manifests: tuple[str, ...] = ()

    @property
    def may_be_built(self) -> bool:
        """meshd sees only folders with such names, which keeps most strangers out."""
        is_listed = re.fullmatch("[a-z0-9-]{1,64}", os.path.basename(self.path))
        return not self.is_source and is_listed is not None


class Mention(NamedTuple):
    """Another program's name, in one item of `reads`, `feeds` or `colocate_with`."""

    name: str
    key: str
    item: int
    type: str = ""


def folder_of(path: str) -> str | None:
    """The program folder that a manifest or a variant belongs to."""
    folder, _, name = path.rpartition(os.sep)
    if name == MANIFEST_NAME:
        return folder or None
    parent, _, folder_name = folder.rpartition(os.sep)
    return parent if parent and folder_name == VARIANTS and name.endswith(".toml") else None


def is_package(project: Project, folder: str) -> bool:
    return project.is_file(os.path.join(folder, PACKAGE_FILE))


def stem_of(path: str) -> str:
    """What the program would be called if it were named after its place."""
    folder, _, name = path.rpartition(os.sep)
    return folder.rpartition(os.sep)[2] if name == MANIFEST_NAME else name.removesuffix(".toml")


def name_for_place(path: str) -> str | None:
    """The one name that the build accepts for a manifest at `path`, if there is one."""
    stem = stem_of(path)
    name = stem.removesuffix(WASM_TWIN) if os.path.basename(path) == MANIFEST_NAME else stem
    return name if folder_of(path) and is_name(name) else None


class Program:
    """A member of a catalog. While its `name` cannot be read it goes by its stem, to be found."""

    __slots__ = (
        "autostarts", "folder", "is_at_home", "is_variant", "manifest", "mentions", "name", "path",
        "stem", "values",
    )  # fmt: skip

    def __init__(self, manifest: Manifest, folder: Folder) -> None:
        self.manifest, self.folder = manifest, folder
        self.path, self.values = manifest.path, manifest.values
        self.stem = stem_of(self.path)
        self.name: str = self.values["name"] or self.stem
        self.is_variant = not self.path.endswith(os.sep + MANIFEST_NAME)
        self.is_at_home = self.stem == self.name or (
            not self.is_variant and self.stem == self.name + WASM_TWIN
        )
        self.mentions = list(_mentions(manifest))
        # Folders that merely share a parent are not loaded together, so the limits on a machine
        # count a program only if something shows that it belongs to a catalog.
        self.autostarts = bool(
            manifest.is_accepted
            and self.values["autostart"]
            and (self.is_at_home or folder.is_source or folder.has_image)
            and not (folder.is_twin and not self.is_variant and self.stem == self.name + WASM_TWIN)
        )

    def related(self, key: str, message: str, item: int = -1, part: int = -1) -> Related:
        key = key if key in self.manifest.key_lines else "name"
        return Related(self.manifest.location(key, item, part), message)


def _mentions(manifest: Manifest) -> Iterator[Mention]:
    for index, feed in _sound_items(manifest, "feeds"):
        consumer, _, record = feed.partition(":")
        if consumer != manifest.values["name"]:
            yield Mention(consumer, "feeds", index, record)
    for index, name in _sound_items(manifest, "reads"):
        if name not in ("*", manifest.values["name"]):
            yield Mention(name, "reads", index)
    if manifest.values["colocate_with"]:
        yield Mention(manifest.values["colocate_with"], "colocate_with", 0)


def _sound_items(manifest: Manifest, key: str) -> list[tuple[int, str]]:
    """With their indices. A fault in one item says nothing of the others."""
    statement = manifest.key_lines[key].statement if key in manifest.key_lines else None
    if not (statement and statement.reading and isinstance(statement.raw, tuple)):
        return []
    faulty = {fault.item for fault in statement.reading.problems}
    return [(index, item) for index, item in enumerate(statement.raw) if index not in faulty]


def one_letter_off(name: str) -> set[str]:
    """Every name with one letter added, dropped or changed, or with two neighbours swapped.

    Looking these up takes the same time in a catalog of any size.
    """
    cuts = [(name[:index], name[index:]) for index in range(len(name) + 1)]
    ends = {(head, tail[dropped:]) for head, tail in cuts for dropped in (0, 1)}
    found = {head + letter + tail for head, tail in ends for letter in _NAME_LETTERS}
    found.update(head + tail[1:] for head, tail in cuts)
    found.update(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1)
    return found - {name}


def is_foreign(analysis: HasManifest, project: Project) -> bool:
    """Whether a file is the `program.toml` of some other tool, or a variant of one.

    Beside mesh's package file, whatever is there is mesh's.
    """
    folder = folder_of(analysis.source.path)
    if folder is None:
        return analysis.looks_foreign
    path = folder + os.sep + MANIFEST_NAME
    program = analysis if path == analysis.source.path else project.analysis(path)
    looks_foreign = isinstance(program, HasManifest) and program.looks_foreign
    return looks_foreign and not is_package(project, folder)
