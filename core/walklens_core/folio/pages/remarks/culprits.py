"""Finds what keeps elements from being hoisted, where a remark only says that something does."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from walklens_core.folio.pages.remarks.constants import is_constant
from walklens_core.folio.pages.tree.keywords import BINDING, KEYWORDS, NODE
from walklens_core.folio.pages.tree.op_index import Op, OpIndex
from walklens_core.folio.runs.alignment import ByteSpan
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.template_tag import TAG_OPENING
from walklens_core.passes.remark_observers import Attributed
from walklens_core.passes.remarks import RemarkKind

HOIST_STATIC = "hoist-static"

_HOISTABLE_MODIFIERS = ("camel", "prop", "attr")
_INTERPOLATION = re.compile(rb"\{\{.*?(?:\}\}|\Z)", re.DOTALL)
_SPAN = re.compile(r"@[0-9]+:[0-9]+")


class Blocked(NamedTuple):
    """An element or component that has a missed remark, with that remark's reason."""

    name: str
    span: ByteSpan
    blocker: str
    op: str
    rule: str
    is_component: bool


class Cause(NamedTuple):
    """Why one line of the tree cannot be hoisted.

    `op` and `rule` are vize's words; a fixed `ref` has the op `attr`. `kind` is ours, and is finer:
    a key of `vocabulary.CAUSES`. `modifier` is the one that is in the way, if any is.
    """

    op: str
    rule: str | None
    kind: str
    modifier: str = ""


_INTERPOLATED = Cause("ui.interpolation", None, "ui.interpolation")


class Culprit(NamedTuple):
    """A binding, attribute or interpolation, and the elements that it holds back.

    `blocks` starts with its own element and goes outwards. The first `frees` of them have nothing
    else in their way.
    """

    span: ByteSpan
    text: str
    cause: Cause
    blocks: tuple[Blocked, ...]
    frees: int


class Hoisting:
    """What `hoist-static` said of one template, set against its tree."""

    def __init__(self, tree: OpIndex, template: bytes, remarks: Iterable[Attributed]) -> None:
        self.tree, self._template = tree, template
        self.blocked: dict[Op, Blocked] = {}
        for _, pass_name, remark in remarks:
            if pass_name != HOIST_STATIC or remark.kind is not RemarkKind.MISSED:
                continue
            span = remark.start, remark.end
            op = tree.tag_at(span)
            # An element's two remarks agree, but only that on its subtree can blame an `<svg>`.
            if op and (op not in self.blocked or remark.name == "static-subtree"):
                given = dict(remark.arguments)
                name = str(given.get("tag") or given.get("component", ""))
                blocker, blamed = str(given.get("blocker", "")), str(given.get("op", ""))
                rule = str(given.get("rule", ""))
                self.blocked[op] = Blocked(name, span, blocker, blamed, rule, "component" in given)

    @staticmethod
    def in_folder(run: Run) -> "Hoisting | None":
        """None unless the folder has the remarks, the tree and the template."""
        remarks = run.remarks()
        tree, template = run.text_of_step("s2", "lower"), run.text_of_step("s1", "parse")
        if isinstance(remarks, str) or tree is None or template is None:
            return None
        return Hoisting(OpIndex(tree), template.encode(errors="replace"), remarks)

    @cached_property
    def culprits(self) -> list[Culprit]:
        """Those that hold back the most come first, then those that free the most alone."""
        own = {op: self._own_causes(op, blocked) for op, blocked in self.blocked.items()}
        obstacles = {op: len(own[op]) + len(self.dynamic_children(op)) for op in own}
        found = []
        for op, causes in own.items():
            chain = self._chain(op) if causes else []
            blocks = tuple([self.blocked[each] for each in chain])
            frees = next((n for n, each in enumerate(chain) if obstacles[each] > 1), len(chain))
            for span, cause in causes:
                text = self._template[span[0] : span[1]].decode(errors="replace")
                found.append(Culprit(span, text, cause, blocks, frees))
        found.sort(key=lambda culprit: (-len(culprit.blocks), -culprit.frees, culprit.span))
        return found

    def holding_back(self, element: Op) -> list[Culprit]:
        """The culprits of an element: its own first, then those inside it."""
        blocked = self.blocked.get(element)
        found = self._culprits_by_element.get(blocked.span, []) if blocked else []
        return sorted(found, key=lambda culprit: (culprit.blocks[0] != blocked, culprit.span))

    @cached_property
    def _culprits_by_element(self) -> dict[ByteSpan, list[Culprit]]:
        found: dict[ByteSpan, list[Culprit]] = {}
        for culprit in self.culprits:
            for blocked in culprit.blocks:
                found.setdefault(blocked.span, []).append(culprit)
        return found

    def dynamic_children(self, element: Op) -> list[Op]:
        """The children, other than interpolations, that keep an element from being hoisted."""
        if element.keyword.name != "ui.element":
            return []
        return [
            child
            for child in element.children
            if child.keyword.category == NODE
            and child.keyword.name not in ("ui.text", "ui.interpolation")
            and (child.keyword.name != "ui.element" or child in self.blocked)
        ]

    def _chain(self, op: Op) -> list[Op]:
        """An element, and the ancestors that are blocked by a child and by nothing of their own."""
        chain = [op]
        while op.keyword.name == "ui.element" and (owner := op.owner) and owner in self.blocked:
            op = owner
            if self.blocked[op].blocker != "child":
                break
            chain.append(op)
        return chain

    def _own_causes(self, element: Op, blocked: Blocked) -> list[tuple[ByteSpan, Cause]]:
        causes = [] if blocked.blocker == "child" else _failing_props(element, blocked)
        if blocked.blocker == "binding":
            causes = self._agreeing_with_remark(causes, blocked)
        for child in () if blocked.is_component else element.children:
            if child.keyword.name == "ui.interpolation" and (span := child.span):
                # vize joins neighbouring text and interpolations into one op.
                inner = map(re.Match.span, _INTERPOLATION.finditer(self._template, *span))
                for each in list(inner) or [span]:
                    causes.append((each, _INTERPOLATED))
        return causes

    def _agreeing_with_remark(
        self, failing: list[tuple[ByteSpan, Cause]], blocked: Blocked
    ) -> list[tuple[ByteSpan, Cause]]:
        """The remark is about the first that fails. If we find no such, the element is blamed."""
        blamed = blocked.op, blocked.rule or None
        for index, (_, cause) in enumerate(failing):
            if (cause.op, cause.rule) == blamed:
                return failing[index:]
        opening = tag_opening(self._template, blocked.span)
        return [(opening, Cause(*blamed, "unknown-binding")), *failing]


