"""The `[sfc-summary]` page: a component's interface."""

from typing import Self

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import Field, MapEntry
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.values import BROKEN, TEXT, U32, Choice, Value
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.wording import listed

_SIGNATURE = "component-signature"
_SIGNATURE_KEYS = {"name": "the component's name", "params": "its type parameters"}
_MAPS = {
    "prop-types": "the type of each prop",
    "emit-types": "the payload of each event",
    "slot-types": "the props of each slot",
    "reactivity-classes": "how reactive each binding is",
    "component-references": "the components that it uses",
}


class _Key(Value):
    def read(self, text: str) -> str:
        if not text or any(char in WHITE_SPACE for char in text):
            raise InvalidValueError(
                rules.INVALID_ENTRY, "a key cannot be empty or hold white space"
            )
        return text


_ABOUT = "the component's name and type parameters"
_SECTIONS = [
    Section(
        _SIGNATURE,
        MapEntry(
            Choice("field", _SIGNATURE_KEYS, shared.UNKNOWN_FIELD), TEXT, f"Part of {_ABOUT}."
        ),
        _ABOUT,
        is_required=True,
    ),
    *[
        Section(name, MapEntry(_Key(), TEXT, f"{meaning.capitalize()}."), meaning)
        for name, meaning in _MAPS.items()
    ],
]


class SummaryPage(StagePage):
    kind = "sfc-summary"
    layout = Layout(
        "a component's interface",
        [
            Field("schema_version", U32, "the version of this page's format"),
            *[Field(each.name, U32, "the version of this section's format") for each in _SECTIONS],
        ],
        _SECTIONS,
    )

    @property
    def is_understood(self) -> bool:
        return not self._other_versions()

    def _other_versions(self) -> list[str]:
        return [key for key, (_, value) in self.scan.scalars.items() if value not in (1, BROKEN)]

    def assemble(self, previous: Self | None) -> None:
        if others := self._other_versions():
            message = f"only version 1 of `{others[0]}` is known, so the page is not checked"
            self.report(shared.UNKNOWN_PAGE, self.scalar_span(others[0]), message)
            return
        keys = {key for _, (key, _) in self.scan.entries(_SECTIONS[0])}
        missing = [f"`{key}=`" for key in _SIGNATURE_KEYS if key not in keys]
        if missing and BROKEN not in keys and (blocks := self.scan.blocks_of(_SIGNATURE)):
            message = f"the signature lacks {listed(missing)}"
            self.report(shared.MISSING_FIELD, self.span(blocks[0].line), message)
