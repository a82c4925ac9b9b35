"""`walklens show` on a tree of runs."""

import json
import re
from html.parser import HTMLParser

import pytest

from support.product import PLAN, walklens, write
from support.recorded_runs import FEED, RECORDED, feed_of, write_runs

PROJECT = {"Plain.vue": "plain", "a/Bound.vue": "bound", "a/Slots.vue": "slots"}


def objects(folder, *arguments):
    return json.loads(walklens(folder, "show", "--format", "json", *arguments).stdout)


def test_json_has_each_page_each_run_and_their_sum(tmp_path):
    write_runs(tmp_path, "out", PROJECT | {"Old.vue": "fallback"})
    *found, total = objects(tmp_path, "out")
    runs = {each["path"]: each for each in found if each["kind"] == "run"}
    assert len(runs) == 4 and [each["kind"] for each in found].count("fusion-plan") == 3
    culprit = next(c for c in runs[f"out/a/Bound.vue/{FEED}"]["culprits"] if c["op"] == "ui.bind")
    assert (culprit["text"], culprit["line"], culprit["column"]) == (':title="title"', 9, 8)
    assert (total["kind"], total["runs"], total["passes"], total["walks"]) == ("runs", 4, 8, 5)
    assert total["outcomes"] == {"accepted": 3, "legacy": 1}
    assert total["legacy"] == {feed_of("fallback")["outcome"]["reason"]: 1}
    kinds = [each["kind"] for version in PROJECT.values() for each in feed_of(version)["remarks"]]
    assert total["remarks"] == {kind: kinds.count(kind) for kind in ("applied", "missed")}


def test_one_run_has_no_sum_and_a_saved_feed_is_a_run(tmp_path):
    write_runs(tmp_path, "out", {"Plain.vue": "plain"})
    kinds = [each["kind"] for each in objects(tmp_path, "out/Plain.vue")]
    assert kinds.count("run") == 1 and "runs" not in kinds
    (run,) = objects(RECORDED / "plain", "feed.json")
    assert (run["path"], run["walks"]) == ("feed.json", [["hoist-static", "template-complexity"]])
    assert "Note.vue:7:9" in walklens(RECORDED / "plain", "show", "feed.json").stdout


def test_the_summary_names_fallbacks_plans_and_culprits_and_other_files_follow(tmp_path):
    write_runs(tmp_path, "out", PROJECT | {"Old.vue": "fallback"})
    write(tmp_path, {"out/mine.folio": PLAN.replace("v-slot", "my-own-pass")})
    done = walklens(tmp_path, "show", "out")
    assert done.returncode == 0 and done.stdout.count("\n") < 90
    assert re.search(r"legacy +1  the older compiler took over", done.stdout)
    assert "8 passes in 5 walks; fusion saved 3" in done.stdout
    assert re.search(r':title="title" +2 +1  src-out/a/Bound.vue:9:8', done.stdout)
    assert "my-own-pass" in done.stdout


def test_feeds_that_cannot_be_used_are_named_and_the_rest_are_summed(tmp_path):
    newer = feed_of("plain") | {"schema_version": 3}
    write_runs(tmp_path, "out", PROJECT | {"New.vue": newer, "Bare.vue": "fallback"})
    write(tmp_path, {f"out/Cut.vue/{FEED}": '{"schema_version": 2, "pa'})
    for name in "Plain.vue", "Bare.vue":
        (tmp_path / "out" / name / FEED).unlink()
    total = objects(tmp_path, "out")[-1]
    assert total["runs"] == 2
    assert {each["run"]: each["feed"] for each in total["unreadable"]} == {
        "Bare.vue": "missing",
        "Cut.vue": "damaged",
        "New.vue": "newer-schema",
        "Plain.vue": "missing",
    }
    done = walklens(tmp_path, "show", "out")
    assert done.returncode == 1 and re.search(
        r"feed missing +2  Bare.vue and Plain.vue", done.stdout
    )
    assert f"out/New.vue/{FEED} has schema version 3" in done.stderr


@pytest.mark.parametrize(
    ("added", "walks"),
    [
        ("barrier:hoist-static", 11),
        ("fusable:hoist-static", 5),
        ("barrier:template-complexity", 8),
        ("fusable:v-slot", 6),
        ("barrier:v-model", 8),
    ],
)
def test_what_if_counts_the_walks_with_one_more_pass(tmp_path, added, walks):
    write_runs(tmp_path, "out", PROJECT)
    assert objects(tmp_path, "out", "--what-if", added)[-1]["what_if_walks"] == walks
    assert (
        f"{walks} walks instead of 5"
        in walklens(tmp_path, "show", "out", "--what-if", added).stdout
    )


@pytest.mark.parametrize("format", ["text", "json", "html"])
@pytest.mark.parametrize("added", ["barrier", "fast:v-slot", "barrier:no-such-pass"])
def test_a_what_if_that_cannot_be_placed_is_bad_usage(tmp_path, added, format):
    write_runs(tmp_path, "out", PROJECT)
    done = walklens(tmp_path, "show", "out", "--what-if", added, "--format", format)
    assert done.returncode == 2 and done.stdout in ("", "[]\n")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.ids, self.links = set(), [], set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links |= {value for name, value in attributes if name in ("href", "src")}


def test_every_link_of_the_report_leads_somewhere_in_it_and_text_stays_text(tmp_path):
    hostile = feed_of("fallback")
    hostile["outcome"]["reason"] = "<img src=x>"
    write_runs(tmp_path, "out", PROJECT | {"Odd.vue": hostile})
    text = walklens(tmp_path, "show", "out", "--format", "html").stdout
    page = Page(text)
    assert len(page.ids) == len(set(page.ids))
    assert page.links == {"#", *(f"#{each}" for each in page.ids)}
    assert not page.tags & {"img", "script", "article", "template"}
    assert re.search(r'<i> +9  </i> +&lt;p <mark [^>]*>:title="title"</mark>&gt;', text)
