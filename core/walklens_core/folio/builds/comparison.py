"""Compares two runs or two trees of runs, for `walklens diff`."""

from contextlib import suppress

from walklens_core.folio.builds.comparison_views import ChangedPair, ComparisonViews
from walklens_core.folio.builds.digest import Unreadable, read_run
from walklens_core.folio.builds.finding import RunPlace, find_runs
from walklens_core.folio.builds.pair import RunChange, run_change
from walklens_core.language.comparison import Comparison, Difference, NotComparableError, Sides
from walklens_core.language.steps import finish
from walklens_core.project.cache import content
from walklens_core.project.project import Project
from walklens_core.text.wording import code, counted


def compare_runs(project: Project, sides: Sides) -> Comparison | None:
    """Runs are paired by their path below each root. None if neither side has one."""
    old, new = (
        {place.name: place for place in finish(find_runs(project, root))}
        for root in (sides.old, sides.new)
    )
    if not old and not new:
        return None
    pairs = [(place, new[name]) for name, place in old.items() if name in new]
    if not pairs:
        raise NotComparableError(_why_nothing_in_common(list(old), list(new)))

    changed, unreadable = [], []
    results = project.map(lambda pair: _compare(project, *pair, sides.ignore_spans), pairs)
    for (before, after), result in zip(pairs, results, strict=True):
        if isinstance(result, Unreadable):
            side = "old" if result.place == before else "new"
            name = "the run" if before.name == "." else before.name
            unreadable.append(f"{name} is not compared: its {side} feed {result.message}")
        elif result is not None:
            changed.append(ChangedPair(before, after, result))
    added, removed = sorted(new.keys() - old.keys()), sorted(old.keys() - new.keys())

    differences = [_difference(each.new.name, each.change) for each in changed]
    unpaired: dict[str, object] = {"first_step": None, "options": [], "regressed": 0, "improved": 0}
    differences += [Difference(name, "run", "added", members=unpaired) for name in added]
    differences += [Difference(name, "run", "removed", members=unpaired) for name in removed]
    differences.sort(key=lambda difference: difference.path)
    summary = f"{len(differences):,} of {counted(len(old | new), 'run')} changed"
    if unreadable:
        summary += f", and {len(unreadable):,} could not be compared"
    views = ComparisonViews(project, sides.ignore_spans)
    if list(old) == list(new) == ["."]:
        shown = [view for each in changed for view in views.of_pair(each)]
    else:
        shown = views.of_trees(summary, changed, added, removed) if differences else []
    return Comparison(differences, shown, summary, unreadable)


def _compare(
    project: Project, old: RunPlace, new: RunPlace, ignore_spans: bool
) -> RunChange | Unreadable | None:
    before = read_run(project, old)
    if isinstance(before, Unreadable):
        return before
    # A build records no times, so most of its feeds are the same byte for byte.
    with suppress(OSError):
        if content(project, old.feed_path) == content(project, new.feed_path):
            return None
    after = read_run(project, new)
    if isinstance(after, Unreadable):
        return after
    return run_change(before, after, ignore_spans)


def _difference(name: str, change: RunChange) -> Difference:
    regressed = change.count_of("regressed")
    members = {
        "first_step": change.first_step,
        "options": change.options,
        "regressed": regressed,
        "improved": change.count_of("improved"),
        "outcomes": change.outcomes,
    }
    return Difference(name, "run", "changed", regressed > 0, members)


def _why_nothing_in_common(old: list[str], new: list[str]) -> str:
    if not old or not new:
        return f"the {'new' if old else 'old'} one holds no run of vize with a stage feed"
    if (old == ["."]) != (new == ["."]):
        return "one is a single run, and the other a tree of runs; name two runs or two trees"
    return (
        f"they have no run in common: the old one starts with {code(old[0])}, and the new one with "
        f"{code(new[0])}. Runs are paired by their path, so name folders at the same depth"
    )
