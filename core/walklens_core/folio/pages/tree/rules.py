"""Rules of the op tree. Other stage pages use some of them too."""

from walklens_core.text.findings import Rule, RuleBook

BOOK = RuleBook("folio")

_TREE = """[l2-dump-v2]
ops=5

[l2-dump-v2.ops]
ui.element div @0:60
  attr id="a" @5:11
  ui.on name="click" mods="stop" handler=js("n++" @25:28) @12:29
  ui.if @30:54
    branch js("n" @39:40) @30:42
      ui.text "hi" @42:42
    branch @42:54
      ui.comment "no" @44:53
"""
_FIELD = """[l2-dump-v2]
ops=2

[l2-dump-v2.ops]
ui.component Field @0:40
  ui.model read=js("n" @16:17) write=js("n" @16:17) @7:18
    attr element-kind="component" @7:18
"""
_IF = '[l2-dump-v2]\nops=1\n\n[l2-dump-v2.ops]\nui.if @0:30\n  branch js("n" @9:10) @0:12\n'


def _error(id: str, why: str, right: str, wrong: str, good: str = _TREE) -> Rule:
    return BOOK.error(id, why, good.replace(right, wrong, 1), good)


UNKNOWN_OP = _error(
    "unknown-op",
    "A line of the op tree starts with a known keyword, and an L3 op has a known kind. "
    "There are no comments, and tabs do not indent.",
    "ui.text",
    "ui.txt",
)
EXPECTED_EXPRESSION = _error(
    "expected-expression",
    "An expression is wrapped in `js(…)`, `vue.filter(…)`, `opaque(…)` or `foreign(…)`.",
    'js("n++" @25:28)',
    '"n++"',
)
UNTERMINATED_EXPRESSION = _error(
    "unterminated-expression", "A `)` follows the span of an expression.", "28)", "28"
)
UNKNOWN_OPAQUE_REASON = _error(
    "unknown-opaque-reason",
    "An opaque expression starts with one of six reasons, and a space.",
    "js(",
    "opaque(odd ",
)
MISSING_DIALECT = _error(
    "missing-dialect",
    "A foreign expression starts with the name of its language, and a space.",
    "js(",
    "foreign( ",
)
EXPECTED_NAME = _error(
    "expected-name",
    "A name that is fixed in the template is written as a string. One that is computed is "
    "written as an expression.",
    '"click"',
    "click",
)
INVALID_MODIFIERS = _error(
    "invalid-modifiers",
    "Modifiers are written as one string with commas between them, or as strings in brackets "
    "with no spaces between them. None may be empty.",
    '"stop"',
    '"stop,"',
)
MISSING_NAME = _error(
    "missing-name", "Elements, components and attributes have a name.", "attr id", "attr "
)
INVALID_REFERENCE = _error(
    "invalid-reference",
    "A reference is a 32-bit node number, with a space after it.",
    'handler=js("n++" @25:28)',
    "handler-ref=x",
)
INVALID_NAMESPACE = _error(
    "invalid-namespace",
    "`ns=` is `svg` or `mathml`. An HTML element has no `ns=`.",
    "div",
    "div ns=html",
)
HANDLER_CONFLICT = _error(
    "handler-conflict",
    "A listener has a handler or refers to one, never both.",
    "28)",
    "28) handler-ref=1",
)
ODD_INDENT = _error("odd-indent", "Trees indent by two spaces a level.", "  attr", "   attr")
OVER_INDENTED = _error(
    "over-indented",
    "A line is indented one level deeper than the line that owns it, and only some kinds of "
    "line can own others.",
    "  ui.text",
    "    ui.text",
)
MISPLACED_EMPTY = _error(
    "misplaced-empty",
    "An `empty` line may stand only under a `ui.for` that has `host-left=`, and only once.",
    "  ui.if",
    "  empty\n  ui.if",
)
MISPLACED_SLOTS_OBJECT = _error(
    "misplaced-slots-object",
    "Only a component takes an object of slots.",
    'ui.on name="click" mods="stop" handler',
    "ui.slots-object value",
)
MISPLACED_BRANCH = _error(
    "misplaced-branch",
    "A `branch` may stand only directly under a `ui.if`.",
    "ui.if",
    "ui.element p",
)
EXPECTED_BRANCH = _error(
    "expected-branch",
    "Only `branch` lines may stand directly under a `ui.if`.",
    "branch @",
    "ui.element p @",
)
ATTR_OUT_OF_ORDER = _error(
    "attr-out-of-order",
    "Attributes come before bindings and child nodes, whatever their order in the source.",
    "  ui.if",
    "  attr hidden @29:30\n  ui.if",
)
MISPLACED_ATTR = _error(
    "misplaced-attr",
    "Only an element, a component, a slot or a `ui.model` has attributes.",
    'ui.text "hi"',
    "attr hidden",
)
EXPECTED_ATTR = _error(
    "expected-attr",
    "Only attributes may stand under a `ui.model`.",
    "attr element-kind=",
    "ui.text ",
    _FIELD,
)
MISPLACED_BINDING = _error(
    "misplaced-binding",
    "Only an element, a component or a slot has bindings.",
    'ui.text "hi"',
    "vue.once",
)
BINDING_AFTER_CHILD = _error(
    "binding-after-child",
    "Bindings come before child nodes.",
    "@44:53\n",
    "@44:53\n  vue.once @29:30\n",
)
SPAN_BACKWARDS = _error(
    "span-backwards",
    "A span must not end before it starts. vize's verifier calls this L2V001.",
    "@5:11",
    "@11:5",
)
SPAN_ESCAPES_OWNER = _error(
    "span-escapes-owner",
    "A line's span must lie within the span of the line that owns it. vize's verifier calls "
    "this L2V002.",
    "@5:11",
    "@5:70",
)
IF_WITHOUT_BRANCH = _error(
    "if-without-branch",
    "A `ui.if` needs at least one branch. vize's verifier calls this L2V004.",
    '  branch js("n" @9:10) @0:12\n',
    "",
    _IF,
)
LEADING_ELSE = _error(
    "leading-else",
    "The first branch of a `ui.if` needs a condition. vize's verifier calls this L2V005.",
    'js("n" @9:10) ',
    "",
    _IF,
)
ELSE_NOT_LAST = _error(
    "else-not-last",
    "Only the last branch of a `ui.if` may lack a condition. vize's verifier calls this L2V006.",
    "@12:20\n",
    "@12:20\n  branch @20:30\n",
    _IF + "  branch @12:20\n",
)
OPS_COUNT = BOOK.warning(
    "ops-count",
    "`ops=` is the number of nodes and bindings. vize ignores it when reading, so a wrong count "
    "is a sign of an edit by hand.",
    _TREE.replace("ops=5", "ops=8"),
    _TREE,
)
