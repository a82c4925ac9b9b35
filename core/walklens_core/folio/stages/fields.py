"""Fields, value types and layouts that several stage pages share."""

from collections.abc import Mapping
from typing import Annotated, Any

from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field
from walklens_core.folio.syntax.layout import AnySection, Layout
from walklens_core.folio.syntax.values import OFFSETS, U32, Broken, Choice, Value
from walklens_core.text.problems import InvalidValueError

# The roles of fields that hold an id. Each kind of id is numbered on its own.
OP, REGION, EFFECT = "op", "region", "effect"
ID_ROLES = OP, REGION, EFFECT

SPAN = Field("span", OFFSETS, "the source that it came from, in UTF-8 bytes", SOURCE_SPAN)
# Members that the rows of several pages have.
SourceSpan = Annotated[tuple[int, int] | Broken, SPAN]
GraphOp = Annotated[int | Broken, Field("op", U32, "the L3 op", OP)]


class Words(Value):
    """A comma list of known words, or a word that stands for a whole list.

    It is read in any order, and printed with each word once, in the declared order.
    """

    token_kind = "enumMember"

    def __init__(self, word: Choice, wholes: Mapping[str, tuple[str, ...]]) -> None:
        self.word, self.wholes, self.meanings = word, wholes, word.meanings

    def read(self, text: str) -> tuple[str, ...]:
        if text in self.wholes:
            return self.wholes[text]
        words, start = text.split(","), 0
        for word in words:
            try:
                self.word.read(word)
            except InvalidValueError as error:
                end = start + len(word)
                error.columns = (start, end) if word else None
                error.better = error.better and text[:start] + error.better + text[end:]
                raise
            start += len(word) + 1
        return tuple([word for word in self.meanings if word in words])

    def write(self, value: Any) -> str:
        whole = (name for name, words in self.wholes.items() if words == value)
        return next(whole, ",".join(value))


class ExactLayout(Layout):
    """Only the header and the page's own section lines count as bracket lines."""

    def is_bracket(self, line: str, header: str, inside: AnySection | None) -> bool:
        known = (self.section_line(header, section) for section in self.sections)
        return line == f"[{header}]" or line in known
