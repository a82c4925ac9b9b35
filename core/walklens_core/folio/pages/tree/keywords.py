"""Every keyword of the op tree: what it is, what it owns, and its fields in order."""

import re
from collections.abc import Callable
from typing import NamedTuple

from walklens_core.folio.pages.tree import rules, terms
from walklens_core.folio.stages.cursor import QUOTED, Cursor
from walklens_core.folio.syntax.grammar import Field
from walklens_core.folio.syntax.values import DIGITS, TEXT

Reader = Callable[[Cursor, Field], object]

# What a line is. The first three are also the order of an element's children.
ATTRIBUTE, BINDING, NODE, BRANCH, EMPTY = range(5)
# What a line owns.
NOTHING, ANYTHING, NODES, BRANCHES, ATTRIBUTES = range(5)


class Slot(NamedTuple):
    """A field with no key is known by its place, and one with no reader is a flag."""

    field: Field
    read: Reader | None
    is_required: bool = False
    needs: str = ""  # The key without which this one cannot appear.


class Keyword(NamedTuple):
    name: str
    category: int
    owns: int
    meaning: str
    slots: tuple[Slot, ...]

    def usual_pattern(self, *, names_fields: bool = False) -> str:
        """Its usual lines after the indent, all of them sound.

        The last two groups are the span's ends. With `names_fields`, `slotN` is the text of a slot.
        """
        pattern = re.escape(self.name)
        for number, (field, read, is_required, needs) in enumerate(self.slots):
            term = terms.usual_pattern(read, field) if read and not needs else None
            if term is not None:
                term = f"(?P<slot{number}>{term})" if names_fields else term
                written = f" {field.key}={term}" if field.key else f" {term}"
                pattern += written if is_required else f"(?>{written}|)"
            else:
                assert not is_required
        return f"{pattern} @({DIGITS}):({DIGITS})"


def _slot(read: Reader, key: str, meaning: str, required: bool = False, needs: str = "") -> Slot:
    return Slot(Field(key, QUOTED, meaning), read, required, needs)


def _expression(key: str, meaning: str, required: bool = False, needs: str = "") -> Slot:
    return _slot(terms.expression, key, meaning, required, needs)


_TAG = Slot(Field("", terms.Name('"', "class"), "The tag, as written."), terms.tag, True)
_NAMESPACES = {"svg": "an SVG element", "mathml": "a MathML element"}
_NAMESPACE = terms.Namespace("namespace", _NAMESPACES, rules.INVALID_NAMESPACE)
_NS = Slot(Field("ns", _NAMESPACE, "the namespace, where it is not HTML"), terms.word)
_TEXT = _slot(Cursor.string, "", "The text, with escapes.", True)
_RAW = Slot(Field("raw-html", TEXT, "the value is shown without escaping"), None)
_SHOWN = _expression("", "The expression whose value is shown.", True)
_NAME = _slot(terms.name, "name", "a fixed name in quotes, or an expression that computes one")
_MODS = Slot(Field("mods", terms.Modifiers(), "the modifiers, such as `.stop`"), terms.modifiers)
_VALUE = _expression("value", "the bound expression")
_NEEDED_VALUE = _VALUE._replace(is_required=True)
_PARAMS = _expression("params", "the pattern that receives the slot's props")
_FIXED_NAME = _slot(Cursor.string, "name", "a fixed name")
_LOOP = (
    _expression("source", "what the loop runs over", True),
    _expression("value", "the first loop variable: the item", True),
    _expression("key", "the second loop variable; this is not `:key`"),
    _expression("index", "the third loop variable"),
    _slot(Cursor.string, "host-left", "the declaration of a loop in the host language"),
    _slot(Cursor.string, "host-index", "the host loop's counter", needs="host-left"),
    _expression("host-key", "the key of each of the host loop's items", needs="host-left"),
    Slot(Field("host-await", TEXT, "the host loop is a `for await`"), None, needs="host-left"),
)
_HANDLER = (
    _expression("handler", "what runs when the event fires"),
    Slot(
        Field("handler-ref", terms.Reference(), "the number of a handler stored elsewhere"),
        terms.handler_reference,
    ),
)
_MODEL = (
    _expression("read", "the value that is shown", True),
    _expression("write", "the place that is assigned", True),
)
_DIRECTIVE = (
    _slot(Cursor.string, "", "The directive's name, without `v-`.", True),
    _slot(terms.name, "arg", "the argument after the colon, fixed or computed"),
)
_KEY = Field("", terms.Name('="', "parameter"), "The attribute's name.")

