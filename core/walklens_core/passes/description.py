"""What is known about a pass before it runs."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

ANALYSIS_IDS = range(64)


class Kind(StrEnum):
    DIAGNOSTIC = "mandatory-diagnostic"
    LOWERING = "mandatory-lowering"
    OPTIONAL = "optional"

    @property
    def is_mandatory(self) -> bool:
        """Whether the pass must run. Only such a pass turns a raw tree into a canonical one."""
        return self is not Kind.OPTIONAL


class Fusability(StrEnum):
    FUSABLE = "fusable"
    BARRIER = "barrier"


class Preserved(NamedTuple):
    """The analyses that are still valid after a pass, one bit for each id."""

    mask: int = 0

    @staticmethod
    def of(*analyses: int) -> "Preserved":
        return Preserved(sum(map(_bit, set(analyses))))

    def adding(self, analysis: int) -> "Preserved":
        return Preserved(self.mask | _bit(analysis))

    def removing(self, analysis: int) -> "Preserved":
        return Preserved(self.mask & ~_bit(analysis))

    def keeps(self, analysis: int) -> bool:
        return bool(self.mask & _bit(analysis))

    def intersection(self, other: "Preserved") -> "Preserved":
        return Preserved(self.mask & other.mask)

    @property
    def is_empty(self) -> bool:
        return not self.mask


def _bit(analysis: int) -> int:
    if analysis not in ANALYSIS_IDS:
        raise ValueError(f"analysis ids run from 0 to 63, not {analysis}")
    return 1 << analysis


NOTHING = Preserved()
EVERYTHING = Preserved(2**64 - 1)
STRUCTURE = Preserved.of(4, 5)  # Kept by a pass that only rewrites expressions.
BINDINGS = Preserved.of(1, 2, 3, 6)  # Kept by a pass that only moves structure.


class Pass(NamedTuple):
    """Describes one pass. One that was read from a page may break laws; see `broken_laws`."""

    name: str
    kind: Kind
    fusability: Fusability
    preserved: Preserved = NOTHING
    canonicalises: bool = False

    @property
    def is_barrier(self) -> bool:
        return self.fusability is Fusability.BARRIER

    @property
    def is_mandatory_yet_fusable(self) -> bool:
        return self.kind.is_mandatory and not self.is_barrier

    def broken_laws(self) -> Iterator[str]:
        """The reasons for which vize could not be built with this pass."""
        if not self.name:
            yield "a pass has a name"
        if self.is_mandatory_yet_fusable:
            yield "a mandatory pass is a barrier"
        if self.canonicalises and not self.kind.is_mandatory:
            yield "only a mandatory pass makes a tree canonical"
