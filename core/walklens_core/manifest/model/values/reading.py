"""What comes of reading one key's value."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from walklens_core.manifest.syntax.numbers import Stretch
from walklens_core.text.findings import Rule

# What a part of a value stands for. Colours, hovers, completion and navigation go by it.
Role = Literal[
    "text", "number", "offset", "size", "count", "choice", "field", "type", "program", "pipe",
    "term", "arch",
]  # fmt: skip
NUMBER_ROLES = ("number", "offset", "size", "count")


class ValueProblem(NamedTuple):
    """A finding on the whole value, on one item, or on one part of that item."""

    rule: Rule
    message: str
    item: int = -1
    part: int = -1


class Region(NamedTuple):
    """Bytes of the view. `item` and `part` say where in the value of `key` it is written."""

    key: str
    start: int
    end: int
    item: int = 0
    part: int = 0

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def stretch(self) -> Stretch:
        return Stretch(self.start, self.size)

    @property
    def extent(self) -> str:
        return f"{self.start:#x}..{self.end:#x}"

    def overlaps(self, other: "Region") -> bool:
        return self.start < other.end and other.start < self.end


class ValueReading:
    """What one key's value means. With faults `value` is None, but sound items keep `regions`."""

    __slots__ = ("advice", "key", "problems", "regions", "value")

    def __init__(self, key: str) -> None:
        self.key = key
        self.value: Any = None
        self.problems: list[ValueProblem] = []
        self.regions: list[Region] = []
        self.advice: list[ValueProblem] | None = None

    def refuse(self, rule: Rule, message: str, item: int = -1, part: int = -1) -> None:
        self.problems.append(ValueProblem(rule, message, item, part))

    def occupy(self, start: int, size: int, item: int = 0, part: int = 0) -> None:
        self.regions.append(Region(self.key, start, start + size, item, part))

    def aligned(self, rule: Rule, offset: int, step: int, item: int = 0, part: int = 0) -> bool:
        """Whether `offset` is a multiple of `step`. It is refused if not."""
        if offset % step:
            self.refuse(rule, misaligned(offset, step), item, part)
        return not offset % step


def misaligned(offset: int, step: int) -> str:
    below = offset // step * step
    return (
        f"offset {offset:#x} must be a multiple of {step}, such as {below:#x} or {below + step:#x}"
    )


class ValueShape(NamedTuple):
    """The values that a key takes.

    A value of another type than `kinds` is `wrong-type`; with no kinds, `read` judges that too.
    `read` returns what the value means. `roles` names the parts of a string, between its colons.
    """

    accepts: str
    kinds: tuple[type, ...]
    read: Callable[[Any, ValueReading], object] | None = None
    roles: tuple[Role, ...] = ("number",)
    choices: Mapping[str, str] = {}  # Each word that a part may be, with its meaning.
    step: int = 1  # An offset in the value is a multiple of this.
