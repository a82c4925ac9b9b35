"""Which lines of a token tree may own which, and in what order."""

from walklens_core.folio.pages.tree.rules import OVER_INDENTED
from walklens_core.folio.stages import rules
from walklens_core.text.problems import LineProblem
from walklens_core.text.wording import one_of

TOKENS = {
    "text": "plain text",
    "comment": "a comment",
    "cdata": "a CDATA section",
    "pi": "a processing instruction",
    "unexpected": "text that the parser could not place",
    "lt-name": "`<` and the tag's name",
    "slash": "the `/` of a tag that closes itself",
    "gt": "the `>` that ends a tag",
    "name": "an attribute's name",
    "eq": "the `=` of an attribute",
    "open-quote": "the quote before an attribute's value",
    "value": "an attribute's value",
    "close-quote": "the quote after an attribute's value",
    "open": "the `{{` of an interpolation",
    "content": "the expression of an interpolation",
    "close": "the `}}` of an interpolation",
    "lt-slash-name": "`</` and the tag's name",
}
_ENDINGS = {
    "close-tag": "the element's closing tag",
    "close implicit": "the element is closed by what follows it",
    "close missing": "the element is never closed",
    "close not-expected": "the element is void, or closes itself",
}
GROUPS = _ENDINGS | {
    "element": "an element: its opening tag, children and ending",
    "attr": "an attribute or directive",
    "interpolation": "an expression in `{{ }}`",
}

_NODES = "element", "interpolation", "text", "comment", "cdata", "pi", "unexpected"
_START, _END = "start", "end"
_CONTENT, _TAG = (*_NODES, *_ENDINGS), ("attr", "slash", "gt")
# For each owner, what may follow each of its lines.
_FOLLOWERS: dict[str, dict[str, tuple[str, ...]]] = {
    "": dict.fromkeys((_START, *_NODES), (*_NODES, _END)),
    "element": {
        _START: ("lt-name",),
        "lt-name": _TAG,
        "attr": _TAG,
        "slash": ("gt",),
        **dict.fromkeys(("gt", *_NODES), _CONTENT),
        **dict.fromkeys(_ENDINGS, (_END,)),
    },
    "attr": {
        _START: ("name",),
        "name": ("eq", "open-quote", "value", _END),
        "eq": ("open-quote", "value", _END),
        "open-quote": ("value",),
        "value": ("close-quote", _END),
        "close-quote": (_END,),
    },
    "interpolation": {
        _START: ("open",),
        "open": ("content",),
        "content": ("close",),
        "close": (_END,),
    },
    "close-tag": {_START: ("lt-slash-name",), "lt-slash-name": ("gt",), "gt": (_END,)},
}


class _Group:
    """`wanted` is None after a slip, until a line shows where in the group we are."""

    __slots__ = ("indent", "line", "role", "wanted")

    def __init__(self, line: int, indent: int, role: str) -> None:
        self.line, self.indent, self.role = line, indent, role
        self.wanted = _FOLLOWERS[role][_START] if role in _FOLLOWERS else None

    @property
    def is_unfinished(self) -> bool:
        return self.wanted is not None and _END not in self.wanted

    def expected(self) -> str:
        if self.wanted == _CONTENT:
            return "a node, or an ending such as `close-tag`"
        return one_of(role for role in self.wanted or () if role != _END) or "nothing more"


class TokenOrder:
    """Finds the misplaced lines of a token tree, which it is given one by one."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.misplaced: dict[int, LineProblem] = {}
        self._open = [_Group(0, -2, "")]

    @property
    def depth(self) -> int:
        return len(self._open) - 1

    def take(self, line: int, indent: int, role: str) -> None:
        is_sound = bool(role) and indent % 2 == 0
        while self._open[-1].indent >= indent - indent % 2:
            closed = self._open.pop()
            if is_sound and closed.is_unfinished and line not in self.misplaced:
                self._misplace(
                    line, indent, f"`{closed.role}` is not finished: expected {closed.expected()}"
                )
                self._open[-1].wanted = None
        group = self._open[-1]
        if group.role in _FOLLOWERS and (not is_sound or indent > group.indent + 2):
            if is_sound:
                self._too_far_in(line, indent, group)
            group.wanted = None
            self._open.append(_Group(line, group.indent + 2, "?"))
        elif group.wanted is not None and role not in group.wanted:
            self._misplace(line, indent, f"expected {group.expected()}, found `{role}`")
            group.wanted = None
            if role not in _FOLLOWERS:
                self._open.append(_Group(line, indent, "?"))
        else:
            group.wanted = _FOLLOWERS.get(group.role, {}).get(role)
        if is_sound and role in _FOLLOWERS:
            self._open.append(_Group(line, indent, role))

    def finish(self) -> None:
        group = next((each for each in reversed(self._open) if each.is_unfinished), None)
        if group and self._open[-1].role in _FOLLOWERS and group.line not in self.misplaced:
            message = f"the page ends inside this `{group.role}`: expected {group.expected()}"
            self._misplace(group.line, group.indent, message)

    def _too_far_in(self, line: int, indent: int, group: _Group) -> None:
        is_inside = any(each.is_unfinished for each in reversed(self._open))
        message = f"the line is indented by {indent:,}; at most {group.indent + 2:,} fits here"
        rule = rules.UNEXPECTED_LINE if is_inside else OVER_INDENTED
        self.misplaced.setdefault(line, LineProblem(rule, 0, indent, message))

    def _misplace(self, line: int, indent: int, message: str) -> None:
        self.misplaced[line] = LineProblem(
            rules.UNEXPECTED_LINE, indent, len(self.lines[line]), message
        )
