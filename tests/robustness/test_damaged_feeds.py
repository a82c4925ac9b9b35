"""Feeds with random damage, through `show` and `diff`. Each is either read or named."""

import json
from random import Random

import pytest

from support.mutations import mutate
from support.product import walklens, write
from support.recorded_runs import FEED, RECORDED, feed_of

RUNS = 400
VERSIONS = sorted(path.name for path in RECORDED.iterdir())
ODD_VALUES = [None, True, -1, 0, 2**70, 10**400, 1.5, "", ".", "\x1b[31m<script>", "\ud800", [], {}]


def slots(value):
    """Each list or object within `value`, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def damaged(feed, random):
    """One slip in a page, in a value, or in the JSON text."""
    match random.randrange(5):
        case 0 | 1 if feed["pages"]:
            page = random.choice(feed["pages"][:4])
            page["text"] = mutate(mutate(page["text"], random), random)
        case 2 | 3:
            member = random.choice(sorted(feed))
            holder, key = random.choice([(feed, member), *slots(feed[member])])
            holder[key] = random.choice(ODD_VALUES)
        case _:
            return mutate(json.dumps(feed), random)
    return json.dumps(feed)


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    root, random = tmp_path_factory.mktemp("feeds"), Random(16)
    for number in range(RUNS):
        sound, other = (feed_of(random.choice(VERSIONS)) for _ in range(2))
        write(root, {f"sound/{number}.vue/{FEED}": json.dumps(sound)})
        write(root, {f"damaged/{number}.vue/{FEED}": damaged(other, random)})
    return root


def test_each_feed_is_summed_or_named(trees):
    done = walklens(trees, "show", "damaged", "--format", "json")
    summary = json.loads(done.stdout)[-1]
    assert summary["runs"] + len(summary["unreadable"]) == RUNS
    assert summary["runs"] > RUNS / 2 and summary["unreadable"]
    assert all(f"damaged/{each['run']}/" in done.stderr for each in summary["unreadable"])


@pytest.mark.parametrize("output", ["text", "html"])
@pytest.mark.parametrize(
    "command",
    [
        "show damaged --what-if barrier:hoist-static",
        "diff sound damaged --ignore-spans",
        "diff damaged sound",
    ],
)
def test_text_from_a_feed_stays_text(trees, command, output):
    done = walklens(trees, *command.split(), "--format", output)
    assert f"{RUNS} runs" in done.stdout and "\x1b" not in done.stdout + done.stderr
    assert output == "text" or "<script>" not in done.stdout
