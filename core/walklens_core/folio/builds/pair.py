"""What differs between two runs of one component. Times always do, so they are no difference."""

from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.folio.builds.remark_changes import RemarkChange, remark_changes
from walklens_core.folio.builds.spanless import without_spans
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.runs.feed import Feed, FeedPage


class PageChange(NamedTuple):
    """A side is None if that run has no such page."""

    step: str
    old: str | None
    new: str | None


class RunChange(NamedTuple):
    outcomes: tuple[str, str] | None  # The old and the new, if they differ.
    options: list[str]
    first_step: str | None
    page_size: int  # Of that step, for choosing a short example.
    remarks: list[RemarkChange]

    def count_of(self, verdict: str) -> int:
        return sum(each.verdict == verdict for each in self.remarks)


def run_change(old: RunReport, new: RunReport, ignore_spans: bool) -> RunChange | None:
    outcomes = outcome_words(old.feed), outcome_words(new.feed)
    options = list(changed_options(old.feed, new.feed))
    # A run that fell back has no pages, and its outcome is the whole answer.
    has_pages = old.feed.pages and new.feed.pages
    page = next(changed_pages(old.feed, new.feed, ignore_spans), None) if has_pages else None
    remarks = remark_changes(old, new) if has_pages else []
    if outcomes[0] == outcomes[1] and not (options or page or remarks):
        return None
    return RunChange(
        outcomes if outcomes[0] != outcomes[1] else None,
        options,
        page.step if page else None,
        len(page.old or "") + len(page.new or "") if page else 0,
        remarks,
    )


def outcome_words(feed: Feed) -> str:
    return f"{feed.outcome} ({feed.reason})" if feed.reason else feed.outcome


def changed_options(old: Feed, new: Feed) -> dict[str, tuple[str, str]]:
    """The old and new value of each, with the target among them."""
    if (old.options, old.target) == (new.options, new.target):
        return {}
    before, after = _options(old), _options(new)
    values = {
        name: (before.get(name, "unset"), after.get(name, "unset")) for name in before | after
    }
    return {name: values[name] for name in sorted(values) if before.get(name) != after.get(name)}


def _options(feed: Feed) -> dict[str, str]:
    options = {"target": feed.target}
    for name, value in feed.options:
        options[name] = value if options.get(name, value) == value else f"{options[name]}, {value}"
    return options


def changed_pages(old: Feed, new: Feed, ignore_spans: bool) -> Iterator[PageChange]:
    """In order. Pages are paired by level and step, since one more pass renumbers the files."""
    if old.pages == new.pages:
        return
    before, after = _pages(old), _pages(new)
    for key in _merged_order(list(before), list(after)):
        pages = before.get(key), after.get(key)
        if pages[0] != pages[1]:
            old_text, new_text = (
                page and (without_spans(page) if ignore_spans else page.text) for page in pages
            )
            if old_text != new_text:
                yield PageChange(key[0], old_text, new_text)


def _pages(feed: Feed) -> dict[tuple[str, int], FeedPage]:
    """By name and occurrence: a pass may run twice."""
    pages: dict[tuple[str, int], FeedPage] = {}
    seen: dict[str, int] = {}
    for page in feed.pages:
        name = page.name
        seen[name] = seen.get(name, 0) + 1
        pages[name, seen[name]] = page
    return pages


def _merged_order(old: list[tuple[str, int]], new: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """The new order, with each page that is gone after the one that it used to follow."""
    ranks = {key: (number, 0) for number, key in enumerate(new)}
    previous = -1
    for number, key in enumerate(old, 1):
        previous, _ = ranks.setdefault(key, (previous, number))
    return sorted(ranks, key=lambda key: ranks[key])
