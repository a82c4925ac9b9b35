"""One run from start to end as a picture: its steps with their times, and what each one left."""

from collections.abc import Callable, Iterator

from walklens_core.folio.component.report import RunReport, TimedWalk
from walklens_core.folio.pages.plan.timeline import LEGEND, capped
from walklens_core.folio.pages.remarks.culprit_chart import CULPRITS
from walklens_core.folio.pages.remarks.culprit_words import plain
from walklens_core.folio.runs.feed import Feed, FeedPage, option_facts
from walklens_core.folio.runs.origin import Origin
from walklens_core.passes.names import passes_in_walks
from walklens_core.pictures.model import Bar, BarStyle, Chart, OpenView, Row, legend_of
from walklens_core.text.spans import Location
from walklens_core.text.wording import counted, duration, shortened

STEP_MEANINGS = {
    ("s1", "parse"): "the template's text",
    ("s2", "lower"): "the op tree",
    ("s2", "plan"): "the fusion plan",
    ("s2", "provenance"): "why each op exists",
    ("s2", "facts"): "what the passes found",
    ("s3", "lower"): "the reactive graph",
    ("s3", "partition"): "static and dynamic ops",
    ("s3", "values"): "the operands",
    ("s4", "emit"): "the JavaScript",
}

# Given a stage, a step and a line of that step's page.
PageLocator = Callable[[str, str, int], Location | None]


def outcome_in_words(feed: Feed) -> str:
    """Plain text: `accepted`, or what happened instead and why."""
    why = f" ({shortened(feed.reason)})" if feed.reason else ""
    if feed.outcome == "legacy":
        return f"the older compiler took over{why}"
    return "no template" if feed.reason == "no-template" else shortened(feed.outcome) + why


def run_timeline(
    report: RunReport, origin: Origin, title: str, locate: PageLocator | None = None
) -> Chart:
    """With `locate`, each row leads to its page, and one more to the culprits."""
    feed, walks = report.feed, report.walks
    facts = [("target", shortened(feed.target)), ("outcome", outcome_in_words(feed))]
    if walks is not None:
        passes = sum(len(walk.passes) for walk in walks)
        facts.append(("plan", passes_in_walks(passes, len(walks))))
    elif feed.pages:
        facts.append(("plan", "none; only the dom target has walks, times and culprits"))
    if origin.note:
        facts.append(("note", plain(origin.note)))
    facts += option_facts(feed)
    drawing = _Drawing(report, locate or (lambda stage, step, line: None))
    rows = list(drawing.rows())
    if locate and report.culprits:
        label = counted(len(report.culprits), "culprit")
        rows.append(Row(label, "what keeps elements from being hoisted", target=OpenView(CULPRITS)))
    axis = ("0", duration(drawing.total)) if drawing.total else None
    return Chart(title, tuple(facts), capped(rows), axis, legend_of(rows, LEGEND))


class _Drawing:
    def __init__(self, report: RunReport, locate: PageLocator) -> None:
        self._report, self._feed, self._locate = report, report.feed, locate
        self._walks = report.walks or []
        passes = {name for walk in self._walks for name in walk.names}
        self._pages = [page for page in self._feed.pages if page.step not in passes]
        steps = [self._feed.step_nanos(page.stage, page.step) for page in self._pages]
        self.total = sum(filter(None, steps + [walk.nanos for walk in self._walks]))
        self._elapsed = 0

    def rows(self) -> Iterator[Row]:
        for page in self._pages:
            yield self._step_row(page)
            if page.step == "plan":
                for number, walk in enumerate(self._walks):
                    yield from self._walk_rows(number, walk)

    def _step_row(self, page: FeedPage) -> Row:
        nanos = self._feed.step_nanos(page.stage, page.step)
        meaning = STEP_MEANINGS.get((page.stage, page.step), "")
        note = meaning if nanos is None else f"{duration(nanos)}, {meaning}"
        target = self._locate(page.stage, page.step, 0)
        return Row(shortened(page.name), note, self._bars(nanos, "light"), target=target)

    def _walk_rows(self, number: int, walk: TimedWalk) -> Iterator[Row]:
        is_barrier = walk.passes[0].is_barrier
        time = "not measured" if walk.nanos is None else duration(walk.nanos)
        bars = self._bars(walk.nanos, "striped" if is_barrier else "solid")
        yield Row(f"walk {number}", time, bars, target=self._locate("s2", "plan", 0))
        for name in walk.names:
            addition = self._report.additions.of_pass(name)
            step, line = (addition.step, addition.line) if addition else (name, 0)
            note = addition.describe() if addition else ""
            yield Row(shortened(name), note, depth=1, target=self._locate("s2", step, line))

    def _bars(self, nanos: int | None, style: BarStyle) -> tuple[Bar, ...]:
        if nanos is None or not self.total:
            return ()
        start, self._elapsed = self._elapsed, self._elapsed + nanos
        return (Bar(start / self.total, self._elapsed / self.total, style),)
