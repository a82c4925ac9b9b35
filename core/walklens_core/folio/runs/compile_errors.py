"""The errors that vize prints for a component that it cannot compile, and their places."""

import re
from typing import NamedTuple

from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.runs.origin import span_of
from walklens_core.folio.runs.template_tag import template_tag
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


class CompileError(NamedTuple):
    """One of vize's errors. `span` counts bytes into the template, if vize gives a place."""

    message: str
    span: ByteSpan | None = None

    def bytes_in(self, file: bytes) -> ByteSpan | None:
        """Where its text is in the component that was compiled."""
        tag = template_tag(file)
        if tag is None or not tag.is_html or self.span is None:
            return None
        start, end = tag.end + self.span[0], tag.end + self.span[1]
        return (start, end) if start <= end <= len(file) else None

    def place_in(self, file: bytes) -> Span:
        """Where to show it in a component: at its text, or else at the `<template` tag."""
        tag = template_tag(file)
        return span_of(file, *(self.bytes_in(file) or tag.name)) if tag else FILE_START


def compile_errors(complaint: str, path: str) -> list[CompileError]:
    """From vize's standard error. Text of any other form is one error with no place."""
    errors = []
    for found in _ERROR.finditer(complaint):
        message, start, end = found.groups()
        text = shortened(re.sub(r"""\\(["'\\])""", r"\1", message), _MESSAGE_CHARACTERS)
        errors.append(CompileError(text, (int(start), int(end)) if start else None))
    if errors:
        return list(dict.fromkeys(errors))[:_MOST_ERRORS]
    words = complaint.removeprefix(f"dump: {path}: ").split()
    return [CompileError(shortened(" ".join(words), _MESSAGE_CHARACTERS))] if words else []
