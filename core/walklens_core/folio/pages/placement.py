"""The placement page, which goes with an L3 graph."""

from typing import Annotated, NamedTuple

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.fields import OP, GraphOp, Words
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import U32, Broken, Choice, OrDash
from walklens_core.text.problems import InvalidValueError

PLACEMENT = Choice(
    "placement",
    {
        "inline": "emitted in place",
        "hoist": "built once, outside the render",
        "cache": "a handler that is made once",
        "group": "shares its leader's update",
    },
)


class _Alternatives(Words):
    def read(self, text: str) -> tuple[str, ...]:
        words = super().read(text)
        if (ordered := self.write(words)) != text:
            message = f"alternatives come once each and in a fixed order: `{ordered}`"
            # A repeated word may have been meant as another one.
            is_sure = len(ordered) == len(text)
            raise InvalidValueError(rules.ALTERNATIVES_ORDER, message, ordered, safe=is_sure)
        return words


_OFFERED = Field("alternatives", _Alternatives(PLACEMENT, {"-": ()}), "the placements on offer")
_LEADER = Field("leader", OrDash(U32), "the op whose update it can share, or `-`", OP)


class Placement(NamedTuple):
    op: GraphOp
    alternatives: Annotated[tuple[str, ...] | Broken, _OFFERED]
    leader: Annotated[int | Broken | None, _LEADER]
    chosen: Annotated[str | Broken, Field("chosen", PLACEMENT, "the placement that it has")]


class PlacementPage(StagePage):
    kind = "l3-placement"
    layout = Layout(
        "where the optimiser may put each op, and where it did",
        sections=[
            Section("placements", Record(Placement), "one record for each op that has a choice")
        ],
    )
