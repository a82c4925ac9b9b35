"""Searches a folder for our files. Nothing but a search is ever pruned."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Literal, NamedTuple

from walklens_core.language import limits
from walklens_core.project.files import Names, is_within
from walklens_core.project.ignores import IGNORE_FILE, Ignores, ignores_above
from walklens_core.project.project import Project

VERSION_CONTROL_NAMES = frozenset({".git", ".hg", ".jj", ".svn"})
PRUNED_NAMES = frozenset(
    {"node_modules", "vendor", "site-packages", "__pycache__"}
    | {".venv", "venv", ".tox", ".nox", ".direnv"}
)
# A virtual environment, a conda environment, and a build cache such as Cargo's `target`.
_PRUNING_MARKERS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
_ENTRIES_PER_STEP = 100

SkipReason = Literal["excluded", "ignored", "built-in"]
# Given the route of a folder and the names of the files in it.
Picker = Callable[[str, list[str]], Iterable[str]]


class Found(NamedTuple):
    """A file that a search found, by its real `path` and by the `route`, which may pass a link."""

    path: str
    route: str
    file: str  # Where its bytes are: `path`, unless only a link's name says that it is ours.


class Skipped(NamedTuple):
    route: str
    reason: SkipReason


class Listing(NamedTuple):
    """What a search made of one folder, or why it could not be listed."""

    folder: str  # Its route.
    found: list[Found]
    skipped: list[Skipped]
    error: OSError | None = None

    @property
    def paths(self) -> list[str]:
        return [each.path for each in self.found]


class TooManyFilesError(Exception):
    def __init__(self) -> None:
        super().__init__(
            f"more than {limits.FILES_PER_SCAN:,} files to check; name a smaller folder, "
            "or exclude some in walklens.toml"
        )


def discover(
    project: Project, root: str, pick: Picker | None = None, *, with_ignored: bool = False
) -> Iterator[Listing]:
    """One listing for each folder beneath `root`, and each file once.

    `pick` chooses the files of a folder, for a search that is not for manifests and pages.
    If ignore files hide all that there is, they are set aside and the listings start again.
    Empty listings of no folder come in between, where the server can pause in a large folder.
    """
    search = _Search(project, root, pick, uses_ignore_files=not with_ignored)
    yield from search.listings()
    if search.has_ignored and not search.real_files:
        yield from _Search(project, root, pick, uses_ignore_files=False).listings()


class _Search:
    def __init__(
        self, project: Project, root: str, pick: Picker | None, *, uses_ignore_files: bool
    ) -> None:
        self._project, self._files, self._scope = project, project.files, project.scope
        self._root, self._uses_ignore_files = root, uses_ignore_files
        self._pick = pick or project.claimed_among
        self._searched: set[str] = set()
        self._links: deque[tuple[str, bool]] = deque()
        self.real_files: set[str] = set()
        self.has_ignored = False

    def listings(self) -> Iterator[Listing]:
        """Links come last, so that a file is found by its own path wherever it has one.

        A link to a folder that was searched or pruned adds nothing, nor does one that leads up.
        """
        real_root = self._files.resolve(self._root)
        above = ignores_above(self._files, real_root) if self._uses_ignore_files else Ignores()
        yield from self._tree(self._root, real_root, above)
        while self._links:
            route, is_folder = self._links.popleft()
            real, listing = self._files.resolve(route), Listing(route, [], [])
            if not is_folder:
                self._take_file(route, listing)
            elif self._scope.excludes(route, is_folder=True):
                listing.skipped.append(Skipped(route, "excluded"))
            elif os.path.basename(route) == "variants":
                # Its files are variants by way of the link alone.
                for name in self._pick(route, sorted(self._project.names(real))):
                    self._take_file(os.path.join(route, name), listing)
            elif not is_within(real, real_root) and not is_within(real_root, real):
                yield from self._tree(route, real, Ignores())
            yield listing

    def _tree(self, top_route: str, top: str, above: Ignores) -> Iterator[Listing]:
        pending = [(top_route, top, above)]
        while pending:
            route, folder, ignores = pending.pop()
            if folder in self._searched:
                continue
            self._searched.add(folder)
            try:
                names = self._files.list(folder)
            except OSError as error:
                yield Listing(route, [], [], error)
                continue
            is_marked = not _PRUNING_MARKERS.isdisjoint(names)
            if is_marked and route != self._root and not self._is_program(folder):
                yield Listing(route, [], [Skipped(route, "built-in")])
                continue
            self._scope.survey(folder, names)
            if self._uses_ignore_files:
                has_git, has_file = ".git" in names, IGNORE_FILE in names
                ignores = ignores.entering(self._files, folder, has_git, has_file)
            listing = Listing(route, [], [])
            inner = yield from self._sort_entries(folder, names, ignores, listing)
            pending += [(each, real, ignores) for each, real in reversed(inner)]
            yield listing

    def _sort_entries(
        self, folder: str, names: Names, ignores: Ignores, listing: Listing
    ) -> Generator[Listing, None, list[tuple[str, str]]]:
        """Fill in `listing`, and return the route and real path of each folder to go into."""
        inner = []
        route_prefix, prefix = os.path.join(listing.folder, ""), os.path.join(folder, "")
        folders = [name for name, is_folder in names.items() if is_folder]
        files = self._pick(listing.folder, [name for name in names if not names[name]])
        # With no link on the way and nothing excluded, each file here is simply itself.
        is_plain = listing.folder == folder and not self._scope.settings(prefix).excludes
        for count, name in enumerate(sorted([*folders, *files]), 1):
            if count % _ENTRIES_PER_STEP == 0:
                yield Listing("", [], [])
            route, path, is_folder = route_prefix + name, prefix + name, names[name]
            if name in VERSION_CONTROL_NAMES:
                continue
            if name in PRUNED_NAMES and not self._is_program(path):
                listing.skipped.append(Skipped(route, "built-in"))
            elif ignores.nearest_first and ignores.hide(path, is_folder):
                listing.skipped.append(Skipped(route, "ignored"))
                self.has_ignored = True
            elif name in names.links:
                self._links.append((route, is_folder))
            elif not is_folder and is_plain:
                self._keep(Found(path, path, path), listing)
            elif not is_folder:
                self._take_file(route, listing)
            elif not is_plain and self._scope.excludes(route, is_folder=True):
                listing.skipped.append(Skipped(route, "excluded"))
            else:
                inner.append((route, path))
        return inner

    def _take_file(self, route: str, listing: Listing) -> None:
        decision = self._scope.decide(route)
        if decision.is_excluded:
            listing.skipped.append(Skipped(route, "excluded"))
        else:
            self._keep(Found(decision.path, route, self._files.resolve(route)), listing)

    def _keep(self, found: Found, listing: Listing) -> None:
        if found.file not in self.real_files:
            self.real_files.add(found.file)
            listing.found.append(found)
            if len(self.real_files) > limits.FILES_PER_SCAN:
                raise TooManyFilesError

    def _is_program(self, folder: str) -> bool:
        return self._project.is_file(os.path.join(folder, "program.toml"))
