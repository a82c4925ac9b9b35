"""One run of vize, as the folder that it wrote."""

import os
import re
from functools import cached_property
from typing import NamedTuple

from walklens_core.folio.runs.documents import Document, Role, read_document
from walklens_core.folio.runs.feed import FEED_NAMES, Feed
from walklens_core.passes.names import level_spelling, page_spelling
from walklens_core.passes.remark_observers import Attributed
from walklens_core.project.cache import content
from walklens_core.project.files import is_within
from walklens_core.project.project import Project

DUMP_NAME = re.compile(r"(\d{3,9})-([a-z0-9-]+)\.([^.]+)\.(?:dump|folio)", re.ASCII)
_SPAN = re.compile(r"(?:@|span=)(\d+:\d+)|,(\d+,\d+)\]")
_MOST_DOCUMENTS = 32
_ROLES_BY_PREFERENCE: tuple[Role, ...] = ("feed", "timings", "remarks", "profile")


class Dump(NamedTuple):
    number: int
    stage: str
    step: str
    path: str

    @property
    def name(self) -> str:
        return os.path.basename(self.path)

    @property
    def step_name(self) -> str:
        """`l2.lower`."""
        return f"{level_spelling(self.stage)}.{self.step}"


class _Listing(NamedTuple):
    dumps: list[Dump]
    documents: list[str]
    components: list[str]


def _list(project: Project, folder: str) -> _Listing:
    entries = sorted(project.files.list(folder).items())
    names = [name for name, is_folder in entries if not is_folder]
    dumps = sorted(
        Dump(int(found[1]), page_spelling(found[2]), found[3], os.path.join(folder, name))
        for name in names
        if (found := DUMP_NAME.fullmatch(name))
    )
    documents = [name for name in names if name.endswith(".json")]
    documents.sort(key=lambda name: not re.search("stage|timing|profile|remark", name))
    components = [name for name in names if name.endswith(".vue")]
    return _Listing(dumps, documents[:_MOST_DOCUMENTS], components)


class Run:
    """Finds the pages and JSON of one dump folder.

    Make one for each question, as it remembers what it looks up. `page` is the page that asks.
    """

    def __init__(self, project: Project, folder: str, page: str = "") -> None:
        self.project, self.folder, self.page = project, folder, page
        self.cache = project.cache
        listing = self._listing(folder)
        self.dumps, self.components = listing.dumps, listing.components
        self._names = listing.documents

    @staticmethod
    def around(project: Project, page: str) -> "Run":
        """An unsaved page has no path, and so an empty run."""
        return Run(project, os.path.dirname(page), page)

    @property
    def stem(self) -> str:
        return os.path.basename(self.page).partition(".")[0]

    def dump(self, stage: str, step: str) -> Dump | None:
        return next((each for each in self.dumps if (each.stage, each.step) == (stage, step)), None)

    @cached_property
    def is_page_left_over(self) -> bool:
        """Whether `page` is a dump of an earlier run, such as one that stayed open in an editor."""
        named = DUMP_NAME.fullmatch(os.path.basename(self.page))
        if named is None or self.recorded is None:
            return False
        page = Dump(int(named[1]), page_spelling(named[2]), named[3], self.page)
        recorded = self.recorded.text_of(page.stage, page.step)
        if recorded is None:
            return True
        text = (self.text_of(page) or b"").decode(errors="replace")
        if text == recorded:
            return False
        # One strange span may have been typed. An edit to the source moves several.
        return len(set(_SPAN.findall(text)).difference(_SPAN.findall(recorded))) > 1

    def text_of(self, dump: Dump) -> bytes | None:
        """None also for a link that leads out of the folder and the workspace."""
        # The template's copy is what spans count into, whatever is typed in it.
        if dump.path in self.project.buffers and dump.step != "parse":
            return self.project.buffers[dump.path].source.text.encode(errors="replace")
        real = self.project.files.resolve(dump.path)
        if not any(self._holds(folder, real) for folder in (self.folder, *self.project.roots)):
            return None
        return self.cache.made(real, content)

    def text_of_step(self, stage: str, step: str) -> str | None:
        """What a step left, by the feed or else by its dump."""
        recorded = self.recorded.text_of(stage, step) if self.recorded else None
        dump = self.dump(stage, step) if recorded is None else None
        data = self.text_of(dump) if dump else None
        return recorded if data is None else data.decode(errors="replace")

    def _holds(self, folder: str, real_path: str) -> bool:
        return is_within(real_path, self.project.files.resolve(folder))

    @cached_property
    def feed(self) -> Document | None:
        names = [name for name in FEED_NAMES if name in self._names]
        return next(iter(self._read(self.folder, names)), None)

    @property
    def recorded(self) -> Feed | None:
        """The content of the feed, if it can be read and is about these dumps."""
        return self.feed.feed if self.feed else None

    @cached_property
    def documents(self) -> list[Document]:
        """The JSON in the folder and, for a dump folder, beside it; the likeliest first."""
        found = self._read(self.folder, self._names)
        parent = os.path.dirname(self.folder)
        if self.dumps and parent != self.folder:
            found += filter(self._may_belong, self._read(parent, self._listing(parent).documents))
        return found

    def remarks(self) -> tuple[Attributed, ...] | str:
        """The remarks of the run, or why they are not known."""
        candidates = [each for each in self.documents if each.role in ("feed", "remarks")]
        for document in candidates:
            if document.remarks is not None:
                return document.remarks
        if not candidates:
            return "no stage feed or remarks file is beside the plan"
        return "; ".join(
            f"{each.name} {each.problem or 'did not observe them'}" for each in candidates
        )

    def _may_belong(self, document: Document) -> bool:
        """Whether JSON beside the folder can be from the same run as the feed in it."""
        if document.role == "feed":
            return False
        if (
            self.recorded is None
            or self.recorded.outcome != "accepted"
            or document.role == "profile"
        ):
            return True
        # Only `vize dump` writes timing and remarks files.
        is_same_target = document.target in ("", self.recorded.target)
        return self.recorded.command != "vize-build" and is_same_target

    def _listing(self, folder: str) -> _Listing:
        return (self.cache.made(folder, _list) if folder else None) or _Listing([], [], [])

    def _read(self, folder: str, names: list[str]) -> list[Document]:
        def rank(document: Document) -> tuple[bool, int]:
            has_same_stem = os.path.basename(document.path).partition(".")[0] == self.stem
            return not has_same_stem, _ROLES_BY_PREFERENCE.index(document.role)

        read = (self.cache.made(os.path.join(folder, name), read_document) for name in names)
        return sorted(map(self._unless_stale, filter(None, read)), key=rank)

    def _unless_stale(self, document: Document) -> Document:
        """A feed holds the template too, so it shows when it is not about these dumps."""
        parse = self.dump("s1", "parse")
        template = document.feed.template if document.feed else None
        dumped = self.text_of(parse) if parse and template is not None else None
        if dumped is None or dumped.rstrip() == (template or b"").rstrip():
            return document
        return Document(document.path, "feed", "is stale: it is about another template")
