"""`# walklens: layout[PREFIX, PATH]` comments, which say where a program's layout is."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest.syntax.scan import IGNORE_MARK
from walklens_core.manifest.syntax.statement import KeyLine
from walklens_core.text.spans import Span, on_line

_COMMENT = re.compile(rf"#[ \t]*{IGNORE_MARK}[ \t]*layout\b(?:[ \t]*\[([^\]]*)\])?")
_PREFIX = re.compile(r"(?:[A-Za-z_][A-Za-z0-9_]*)?_")


class Override(NamedTuple):
    """A `layout[...]` comment. `prefix` is None for `none`, and if the comment `is_malformed`."""

    span: Span
    prefix: str | None = None
    written_path: str = ""
    is_malformed: bool = False

    def path_from(self, folder: str) -> str | None:
        return os.path.join(folder, self.written_path) if self.written_path else None


def overrides_in(scanned: list[KeyLine]) -> Iterator[Override]:
    for key_line in scanned:
        statement = key_line.statement
        if IGNORE_MARK not in statement.text:
            continue
        if match := _COMMENT.search(statement.text, statement.comment):
            yield _read(match[1] or "", on_line(key_line.line, *match.span()))


def _read(inside: str, span: Span) -> Override:
    prefix, comma, path = (part.strip() for part in inside.partition(","))
    if prefix == "none" and not comma:
        return Override(span)
    # Every file has constants that start with nothing, so an empty prefix needs its file.
    is_prefix = bool(_PREFIX.fullmatch(prefix)) if prefix else bool(path)
    if not is_prefix or (comma and not path):
        return Override(span, is_malformed=True)
    return Override(span, prefix, path)
