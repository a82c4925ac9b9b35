"""How many walks a project would take with a pass that is not there yet."""

from collections.abc import Mapping
from typing import NamedTuple

from walklens_core.folio.builds.digest import Plan
from walklens_core.language.answers import RefusedError
from walklens_core.passes.description import Fusability, Kind, Pass
from walklens_core.passes.pipeline import Pipeline
from walklens_core.text.wording import code, one_of


class AddedPass(NamedTuple):
    fusability: Fusability
    follows: str

    @staticmethod
    def read(text: str) -> "AddedPass":
        """From `barrier:hoist-static`. Raises RefusedError."""
        fusability, _, follows = text.partition(":")
        if fusability not in ("barrier", "fusable") or not follows:
            raise RefusedError(
                f"{code(text)} does not describe a pass; write `barrier:PASS` or `fusable:PASS`, "
                "where PASS is the one that it follows"
            )
        return AddedPass(Fusability(fusability), follows)


def walks_with(added: AddedPass, plans: Mapping[Plan, int]) -> dict[Plan, int]:
    """The walks of one run of each plan. Raises RefusedError if no plan has the pass to follow.

    vize leaves out the passes that a template does not need. The new pass still runs there, after
    those that come first in the other plans.
    """
    orders = {plan: [each for walk in plan for each in walk] for plan in plans}
    earlier: set[str] = set()
    for passes in orders.values():
        names = [each.name for each in passes]
        if added.follows in names:
            earlier.update(names[: names.index(added.follows) + 1])
    if not earlier:
        known = dict.fromkeys(each.name for passes in orders.values() for each in passes)
        advice = f"use {one_of(known)}" if known else "only the `dom` pipeline records a plan"
        raise RefusedError(f"no run has a pass {code(added.follows)} to follow; {advice}")
    walks = {}
    for plan, passes in orders.items():
        place = max((n + 1 for n, each in enumerate(passes) if each.name in earlier), default=0)
        passes.insert(place, Pass("added", Kind.OPTIONAL, added.fusability))
        walks[plan] = len(Pipeline("s2", passes).walks)
    return walks


def total_walks_with(added: AddedPass, plans: Mapping[Plan, int]) -> int:
    return sum(plans[plan] * walks for plan, walks in walks_with(added, plans).items())
