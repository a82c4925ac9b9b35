"""Completion: scalars, section lines, axis records, and the opts that are legal at the cursor."""

import re
from collections.abc import Iterator
from itertools import islice

from walklens_core.folio.syntax.grammar import Field
from walklens_core.kernel.editor.legal_opts import next_steps
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.axes import AXIS_TYPES, OUTPUTS, Axis, shape
from walklens_core.kernel.replay.opts import OPERATIONS
from walklens_core.kernel.syntax.layout import AXES, AXIS_FIELDS, LAYOUT, OPTS
from walklens_core.language.answers import Completion
from walklens_core.text.spans import Position, Span, on_line

_MOST_OPTS = 500
# What may stand before the cursor: part of a word, or `OP(`, perhaps an axis, and part of the rest.
_TYPED_OPT = re.compile(r"(\w*+)(?:(\(\s*+)(?:([0-9]{1,9}+)\s*+,\s*+)?([^()]*+))?")


class Completer:
    """Columns here are the source's, not the scan's, since a cursor may be in trimmed space."""

    def __init__(self, page: KernelPage, at: Position) -> None:
        self.page, self.line, self.column = page, at.line, at.column
        self.text = page.source.lines[at.line].removesuffix("\r")
        self.typed = self.text[: at.column].lstrip()
        self.start = at.column - len(self.typed)
        self.end = max(at.column, len(self.text.rstrip()))

    def completions(self) -> Iterator[Completion]:
        if self.line < self.page.opening.body or self.column > len(self.text):
            return
        block = self.page.scan.block_at(self.line)
        opens_block = block is not None and block.line == self.line < block.start
        if not (self.typed.startswith("[") or opens_block):
            if block is None:
                yield from self._scalars()
            elif block.section is AXES:
                yield from self._axes()
            elif block.section is OPTS:
                yield from islice(self._opts(), _MOST_OPTS)
                if self.page.scan.blocks_of(AXES.name):
                    return
        yield from self._sections()

    def _span(self, start: int, end: int) -> Span:
        return on_line(self.line, start, end)

    def _sections(self) -> Iterator[Completion]:
        scan, written = self.page.scan, self.text.strip()
        if not re.fullmatch(r"(?:\[[a-z.-]*+\]?)?", written):
            return
        for section in LAYOUT.sections:
            if all(block.line == self.line for block in scan.blocks_of(section.name)):
                text = LAYOUT.section_line(scan.header, section)
                span = self._span(self.start, self.end)
                yield Completion(text, span, text, "namespace", section.meaning)

    def _scalars(self) -> Iterator[Completion]:
        key, equals, value = self.typed.partition("=")
        if equals:
            if field := LAYOUT.scalars.get(key):
                yield from self._values(field, self._span(self.column - len(value), self.end))
            return
        existing = self.text.find("=")
        span = self._span(self.start, self.end if existing < 0 else existing + 1)
        scalars = self.page.scan.scalars
        for field in sorted(LAYOUT.scalars.values(), key=lambda field: field.key != "target"):
            if field.key not in scalars or scalars[field.key].line == self.line:
                yield Completion(field.key, span, f"{field.key}=", "property", field.meaning)

    def _values(self, field: Field, span: Span) -> Iterator[Completion]:
        meanings, replay = field.type.meanings, self.page.replay
        if field.key == "name" and replay and replay.is_complete:
            meanings = {replay.name: "the replayed name"}
        for word, meaning in meanings.items():
            yield Completion(word, span, word, "enumMember", meaning)

    def _axes(self) -> Iterator[Completion]:
        word = self.typed[max(self.typed.rfind(" "), self.typed.rfind("\t")) + 1 :]
        rest = self.text[self.column :]
        tail = len(rest.split(maxsplit=1)[0]) if rest[:1].strip() else 0
        span = self._span(self.column - len(word), self.column + tail)
        key, equals, _ = word.partition("=")
        if equals:
            for field in AXIS_FIELDS:
                if field.key == key:
                    yield from self._values(field, span._replace(start=span.start + len(key) + 1))
        elif "=" not in self.text:
            for name, axis_type in AXIS_TYPES.items():
                text = f"type={name} size="
                snippet = text + "${1:16}"
                yield Completion(text, span, text, "struct", axis_type.meaning, snippet=snippet)
        elif "size=" not in self.text:
            yield Completion("size", span, "size=", "property", AXIS_FIELDS[1].meaning)
        elif "size=" in self.typed and "role=" not in self.text and self._is_output():
            for role, meaning in AXIS_FIELDS[2].type.meanings.items():
                yield Completion(f"role={role}", span, f"role={role}", "property", meaning)

    def _is_output(self) -> bool:
        row = self.page.scan.rows[self.line]
        return isinstance(row, Axis) and row.type in OUTPUTS

    def _opts(self) -> Iterator[Completion]:
        typed, replay, state = (
            _TYPED_OPT.fullmatch(self.typed),
            self.page.replay,
            self.page.state_before(self.line),
        )
        is_paste = any(each.first <= self.line <= each.last for each in self.page.pastes.values())
        if not (typed and replay and state) or is_paste:
            return
        word, opener, axis, rest = typed.groups()
        if opener and word not in OPERATIONS:
            return
        span, skipped, closer = self._span(self.start, self.end), 0, ""
        if opener:
            # Only the arguments are replaced; a closing parenthesis that is there stays.
            is_closed = self.text[self.column : self.end].endswith(")")
            span = self._span(self.column - len(rest), self.end - is_closed)
            skipped = len(f"{word}({int(axis)}, " if axis else f"{word}(")
            closer = "" if is_closed else ")"
        op, index = word if opener else None, int(axis) if axis else None
        for step in next_steps(replay.kernel, state, op, index):
            assert step.after is not None
            label = str(step.opt)[skipped : -1 if opener else None]
            detail, meaning = f"→ {shape(step.after.axes)}", OPERATIONS[step.opt.op]
            markdown = f"`{step.opt.op}` {meaning}"
            yield Completion(label, span, label + closer, "function", detail, markdown)
