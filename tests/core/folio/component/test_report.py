import json
import random
from pathlib import Path

import pytest

from walklens_core.folio.component.report import RunReport
from walklens_core.folio.pages.remarks.constants import is_constant
from walklens_core.folio.pages.remarks.culprit_words import explain_culprit, explain_gain
from walklens_core.folio.runs.feed import FeedError, load_feed, parse_feed
from walklens_core.folio.runs.sources import file_origin
from walklens_core.project.files import MemoryFiles

RECORDED = Path(__file__).parent / "recorded"
SOURCE, FEED = (RECORDED / "Kinds.vue").read_bytes(), (RECORDED / "Kinds.json").read_bytes()


def culprits(feed=FEED):
    return {each.text: each for each in RunReport(parse_feed(feed)).culprits}


def summary(source=SOURCE, **members):
    feed = parse_feed(json.dumps(json.loads(FEED) | members).encode())
    return RunReport(feed).summary(file_origin(feed, "/Kinds.vue", source))


def test_every_culprit_has_its_cause_and_what_it_holds_back():
    found = {
        text: (each.cause.op, each.cause.rule, " ".join(block.name for block in each.blocks))
        for text, each in culprits().items()
    }
    assert found == {
        ':title="TITLE"': ("ui.bind", "non-constant", "img div header article"),
        "{{ first }}": ("ui.interpolation", None, "p article"),
        "{{ second }}": ("ui.interpolation", None, "p article"),
        ':key="x"': ("ui.bind", "non-constant", "li"),
        ':b="c"': ("ui.bind", "non-constant", "Foo"),
        "#x": ("ui.slot-content", None, "template"),
        ':width="1"': ("ui.bind", None, "svg article"),
        'ref="r"': ("attr", None, "i article"),
        'v-bind="attrs"': ("ui.bind", "dynamic-name", "i article"),
        ':[k]="1"': ("ui.bind", "dynamic-name", "i article"),
        "v-focus": ("vue.directive", None, "i article"),
        ":class=\"'a'\"": ("ui.bind", "reserved-key", "i article"),
        'v-html="h"': ("vue.html", None, "i article"),
        '@click="go"': ("ui.on", None, "nav article"),
        ':href.trim="1"': ("ui.bind", "modifier", "a"),
        'v-model="q"': ("ui.model", None, "input article"),
    }


def test_culprits_are_ranked_by_what_they_hold_back_then_by_what_they_free_alone():
    ranks = [(len(each.blocks), each.frees) for each in culprits().values()]
    assert ranks == sorted(ranks, reverse=True) and ranks[:2] == [(4, 3), (2, 1)]
    assert explain_gain(culprits()[':title="TITLE"']).endswith("`<img>`, `<div>` and `<header>`.")
    assert (
        explain_gain(culprits()['@click="go"']) == "Mending it alone is not enough to free `<nav>`."
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (':title="TITLE"', "is not a constant. It keeps `<img>`, `<div>`, `<header>` and `<art"),
        ('v-bind="attrs"', "spreads an object"),
        (':[k]="1"', "has a computed name"),
        (":class=\"'a'\"", "never hoisted, even when constant"),
        ("v-focus", "`v-focus` is a custom directive"),
        ('v-html="h"', "sets the HTML content"),
        (':href.trim="1"', "the modifier `.trim`"),
        (':b="c"', "keeps the props of `<Foo>`"),
    ],
)
def test_the_words(text, words):
    assert words in explain_culprit(culprits()[text])


def test_a_remark_that_we_cannot_account_for_blames_the_element():
    feed = FEED.replace(b'js(\\"TITLE\\"', b'js(\\"12345\\"')
    assert culprits(feed)["<img"].cause[:2] == ("ui.bind", "non-constant")


@pytest.mark.parametrize(
    "source",
    [SOURCE, b"\xef\xbb\xbf<!-- x -->\n" + SOURCE, SOURCE.replace(b"  <header>", b"\n<header >")],
)
def test_each_culprit_is_at_its_place_in_the_source(source):
    lines = source.decode("utf-8-sig").split("\n")
    for each in summary(source)["culprits"]:
        assert lines[each["line"] - 1][each["column"] - 1 :].startswith(each["text"])


def test_a_culprit_whose_text_is_gone_has_no_line():
    first, second, *_ = summary(SOURCE.replace(b'"TITLE"', b'"TITLES"'))["culprits"]
    assert (first["line"], first["column"]) == (None, None) and second["line"]


def test_walks_have_their_times():
    found = summary()
    assert found["walks"] == [["v-slot"], ["v-model"], ["hoist-static", "template-complexity"]]
    timed = [each["nanos"] for each in json.loads(FEED)["timings"] if each["scope"] == "walk"]
    assert found["walk_nanos"] == timed


def test_what_is_not_known_is_null():
    found = summary(outcome={"kind": "legacy", "reason": "ControlFlow"}, pages=[], observed={})
    assert (found["outcome"], found["reason"]) == ("legacy", "ControlFlow")
    assert found["walks"] is found["walk_nanos"] is found["culprits"] is None


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (None, "missing"),
        (FEED[:900], "damaged"),
        (b"[]", "damaged"),
        (b"\xff", "damaged"),
        (FEED.replace(b'"pages"', b'"leaves"'), "damaged"),
        (b'{"schema_version": 3}', "newer-schema"),
    ],
)
def test_a_feed_that_cannot_be_used_says_why(content, fault):
    with pytest.raises(FeedError) as error:
        load_feed(MemoryFiles({"/feed": content} if content else {}), "/feed")
    assert error.value.fault == fault


def test_damaged_feeds_are_refused_or_summed_up():
    rng, summed = random.Random(1), 0
    for _ in range(300):
        data = bytearray(FEED)
        for _ in range(4):
            data[rng.randrange(2000, 7000)] = rng.choice(b" 019@:(u.x")
        try:
            feed = parse_feed(bytes(data))
        except FeedError:
            continue
        summed += bool(RunReport(feed).summary(file_origin(feed, "/Kinds.vue", SOURCE)))
    assert summed > 100


# Each as vize 0.915.0 judged it.
CONSTANTS = ["`x${1}`", "{'a':1, b:{c:-1}}", "'a'.trim()", "x => x", "/a/g", "true?null:1e3", "1n"]
OTHERS = ["Math.PI", "undefined", "`x${y}`", "{a}", "new Date()", "1 as any", "this", "a?b:c"]


@pytest.mark.parametrize("expression", CONSTANTS + OTHERS)
def test_constants(expression):
    assert is_constant(expression) == (expression in CONSTANTS)
