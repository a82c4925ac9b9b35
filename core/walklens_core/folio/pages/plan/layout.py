"""The declaration of the plan page."""

from typing import Annotated, NamedTuple

from walklens_core.folio.pages.plan import rules
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import U32, Broken, Choice, Text, Value
from walklens_core.passes.description import Fusability, Kind
from walklens_core.passes.names import STAGES
from walklens_core.text.problems import InvalidValueError


class _PassName(Value):
    token_kind = "function"

    def read(self, text: str) -> str:
        if not text:
            raise InvalidValueError(
                rules.EMPTY_PASS_NAME, "the pass has no name; write one after `pass=`"
            )
        return text


KINDS = {
    Kind.DIAGNOSTIC.value: "finds errors that the user must see, so it always runs, as a barrier",
    Kind.LOWERING.value: "prepares what later stages rely on, so it always runs, as a barrier",
    Kind.OPTIONAL.value: "only improves or measures, so the program means the same without it",
}
FUSABILITIES = {
    Fusability.FUSABLE.value: "visits each node once and needs no other, so it can share a walk",
    Fusability.BARRIER.value: "needs the whole tree, lookahead or repetition, so it walks alone",
}

STAGE = Field("stage", Text("type", STAGES), "the stage whose tree the passes work on")
WALKS = Field("walks", U32, "how many traversals of the tree the passes take")
WALK = Field("walk", U32, "the walk that the pass runs in, counted from 0")
PASS = Field("pass", _PassName(), "the name of the pass")
KIND = Field(
    "kind", Choice("pass kind", KINDS, rules.UNKNOWN_PASS_KIND), "whether the pass may be dropped"
)
FUSABILITY = Field(
    "fusability",
    Choice("fusability", FUSABILITIES, rules.UNKNOWN_FUSABILITY),
    "whether the pass can share a walk with its neighbours",
)


class PassRecord(NamedTuple):
    walk: Annotated[int | Broken, WALK]
    name: Annotated[str | Broken, PASS]
    kind: Annotated[str | Broken, KIND]
    fusability: Annotated[str | Broken, FUSABILITY]


RECORD = Record(PassRecord)
PASSES = Section("passes", RECORD, "one record for each pass, in running order")
PLAN = Layout("which walk each pass of one pipeline runs in", [STAGE, WALKS], [PASSES])
