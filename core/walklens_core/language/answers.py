"""What an editor can be told, as plain data."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from walklens_core.text.edits import Edit
from walklens_core.text.spans import Location, Position, Span, TokenKind

ItemKind = Literal[
    "module", "namespace", "class", "function", "property", "field", "variable", "constant",
    "enumMember", "keyword", "struct", "event", "operator", "snippet",
]  # fmt: skip

# Line, start, end and kind. A bare tuple, since a large page has a hundred thousand.
Token = tuple[int, int, int, TokenKind]


class Hover(NamedTuple):
    """What to say of a span. Some editors show only the first line, and tables raw: use none."""

    span: Span
    markdown: str


class Show(NamedTuple):
    """Open the view that `Editor.view` gives for this name."""

    view: str


class GoTo(NamedTuple):
    locations: tuple[Location, ...]


class Lens(NamedTuple):
    """A line of plain text above `span`. Editors without lenses get it as a code action."""

    span: Span
    title: str
    action: Show | GoTo


class Completion(NamedTuple):
    """Replaces `span`, which is on the cursor's line and touches the cursor, with `text`."""

    label: str
    span: Span
    text: str
    kind: ItemKind
    detail: str = ""
    markdown: str = ""
    snippet: str = ""  # Used in place of `text` where the editor has snippets.
    opens_values: bool = False  # Whether the editor should ask for completions again afterwards.
    filter_text: str = ""  # What the editor matches the text in `span` against, if not `label`.


class Symbol(NamedTuple):
    """An item of the outline. `name` is never blank, and `selection` lies within `span`.

    `children` may be made as they are read, once, so that a long outline can be paused.
    """

    name: str
    kind: ItemKind
    span: Span
    selection: Span
    detail: str = ""
    children: Iterable["Symbol"] = ()


class Hint(NamedTuple):
    """A label drawn within a line. `before` is true when it is about the text that follows it."""

    at: Position
    label: str
    before: bool = False


class Link(NamedTuple):
    span: Span
    path: str


class Fold(NamedTuple):
    first: int
    last: int
    is_comment: bool = False


class Rename(NamedTuple):
    """Edits by path, then moves of files or folders as (old, new), applied in that order."""

    edits: dict[str, list[Edit]]
    moves: tuple[tuple[str, str], ...] = ()
    warning: str = ""  # What the rename leaves for the user to do.


class RefusedError(Exception):
    """A rename or a format cannot be done. The message tells the user why."""
