"""The partition page, which goes with an L3 graph."""

from typing import Annotated, NamedTuple

from walklens_core.folio.stages.fields import GraphOp, SourceSpan
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import Broken, Choice

_PARTS = {"static": "built once and never updated", "dynamic": "may change when the state does"}


class Assignment(NamedTuple):
    op: GraphOp
    kind: Annotated[str | Broken, Field("kind", Choice("part", _PARTS), "whether the op updates")]
    span: SourceSpan


_RECORD = Record(Assignment)
_RECORD.is_surely_sound = _RECORD.pattern.match


class PartitionPage(StagePage):
    kind = "l3-partition"
    layout = Layout(
        "which L3 ops are static and which dynamic",
        sections=[Section("ops", _RECORD, "one record for each op")],
    )