def tag_opening(template: bytes, span: ByteSpan) -> ByteSpan:
    """The `<div` of an element."""
    opening = TAG_OPENING.match(template, *span)
    return opening.span() if opening else span


def _failing_props(element: Op, blocked: Blocked) -> list[tuple[ByteSpan, Cause]]:
    failing = []
    for child in element.children:
        cause = None
        if child.keyword.category == BINDING:
            cause = _binding_cause(child)
            if cause is None and blocked.blocker == "svg-directive":
                cause = Cause(child.keyword.name, None, "svg-binding")
        elif child.keyword.name == "attr" and blocked.blocker != "binding":
            name = child.fields().get("")
            cause = Cause("attr", None, "ref-attribute") if name and name.value == "ref" else None
        if cause and (span := child.span):
            failing.append((span, cause))
    return failing


def _binding_cause(binding: Op) -> Cause | None:
    op = binding.keyword.name
    if op != "ui.bind":
        return Cause(op, None, op)
    return _cause_of_bind(_SPAN.sub("@0:0", binding.text.lstrip()))


# Apart from its spans, a line comes again after each save, and in many components.
@lru_cache(maxsize=8192)
def _cause_of_bind(line: str) -> Cause | None:
    """vize's tests of a `v-bind`, in its order."""
    op = "ui.bind"
    fields = Op(0, line, 0, KEYWORDS[op]).fields()
    name, modifiers, value = fields.get("name"), fields.get("mods"), fields.get("value")
    if name is None or name.form:
        return Cause(op, "dynamic-name", "computed-name" if name else "spread")
    for modifier in modifiers.value if modifiers and isinstance(modifiers.value, list) else ():
        if modifier not in _HOISTABLE_MODIFIERS:
            return Cause(op, "modifier", "modifier", f".{modifier}")
    if name.value in ("class", "ref"):
        return Cause(op, "reserved-key", f"bound-{name.value}")
    if value is None:
        return Cause(op, "no-value", "no-value")
    if value.form != "js" or not is_constant(str(value.value)):
        return Cause(op, "non-constant", "non-constant")
    return None
