"""`walklens diff` on runs and trees of runs."""

import json
import re

import pytest

from support.product import walklens, write
from support.recorded_runs import FEED, feed_of, write_runs


def differences(folder, old, new, *options):
    write_runs(folder, "old", old)
    write_runs(folder, "new", new)
    done = walklens(folder, "diff", "old", "new", "--format", "json", *options)
    return json.loads(done.stdout), done.returncode


def with_page(step, change):
    feed = feed_of("plain")
    page = next(page for page in feed["pages"] if page["step"] == step)
    page["text"] = change(page["text"])
    return feed


def test_times_are_no_difference(tmp_path):
    slower = feed_of("plain")
    for timing in slower["timings"]:
        timing["nanos"] *= 2
    assert differences(tmp_path, {"A.vue": "plain"}, {"A.vue": slower}) == ([], 0)


def test_trees_give_the_first_step_options_and_runs_that_came_or_went(tmp_path):
    emitted, optioned = with_page("emit", lambda text: text + "\n// more"), feed_of("plain")
    optioned["options"].append({"name": "inline", "value": "true"})
    old = dict.fromkeys(["Emit.vue", "Gone.vue", "Option.vue", "Same.vue"], "plain")
    new = {"Emit.vue": emitted, "New.vue": "plain", "Option.vue": optioned, "Same.vue": "plain"}
    found, status = differences(tmp_path, old, new)
    assert [
        (each["path"], each["change"], each["first_step"], each["options"]) for each in found
    ] == [
        ("Emit.vue", "changed", "l4.emit", []),
        ("Gone.vue", "removed", None, []),
        ("New.vue", "added", None, []),
        ("Option.vue", "changed", None, ["inline"]),
    ]
    text = walklens(tmp_path, "diff", "old", "new").stdout
    assert status == 1 and re.search(r"first at l4.emit +1  such as Emit.vue", text)
    assert "\n+// more\n" in text and "none changed" in text
    assert walklens(tmp_path, "diff", "old", "new", "--fail-on", "regressed").returncode == 0


def test_pages_are_paired_by_step_when_a_pass_comes_or_goes(tmp_path):
    shorter = feed_of("plain")
    shorter["pages"] = [page for page in shorter["pages"] if page["step"] != "hoist-static"]
    shorter["pages"][-1]["text"] += "// more\n"
    old, new = {"A.vue": "plain", "B.vue": shorter}, {"A.vue": shorter, "B.vue": "plain"}
    found, _ = differences(tmp_path, old, new)
    assert [each["first_step"] for each in found] == ["l2.hoist-static"] * 2


@pytest.mark.parametrize(
    ("old", "new", "regressed", "improved"),
    [
        ("plain", "bound", 1, 0),
        ("bound", "plain", 0, 1),
        ("plain", "spaced", 0, 0),
        ("plain", "line-added", 0, 0),
        ("line-added", "plain", 0, 0),
        ("line-added", "bound", 1, 0),
        ("spaced", "bound", 1, 0),
        ("plain", "wrapped-and-bound", 1, 0),
    ],
)
def test_only_an_element_that_stopped_being_static_regresses(
    tmp_path, old, new, regressed, improved
):
    (found,), status = differences(
        tmp_path, {"A.vue": old}, {"A.vue": new}, "--fail-on", "regressed"
    )
    assert (found["regressed"], found["improved"], status) == (regressed, improved, regressed)


def test_a_pair_shows_its_regression_in_the_source_and_the_tree_without_spans(tmp_path):
    differences(tmp_path, {"A.vue": "spaced"}, {"A.vue": "bound"})
    text = walklens(tmp_path, "diff", "old/A.vue", "new/A.vue", "--ignore-spans").stdout
    assert 'src-new/A.vue:9:5, because of :title="title"' in text
    changed = re.findall(r"(?m)^[-+](?![-+]).*", text)
    assert len(changed) == 5 and "ui.bind" in changed[-1]


def test_moved_text_is_no_difference_without_spans(tmp_path):
    old, new = {"A.vue": "plain"}, {"A.vue": "spaced"}
    assert differences(tmp_path, old, new)[0][0]["first_step"] == "l1.parse"
    assert differences(tmp_path, old, new, "--ignore-spans") == ([], 0)


def test_a_changed_outcome_or_plan_is_told(tmp_path):
    old, new = {"A.vue": "vapor", "B.vue": "plain"}, {"A.vue": "fallback", "B.vue": "slots"}
    differences(tmp_path, old, new)
    assert "accepted → legacy (" in walklens(tmp_path, "diff", "old", "new").stdout
    assert "no page differs" not in walklens(tmp_path, "diff", "old/A.vue", "new/A.vue").stdout
    text = walklens(tmp_path, "diff", f"old/B.vue/{FEED}", "new/B.vue").stdout
    assert re.search(r"new plan +v-slot → v-model → hoist-static", text)


@pytest.mark.parametrize(
    ("new", "cause"),
    [("new", "no run in common"), ("old/A.vue", "a single run"), ("src-old", "holds no run")],
)
def test_nothing_in_common_is_an_error(tmp_path, new, cause):
    write_runs(tmp_path, "old", {"A.vue": "plain"})
    write_runs(tmp_path, "new", {"B.vue": "plain"})
    done = walklens(tmp_path, "diff", "old", new)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_an_ignore_file_hides_no_part_of_a_tree(tmp_path):
    write(tmp_path, {".git/HEAD": "", ".gitignore": "dist\n"})
    old, new = {"A.vue": "plain", "dist/B.vue": "plain"}, {"A.vue": "plain", "dist/B.vue": "bound"}
    found, status = differences(tmp_path, old, new, "--fail-on", "regressed")
    assert ([each["path"] for each in found], status) == (["dist/B.vue"], 1)
    assert walklens(tmp_path, "show", "new").stdout.startswith("2 runs")


def test_a_damaged_feed_fails_the_gate_and_the_rest_are_compared(tmp_path):
    differences(
        tmp_path, {"A.vue": "plain", "B.vue": "plain"}, {"A.vue": "bound", "B.vue": "plain"}
    )
    write(tmp_path, {f"new/B.vue/{FEED}": "{"})
    done = walklens(tmp_path, "diff", "old", "new", "--fail-on", "regressed")
    assert (
        done.returncode == 2 and "B.vue is not compared: its new feed is not valid" in done.stderr
    )
    assert "1 remark regressed" in done.stdout
