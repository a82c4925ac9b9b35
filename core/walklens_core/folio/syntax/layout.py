"""The declaration of a page: its scalars and sections."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.grammar import Field, Grammar, RowT
from walklens_core.text.findings import Rule


class Section(NamedTuple, Generic[RowT]):
    """A named list of entries. With no grammar, it is the rest of the file, byte for byte."""

    name: str
    grammar: Grammar[RowT] | None
    meaning: str = ""
    is_required: bool = False  # And so printed even when it is empty.


AnySection = Section[Any]


class Layout:
    """What a page holds. One that departs from the shared scan overrides the part that differs."""

    accepts_crlf = False
    # For a page that people type: a byte order mark and spaces around a line are fine.
    is_loose = False
    no_equals_rule = rules.FIELD_MISSING_EQUALS

    def __init__(
        self, meaning: str, scalars: Sequence[Field] = (), sections: Sequence[AnySection] = ()
    ) -> None:
        self.meaning = meaning
        self.scalars = {field.key: field for field in scalars}
        self.sections = tuple(sections)

    def required(self) -> Sequence[str]:
        return list(self.scalars)

    def header_rule(self, usual: Rule, line: str) -> Rule:
        """The rule for a wrong first line, given the one that the shared scan has for it."""
        return usual

    def section_line(self, header: str, section: AnySection) -> str:
        return f"[{header}.{section.name}]"

    def is_bracket(self, line: str, header: str, inside: AnySection | None) -> bool:
        """Whether a line that starts with `[` is a section line rather than an entry."""
        return line.endswith("]")