# The one field of a `ui.for` in its other form.
ORIGINAL_REF = Slot(
    Field("original-ref", terms.Reference(), "the node number under which the loop's head is kept"),
    terms.reference,
    True,
)


def _node(name: str, owns: int, meaning: str, *slots: Slot) -> Keyword:
    return Keyword(name, NODE, owns, meaning, slots)


def _binding(name: str, meaning: str, *slots: Slot, owns: int = NOTHING) -> Keyword:
    return Keyword(name, BINDING, owns, meaning, slots)


_ALL = (
    _node("ui.element", ANYTHING, "a native element", _TAG, _NS),
    _node("ui.component", ANYTHING, "a use of a component; its children fill slots", _TAG),
    _node(
        "ui.slot",
        ANYTHING,
        "a `<slot>` outlet; its children are the fallback",
        _NAME._replace(is_required=True),
    ),
    _node("ui.text", NOTHING, "fixed text", _TEXT),
    _node("ui.comment", NOTHING, "a comment that stays in the output", _TEXT),
    _node("ui.interpolation", NOTHING, "an expression shown as text, `{{ }}`", _RAW, _SHOWN),
    _node("ui.jsx-child", NOTHING, "a JSX child: text, nodes or nothing", _RAW, _SHOWN),
    _node("ui.if", BRANCHES, "one chain of `v-if`, `v-else-if` and `v-else`"),
    _node(
        "ui.and",
        NODES,
        "JSX `x && …`: its children if `x` is truthy, and otherwise `x` itself",
        _expression("", "The left side of `&&`.", True),
    ),
    _node("ui.for", NODES, "a loop that repeats its children", *_LOOP),
    _binding("ui.bind", "`:name`; with no name, it spreads an object", _NAME, _MODS, _VALUE),
    _binding("ui.on", "`@name`; with no name, an object of listeners", _NAME, _MODS, *_HANDLER),
    _binding(
        "ui.model",
        "`v-model`; its attributes give the kind of element and the modifiers",
        _NAME,
        *_MODEL,
        owns=ATTRIBUTES,
    ),
    _binding(
        "ui.slot-content", "`v-slot`: the owner's children fill a slot", _NAME, _MODS, _PARAMS
    ),
    _binding("ui.slots-object", "JSX `v-slots`: passes on an object of slots", _NEEDED_VALUE),
    _binding("vue.directive", "a custom directive", *_DIRECTIVE, _MODS, _VALUE),
    _binding("vue.show", "`v-show`: hides the element but keeps it", _NEEDED_VALUE),
    _binding("vue.html", "`v-html`: sets the inner HTML", _VALUE),
    _binding("vue.text", "`v-text`: sets the text content", _VALUE),
    _binding("vue.memo", "`v-memo`: skips updates until a listed value changes", _NEEDED_VALUE),
    _binding("vue.once", "`v-once`: rendered a single time"),
    _binding("vue.cloak", "`v-cloak`: a marker with no value"),
    _binding("vue.css-bind", "`v-bind()` in a style block", _NEEDED_VALUE),
    _binding(
        "vue.sync",
        "Vue 2's `:name.sync`",
        _FIXED_NAME._replace(is_required=True),
        _MODS,
        _NEEDED_VALUE,
    ),
    _binding("vue.slot-scope", "Vue 2's `slot-scope`", _FIXED_NAME, _PARAMS),
    Keyword("attr", ATTRIBUTE, NOTHING, "a fixed attribute", (Slot(_KEY, terms.attribute, True),)),
    Keyword(
        "branch",
        BRANCH,
        NODES,
        "one arm of a `ui.if`; with no condition, it is the `v-else`",
        (_expression("", "The condition of this arm."),),
    ),
    Keyword("empty", EMPTY, NODES, "what a host loop shows when it has no items", ()),
)
KEYWORDS = {keyword.name: keyword for keyword in _ALL}
