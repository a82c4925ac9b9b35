"""How one line of a section is read, printed and picked apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, get_type_hints

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.values import BROKEN, TEXT, Value
from walklens_core.text.problems import InvalidValueError, LineProblem
from walklens_core.text.spans import TokenKind
from walklens_core.text.wording import code

RowT = TypeVar("RowT")

# The role of a field whose value is a (start, end) pair of byte offsets into the source.
SOURCE_SPAN = "source-span"


class Field(NamedTuple):
    """A named value. `role` says what it points at, such as `SOURCE_SPAN`."""

    key: str
    type: Value
    meaning: str = ""
    role: str = ""

    def read(self, text: str, start: int, problems: list[LineProblem]) -> Any:
        """The value of `text`, which stands at column `start` behind `key=`."""
        try:
            return self.type.read(text)
        except InvalidValueError as error:
            problems.append(error.at(start, start + len(text), max(0, start - len(self.key) - 1)))
            return BROKEN


class LinePart(NamedTuple):
    """A stretch of a line. Semantic tokens, hovers and jumps all come from these."""

    start: int
    end: int
    token_kind: TokenKind
    field: Field | None = None
    value: Any = BROKEN
    is_key: bool = False


def keyed_parts(field: Field, start: int, end: int, value: Any) -> Iterator[LinePart]:
    """The two parts of `key=value` in these columns."""
    equals = start + len(field.key)
    yield LinePart(start, equals, "property", field, value, is_key=True)
    yield LinePart(equals + 1, end, field.type.token_kind, field, value)


def fields_of(row_type: type) -> tuple[Field, ...]:
    """The fields of a row that is declared as a named tuple of `Annotated[type, Field(...)]`."""
    hints = get_type_hints(row_type, include_extras=True)
    return tuple(hint.__metadata__[0] for hint in hints.values())


class Grammar(Generic[RowT]):
    """Turns a line into a row and back. It sees its line alone, so that a row can be reused."""

    # Whether a line that parses is good evidence of which section it was meant for.
    is_distinctive = False
    # Set where a row is a tuple with one value for each field.
    fields: Sequence[Field] = ()
    # Set where a line starts with one of some known words.
    leading_field: Field | None = None
    # Set where no check needs the rows. A line that passes this test is parsed only on demand.
    is_surely_sound: Callable[[str], object] | None = None

    def parse(self, line: str, problems: list[LineProblem]) -> RowT:
        """The row for a line that is not empty: as much as can be read, and never None."""
        raise NotImplementedError

    def accepts(self, line: str) -> bool:
        problems: list[LineProblem] = []
        self.parse(line, problems)
        return not problems

    def write(self, row: RowT) -> str:
        raise NotImplementedError

    def parts(self, line: str, row: RowT) -> Iterable[LinePart]:
        """In order and not overlapping."""
        raise NotImplementedError


class MapRow(NamedTuple):
    """An entry of a map. Either half may be `BROKEN`."""

    key: Any
    value: Any


class MapEntry(Grammar[MapRow]):
    """The grammar of `key=value` lines. A repeated key is refused, and printing sorts by key."""

    def __init__(self, key: Value = TEXT, value: Value = TEXT, meaning: str = "") -> None:
        self.key, self.value = Field("", key, meaning), Field("", value, meaning)

    def parse(self, line: str, problems: list[LineProblem]) -> MapRow:
        key, equals, value = line.partition("=")
        if not equals:
            message = f"expected `key=value`, found {code(line)}"
            problems.append(LineProblem(rules.MAP_MISSING_EQUALS, 0, len(line), message))
            return MapRow(BROKEN, BROKEN)
        return MapRow(
            self.key.read(key, 0, problems), self.value.read(value, len(key) + 1, problems)
        )

    def write(self, row: MapRow) -> str:
        return f"{self.key.type.write(row.key)}={self.value.type.write(row.value)}"

    def parts(self, line: str, row: MapRow) -> Iterator[LinePart]:
        if (equals := line.find("=")) >= 0:
            yield LinePart(0, equals, "property", self.key, row.key, is_key=True)
            yield LinePart(equals + 1, len(line), self.value.type.token_kind, self.value, row.value)
