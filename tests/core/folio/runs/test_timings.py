import json

import pytest

from walklens_core.text.wording import duration

TIMES = [
    ("step", "v-slot", 10_000),
    ("walk", "v-slot", 10_000),
    ("step", "v-model", 30_000),
    ("walk", "v-model", 30_000),
    ("step", "hoist-static", 40_000),
    ("step", "template-complexity", 5_000),
    ("walk", "hoist-static", 60_000),
]


def timings(times=TIMES):
    return [{"level": "l2", "scope": s, "step": step, "nanos": nanos} for s, step, nanos in times]


def timing_file(times=TIMES, **members):
    return json.dumps({"schema_version": 2, "observed": True, "timings": timings(times)} | members)


def profile(times=TIMES, walk_key="davinci.pass.walk", **members):
    spans = [
        {
            "key": walk_key if scope == "walk" else "davinci.spolvero.step",
            "count": 1,
            "wall_ns": {"total": nanos},
            "attribution": {"stage": "s2", "pass": step},
        }
        for scope, step, nanos in times
    ]
    return json.dumps({"schema_version": 1, "tool": "vize", "spans": spans} | members)


def times(run):
    return [lens.title.partition(" · ")[2] for lens in run.lenses("walk ")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dump/timing.json", timing_file()),
        ("t.json", timing_file()),
        ("build.profile.json", profile()),
        ("dump/p.json", profile(walk_key="levels.pass.walk")),
    ],
)
def test_a_timing_file_or_profile_beside_the_plan_or_its_folder(run, name, text):
    run.write(run.FEED, None)
    run.write(name, text)
    assert times(run) == ["10 µs (10% of walks)", "30 µs (30% of walks)", "60 µs (60% of walks)"]
    assert "- `template-complexity`: 5.0 µs" in run.at("hoist").hover()


def test_a_walk_is_not_charged_to_each_member(run):
    run.feed(timings=timings())
    assert [lens.span.line for lens in run.lenses("60 µs")] == [7]
    assert run.lenses()[0].title.endswith("100 µs measured")
    hover = run.at("template-complexity").hover()
    assert "The whole walk took 60 µs" in hover and "- outside the steps: 15 µs" in hover
    bars = [row.bars[0] for row in run.editor.view("timeline").rows]
    assert [round(100 * (bar.end - bar.start)) for bar in bars] == [10, 30, 60, 40, 5]


def test_what_is_not_measured_is_not_zero(run):
    run.feed(timings=timings(TIMES[:2] + TIMES[4:5] + TIMES[6:]))
    assert times(run) == ["10 µs", "not measured", "60 µs"]
    assert "- `template-complexity`: not measured" in run.at("hoist").hover()
    row = run.editor.view("timeline").rows[1]
    assert row.bars[0].style == "empty" and row.bars[0].end > row.bars[0].start


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{", "is not valid JSON"),
        ("[" * 100_000, "is not valid JSON"),
        ("[]", "is malformed"),
        (timing_file(schema_version=3), "has schema version 3"),
        (timing_file(observed=False), "were not observed"),
        (timing_file([("walk", "v-slot", -1)]), "expected a whole number for `nanos`"),
        (timing_file([("walk", "v-slot", 10**400)]), "expected a whole number for `nanos`"),
        (timing_file(outcome={"kind": "legacy", "reason": "Slots"}), "`legacy` (`Slots`)"),
    ],
    ids=range(8),
)
def test_bad_json_costs_only_the_times(run, text, why):
    run.write(run.FEED, None)
    run.write("timing.json", text)
    assert times(run) == ["not measured"] * 3 and run.rules() == []
    hover = run.at("hoist").hover()
    assert "Not measured: `timing.json`" in hover and why in hover and "Tree unchanged" in hover


def test_a_broken_feed_gives_way_to_a_sound_timing_file(run):
    run.write(run.FEED, "{")
    run.write("timing.json", timing_file())
    assert times(run)[0] == "10 µs (10% of walks)"


def test_other_json_is_ignored(run):
    run.write(run.FEED, None)
    run.write("package.json", '{"name": "timings"')
    assert times(run) == [""] * 3
    assert "no stage feed, timing file or profile" in run.at("walks").hover()


def test_a_build_takes_no_timing_file_from_another_run(run):
    run.feed(command="vize-build", observed={"remarks": True, "timings": False})
    run.write("timing.json", timing_file())
    assert times(run) == ["not measured"] * 3


@pytest.mark.parametrize("has_feed", [True, False])
def test_a_walk_that_was_regrouped_is_stale(run, has_feed):
    run.feed(timings=timings())
    if not has_feed:
        run.write(run.FEED, None)
        run.write("timing.json", timing_file())
    run.edit(
        run.PLAN,
        "complexity kind=optional fusability=fusable",
        "complexity kind=optional fusability=barrier",
    )
    assert times(run) == ["10 µs", "30 µs", "not measured", "not measured"]
    assert "is stale" in run.at("hoist").hover()


def test_a_pass_that_leads_two_walks(run):
    run.write(run.FEED, None)
    run.edit(run.PLAN, "v-model", "v-slot")
    twice = [("walk", "v-slot", 1_000), ("walk", "v-slot", 3_000)]
    run.write("timing.json", timing_file(twice))
    assert times(run)[:2] == ["1.0 µs", "3.0 µs"]
    run.write("timing.json", profile(twice))
    assert times(run)[:2] == ["not measured"] * 2
    assert "adds up all the walks" in run.at("v-slot").hover()


def test_a_profile_sums_files_and_may_be_cut(run):
    run.write(run.FEED, None)
    run.write("profile.json", profile(TIMES[:2] * 2, truncation={"dropped_spans": 4}))
    assert times(run)[0] == "20 µs over 2 runs"
    assert "may just be small" in run.at("hoist").hover()


def test_json_is_read_again_only_when_it_changes(run):
    reads, read = [], run.files.read
    times(run)
    run.files.read = lambda path, limit: reads.append(path) or read(path, limit)
    times(run)
    assert not [path for path in reads if path.endswith(".json")]
    run.feed(timings=timings())
    assert times(run)[0] == "10 µs (10% of walks)"


def test_durations():
    spelled = list(map(duration, [0, 999, 3_335, 56_135, 1_500_000, 12 * 10**9]))
    assert spelled == ["0 ns", "999 ns", "3.3 µs", "56 µs", "1.5 ms", "12 s"]
