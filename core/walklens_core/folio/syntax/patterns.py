"""Reads a sound line in one step, with a pattern made from its declaration.

A pattern takes only lines that the full reader would accept, and need not take them all. Any other
line goes to the full reader, which alone decides what is wrong.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import call
from typing import Any, Generic, TypeVar

from walklens_core.folio.syntax.grammar import Field
from walklens_core.text.problems import InvalidValueError

TupleT = TypeVar("TupleT", bound=tuple[Any, ...])


class RowPattern(Generic[TupleT]):
    """For a line that is `template` with each `{}` filled by the value of one field."""

    def __init__(self, row_type: type[TupleT], fields: Sequence[Field], template: str) -> None:
        self._row_type, self._fields = row_type, fields
        groups = (f"({field.type.pattern})" for field in fields)
        self.match = re.compile(template.format(*groups)).fullmatch

    @cached_property
    def _converters(self) -> list[Callable[[str], Any]]:
        return [field.type.converter() for field in self._fields]

    def read(self, line: str) -> TupleT | None:
        if (found := self.match(line)) is None:
            return None
        try:
            return tuple.__new__(self._row_type, map(call, self._converters, found.groups()))
        except InvalidValueError:
            return None
