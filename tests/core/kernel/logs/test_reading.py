"""Which kernels a log has, and which lists and launches are theirs."""

from random import Random

import pytest

from support.corpus import REPOSITORY
from support.kernel_logs import (
    bare_list,
    beam_line,
    coloured,
    kernel,
    launch,
    name,
    named_list,
    read,
    without_colours,
)
from walklens_core.kernel import limits
from walklens_core.kernel.logs import views
from walklens_core.kernel.logs.views import page_text

EXAMPLES = {
    path.name: path.read_bytes().decode() for path in REPOSITORY.glob("examples/kernels/*.log")
}
SUM, GROUPED = "g128 G16 R12", "GROUPTOP(0, 16)"


def objects(*lines, target=None):
    return [views.kernel_object(entry) for entry in read(*lines, target=target).kernels]


def briefly(*lines):
    return [(each["label"], each["calls"], each["opts"]) for each in objects(*lines)]


def test_a_kernel_as_json():
    assert objects(kernel(SUM, GROUPED), launch(SUM, "12.50ms", count=2, first=False)) == [
        {
            "name": "r_128_16_12",
            "label": "r_128_16_12",
            "calls": 2,
            "seconds": 0.0126,
            "opts": ["GROUPTOP(0, 16)"],
            "axes": [["global", 128], ["group-reduce", 16], ["reduce", 12]],
            "start_axes": [["global", 128], ["reduce", 192]],
            "start_is_exact": False,
            "target": "metal",
            "grid": (128, 1, 1),
            "block": (16, 1, 1),
            "beam": None,
            "problem": None,
        }
    ]


def test_the_slowest_comes_first_whatever_the_unit():
    times = {"g2": "900.00us", "g3": coloured("11.00s ", 33), "g4": coloured("  20.00ms", 33)}
    found = objects(*(launch(axes, time) for axes, time in times.items()))
    assert [(each["name"], each["seconds"]) for each in found] == [
        ("E_3", 11),
        ("E_4", 0.02),
        ("E_2", 0.0009),
    ]


BAR = f"\rcompiling {name('g4 u4')}      :   7%| | 1/15 [00:00<00:01, 11.43it/s]"
COPY = f"*** METAL      1 {coloured('copy    1.00 KB,   METAL <- NPY    ', 33)}  arg  2 mem 0.00 GB"


@pytest.mark.parametrize("is_coloured", [True, False])
@pytest.mark.parametrize(
    "lines",
    [
        [bare_list(GROUPED), launch(SUM)],
        [bare_list(GROUPED), COPY, "epoch 1 (loss 0.5)", launch(SUM)],
        [BAR + named_list(SUM, GROUPED), launch(SUM)],
        [launch(SUM), named_list(SUM, GROUPED)],
        [f"2026-03-01T12:00:00Z {line}\r" for line in kernel(SUM, GROUPED).split("\n")],
        [kernel(SUM, GROUPED).replace("\x1b", "^[")],
        [kernel(SUM, GROUPED).replace("\x1b", "\ufffd")],
        [kernel(SUM, GROUPED).replace("\x1b", "")],
        [kernel(SUM, GROUPED).replace("[0m", "[39m")],
        [kernel(SUM, GROUPED, device="METAL:1"), launch("g5", count=2)[:40]],
        [f"test      opts: {bare_list('UPCAST(0, 2)')}", kernel(SUM, GROUPED)],
    ],
)
def test_one_kernel_however_it_is_printed(lines, is_coloured):
    text = "\n".join(lines)
    [found] = objects(text if is_coloured else without_colours(text))
    assert (found["calls"], found["opts"], found["target"]) == (1, [GROUPED], "metal")
    assert found["start_axes"] == [["global", 128], ["reduce", 192]]


@pytest.mark.parametrize("tidy", [str, without_colours])
def test_a_late_list_does_not_make_a_second_kernel(tidy):
    lines = launch(SUM), named_list(SUM, GROUPED), launch(SUM, count=2, first=False)
    assert briefly(*map(tidy, lines)) == [("r_128_16_12", 2, [GROUPED])]


def test_namesakes_get_their_own_lists():
    upcast, local = "g16 u4", "g16 l4"
    assert briefly(
        named_list(local, "LOCAL(0, 4)"),
        named_list(upcast, "UPCAST(0, 4)"),
        launch("g16 g4"),
        launch(upcast, count=2),
        launch(local, count=3),
        launch(upcast, count=4, first=False),
    ) == [("E_16_4#2", 2, ["UPCAST(0, 4)"]), ("E_16_4#1", 1, []), ("E_16_4#3", 1, ["LOCAL(0, 4)"])]


def test_twins_are_told_apart_by_what_ran_before_them():
    def step(count, *, first):
        order = [("g2", "1.00us"), (SUM, "500.00us"), ("g3", "1.00us"), (SUM, "20.00us")]
        return [launch(*each, count=count + n, first=first) for n, each in enumerate(order)]

    lists = [named_list(SUM, GROUPED)] * 2
    slow, fast, *_ = objects(*lists, *step(1, first=True), *step(5, first=False))
    assert (slow["seconds"], fast["seconds"]) == (0.001, 0.00004)


