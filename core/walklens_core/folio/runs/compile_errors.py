"""The errors that vize prints for a component that it cannot compile, and their places."""

import re
from typing import NamedTuple

from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.runs.origin import span_of
from walklens_core.folio.runs.template_tag import TAG_OPENING, template_tag
from walklens_core.text.spans import FILE_START, Span
from walklens_core.text.wording import shortened

_MOST_ERRORS = 100
_MESSAGE_CHARACTERS = 400
_STRING = r'"((?:[^"\\]|\\.)*+)"'
_POSITION = r"Position \{ offset: (\d{1,10}),[^{}]*\}"
# Rust's Debug text of one error.
_ERROR = re.compile(
    rf"CompilerError \{{ code: \w+, message: {_STRING}, loc: (?:None|Some\(SourceLocation "
    rf"\{{ start: {_POSITION}, end: {_POSITION})"
)
_BLOCK_ERROR = re.compile(r"block boundary is uncertain: (\w{1,40}) at byte (\d{1,10})")
_BLOCK_FAULTS = {
    "MissingCloseTag": "This block has no end tag, or a comment or <template> in it is not closed.",
    "UncertainInterpolation": "This block has a {{ that is not closed by }}.",
    "DuplicateBlock": "A component can have only one block of this kind.",
}


class CompileError(NamedTuple):
    """One of vize's errors.

    `span` counts bytes into the template. An error about a whole block has `block_start` instead,
    which counts into the file. Some errors have neither.
    """

    message: str
    span: ByteSpan | None = None
    block_start: int | None = None

    def bytes_in(self, file: bytes) -> ByteSpan | None:
        """Where its text is in the component that was compiled."""
        if self.block_start is not None:
            opening = TAG_OPENING.match(file, self.block_start)
            return opening.span() if opening else None
        tag = template_tag(file)
        if tag is None or not tag.is_html or self.span is None:
            return None
        start, end = tag.end + self.span[0], tag.end + self.span[1]
        return (start, end) if start <= end <= len(file) else None

    def place_in(self, file: bytes) -> Span:
        """Where to show it in a component: at its text, or else at the `<template` tag."""
        if span := self.bytes_in(file):
            return span_of(file, *span)
        tag = template_tag(file)
        return span_of(file, *tag.name) if tag else FILE_START


def compile_errors(complaint: str, path: str) -> list[CompileError]:
    """From vize's standard error. Text of any other form is one error with no place."""
    errors = []
    for found in _ERROR.finditer(complaint):
        message, start, end = found.groups()
        text = shortened(re.sub(r"""\\(["'\\])""", r"\1", message), _MESSAGE_CHARACTERS)
        errors.append(CompileError(text, (int(start), int(end)) if start else None))
    if errors:
        return list(dict.fromkeys(errors))[:_MOST_ERRORS]
    if block := _BLOCK_ERROR.search(complaint):
        message = _BLOCK_FAULTS.get(block[1], f"vize cannot find this block's end ({block[1]}).")
        return [CompileError(message, block_start=int(block[2]))]
    words = complaint.removeprefix(f"dump: {path}: ").split()
    return [CompileError(shortened(" ".join(words), _MESSAGE_CHARACTERS))] if words else []
