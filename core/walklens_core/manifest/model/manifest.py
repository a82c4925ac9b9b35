"""What a manifest says, as far as it can be told."""

from collections.abc import Iterable
from typing import cast

from walklens_core.language.analysis import Analysis
from walklens_core.manifest.model.keys import KEYS, Values
from walklens_core.manifest.model.parts import items_of, part_span
from walklens_core.manifest.model.values.reading import Region
from walklens_core.manifest.syntax.statement import KeyLine, Statement
from walklens_core.project.project import Project
from walklens_core.text.findings import Finding, Related
from walklens_core.text.spans import FILE_START, Location, Span

_FALLBACKS = cast(Values, {name: key.fallback for name, key in KEYS.items()})


class Manifest:
    """What one file says. `values` has each key's meaning or default, or None if it is `unknown`.

    A key is unknown when its line is refused, or when a refused line may have been meant to set it.
    Checks that need such a key stay quiet, which is how one slip gives one finding.
    """

    __slots__ = (
        "clashes", "is_accepted", "key_lines", "outside", "path", "refused", "regions", "unknown",
        "values", "wrapped",
    )  # fmt: skip

    def __init__(self, path: str) -> None:
        self.path = path
        self.is_accepted = False  # By mesh's parser. Loading may still refuse it.
        self.key_lines: dict[str, KeyLine] = {}
        self.values = _FALLBACKS.copy()
        self.unknown: set[str] = set()
        self.refused: list[Statement] = []  # The lines that mesh cannot read.
        self.wrapped: dict[int, int] = {}  # The first and last line of values that run on.
        self.regions: list[Region] = []
        self.outside: list[Region] = []
        self.clashes: list[Region] = []  # Regions that overlap although mesh lets them.

    def lacks(self, key: str) -> bool:
        """Whether the key is certainly not written."""
        return key not in self.key_lines and key not in self.unknown

    def forget(self, key: str) -> None:
        self.unknown.add(key)
        self.values[key] = None  # type: ignore[literal-required]

    def value(self, key: str) -> object:
        """For a key that is not a literal, and so has no one type."""
        return self.values.get(key)

    def span(self, key: str, item: int = -1, part: int = -1) -> Span:
        key_line = self.key_lines.get(key)
        return part_span(key_line, item, part) if key_line else FILE_START

    def location(self, key: str, item: int = -1, part: int = -1) -> Location:
        return Location(self.path, self.span(key, item, part))

    def related(self, span: Span, message: str) -> Related:
        return Related(Location(self.path, span), message)

    def mentions(self, *keys: str) -> tuple[Related, ...]:
        """Where those of `keys` are that are written."""
        written = (key for key in keys if key in self.key_lines)
        return tuple(Related(self.location(key), f"`{key}` is set here") for key in written)

    def region_span(self, region: Region) -> Span:
        if region.key != "request":
            return self.span(region.key, region.item)
        offset, size = (self.span("request", 0, region.part + n) for n in range(2))
        return offset._replace(end=size.end)

    def region_name(self, region: Region) -> str:
        """In plain words, such as `the inbox`."""
        if region.key == "fields":
            field = items_of(self.key_lines["fields"].statement)[region.item]
            return f"field {field.parts[0].text}"
        if region.key == "request" and region.part:
            return "the response window"
        return KEYS[region.key].region.format(region.item + 1)


class HasManifest(Analysis):
    """As much of a manifest's analysis as the catalog needs."""

    manifest: Manifest
    scanned: list[KeyLine]
    looks_foreign = False  # By its text alone, it belongs to another tool.

    def check_neighbours(self, project: Project, *, reads_c: bool = True) -> Iterable[Finding]:
        """Reading the C takes longest, and finds only warnings."""
        raise NotImplementedError
