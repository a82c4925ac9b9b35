"""Completion of axis records, and of the opts that are legal at the cursor."""

import re
from collections.abc import Iterator
from itertools import islice

from walklens_core.folio.editor.completion import Completer
from walklens_core.folio.syntax.layout import AnySection
from walklens_core.kernel.editor.legal_opts import next_steps
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.axes import OUTPUTS, shape
from walklens_core.kernel.replay.opts import OPERATIONS
from walklens_core.kernel.replay.state import Step
from walklens_core.kernel.syntax.layout import AXES, AXIS_FIELDS
from walklens_core.language.answers import Completion
from walklens_core.text.spans import Span

_MOST_OPTS = 500
_OPERATION = re.compile(r"\s*+(\w*+)(\s*+\()?")
_ARGUMENT = re.compile(r"\s*+([\w=-]*+)(?!\()")  # Not the name of an opt further on.


class KernelCompleter(Completer):
    def entry(self, section: AnySection) -> Iterator[Completion]:
        if section is AXES:
            axis = self.scan.row_at(AXES, self.at.line)
            can_have_role = axis is not None and axis.type in OUTPUTS
            yield from self.record(AXIS_FIELDS if can_have_role else AXIS_FIELDS[:-1])
            return
        operation = _OPERATION.match(self.text)
        assert operation is not None
        if not self.text.strip():
            yield from self._whole_opts(self._span(self.at.column, self.at.column))
        elif operation[1] and (word := self._span(*operation.span(1))).touches(self.at):
            yield from self._operations(word) if operation[2] else self._whole_opts(word)
        elif operation[1] in OPERATIONS and operation[2] and self.at.column >= operation.end():
            yield from self._arguments(operation[1], operation.end())

    def _whole_opts(self, span: Span) -> Iterator[Completion]:
        for step in self._legal_steps():
            yield _completion(step, str(step.opt), span)

    def _operations(self, span: Span) -> Iterator[Completion]:
        """The legal operations, for the name in front of arguments that are already written."""
        for op in dict.fromkeys(step.opt.op for step in self._legal_steps()):
            yield Completion(op, span, op, "function", "", OPERATIONS[op])

    def _arguments(self, op: str, start: int) -> Iterator[Completion]:
        """The argument at the cursor, and the later ones too unless some are written."""
        typed = self.text[start : self.at.column]
        *earlier, own = typed.split(",")
        word = _ARGUMENT.match(self.text, self.at.column - len(own))
        if word is None or ")" in typed or self.at.column > word.end():
            return
        span = self._span(min(word.start(1), self.at.column), word.end())
        following = self.text[word.end() :].lstrip()
        if not word[1]:
            span = self._span(self.at.column, self.at.column)
        earlier = ["".join(argument.split()) for argument in earlier]
        axis = int(earlier[0]) if earlier and re.fullmatch("[0-9]{1,9}", earlier[0]) else None
        offered = set()
        for step in self._legal_steps(op, axis):
            arguments = str(step.opt).removeprefix(f"{op}(").removesuffix(")").split(", ")
            rest = arguments[len(earlier) :]
            if arguments[: len(earlier)] != earlier or not rest:
                continue
            if not following.startswith(","):
                yield _completion(step, ", ".join(rest), span, "" if ")" in following else ")")
            elif rest[0] not in offered:
                offered.add(rest[0])
                yield Completion(rest[0], span, rest[0], "constant")

    def _legal_steps(self, op: str | None = None, axis: int | None = None) -> Iterator[Step]:
        page: KernelPage = self.editor.page
        line, state = self.at.line, page.state_before(self.at.line)
        is_in_paste = any(each.first <= line <= each.last for each in page.pastes.values())
        if page.replay and state and not is_in_paste:
            yield from islice(next_steps(page.replay.kernel, state, op, axis), _MOST_OPTS)


def _completion(step: Step, label: str, span: Span, closer: str = "") -> Completion:
    assert step.after is not None
    detail, markdown = f"→ {shape(step.after.axes)}", f"`{step.opt.op}` {OPERATIONS[step.opt.op]}"
    return Completion(label, span, label + closer, "function", detail, markdown)
