"""tinygrad's own logs, against what its scheduler says of each kernel in them."""

from collections import Counter

import pytest

from support.corpus import cases, corpus_path
from support.fixture import Fixture
from support.kernel_logs import read, without_colours
from walklens_core.kernel.logs.reader import read_opts
from walklens_core.kernel.logs.views import kernel_object, opts_array, page_text
from walklens_core.kernel.rules import page

SCALARS = "target", "dtype", "dtype_in", "reduce", "pad_safe"


def logs():
    paths = sorted(corpus_path("kernel/logs").glob("*.log"))
    assert len(paths) >= 10
    for path in paths:
        yield path.read_bytes().decode(), cases(f"kernel/logs/{path.stem}.jsonl")


def pairs(axes):
    return [[axis["type"], axis["size"]] for axis in axes]


def test_every_pasted_list_replays_to_tinygrads_axes():
    for truth in (truth for _, truths in logs() for truth in truths):
        head = " ".join(f"{key}={truth[key]}".lower() for key in SCALARS if key in truth)
        axes = [
            " ".join(f"{key}={value}" for key, value in axis.items()).removeprefix("type=")
            for axis in truth["start_axes"]
        ]
        pasted = Fixture(page(truth["opts"], head=head, axes=axes), "kernel", exact=True)
        summary = Fixture(pasted.fixed("bad-opt"), "kernel", exact=True).editor.summary()
        assert (summary["ok"], summary["axes"]) == (True, pairs(truth["final_axes"])), truth


def test_every_kernel_is_listed_once_with_its_final_axes_and_target():
    for text, truths in logs():
        found = [kernel_object(entry) for entry in read(text).kernels]
        assert Counter(
            str([each["name"], each["opts"], each["axes"]]) for each in found
        ) == Counter(
            str([each["name"], opts_array(read_opts(each["opts"]).opts), pairs(each["final_axes"])])
            for each in truths
        )
        assert sum(each["calls"] for each in found) == text.count("*** ")
        assert {each["target"] for each in found} == {truths[0]["target"]}


@pytest.mark.parametrize("tidy", [str, without_colours])
def test_the_starting_axes_are_mostly_right_and_never_wrongly_exact(tidy):
    right = Counter()
    for text, truths in logs():
        found = [kernel_object(entry) for entry in read(tidy(text)).kernels]
        for truth in truths:
            key = truth["name"], opts_array(read_opts(truth["opts"]).opts)
            entry = next(each for each in found if (each["name"], each["opts"]) == key)
            is_right = entry["start_axes"] == pairs(truth["start_axes"])
            assert is_right or not entry["start_is_exact"], truth
            assert entry["start_is_exact"] or truth["mode"] != "beam"
            if truth["mode"] == "default":
                right[is_right] += 1
                assert is_right or "TC" not in truth["opts"]
    assert right[True] / right.total() > 0.9


def test_every_kernels_page_replays_to_its_name():
    for entry in (entry for text, _ in logs() for entry in read(text).kernels):
        fixture = Fixture(page_text(entry), "kernel", exact=True)
        assert fixture.editor.summary()["ok"] is True, entry.name
        assert "name-mismatch" not in fixture.rules(), entry.name
