"""The words that vize's passes use in remarks."""

NAMES = {
    "static-subtree": "whether the element and all in it can be hoisted whole",
    "static-props": "whether the props alone can be hoisted, where the whole element cannot",
    "hoist": "whether to move the op out of the render function",
    "cache": "whether to keep the op's value from one render to the next",
    "group": "whether to update the op together with its neighbours",
}

# An applied remark of these names says only that hoisting is allowed.
MAY_BE_HOISTED = {
    "static-subtree": "it may be hoisted whole, though the output need not do so",
    "static-props": "its props may be hoisted, though the output need not do so",
}

KEYS = {
    "tag": "the element that the remark is about",
    "component": "the component that the remark is about",
    "blocker": "what kept it from being hoisted",
    "op": "the binding or child that is in the way",
    "rule": "why the `v-bind` cannot be hoisted",
    "reason": "why it was decided so",
    "emitted-size": "the change in the size of the output; lower is better, 0 if not measured",
    "reactive-edges": "the change in reactive dependencies; lower is better, 0 if not measured",
    "update-path": "the change in the work of an update; lower is better, 0 if not measured",
    "budget-left": "how many more trials the component may have",
}

VALUES = {
    "blocker": {
        "svg-directive": "it is an `<svg>` element with a binding on it",
        "ref-attribute": "it has a template ref",
        "binding": "one of its bindings cannot be hoisted",
        "child": "one of its children is dynamic",
    },
    "op": {
        "ui.bind": "a `v-bind`",
        "ui.on": "an event listener",
        "ui.model": "a `v-model`",
        "ui.slot-content": "a `v-slot`",
        "ui.slots-object": "a `v-slots`",
        "vue.directive": "a custom directive",
        "vue.show": "a `v-show`",
        "vue.html": "a `v-html`",
        "vue.text": "a `v-text`",
        "vue.memo": "a `v-memo`",
        "vue.once": "a `v-once`",
        "vue.cloak": "a `v-cloak`",
        "vue.css-bind": "a `v-bind()` of a style block",
        "vue.sync": "a `.sync` binding",
        "vue.slot-scope": "a `slot-scope`",
        "ui.element": "an element that is not static itself",
        "ui.component": "a component",
        "ui.if": "a `v-if`",
        "ui.for": "a `v-for`",
        "ui.slot": "a `<slot>`",
        "ui.comment": "a comment",
        "ui.interpolation": "an interpolation",
    },
    "rule": {
        "dynamic-name": "it spreads an object, or its name is computed",
        "modifier": "it has a modifier other than `.camel`, `.prop` and `.attr`",
        "reserved-key": "it binds `class` or `ref`, which are never hoisted, even when constant",
        "no-value": "it has no value",
        "non-constant": "its value is not a constant",
    },
    "reason": {
        "committed": "it measured better and was kept",
        "regressed-reactive-edge": "it would add reactive dependencies",
        "regressed-update-path": "it would make updates longer",
        "regressed-emitted-size": "it would make the output larger",
        "no-improvement": "it would gain nothing",
        "budget-exhausted": "the component had no trials left",
        "not-contiguous": "the ops to be grouped are not next to each other",
        "subsumed": "another placement already covers it",
    },
}

# Why a culprit cannot be hoisted, by `Cause.kind`: a label of a few words, and the end of a
# sentence that starts with the culprit's text. `{}` stands for the modifier.
CAUSES = {
    "non-constant": ("not a constant", "is not a constant"),
    "spread": ("spreads an object", "spreads an object, so its names are known only at run time"),
    "computed-name": ("computed name", "has a computed name"),
    "modifier": (
        "modifier",
        "has the modifier {}; only `.camel`, `.prop` and `.attr` can be hoisted",
    ),
    "bound-class": ("bound class", "binds `class`, which is never hoisted, even when constant"),
    "bound-ref": ("bound ref", "binds `ref`, which is never hoisted, even when constant"),
    "no-value": ("no value", "has no value"),
    "ref-attribute": ("template ref", "is a template ref, which is set on each render"),
    "svg-binding": ("binding on svg", "is a binding on an `<svg>`, where even a constant counts"),
    "unknown-binding": ("some binding", "has a binding that vize cannot hoist"),
    "ui.interpolation": ("interpolation", "is an interpolation, worked out on each render"),
    "ui.on": ("listener", "is an event listener"),
    "ui.model": ("v-model", "binds a value both ways"),
    "ui.slot-content": ("v-slot", "fills a slot"),
    "vue.directive": ("custom directive", "is a custom directive, which runs its own code"),
    "vue.show": ("v-show", "shows or hides the element at run time"),
    "vue.html": ("v-html", "sets the HTML content at run time"),
    "vue.text": ("v-text", "sets the text at run time"),
    "vue.once": ("v-once", "has the element cached instead of hoisted"),
    "vue.memo": ("v-memo", "has the element cached instead of hoisted"),
    "vue.cloak": ("v-cloak", "is a directive, and none but `v-bind` can be hoisted"),
}
