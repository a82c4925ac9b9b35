"""The passes that vize is known to have. It may trail vize, so an unknown name is no fault."""

from typing import NamedTuple

from walklens_core.passes.description import EVERYTHING, NOTHING, Fusability, Kind, Pass
from walklens_core.passes.strings import Segment


class KnownPass(NamedTuple):
    description: Pass
    stage: str
    purpose: str


def _known(
    origin: str, kind: Kind, purpose: str, *, fusable: bool = False, rewrites: bool = False
) -> tuple[str, KnownPass]:
    stage, name = origin.split(".")
    fusability = Fusability.FUSABLE if fusable else Fusability.BARRIER
    description = Pass(name, kind, fusability, NOTHING if rewrites else EVERYTHING)
    return name, KnownPass(description, stage, purpose)


def _rewrite(origin: str, purpose: str) -> tuple[str, KnownPass]:
    return _known(origin, Kind.LOWERING, purpose, rewrites=True)


# In running order within each stage.
CATALOGUE = dict(
    [
        _rewrite(
            "s2.legacy-sugar",
            "Turns Vue 2 forms (`.sync`, `slot-scope`, filters, old modifiers) into Vue 3 ones. "
            "The ops that it adds shift later ids.",
        ),
        _known(
            "s2.v-slot",
            Kind.LOWERING,
            "Assigns a component's children to its named and default slots, and reports misuse.",
        ),
        _known(
            "s2.v-model",
            Kind.DIAGNOSTIC,
            "Reports a `v-model` that writes to a loop or slot variable, or that has an argument "
            "on a plain element.",
        ),
        _known(
            "s2.hoist-static",
            Kind.OPTIONAL,
            "Finds the subtrees and props that never change, which a backend may then hoist.",
            fusable=True,
        ),
        _known(
            "s2.template-complexity",
            Kind.OPTIONAL,
            "Measures how much the template branches and nests. No backend uses the score.",
            fusable=True,
        ),
        _known(
            "s3.annotate-placements",
            Kind.OPTIONAL,
            "Notes for each op whether it could be hoisted, cached or grouped.",
        ),
        _known(
            "s3.extract-placements",
            Kind.OPTIONAL,
            "Tries the noted placements until its budget runs out, and keeps those that pay.",
        ),
        _rewrite("template.transform", "Applies directives and hoisting, in the older compiler."),
        _rewrite("template.codegen", "Writes the DOM render function, in the older compiler."),
        _rewrite("template.ssr-codegen", "Writes server rendering code, in the older compiler."),
        _rewrite(
            "template.vapor-lower", "Turns the template into Vapor IR, in the older compiler."
        ),
    ]
)

RETIRED = ("v-if", "v-for", "text", "legacy")

# What a build runs in each mode.
BUILD_PIPELINES = {
    "dom": Segment("template", ("transform", "codegen")),
    "ssr": Segment("template", ("transform", "ssr-codegen")),
    "vapor": Segment("template", ("transform", "vapor-lower")),
}


def described(name: str) -> Pass:
    """Describes a pass from its name alone. An unknown one is taken for a barrier."""
    known = CATALOGUE.get(name)
    return known.description if known else Pass(name, Kind.OPTIONAL, Fusability.BARRIER)
