"""The tree that each pass left, and whether the pass changed it."""

from itertools import pairwise
from typing import NamedTuple

from walklens_core.folio.runs.run import Dump, Run
from walklens_core.pictures.model import Note
from walklens_core.text.source import change_between
from walklens_core.text.wording import code

_NOT_TREES = ("parse", "plan", "provenance", "facts", "partition", "values", "emit")
_CONTEXT = 3
# Matching lines up is quadratic at worst, so a longer stretch is shown as removed and added.
_MATCHED_LINES = 5_000


class TreeAfter(NamedTuple):
    """What one pass did to the tree.

    `dump` holds the tree; where the pass's own file was skipped, it is an earlier step's.
    `is_changed` is None where there is nothing to go by.
    """

    dump: Dump | None
    before: Dump | None
    is_changed: bool | None
    is_skipped: bool = False

    @property
    def verdict(self) -> str:
        return {True: "tree changed", False: "tree unchanged", None: "tree dumped"}[self.is_changed]

    def describe(self) -> str:
        """Markdown."""
        if self.dump is None:
            known = "" if self.is_changed is None else f"The feed says: {self.verdict}. "
            return f"{known}The folder has no dump of this pass."
        if self.is_skipped:
            return (
                f"Tree unchanged: `--dump-after-change` wrote no file, as it equals "
                f"{code(self.dump.name)}."
            )
        if self.before is None or self.is_changed is None:
            return f"{self.verdict.capitalize()}: see {code(self.dump.name)}."
        relation = "differs from" if self.is_changed else "equals"
        names = f"{code(self.dump.name)} {relation} {code(self.before.name)}"
        return f"{self.verdict.capitalize()}: {names}."


def tree_after(run: Run, stage: str, name: str, turn: int, position: int) -> TreeAfter | None:
    """For the plan's pass at `position`, run `turn` times before. None if no tree is dumped."""
    trees = [dump for dump in run.dumps if dump.stage == stage and dump.step not in _NOT_TREES]
    if not trees:
        return None
    plan = run.dump(stage, "plan")
    # vize numbers the passes' files on from the plan's, also when it skips some.
    number = plan.number + 1 + position if plan else None
    recorded = _recorded_changes(run, stage, name)
    was_changed = recorded[turn] if turn < len(recorded) else None
    named = [dump for dump in trees if dump.step == name]
    own = next((dump for dump in named if dump.number == number), None)
    is_gap = number is not None and _is_gap(run, number) and position > 0
    if own is None and not (is_gap and turn) and turn < len(named):
        own = named[turn]
    if own is None:
        if (
            not is_gap
            or was_changed
            or (was_changed is None and run.recorded and run.recorded.pages)
        ):
            return TreeAfter(None, None, was_changed)
        return TreeAfter(_last_before(trees, number or 0), None, False, is_skipped=True)
    before = _last_before(trees, own.number)
    old, new = before and run.text_of(before), run.text_of(own)
    if old is None or new is None:
        return TreeAfter(own, None, was_changed)
    return TreeAfter(own, before, old != new)


def _recorded_changes(run: Run, stage: str, name: str) -> list[bool]:
    """For each time that the feed has the pass, whether its tree differs from the one before."""
    pages = [page for page in run.recorded.pages if page.step != "plan"] if run.recorded else []
    return [
        page.text != before.text
        for before, page in pairwise(pages)
        if (page.stage, page.step) == (stage, name)
    ]


def _is_gap(run: Run, number: int) -> bool:
    return number < run.dumps[-1].number and all(dump.number != number for dump in run.dumps)


def _last_before(trees: list[Dump], number: int) -> Dump | None:
    return next((dump for dump in reversed(trees) if dump.number < number), None)


def tree_diff(run: Run, name: str, tree: TreeAfter) -> Note:
    title = f"{name}: {tree.verdict}"
    if not (tree.is_changed and tree.before and tree.dump):
        return Note(title, tree.describe(), "markdown")
    old, new = (
        (run.text_of(dump) or b"").decode(errors="replace").split("\n")
        for dump in (tree.before, tree.dump)
    )
    lines = [f"--- {tree.before.name}", f"+++ {tree.dump.name}", *_hunks(old, new)]
    return Note(title, "\n".join(lines) + "\n", "diff")


def _hunks(old: list[str], new: list[str]) -> list[str]:
    from difflib import unified_diff

    start, old_end, new_end = change_between(old, new)
    if max(old_end, new_end) - start <= _MATCHED_LINES:
        return list(unified_diff(old, new, n=_CONTEXT, lineterm=""))[2:]
    return [
        f"@@ -{start + 1},{old_end - start} +{start + 1},{new_end - start} @@",
        *(f"-{line}" for line in old[start:old_end]),
        *(f"+{line}" for line in new[start:new_end]),
    ]
