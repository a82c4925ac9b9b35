"""One syntax that covers Rust's Debug, JSON and Python's repr: nested, bracketed lists."""

import re
from typing import NamedTuple

from walklens_core.text.wording import code

_TOKEN = re.compile(
    r"""\s*+(
        "[^"\\]*+(?:\\.[^"\\]*+)*" | '[^'\\]*+(?:\\.[^'\\]*+)*'
        | <[\w.]++:\s*+\d++>
        | -?[0-9][0-9.]*+[eE][-+][0-9]++
        | -?\w++(?:(?:\.|::)\s*+\w++)*
        | \S
    )""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class UnreadableListError(Exception):
    """Why a paste cannot be converted, and at which offsets."""

    def __init__(self, message: str, start: int, end: int) -> None:
        self.message, self.start, self.end = message, start, end


class Node(NamedTuple):
    """A word, number or string; or brackets, with the word in front of them if there is one."""

    word: str
    start: int
    end: int
    opener: str = ""
    items: tuple[tuple[str, "Node"], ...] = ()  # Each with its key, or with "".

    def refused(self, message: str) -> UnreadableListError:
        return UnreadableListError(message, self.start, self.end)


class _OpenBrackets:
    """Brackets that are still being read."""

    def __init__(self, word: str, start: int, opener: str) -> None:
        self.word, self.start, self.opener = word, start, opener
        self.items: list[tuple[str, Node]] = []
        self.key = ""
        self.value: Node | None = None

    def end_item(self) -> bool:
        """Adds the item that has been read. False if there is none."""
        if self.value is None:
            return False
        self.items.append((self.key, self.value))
        self.key, self.value = "", None
        return True


def read_tree(text: str, start: int) -> tuple[Node | UnreadableListError, int]:
    """The brackets that open first after `start`, and the offset where they close.

    It reads on after an error, so that the caller still learns where the paste ends.
    """
    stack = [_OpenBrackets("", start, "")]
    error = None
    position = start
    while found := _TOKEN.match(text, position):
        token, top, (start, position) = found[1], stack[-1], found.span(1)
        value = top.value
        if token in _CLOSERS:
            name = value if value and not value.opener else None
            stack.append(
                _OpenBrackets(name.word if name else "", name.start if name else start, token)
            )
            fits = value is name
        elif token in ")]}":
            fits = token == _CLOSERS.get(top.opener) and (top.end_item() or not top.key)
            stack.pop()
            stack[-1].value = Node(top.word, top.start, position, top.opener, tuple(top.items))
        elif token == ",":
            fits = top.end_item()
        elif token in ":=":
            fits = value is not None and not value.opener and not top.key
            top.key, top.value = value.word.strip("\"'") if value else "", None
        else:
            fits = value is None and (len(token) > 1 or token.isalnum())
            top.value = Node(token, start, position)
        if not fits and error is None:
            error = UnreadableListError(f"unexpected {code(token)}", start, position)
        if token in "\"'":  # A string that never closes takes the rest.
            break
        if len(stack) == 1 and (root := stack[0].value) and root.opener:
            return error or root, position
    first = stack[min(1, len(stack) - 1)]
    message = f"the {code(first.opener)} here is never closed"
    return error or UnreadableListError(
        message, first.start, first.start + len(first.word) + 1
    ), len(text)