def test_a_second_process_adds_to_the_same_kernels():
    once, twice = briefly(EXAMPLES["mlp.log"]), briefly(EXAMPLES["mlp.log"] * 2)
    assert twice == [(label, calls * 2, opts) for label, calls, opts in once]


def test_a_kernel_that_never_ran_has_the_colours_of_the_progress_bar():
    [found] = objects(named_list("g4 u4", "UPCAST(0, 4)"), BAR)
    assert (found["calls"], found["seconds"]) == (0, None)
    assert found["axes"] == [["global", 4], ["upcast", 4]]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([named_list(SUM, GROUPED)[:-9]], "its list is cut off"),
        ([named_list(SUM, GROUPED)[:33]], "its list is cut off"),
        (
            [kernel(SUM, GROUPED).replace("GROUPTOP", "SPLIT")],
            "does not know the operation `SPLIT`",
        ),
        ([launch(SUM)], "DEBUG=3"),
        ([kernel(SUM, "GROUPTOP(0, 8)")], "no starting axes give this kernel"),
        ([kernel(SUM, GROUPED, device="CPU")], "on `cpu`"),
        ([bare_list(GROUPED), launch(SUM).replace(name(SUM), "my_attention")], "custom"),
        ([kernel("g4", "; ".join(["NOLOCALS(0)"] * (limits.LOGGED_OPTS + 1)))], "at most 32 opts"),
    ],
)
def test_a_kernel_that_cannot_be_replayed_is_listed_with_the_reason(lines, words):
    log = read(*lines, kernel("g4 u4", "UPCAST(0, 4)", "0.01us", count=2))
    rows = {row.label: row for row in views.table(log).rows}
    assert rows.pop("E_4_4").fault == ""
    [row] = rows.values()
    assert words in row.fault


def test_batches_of_the_jit_are_counted_apart():
    batch = launch(SUM, "30.00ms", count=2).replace(name(SUM), coloured("batched 12", 36))
    facts = dict(views.table(read(kernel(SUM, GROUPED), batch)).facts)
    assert facts["in all"] == "1 kernel, 1 launch, 100 µs"
    assert facts["not counted"].startswith("1 batch, 30 ms")


def test_without_colours_a_type_that_is_open_is_null():
    lines = kernel("g4 u4", "UPCAST(0, 4)"), launch("g16 R10", "1.00us", count=2)
    _, found = objects(*map(without_colours, lines))
    assert (found["axes"], found["grid"]) == ([[None, 16], ["reduce", 10]], None)
    assert (found["start_axes"], found["start_is_exact"]) == (
        [["global", 16], ["reduce", 10]],
        False,
    )


@pytest.mark.parametrize("size", ["start_pos", "28start_pos2B129"])
def test_without_colours_a_variable_may_have_an_underscore(size):
    [found] = objects(f"E_{size}_4 opts: {bare_list('UPCAST(0, 4)')}")
    assert found["axes"] == [["global", "?"], ["upcast", 4]]


def test_a_text_with_no_kernel_says_how_to_make_one():
    assert "DEBUG=3" in views.table(read("epoch 1", COPY)).facts[0][1]


def test_the_rounds_of_a_wide_beam_search():
    table = views.table(read(EXAMPLES["matmul-beam.log"]))
    assert [(row.cells[0], row.note) for row in table.rows[1:]] == [
        ("36 µs", "UPCAST(1, 4)"),
        ("13 µs", "UPCAST(1, 0), -63% time"),
        ("12 µs", "UPCAST(1, 4) UPCAST(0, 4) UPCAST(0, 4), -12% time"),
        ("11 µs", "UNROLL(0, 4), -3% time"),
        ("11 µs", "no opt was faster"),
    ]


def test_in_0_12_a_candidate_is_not_the_list_of_a_search_that_gained_nothing():
    lines = beam_line("g6"), bare_list("UPCAST(0, 2)"), beam_line("g6", "5.00us"), launch("g6")
    assert briefly(*lines) == [("E_6", 1, [])]


def answer_everything(text):
    log = read(text)
    table = views.table(log)
    assert all(row.label.isprintable() and row.fault.isprintable() for row in table.rows)
    for entry in log.kernels:
        assert bool(entry.start) != bool(views.kernel_object(entry)["problem"])
        assert page_text(entry).count("\n[kernel-folio.opts]\n") == 1


def test_a_log_may_be_cut_off_anywhere():
    text = EXAMPLES["matmul.log"]
    for length in range(len(text)):
        answer_everything(text[:length])
        answer_everything(text[length:])


def test_damaged_logs_are_answered():
    chance = Random(18)
    matmul = "TC(0): [(1, 16)] [(2, 8)] [(0, 32)]\n" + kernel(
        "w32 u2 u2 R2 r2", "TC(tc_sel=-1, opt=2, use=1); PADTO(3, 2)", device="NV"
    )
    seeds = [matmul, matmul, EXAMPLES["mlp.log"][:3000], EXAMPLES["matmul-beam.log"]]
    scraps = [*"\n\r\x1b_()[], 0123456789-n", "", "9" * 30, "None", "TC", "SWAP", "\x1b[31m"]
    for _ in range(400):
        text = chance.choice(seeds)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 1, 1, 6]) :]
        answer_everything(chance.choice([str, without_colours])(text))
