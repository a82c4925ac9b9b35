from itertools import count

import pytest

from walklens_core.passes.description import Fusability, Kind, Pass
from walklens_core.passes.dump_observers import DumpCollector, DumpObserver, Mode
from walklens_core.passes.observers import (
    BudgetObserver,
    Pair,
    TimingObserver,
    WalkTiming,
    fusion_ratio,
)
from walklens_core.passes.pipeline import Pipeline
from walklens_core.passes.remark_observers import RemarkCollector, RemarkCounter
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.passes.runner import Observer, run

PIPELINE = Pipeline(
    "s2",
    [
        Pass("a", Kind.OPTIONAL, Fusability.FUSABLE),
        Pass("b", Kind.OPTIONAL, Fusability.FUSABLE),
        Pass("c", Kind.LOWERING, Fusability.BARRIER),
    ],
)
NOTED = Remark(RemarkKind.ANALYSIS, "n", 0, 1)


def failing_in(name):
    def body(event, emit):
        emit(NOTED)
        if event.description.name == name:
            raise RuntimeError(name)

    return body


succeed = failing_in(None)


def recorder(log, tag="", wants_remarks=True):
    def hook(name):
        def note(self, first, *rest):
            subject = first.description.name if hasattr(first, "description") else first.stage
            log.append(f"{tag}{name} {subject}")

        return note

    hooks = {name: hook(name) for name in vars(Observer) if name.startswith(("bef", "aft", "on_"))}
    return type("Recorder", (Observer,), {**hooks, "wants_remarks": wants_remarks})()


def test_hook_order_on_success():
    log = []
    assert run(PIPELINE, succeed, recorder(log)) is None
    each = [f"{hook} {p}" for p in "abc" for hook in ("before_pass", "on_remark", "after_pass")]
    assert log == ["before_pipeline s2", *each, "after_pipeline s2"]


def test_hook_order_on_failure():
    log = []
    failure = run(PIPELINE, failing_in("b"), recorder(log))
    assert failure.event.position == 1
    assert log[3:] == ["after_pass a", "before_pass b", "on_remark b", "on_fail s2"]


def test_an_empty_pipeline_still_opens_and_closes():
    log = []
    run(Pipeline("s3", []), succeed, recorder(log))
    assert log == ["before_pipeline s3", "after_pipeline s3"]


def test_events_know_their_place_in_the_walk():
    seen = []
    run(PIPELINE, lambda e, _: seen.append((e.is_entry, e.is_exit, e.lead.name, len(e.members))))
    assert seen == [(True, False, "a", 2), (False, True, "a", 2), (True, True, "c", 1)]


@pytest.mark.parametrize("body", [succeed, failing_in("c")])
def test_a_pair_calls_first_then_second_and_nests(body):
    alone, log = [], []
    run(PIPELINE, body, recorder(alone))
    pair = Pair(recorder(log, "1", wants_remarks=False), Pair(recorder(log, "2"), Observer()))
    run(PIPELINE, body, pair)
    pair.before_analysis(PIPELINE, "bindings", None)
    pair.after_analysis(PIPELINE, "bindings", None)
    alone += "before_analysis s2", "after_analysis s2"
    assert log == [tag + call for call in alone for tag in ("2" if "remark" in call else "12")]
    assert not Pair(Observer(), Observer()).wants_remarks


def test_a_budget_adds_up_until_reset():
    budget = BudgetObserver()
    run(PIPELINE, succeed, budget)
    run(PIPELINE, failing_in("b"), budget)
    budget.before_analysis(PIPELINE, "bindings", 0)
    assert vars(budget) == {"walks": 3, "passes": 5, "analyses": 1, "pipelines": 2, "failures": 1}
    assert (fusion_ratio(5, 3), fusion_ratio(0, 0)) == (166, None)
    budget.reset()
    assert set(vars(budget).values()) == {0}


def test_a_fused_walk_is_timed_once_and_charged_to_its_lead():
    now = [0]

    def body(event, emit):
        now[0] += 10**event.position

    timing = TimingObserver(lambda: now[0])
    run(PIPELINE, body, timing)
    assert timing.spans == [("s2", "a", 11), ("s2", "c", 100)]


def test_a_failed_walk_is_not_timed_and_no_clock_times_nothing():
    timing, off = TimingObserver(count().__next__), TimingObserver(None)
    run(PIPELINE, failing_in("b"), timing)
    assert timing.spans == []
    run(PIPELINE, succeed, Pair(timing, off))
    assert ([span.nanos for span in timing.spans], off.spans) == ([1, 1], [])


def test_walk_timing_hands_a_mark_back_once():
    events, timing = [], WalkTiming()
    run(PIPELINE, lambda event, _: events.append(event))
    first, second, lone = events
    timing.enter(first, lambda: "mark")
    timing.enter(second, pytest.fail)
    assert [timing.exit(e) for e in (first, second, second)] == [None, ("s2", "a", "mark"), None]
    timing.enter(lone, lambda: None)
    assert timing.exit(lone) is None
    timing.enter(lone, lambda: 0)
    timing.discard()
    assert timing.exit(lone) is None


@pytest.mark.parametrize(("options", "word"), [((), "full"), ((Mode.DISPLAY,), "display")])
def test_the_dump_observer_writes_only_when_asked(options, word):
    out = []
    dumps = DumpObserver(out.append, *options)
    run(PIPELINE, lambda e, _: e.is_exit and dumps.dump(e, lambda mode: mode.value + "\n"), dumps)
    assert "".join(out) == f"; after s2.b (walk 0)\n{word}\n; after s2.c (walk 1)\n{word}\n"
    assert dumps.pages == 2


def test_the_dump_collector_numbers_without_gaps():
    trees = {"a": "input", "b": "folded", "c": "folded"}
    every, changes = DumpCollector(), DumpCollector(only_changes=True, seed="input")
    run(PIPELINE, lambda e, _: [c.collect(e, trees[e.description.name]) for c in (every, changes)])
    assert list(every.pages) == ["000-s2.a.folio", "001-s2.b.folio", "002-s2.c.folio"]
    assert changes.pages == {"000-s2.b.folio": "folded"}


def test_remarks_are_attributed_counted_and_sorted_outer_first():
    given = [
        Remark(RemarkKind.MISSED, "z", 5, 6),
        Remark(RemarkKind.APPLIED, "y", 0, 3),
        Remark(RemarkKind.APPLIED, "x", 0, 3),
        Remark(RemarkKind.MISSED, "w", 0, 9),
    ]
    counter, collector = RemarkCounter(), RemarkCollector()
    run(PIPELINE, lambda e, emit: e.is_exit and list(map(emit, given)), Pair(counter, collector))
    assert counter.totals == {"applied": 4, "missed": 4, "analysis": 0}
    order = [(each.stage, each.pass_name, each.remark.name) for each in collector.remarks]
    assert order == [("s2", p, name) for p in "bc" for name in "wxyz"]


def test_a_repeated_argument_key_fails_the_pass():
    remark = NOTED._replace(arguments=(("k", 1), ("k", 2)))
    failure = run(PIPELINE, lambda _, emit: emit(remark), RemarkCollector())
    assert "repeats an argument key" in str(failure.error)
